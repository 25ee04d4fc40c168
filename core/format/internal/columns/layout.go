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
	numbered bool  // the labels are numbers
	across   bool  // each line holds the labels of a sentence
}

const noColumn = -1

// findLayout works out the shape of a column file. It has no entity columns if the file is something else.
func findLayout(f *reader.File) (*layout, error) {
	s, err := findSample(f)
	if err != nil {
		return nil, err
	}
	l := &layout{sample: s, columns: s.count()}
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
	l.findEntities(f.Options.LabelNames != nil)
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
	case as == reader.AsPair && l.width == 2:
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
	named := slices.IndexFunc(l.header, func(cell []byte) bool { return tokenHeadings[string(cell)] })
	if named >= 0 && len(l.header) == l.width {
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

func (l *layout) findEntities(named bool) {
	var chunks []int
	last := l.width - 1
	for column := l.token + 1; column <= last; column++ {
		switch c := &l.columns[column]; {
		case !c.HoldsLabels() && (column < last || !l.lastHoldsLabels()):
		case c.HoldsChunks():
			chunks = append(chunks, column)
		default:
			l.entities = append(l.entities, column)
		}
	}
	switch c := l.columns[last]; {
	case len(l.entities) > 0:
		l.dropOtherLayers()
	case last > 0 && l.columns[0].HoldsNoTokens(): // the label comes first, as in MIT's corpora
		l.entities, l.token = []int{0}, last
	case last > l.token && c.Numbers == c.Cells && (named || l.spaced):
		l.entities, l.numbered = []int{last}, true
	default:
		l.entities = chunks
	}
}

// lastHoldsLabels asks less of the last column. Passing over a faulty prediction there would score the gold against
// itself.
func (l *layout) lastHoldsLabels() bool {
	last, before := l.columns[l.width-1], l.columns[l.width-2]
	if last.Plain > 0 && 5*(last.Plain+last.Unknown) >= last.Cells {
		return true
	}
	for name := range last.BareTypes {
		if l.width-2 > l.token && before.HoldsLabels() && (before.BareTypes[name] || before.Types[name]) {
			return true
		}
	}
	return false
}

// dropOtherLayers leaves out GermEval's nested entities, and the older annotation that Universal NER keeps.
func (l *layout) dropOtherLayers() {
	if l.token != 1 || len(l.entities) < 2 || l.entities[0] != 2 || l.entities[1] != 3 {
		return
	}
	switch germEval := l.germEval || l.columns[2].HasGermEvalTypes(); {
	case germEval && len(l.entities) == 4: // its scorer's input: both gold layers, then both predicted
		l.entities = []int{2, 4}
	case germEval, l.width == 5 && len(l.entities) == 2:
		l.entities = l.entities[:1]
	}
}

// labelColumns chooses the column to read, or the two of a pair.
func (l *layout) labelColumns(f *reader.File) ([]int, error) {
	n := len(l.entities)
	switch chosen := f.Options.LabelColumn; {
	case f.Options.Unlabelled && (n > 0 || f.Named || f.NamedAsData):
		return nil, nil
	case chosen != 0 && f.Role != reader.AsPair && !l.across:
		return l.chosenColumn(chosen)
	case n == 0:
		return nil, noLabels(f, l)
	case f.Role == reader.AsPair && n < 2:
		return nil, reader.NotAPair(f.Name)
	case f.Role == reader.AsPair:
		return l.entities[n-2:], nil
	case n == 1, f.Role == reader.AsPrediction && l.token < 1:
		return l.entities[n-1:], nil
	}
	column, as := l.entities[n-1], "prediction"
	if f.Role == reader.AsGold {
		as = "gold"
		// A column of O alone is most often filler, put in to match CoNLL-2003's four.
		if before := l.entities[n-2]; !l.allOutside(before) || l.allOutside(column) {
			column = before
		}
	}
	f.Warn(notice.At(f.Name, 0, "%d columns hold entity labels, and column %d is read as the %s", n, column+1, as).
		Fix("Choose another with --label-column"))
	return []int{column}, nil
}

func (l *layout) allOutside(column int) bool {
	return l.columns[column].Outside == l.columns[column].Cells
}

func (l *layout) chosenColumn(chosen int) ([]int, error) {
	column := chosen - 1
	if chosen < 0 {
		column = l.width + chosen
	}
	if column < 0 || column >= l.width || column == l.token {
		return nil, notice.New("column %d cannot hold the labels: the file has %s", chosen, notice.Count(l.width, "column")).
			Fix("Give --label-column the number of a column after the token, counting from 1")
	}
	l.numbered = l.columns[column].Numbers == l.columns[column].Cells
	return []int{column}, nil
}

func noLabels(f *reader.File, l *layout) error {
	row := l.rows[0]
	return reader.Marked(notice.At(f.Name, row.line, "the file is in no known format, and no column holds entity labels").
		Quoting("%s", notice.Excerpt(row.text)).
		Fix("Put a token and a label such as O or B-PER on each line, or name the format or the --label-column"), reader.ErrNotData)
}
