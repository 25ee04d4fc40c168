package columns

import (
	"slices"

	"nerprobe/core/corpus"
	"nerprobe/core/format/internal/labels"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/notice"
)

// A layout says where a column file keeps its tokens and labels. Columns are counted from 0.
type layout struct {
	*sample
	columns  []labels.Profile
	token    int   // noColumn where there are labels alone
	entities []int // the columns of entity labels
	standard int   // the one of them that a well-known layout has its entities in, or noColumn
	across   bool  // each line holds the labels of a sentence
}

const noColumn = -1

// findLayout works out the shape of a column file. It has no entity columns if the file is something else.
func findLayout(f *reader.File) (*layout, error) {
	s, err := findSample(f)
	if err != nil {
		return nil, err
	}
	l := &layout{sample: s, columns: s.count(), standard: noColumn}
	if l.holdsLabelsAlone() && !f.Options.Unlabelled {
		l.token, l.across = noColumn, l.runsAcross(f.Gold(), f.Role)
		for column := range l.width {
			l.entities = append(l.entities, column)
		}
		if l.across {
			l.entities = l.entities[:1]
		}
		return l, nil
	}
	l.findToken()
	l.findEntities(f)
	if f.Options.Unlabelled && len(l.entities) == 0 {
		return l, l.findTokenAlone()
	}
	return l, nil
}

// findTokenAlone has no labels to go by, so it makes sure that the lines are not sentences.
func (l *layout) findTokenAlone() error {
	if l.token+1 < l.width && l.countsRows(l.token) {
		l.token++
	}
	if !l.tabs && l.width > 1 && (!l.spaced || l.columns[0].Cells < len(l.rows)) {
		return reader.Marked(notice.At("", l.rows[0].line, "the file seems to be running text, not a token on each line").
			Fix("For a sentence on each line, with spaces between its tokens, give --from sentences"), reader.ErrNotData)
	}
	return nil
}

func (l *layout) holdsLabelsAlone() bool {
	var first, rest labels.Profile
	for _, row := range l.rows {
		first.Add(row.cells[0])
		if !first.HoldsLabels() && first.Cells > 20 {
			return false
		}
		for _, cell := range row.cells[1:] {
			rest.Add(cell)
		}
	}
	if rest.Cells == 0 {
		return first.HoldsLabels()
	}
	return first.HoldsNoTokens() && rest.HoldsLabels()
}

// runsAcross tells a sentence on each line from a label, or a pair of labels, on each.
func (l *layout) runsAcross(gold *corpus.Corpus, as reader.Role) bool {
	widest, regular := 0, true
	for _, row := range l.rows {
		widest, regular = max(widest, len(row.cells)), regular && len(row.cells) == l.width
	}
	switch {
	case as == reader.AsPair && l.width == 2, l.width > 1 && l.header != nil:
		return false
	case widest > 2:
		return true
	case l.spaced:
		return false
	}
	return !regular || gold != nil && gold.Len() == len(l.rows) && gold.Length(0) == l.width
}

// findToken passes over columns that are empty or number the rows.
func (l *layout) findToken() {
	named := slices.IndexFunc(l.header, isTokenHeading)
	if named >= 0 {
		l.token = named
		return
	}
	for l.token+2 < l.width && !l.columns[l.token+1].HoldsNoTokens() {
		if c := l.columns[l.token]; c.Empty < c.Cells && !l.countsRows(l.token) {
			return
		}
		l.token++
	}
}

func (l *layout) countsRows(column int) bool {
	c := l.columns[column]
	first := l.rows[0].cells
	return 10*c.Numbers >= 9*c.Cells &&
		(c.Cells > 3 || len(first) > column && slices.Contains([]string{"0", "1"}, string(first[column])))
}

func (l *layout) heading(column int) string {
	if column >= len(l.header) {
		return ""
	}
	return l.header[column]
}
