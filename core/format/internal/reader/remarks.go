package reader

import (
	"nerprobe/core/notice"
)

// A Remark is a warning that may hold for many places. Its cause has one %s, for the count of its noun.
type Remark struct{ Noun, Cause, Remedy string }

// Remarks counts each kind of remark, and keeps the first place of each.
type Remarks struct {
	kinds []*remarked
}

type remarked struct {
	Remark
	count, line int
	file, quote string
}

// Add counts one more place.
func (r *Remarks) Add(kind Remark, file string, line int, quote string) {
	for _, seen := range r.kinds {
		if seen.Remark == kind {
			seen.count++
			return
		}
	}
	if quote != "" {
		quote = notice.Excerpt(quote)
	}
	r.kinds = append(r.kinds, &remarked{kind, 1, line, file, quote})
}

// Notices gives a warning for each kind.
func (r *Remarks) Notices() []*notice.Notice {
	var notices []*notice.Notice
	for _, seen := range r.kinds {
		n := notice.At(seen.file, seen.line, seen.Cause, notice.Count(seen.count, seen.Noun))
		if n.Quote, n.Remedy = seen.quote, seen.Remedy; seen.count > 1 && seen.line > 0 {
			n.Cause += ", the first here"
		}
		notices = append(notices, n)
	}
	return notices
}
