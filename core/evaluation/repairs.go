package evaluation

import (
	"cmp"
	"errors"
	"path"
	"slices"

	"nerprobe/core/corpus"
	"nerprobe/core/notice"
)

// Repairs counts a file's ill-formed entities, and locates the first of them.
type Repairs struct {
	Count  int     `json:"count"`
	Places []Place `json:"places,omitempty"`

	notices map[corpus.Repair]*notice.Notice // what each repair says, kept so that the file's text need not be
}

// A Place is where an entity starts. Its numbers count from 1.
type Place struct {
	File     string `json:"file"`
	Line     int    `json:"line"`
	Sentence int    `json:"sentence"`
	Token    int    `json:"token"`
}

func findRepairs(c *corpus.Corpus, whose string) Repairs {
	const listed = 100
	found := c.Entities.IllFormed()
	if len(found) == 0 {
		return Repairs{}
	}
	r := Repairs{Count: len(found), notices: map[corpus.Repair]*notice.Notice{}}
	for _, at := range found[:min(len(found), listed)] {
		file, line := c.Place(at.Sentence, at.Token)
		r.Places = append(r.Places, Place{path.Base(file), line, at.Sentence + 1, at.Token + 1})
	}
	for _, repair := range corpus.Repairs {
		warning, err := repair.Check(c, whose)
		r.notices[repair] = warning
		if refusal, refused := errors.AsType[*notice.Notice](err); refused {
			r.notices[repair] = refusal
		}
	}
	return r
}

func (r Repairs) check(repair corpus.Repair) (*notice.Notice, error) {
	n := r.notices[cmp.Or(repair, corpus.Conlleval)]
	if n != nil && repair == corpus.NoRepair {
		return nil, n
	}
	return n, nil
}

func (r Repairs) plus(other Repairs) Repairs {
	return Repairs{Count: r.Count + other.Count, Places: slices.Concat(r.Places, other.Places)}
}
