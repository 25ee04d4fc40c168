package columns

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/format/internal/choose"
	"nerprobe/core/format/internal/collect"
	"nerprobe/core/format/internal/labels"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/format/internal/scan"
	"nerprobe/core/internal/lazy"
	"nerprobe/core/notice"
)

var labelledRange = reader.Remark{
	Noun: "multiword token or empty node", Cause: "passed over the label of %s",
	Remedy: "The labels on the words' own lines are read",
}

// A conlluReader holds a multiword token back until its words show whether they have labels of their own.
type conlluReader struct {
	*collect.Collector
	*conlluLayout
	column    choose.Column
	sentences int
	labelled  bool
	numbered  []string // the entities of the last word, where each has a number

	token, label string
	line, left   int // left is how many of its words are still to come
	words        []string
}

func readCoNLLU(f *reader.File) (*reader.Contents, error) {
	l := findCoNLLULayout(f)
	offer := l.offer(f.Role)
	if f.Options.Unlabelled {
		return l.read(f, offer.Columns[0])
	}
	return choose.Read(f, offer)
}

func (l *conlluLayout) read(f *reader.File, c choose.Column) (*reader.Contents, error) {
	r, lines := &conlluReader{Collector: collect.New(f), conlluLayout: l, column: c}, f.Lines()
	var cells [][]byte
	for lines.Next() {
		var err error
		switch line := scan.TrimGaps(lines.Line); {
		case len(line) == 0:
			err = r.endSentence()
		case line[0] == '#':
			if id, opens := scan.DocumentID(line); opens {
				r.Corpus.StartDocument(id)
			}
		default:
			cells = conlluCells(cells, line)
			if len(cells) != len(l.names) || !scan.IsNumber(cells[0]) && !conlluID.Match(cells[0]) {
				return nil, notice.At("", lines.Number, "the line is not CoNLL-U").Quoting("%s", notice.Excerpt(line)).
					Fix("Give each word %d columns with tabs between them, its number first", len(l.names))
			}
			err = r.addRow(cells, lines.Number)
		}
		if err != nil {
			return nil, err
		}
	}
	if err := cmp.Or(lines.Err, r.endSentence()); err != nil {
		return nil, err
	}
	if !r.labelled && !f.Options.Unlabelled {
		n := notice.At(f.Name, 0, "no word has an entity label").Fix("Put labels in the last column, as in NE=B-PER")
		if l.mentions {
			n.Cause += ", and Entity= marks mentions for coreference, which are not read"
			return nil, n
		}
		f.Warn(n)
	}
	return r.Finish()
}

func (r *conlluReader) addRow(cells [][]byte, line int) error {
	form := string(cells[r.form])
	label, found := r.labelIn(cells)
	r.labelled = r.labelled || found
	first, last, isRange := bytes.Cut(cells[0], []byte("-"))
	switch {
	case isRange && found: // as Stanza writes
		err := r.addMultiword()
		from, _ := strconv.Atoi(string(first))
		to, _ := strconv.Atoi(string(last))
		r.token, r.label, r.line, r.left = form, label, line, min(to-from+1, mostWords)
		return err
	case !scan.IsNumber(cells[0]):
		if label != "O" {
			r.Remark(labelledRange, line, form)
		}
		return nil
	case r.left > 0 && !found:
		if r.words, r.left = append(r.words, form), r.left-1; r.left > 0 {
			return nil
		}
		return r.addMultiword()
	case r.left > 0 && len(r.words) == 0 && r.label != "O":
		r.Remark(labelledRange, r.line, r.token)
	}
	if err := r.addMultiword(); err != nil {
		return err
	}
	err := r.AddToken(form, line, r.withoutNumbers(label))
	if r.Role != reader.AsPrediction && r.entities != nil && r.form+1 < r.entities[0] {
		r.Corpus.AddExtra(bytes.Join(cells[r.form+1:r.entities[0]], []byte("\t")))
	}
	return err
}

// mostWords is more than any token has.
const mostWords = 100

func (r *conlluReader) addMultiword() error {
	words := r.words
	if r.words, r.left = nil, 0; words == nil {
		return nil
	}
	return r.AddMultiword(r.sentences, r.token, words, r.line, r.label)
}

func (r *conlluReader) endSentence() error {
	err := r.addMultiword()
	if r.Corpus.Length() > 0 {
		r.sentences++
	}
	r.Corpus.EndSentence()
	r.numbered = nil
	return err
}

func (r *conlluReader) labelIn(cells [][]byte) (label string, found bool) {
	if column := r.column.Number - 1; column > 0 && column != r.misc && !isBlank(cells[column]) {
		return string(cells[column]), true
	} else if column > 0 && column != r.misc || r.misc < 0 {
		return "O", false
	}
	for item := range bytes.SplitSeq(cells[r.misc], []byte{'|'}) {
		switch key, value := cutItem(item); {
		case r.column.Number == 0 && key != r.column.Name:
		case key == "" && labels.IsPlain(bytes.ToUpper(value)), key != "" && (conlluItems[key] || slices.Contains(r.items, key)):
			return string(value), true
		}
	}
	return "O", false
}

// numberedEntities is how NameTag writes those that a word is in: PER_1, or ORG_2-LOC_3 where they nest.
var numberedEntities = lazy.Regexp(`^[^-]+_\d+(-[^-]+_\d+)*$`)

// withoutNumbers turns those into labels, and leaves any other as it is.
func (r *conlluReader) withoutNumbers(label string) string {
	before := r.numbered
	if r.numbered = nil; len(label) < len("P_1") || !numberedEntities.MatchString(label) {
		return label
	}
	r.numbered = strings.Split(label, "-")
	stacked := make([]string, len(r.numbered))
	for i, entity := range r.numbered {
		prefix := "B-"
		if slices.Contains(before[:min(len(before), corpus.MaxDepth)], entity) {
			prefix = "I-"
		}
		stacked[i] = prefix + entity[:strings.LastIndexByte(entity, '_')]
	}
	return strings.Join(stacked, "|")
}
