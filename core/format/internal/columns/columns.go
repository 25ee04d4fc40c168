// Package columns reads files with a token on each line, and plain sentences.
package columns

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/format/internal/labels"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/format/internal/scan"
	"nerprobe/core/notice"
)

// Format is the format of CoNLL-2003 and its many relatives: a token on each line, with its label.
// It recognises every file, so that one in no format is told what a column file would need.
var Format = reader.Format{Name: "conll", Recognise: func(*reader.File) bool { return true }, Read: readColumns}

// columnLabels are the labels of the column at one position.
type columnLabels struct {
	labels.Column
	column int
}

// A columnParser reads the lines of a column file by its layout.
type columnParser struct {
	*layout
	f       *reader.File
	lines   *scan.Lines
	b       *corpus.Builder
	read    []columnLabels
	last    int // the last column that is read
	keptEnd int // the columns between the token and this one are kept as its extras
	added   int // tokens
	cells   [][]byte
	extra   []byte
	batch   [reader.CheckEvery][2]int32 // where the tokens of some plain rows start and end
}

func readColumns(f *reader.File) (*reader.Contents, error) {
	l, err := findLayout(f)
	if err != nil {
		return nil, err
	}
	columns, err := l.labelColumns(f)
	if err != nil {
		return nil, err
	}
	p := &columnParser{layout: l, f: f, lines: f.Lines(), b: f.Builder(), last: slices.Max(append(columns, l.token))}
	if err := p.prepare(columns); err != nil {
		return nil, err
	}
	for plain := p.hasPlainRows(); p.lines.Next(); {
		err := p.parseLine(scan.TrimGapsRight(p.lines.Line))
		if err == nil && plain && p.lines.Number >= p.preamble {
			err = p.parsePlainRows()
		}
		if err != nil {
			return nil, err
		}
	}
	if p.lines.Err != nil {
		return nil, p.lines.Err
	}
	return p.finish()
}

func (p *columnParser) prepare(columns []int) error {
	if p.numbered && len(columns) > 0 && p.f.Options.LabelNames == nil {
		return reader.Marked(notice.New("the labels are numbers, and the file does not say what they stand for").
			Fix("%s", labels.NamesRemedy()), reader.ErrNotData)
	}
	if p.title > 0 {
		p.f.Warn(notice.At(p.f.Name, p.title, "the first line has no label, and is left out as a title").
			Fix("Start it with # to mark it as a comment"))
	}
	labelled := slices.Concat(columns, p.entities)
	if p.f.Role != reader.AsPrediction && p.token != noColumn && len(labelled) > 0 {
		p.keptEnd = slices.Min(labelled)
		p.last = max(p.last, p.keptEnd)
	}
	tokens, text := p.estimate()
	p.b.Reserve(tokens, text)
	p.read = make([]columnLabels, len(columns))
	for i, column := range columns {
		p.read[i].column = column
		p.read[i].Labels.Reserve(tokens)
		if p.numbered {
			p.read[i].Names = p.f.Options.LabelNames
		}
	}
	return nil
}

// estimate scales the sample up to the file's size, with a little to spare.
func (p *columnParser) estimate() (tokens, text int) {
	if p.token == noColumn {
		return 0, 0
	}
	for _, row := range p.rows {
		text += len(row.cells[min(p.token, len(row.cells)-1)])
	}
	size := min(p.f.Size, 64<<20) // a stated size is not to be trusted with more
	scale := func(n int) int { return int(min(int64(n)*size/int64(p.size)*11/10, size)) }
	return min(scale(len(p.rows)), int(size/4)), scale(text)
}

// maxIdleLines ends the reading of a file that would never reach the limit on tokens.
const maxIdleLines = 2_000_000

func (p *columnParser) parseLine(line []byte) error {
	if p.lines.Number > maxIdleLines+10*p.added {
		return notice.At("", p.lines.Number, "over %s are blank or comments, and few hold a token",
			notice.Count(maxIdleLines, "line")).Fix("Remove them")
	}
	if len(line) == 0 {
		p.b.EndSentence()
		return nil
	}
	if p.lines.Number <= p.preamble && line[0] != '#' {
		return nil
	}
	if opensMarker[line[0]] {
		if p.lines.Number > 1 {
			line = bytes.TrimPrefix(line, []byte(scan.ByteOrderMark)) // left by joining files
		}
		if handled := p.parseMarker(scan.TrimGaps(line)); handled {
			return nil
		}
	}
	if p.across {
		return p.parseAcross(line)
	}
	if !p.fit(line) {
		return p.misfit(line)
	}
	return p.addRow()
}

// fit cuts a line into cells, and reports whether they match the file's columns.
func (p *columnParser) fit(line []byte) bool {
	if p.tabs && p.fitTabs(line) {
		return true
	}
	p.cells = scan.SplitOnGaps(p.cells, line)
	if len(p.cells) == p.width-1 && p.token == 0 && p.last > 0 && scan.IsGap(line[0]) && labels.IsPlain(p.cells[p.last-1]) {
		p.cells = slices.Insert(p.cells, 0, line[:1]) // the token is itself a space
	}
	return len(p.cells) == p.width
}

