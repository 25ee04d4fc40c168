package ontonotes

import (
	"bytes"
	"path"

	"nerprobe/core/corpus"
	"nerprobe/core/format/internal/labels"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/format/internal/scan"
	"nerprobe/core/internal/lazy"
	"nerprobe/core/notice"
)

// CoNLL2012 is the format of OntoNotes' *gold_conll files, and of their skeletons.
var CoNLL2012 = reader.Format{Name: "conll-2012", Recognise: recogniseCoNLL2012, Read: readCoNLL2012}

// The columns that are read, counted from 0, and how many there are at least.
const (
	documentColumn, partColumn, wordColumn, entityColumn = 0, 1, 3, 10
	fewestColumns                                        = 12
)

const maskedWord = "[WORD]"

func recogniseCoNLL2012(f *reader.File) bool {
	for lines := f.HeadLines(); lines.Next(); {
		if line := scan.TrimGaps(lines.Line); len(line) > 0 && line[0] != '#' {
			cells := scan.SplitOnGaps(nil, line)
			if len(cells) >= fewestColumns && scan.IsNumber(cells[partColumn]) && bytes.ContainsAny(cells[entityColumn], "(*") {
				return true
			}
			// Some people keep the extension on files that they have cut down to a token and a label.
			kind := layerOf(f.Name)
			return (kind == filledLayer || kind == skeletonLayer) && !labels.IsPlain(cells[len(cells)-1])
		}
	}
	return false
}

// A conll2012Parser reads each part of a document as a document, since names recur within a part.
type conll2012Parser struct {
	f     *reader.File
	b     *corpus.Builder
	lines *scan.Lines
	cells [][]byte

	document, part []byte // of the last row
	begun          int    // the line of a #begin that has had no #end
	leftOut        bool   // the document has no annotation
	openType       string // of the entity that has not closed
	openAt         int
	openLine       int
	types          map[string]string

	masked bool
	trees  *treeWords // the words of a skeleton
}

func readCoNLL2012(f *reader.File) (*reader.Contents, error) {
	p := &conll2012Parser{f: f, b: f.Builder(), lines: f.Lines(), types: map[string]string{}}
	for p.lines.Next() {
		if err := p.parseLine(scan.TrimGaps(p.lines.Line)); err != nil {
			return nil, err
		}
	}
	if p.lines.Err != nil {
		return nil, p.lines.Err
	}
	if p.begun > 0 {
		return nil, notice.At(f.Name, p.begun, "the document that begins here has no #end, so the file may be truncated").
			Fix("Copy or unpack it again")
	}
	if err := p.endSentence(); err != nil {
		return nil, err
	}
	if err := p.trees.checkUsedUp(f.Name); err != nil {
		return nil, err
	}
	c, err := p.b.Corpus()
	return &reader.Contents{Corpus: c}, err
}

var documentEdge = lazy.Regexp(`^#\s*(begin|end) document`)

func (p *conll2012Parser) parseLine(line []byte) error {
	if len(line) == 0 {
		return p.endSentence()
	}
	if line[0] == '#' {
		if edge := documentEdge().FindSubmatch(line); edge != nil {
			p.begun, p.part = 0, p.part[:0]
			if string(edge[1]) == "begin" {
				p.begun = p.lines.Number
			}
		}
		return p.endSentence()
	}
	if p.cells = scan.FirstCells(p.cells, line, fewestColumns); len(p.cells) < fewestColumns {
		return notice.At(p.f.Name, p.lines.Number, "the line has %s, and CoNLL-2012 has at least %d",
			notice.Count(len(p.cells), "column"), fewestColumns).Quoting("%s", notice.Excerpt(line)).
			Fix("If the file is truncated, copy or unpack it again")
	}
	if !bytes.Equal(p.cells[documentColumn], p.document) || !bytes.Equal(p.cells[partColumn], p.part) {
		if err := p.startPart(); err != nil {
			return err
		}
	}
	if p.leftOut {
		return nil
	}
	word := p.cells[wordColumn]
	if p.masked {
		word = p.trees.word(p.b.Length())
	}
	p.b.AddToken(word, p.lines.Number)
	if p.b.Length()%reader.CheckEvery == 0 {
		if err := p.b.Err(); err != nil {
			return err
		}
	}
	return p.parseEntity(p.cells[entityColumn])
}

func (p *conll2012Parser) startPart() error {
	if err := p.endSentence(); err != nil {
		return err
	}
	id, another := string(p.cells[documentColumn]), !bytes.Equal(p.cells[documentColumn], p.document)
	p.document, p.part = append(p.document[:0], id...), append(p.part[:0], p.cells[partColumn]...)
	p.b.StartDocument(id + "#" + string(p.part))
	if p.leftOut = IsBible(id); p.leftOut {
		p.f.Warn(BibleLeftOut())
		return nil
	}
	if !another {
		return nil
	}
	if err := p.trees.checkUsedUp(p.f.Name); err != nil {
		return err
	}
	if p.masked, p.trees = string(p.cells[wordColumn]) == maskedWord, nil; !p.masked {
		return nil
	}
	return p.findWords(id)
}

func (p *conll2012Parser) findWords(id string) error {
	trees, err := p.f.Companion(id)
	if trees.Name == "" {
		trees, err = p.f.Companion(path.Base(id))
	}
	if trees.Name == "" {
		n := notice.At(p.f.Name, 0, "the file is a skeleton, which has entities but no words")
		if p.f.HasCompanions() {
			n.Cause += ", and the LDC's .parse file for it is missing"
		}
		n.Remedy = "Add the LDC's release of OntoNotes 5.0 (catalog.ldc.upenn.edu/LDC2013T19), packed or not"
		return reader.Marked(n, reader.ErrOtherHalf)
	}
	if err == nil {
		p.trees, err = parseTrees(trees.Name, trees.Text)
	}
	return err
}

// parseEntity reads a cell that is (TYPE), (TYPE*, * or *).
func (p *conll2012Parser) parseEntity(cell []byte) error {
	if len(cell) == 1 && cell[0] == '*' {
		return nil
	}
	rest, opens := bytes.CutPrefix(cell, []byte("("))
	rest, closes := bytes.CutSuffix(rest, []byte(")"))
	name := bytes.TrimSuffix(rest, []byte("*"))
	if opens == (len(name) == 0) || bytes.ContainsAny(name, "()*") || opens == (p.openType != "") {
		return notice.At(p.f.Name, p.lines.Number, "column 11 does not open or close one entity").
			Quoting("%s", notice.Excerpt(cell)).
			Fix("Write (TYPE), or (TYPE* and later *), and * elsewhere; entities cannot nest")
	}
	if opens {
		if p.openType = p.types[string(name)]; p.openType == "" {
			p.openType = string(name)
			p.types[p.openType] = p.openType
		}
		p.openAt, p.openLine = p.b.Length()-1, p.lines.Number
	}
	if closes {
		p.b.AddSpan(p.openAt, p.b.Length(), p.openType)
		p.openType = ""
	}
	return nil
}

func (p *conll2012Parser) endSentence() error {
	if p.openType != "" {
		return notice.At(p.f.Name, p.openLine, "an entity opens here and is not closed in its sentence").
			Fix("Put *) in column 11 of its last token")
	}
	if length := p.b.Length(); length > 0 && p.masked {
		if err := p.trees.endSentence(length, p.f.Name, p.lines.Number-length); err != nil {
			return err
		}
	}
	p.b.EndSentence()
	return p.b.Err()
}
