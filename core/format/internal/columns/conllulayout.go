package columns

import (
	"bytes"
	"slices"
	"strings"

	"nerprobe/core/format/internal/choose"
	"nerprobe/core/format/internal/labels"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/format/internal/scan"
	"nerprobe/core/internal/lazy"
)

// CoNLLU is the format of Universal Dependencies, with entity labels among the items of MISC or in a column of their
// own. In CoNLL-U Plus the first line names the columns.
var CoNLLU = reader.Format{Name: "conllu", Recognise: recogniseCoNLLU, Read: readCoNLLU}

var (
	conlluNames = strings.Fields("ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC")
	conlluID    = lazy.Regexp(`^\d+([-.]\d+)?$`)
	conlluRange = lazy.Regexp(`(?m)^\d+-\d+\t`)
	conlluItems = scan.SetOf("name ne ner")
)

// globalColumns gives the names in the first line of CoNLL-U Plus, or nil.
func globalColumns(comment []byte) []string {
	key, names, _ := bytes.Cut(comment, []byte("="))
	if string(bytes.Trim(key, "# \t")) != "global.columns" {
		return nil
	}
	return strings.Fields(string(names))
}

// firstRow gives the cells of the first word, and the columns' names if they are declared above it.
func firstRow(f *reader.File) (cells [][]byte, names []string) {
	for lines := f.HeadLines(); lines.Next(); {
		if line := scan.TrimGaps(lines.Line); len(line) > 0 && line[0] != '#' {
			return conlluCells(nil, line), names
		} else if names == nil {
			names = globalColumns(line)
		}
	}
	return nil, names
}

// recogniseCoNLLU leaves to the column reader a file with a column of labels that needs nothing more than it does.
func recogniseCoNLLU(f *reader.File) bool {
	cells, names := firstRow(f)
	switch {
	case names != nil:
		return len(names) == len(cells) && names[0] == "ID" && slices.Contains(names, "FORM")
	case len(cells) < len(conlluNames) || !conlluID.Match(cells[0]):
		return false
	}
	return len(cells) == len(conlluNames) && (f.Ext == ".conllu" || !slices.ContainsFunc(cells[3:len(cells)-1], labels.IsPlain)) ||
		conlluRange.Match(f.Head)
}

func conlluCells(cells [][]byte, line []byte) [][]byte {
	if bytes.IndexByte(line, '\t') < 0 {
		return scan.SplitOnGaps(cells, line)
	}
	return scan.SplitOnTabs(cells, line)
}

// A conlluLayout counts its columns from 0.
type conlluLayout struct {
	names      []string
	form, misc int
	entities   []int    // the columns of labels
	items      []string // the keys in MISC that have labels; empty for a label that stands alone
	mentions   bool     // MISC has CorefUD's
	rivals     bool     // some word has more than one of them
}

func findCoNLLULayout(f *reader.File) *conlluLayout {
	const mostRows = 5000
	cells, names := firstRow(f)
	if !slices.Contains(names, "FORM") {
		names = append(slices.Clone(conlluNames), make([]string, max(len(cells)-len(conlluNames), 0))...)
	}
	l := &conlluLayout{names: names, form: slices.Index(names, "FORM"), misc: slices.Index(names, "MISC")}
	sampled := make([]labels.Profile, len(names))
	for lines := f.HeadLines(); lines.Next() && lines.Number <= mostRows; {
		if cells = conlluCells(cells, scan.TrimGaps(lines.Line)); len(cells) != len(names) || !conlluID.Match(cells[0]) {
			continue
		}
		for column, cell := range cells {
			if column == l.misc {
				l.noteItems(cell)
			} else if !isBlank(cell) {
				sampled[column].Add(cell)
			}
		}
	}
	for column, c := range sampled {
		name := names[column][strings.LastIndex(names[column], ":")+1:] // without a project's prefix
		if column > 0 && column != l.form && name != "LEMMA" && !c.HoldsChunks() && (2*c.Plain > c.Cells || choose.NamesLabels(name)) {
			l.entities = append(l.entities, column)
		}
	}
	return l
}

func isBlank(cell []byte) bool { return string(cell) == "_" || string(cell) == "*" }

func (l *conlluLayout) noteItems(misc []byte) {
	const mostItems = 20
	found := 0
	for item := range bytes.SplitSeq(misc, []byte{'|'}) {
		key, value := cutItem(item)
		l.mentions = l.mentions || key == "entity"
		isLabel := conlluItems[key] || labels.IsPlain(bytes.ToUpper(value)) && (key == "" || choose.NamesLabels(key))
		if isLabel && key != "" {
			found++
			l.rivals = l.rivals || found > 1
		}
		if isLabel && !slices.Contains(l.items, key) && len(l.items) < mostItems {
			l.items = append(l.items, key)
		}
	}
}

func cutItem(item []byte) (key string, value []byte) {
	if before, after, keyed := bytes.Cut(item, []byte{'='}); keyed {
		return string(bytes.ToLower(before)), after
	}
	return "", item
}

// offer has MISC once, or once for each key if a word has several.
func (l *conlluLayout) offer(role reader.Role) choose.Offer {
	offer := choose.Offer{Read: l.read}
	for _, column := range l.entities {
		offer.Columns = append(offer.Columns, choose.Headed(column+1, l.names[column]))
	}
	if keys := slices.DeleteFunc(slices.Clone(l.items), func(key string) bool { return key == "" }); l.rivals {
		for _, key := range keys {
			offer.Columns = append(offer.Columns, choose.Column{Name: key})
		}
	} else if l.items != nil || offer.Columns == nil {
		offer.Columns = append(offer.Columns, choose.Column{Number: max(l.misc, 0) + 1, Name: "MISC", Standard: role == reader.AsGold && len(l.names) == len(conlluNames)})
	}
	offer.Find = func(asked string) (choose.Column, error) {
		if key := strings.ToLower(asked); slices.Contains(l.items, key) {
			return choose.Column{Name: key}, nil
		}
		column, err := choose.Position(asked, len(l.names), l.form, l.names)
		return choose.Headed(column+1, l.names[column]), err
	}
	return offer
}