// fitTabs lets a row lack the columns after its label, or have more that hold no label.
func (p *columnParser) fitTabs(line []byte) bool {
	p.cells = scan.SplitOnTabs(p.cells, line)
	if len(p.cells) <= p.last || len(p.cells) > p.width && slices.ContainsFunc(p.cells[p.width:], labels.IsPlain) {
		return false
	}
	return p.last == p.token || len(p.cells[p.last]) > 0 && !endsInLabel(p.cells[p.last])
}

func (p *columnParser) misfit(line []byte) error {
	found := len(scan.SplitOnGaps(nil, line))
	n := notice.At(p.f.Name, p.lines.Number, "the line has %s where the file has %d",
		notice.Count(found, "column"), p.width).Quoting("%s", notice.Excerpt(line))
	switch {
	case found > p.width:
		return n.Fix("Keep one token on each line, and put tabs between the columns if a token holds a space")
	case found == 1 && !labels.IsPlain(scan.TrimGaps(line)):
		n.Cause = "the line has a token and no label"
	}
	if p.lines.Cut {
		return n.Fix("The file stops here, so it may be truncated: copy it again, or complete the line")
	}
	return n.Fix("Give each token its label, which is O outside entities, and leave a blank line between sentences")
}

func (p *columnParser) addRow() error {
	line := p.lines.Number
	if p.token == noColumn {
		p.b.AddToken([]byte(reader.Placeholder), line)
	} else {
		p.b.AddToken(p.cells[p.token], line)
	}
	if p.token+1 < p.keptEnd {
		p.extra = p.extra[:0]
		for _, cell := range p.cells[p.token+1 : p.keptEnd] {
			p.extra = append(append(p.extra, cell...), '\t')
		}
		p.b.AddExtra(p.extra[:len(p.extra)-1])
	}
	for i := range p.read {
		if n := p.read[i].Add(p.cells[p.read[i].column], line); n != nil {
			return n
		}
	}
	if p.added++; p.added%reader.CheckEvery == 0 {
		return p.checkLimits()
	}
	return nil
}

func (p *columnParser) checkLimits() error {
	if err := p.f.CheckTokens(p.lines.Number, p.added); err != nil {
		return err
	}
	return p.b.Err()
}

func (p *columnParser) parseAcross(line []byte) error {
	p.cells = scan.SplitOnGaps(p.cells, line)
	for _, cell := range p.cells {
		p.b.AddToken([]byte(reader.Placeholder), p.lines.Number)
		if n := p.read[0].Add(cell, p.lines.Number); n != nil {
			return n
		}
	}
	p.b.EndSentence()
	p.added += len(p.cells)
	return p.checkLimits()
}

const longSentence = 1000

func (p *columnParser) finish() (*reader.Contents, error) {
	c, err := p.b.Corpus()
	if err != nil {
		return nil, err
	}
	if c.Len() == 1 && c.TokenCount() > longSentence {
		p.f.Warn(notice.At(p.f.Name, 0, "no blank line parts the tokens, so they are read as one sentence").
			Fix("Leave a blank line between sentences"))
	}
	if len(p.read) == 0 {
		return &reader.Contents{Corpus: c}, nil
	}
	decode := func(column *columnLabels, gold corpus.Scheme) *reader.Contents {
		entities, scheme := column.Labels.Decode(c, p.f.Options.Scheme, gold)
		return &reader.Contents{
			Corpus:       c.With(entities),
			Scheme:       scheme,
			LabelsOnly:   p.token == noColumn,
			LabelColumns: len(p.entities),
		}
	}
	out := decode(&p.read[0], p.f.GoldScheme())
	notes := p.read[0].Notes(p.f.Name)
	if len(p.read) > 1 {
		out.Predicted = decode(&p.read[1], out.Scheme)
		for _, n := range p.read[1].Notes(p.f.Name) {
			if !slices.ContainsFunc(notes, func(said *notice.Notice) bool { return said.Cause == n.Cause }) {
				notes = append(notes, n)
			}
		}
	}
	p.f.Warn(notes...)
	if p.numbered {
		p.f.Warn(labels.DoubtNames(p.f.Name, p.f.Options.LabelNames, out.Corpus, out.Scheme)...)
	}
	if last := cmp.Or(out.Predicted, out).Corpus; p.lines.Cut && endsInStump(last) {
		p.f.Warn(notice.At(p.f.Name, p.lines.Number, "the last label is the start of another, so the file may be truncated").
			Fix("Copy it again, or end it with a line break"))
	}
	return out, nil
}

// endsInStump reports whether the last token has a type such as LO, which occurs nowhere else, beside LOC.
func endsInStump(c *corpus.Corpus) bool {
	if c.Len() == 0 {
		return false
	}
	spans, types := c.Entities.Of(c.Len()-1), c.Entities.Types
	if len(spans) == 0 {
		return false
	}
	span := spans[len(spans)-1]
	return int(span.Start) == c.Length(c.Len()-1)-1 && c.Entities.CountByType()[span.Type] == 1 &&
		int(span.Type)+1 < len(types) && strings.HasPrefix(types[span.Type+1], types[span.Type])
}
