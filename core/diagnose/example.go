package diagnose

import (
	"fmt"

	"nerprobe/core/corpus"
)

// An Example is a finding written out, with its place and the text around it.
type Example struct {
	System    string  `json:"system"`
	Class     string  `json:"class"`
	Gold      *Entity `json:"gold"`
	Predicted *Entity `json:"predicted"`
	Mention   string  `json:"mention,omitempty"`
	Text      string  `json:"text"`     // the sentence, cut short far from the entity
	Sentence  int     `json:"sentence"` // counted from 1
	Document  string  `json:"document"`
	Source    string  `json:"source"`
	File      string  `json:"file"`
	Line      int     `json:"line"`
}

// An Entity is a span written out. Its tokens run from Start up to End, counted from 0.
type Entity struct {
	Text  string `json:"text"`
	Type  string `json:"type"`
	Start int    `json:"start"`
	End   int    `json:"end"`
}

// Example writes a finding out.
func (x *Explorer) Example(f Finding) Example {
	const context = 60 // tokens on each side
	c, sentence, span := x.Gold, int(f.Sentence), f.Span()
	entity := func(has bool, span corpus.Span) *Entity {
		if !has {
			return nil
		}
		return &Entity{
			x.words(sentence, int(span.Start), int(span.End)),
			c.Entities.Types[span.Type],
			int(span.Start),
			int(span.End),
		}
	}
	e := Example{
		System: x.Runs[f.Run].Label, Class: f.Class.Code(), Mention: x.Mention(f.Match),
		Gold: entity(f.HasGold(), f.Gold), Predicted: entity(f.HasPredicted(), f.Predicted),
		Sentence: sentence + 1, Document: c.Document(sentence).ID, Source: c.Source(sentence),
	}
	if e.Document == "" && c.Document(sentence).Marked {
		e.Document = fmt.Sprint("document ", c.Sentences[sentence].Document+1)
	}
	e.Text = x.words(sentence, max(0, int(span.Start)-context), min(c.Length(sentence), int(span.End)+context))
	e.File, e.Line = c.Place(sentence, min(int(span.Start), c.Length(sentence)-1))
	return e
}

// words is cut short where a span runs on and on, since it may be in many matches.
func (x *Explorer) words(sentence, start, end int) string {
	const most = 200
	if end-start > most {
		return corpus.Words(x.Gold.Key(sentence, start, start+most)) + " …"
	}
	return corpus.Words(x.Gold.Key(sentence, start, end))
}
