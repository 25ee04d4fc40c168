package format

import (
	"bytes"
	"regexp"

	"nerprobe/core/notice"
)

// CoNLLU is the format of Universal Dependencies, with entity labels among the items of its last column.
const CoNLLU Name = "conllu"

var conlluReader = reader{name: CoNLLU, recognise: recogniseCoNLLU, read: readCoNLLU}

const conlluColumns = 10

var (
	conlluID    = regexp.MustCompile(`^\d+([-.]\d+)?$`)
	conlluItems = setOf("name ne ner")

	labelledRange = remark{"multiword token or empty node", "passed over the label of %s",
		"Put labels on the words' own lines"}
)

// recogniseCoNLLU leaves to the column reader a file of ten columns that has labels in another.
func recogniseCoNLLU(f *file) bool {
	for lines := f.headLines(); lines.next(); {
		if line := trimGaps(lines.line); len(line) > 0 && line[0] != '#' {
			cells := conlluCells(nil, line)
			if len(cells) != conlluColumns || !conlluID.Match(cells[0]) || f.options.LabelColumn != 0 {
				return false
			}
			for _, cell := range cells[3 : conlluColumns-1] {
				if isPlainLabel(cell) && f.ext != ".conllu" {
					return false
				}
			}
			return true
		}
	}
	return false
}

func conlluCells(cells [][]byte, line []byte) [][]byte {
	if bytes.IndexByte(line, '\t') < 0 {
		return splitOnGaps(cells, line)
	}
	return splitOnTabs(cells, line)
}

func readCoNLLU(f *file) (*piece, error) {
	s, lines, labelled := newSink(f), f.lines(), false
	var cells [][]byte
	for lines.next() {
		line := trimGaps(lines.line)
		if len(line) == 0 {
			s.b.EndSentence()
			continue
		}
		if line[0] == '#' {
			if id, opens := documentID(line); opens {
				s.b.StartDocument(id)
			}
			continue
		}
		cells = conlluCells(cells, line)
		if len(cells) != conlluColumns || !isNumber(cells[0]) && !conlluID.Match(cells[0]) {
			return nil, notice.At("", lines.number, "the line is not CoNLL-U").Quoting("%s", notice.Excerpt(line)).
				Fix("Give each word ten columns with tabs between them, its number first")
		}
		label, found := conlluLabel(cells[conlluColumns-1])
		labelled = labelled || found
		if isNumber(cells[0]) {
			if err := s.addToken(string(cells[1]), lines.number, label); err != nil {
				return nil, err
			}
		} else if label != "O" {
			s.remark(labelledRange, lines.number, string(cells[1]))
		}
	}
	if lines.err != nil {
		return nil, lines.err
	}
	if !labelled && !f.options.Unlabelled {
		f.warn(notice.At(f.name, 0, "no word has an entity label").Fix("Put labels in the last column, as in NE=B-PER"))
	}
	return s.finish()
}

func conlluLabel(misc []byte) (label string, found bool) {
	for item := range bytes.SplitSeq(misc, []byte{'|'}) {
		key, value, keyed := bytes.Cut(item, []byte{'='})
		if keyed && conlluItems[string(bytes.ToLower(key))] {
			return string(value), true
		}
		if !keyed && isPlainLabel(bytes.ToUpper(item)) {
			return string(item), true
		}
	}
	return "O", false
}
