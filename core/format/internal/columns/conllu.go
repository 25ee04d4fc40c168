package columns

import (
	"bytes"
	"regexp"

	"nerprobe/core/format/internal/collect"
	"nerprobe/core/format/internal/labels"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/format/internal/scan"
	"nerprobe/core/notice"
)

// CoNLLU is the format of Universal Dependencies, with entity labels among the items of its last column.
var CoNLLU = reader.Format{Name: "conllu", Recognise: recogniseCoNLLU, Read: readCoNLLU}

const conlluColumns = 10

var (
	conlluID    = regexp.MustCompile(`^\d+([-.]\d+)?$`)
	conlluItems = scan.SetOf("name ne ner")

	labelledRange = reader.Remark{
		Noun: "multiword token or empty node", Cause: "passed over the label of %s",
		Remedy: "Put labels on the words' own lines",
	}
)

// recogniseCoNLLU leaves to the column reader a file of ten columns that has labels in another.
func recogniseCoNLLU(f *reader.File) bool {
	for lines := f.HeadLines(); lines.Next(); {
		if line := scan.TrimGaps(lines.Line); len(line) > 0 && line[0] != '#' {
			cells := conlluCells(nil, line)
			if len(cells) != conlluColumns || !conlluID.Match(cells[0]) || f.Options.LabelColumn != 0 {
				return false
			}
			for _, cell := range cells[3 : conlluColumns-1] {
				if labels.IsPlain(cell) && f.Ext != ".conllu" {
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
		return scan.SplitOnGaps(cells, line)
	}
	return scan.SplitOnTabs(cells, line)
}

func readCoNLLU(f *reader.File) (*reader.Contents, error) {
	s, lines, labelled := collect.New(f), f.Lines(), false
	var cells [][]byte
	for lines.Next() {
		line := scan.TrimGaps(lines.Line)
		if len(line) == 0 {
			s.Corpus.EndSentence()
			continue
		}
		if line[0] == '#' {
			if id, opens := scan.DocumentID(line); opens {
				s.Corpus.StartDocument(id)
			}
			continue
		}
		cells = conlluCells(cells, line)
		if len(cells) != conlluColumns || !scan.IsNumber(cells[0]) && !conlluID.Match(cells[0]) {
			return nil, notice.At("", lines.Number, "the line is not CoNLL-U").Quoting("%s", notice.Excerpt(line)).
				Fix("Give each word ten columns with tabs between them, its number first")
		}
		label, found := conlluLabel(cells[conlluColumns-1])
		labelled = labelled || found
		if scan.IsNumber(cells[0]) {
			if err := s.AddToken(string(cells[1]), lines.Number, label); err != nil {
				return nil, err
			}
		} else if label != "O" {
			s.Remark(labelledRange, lines.Number, string(cells[1]))
		}
	}
	if lines.Err != nil {
		return nil, lines.Err
	}
	if !labelled && !f.Options.Unlabelled {
		f.Warn(notice.At(f.Name, 0, "no word has an entity label").Fix("Put labels in the last column, as in NE=B-PER"))
	}
	return s.Finish()
}

func conlluLabel(misc []byte) (label string, found bool) {
	for item := range bytes.SplitSeq(misc, []byte{'|'}) {
		key, value, keyed := bytes.Cut(item, []byte{'='})
		if keyed && conlluItems[string(bytes.ToLower(key))] {
			return string(value), true
		}
		if !keyed && labels.IsPlain(bytes.ToUpper(item)) {
			return string(item), true
		}
	}
	return "O", false
}
