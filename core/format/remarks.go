package format

import "nerprobe/core/notice"

// A remark is a warning that may hold for many places. Its cause has one %s, for the count of its noun.
type remark struct{ noun, cause, remedy string }

// remarks counts each kind of remark, and keeps the first place of each.
type remarks struct {
	kinds []*remarked
}

type remarked struct {
	remark
	count, line int
	file, quote string
}

func (r *remarks) add(kind remark, file string, line int, quote string) {
	for _, seen := range r.kinds {
		if seen.remark == kind {
			seen.count++
			return
		}
	}
	if quote != "" {
		quote = notice.Excerpt(quote)
	}
	r.kinds = append(r.kinds, &remarked{kind, 1, line, file, quote})
}

func (r *remarks) notices() []*notice.Notice {
	var notices []*notice.Notice
	for _, seen := range r.kinds {
		n := notice.At(seen.file, seen.line, seen.cause, notice.Count(seen.count, seen.noun))
		if n.Quote, n.Remedy = seen.quote, seen.remedy; seen.count > 1 && seen.line > 0 {
			n.Cause += ", the first here"
		}
		notices = append(notices, n)
	}
	return notices
}
