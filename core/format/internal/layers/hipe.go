package layers

import (
	"bytes"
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

// HIPE is the format of the shared tasks on historical documents. A flag ends a sentence, and an empty line a document.
var HIPE = reader.Format{
	Name:      "hipe",
	Recognise: func(f *reader.File) bool { return findHIPEHeader(f).line > 0 },
	Read:      readHIPE,
}

type hipeHeader struct {
	line    int
	columns []choose.Column // of entities
	flags   int             // the index of MISC, or -1
}

func findHIPEHeader(f *reader.File) (h hipeHeader) {
	const mostLinesAbove = 10
	for lines := f.HeadLines(); lines.Next() && lines.Number <= mostLinesAbove; {
		names := strings.Split(strings.ToUpper(string(lines.Line)), "\t")
		if len(names) < 2 || strings.TrimSpace(names[0]) != "TOKEN" || !strings.HasPrefix(strings.TrimSpace(names[1]), "NE-COARSE") {
			continue
		}
		h = hipeHeader{line: lines.Number, flags: -1}
		for i, name := range names {
			if name = strings.TrimSpace(name); strings.HasPrefix(name, "NE-") || choose.NamesPrediction(name) {
				h.columns = append(h.columns, choose.Column{Number: i + 1, Name: name, Standard: i == 1})
			} else if name == "MISC" {
				h.flags = i
			}
		}
		break
	}
	return h
}

func readHIPE(f *reader.File) (*reader.Contents, error) {
	h := findHIPEHeader(f)
	if h.line == 0 {
		return nil, notice.New("the file has no header of HIPE's").Fix("Start it with TOKEN, NE-COARSE-LIT and the rest, with tabs between")
	}
	return choose.Read(f, choose.Offer{Columns: h.columns, Layers: true, Find: finder(h.columns), Read: h.read})
}

var (
	hipeDocument = lazy.Regexp(`^#\s*(?:\w+:)?document_id\s*=\s*(\S*)`)
	endInEntity  = reader.Remark{
		Noun: "EndOfSentence flag", Cause: "passed over %s inside an entity",
		Remedy: "The entity stays whole, as it does for HIPE's scorer",
	}
)

// A hipeReader reads one layer.
type hipeReader struct {
	*collect.Collector
	hipeHeader
	column   int
	words    []string // of the open sentence
	inEntity []bool   // by layer, at the last token
	flagged  bool     // the last token ends its sentence
	labelled bool
}

func (h hipeHeader) read(f *reader.File, c choose.Column) (*reader.Contents, error) {
	r := &hipeReader{Collector: collect.New(f), hipeHeader: h, column: c.Number - 1, inEntity: make([]bool, len(h.columns))}
	lines := f.Lines()
	var cells [][]byte
	for lines.Next() {
		cells = scan.SplitOnTabs(cells, lines.Line)
		switch id := hipeDocument().FindSubmatch(lines.Line); {
		case lines.Number <= h.line:
		case id != nil:
			r.endSentence()
			r.Corpus.StartDocument(string(id[1]))
		case len(scan.TrimGaps(lines.Line)) == 0:
			r.endSentence()
		case lines.Line[0] == '#' && (len(cells) < 2 || string(cells[1]) != "_" && !labels.IsLabel(string(cells[1]))):
		case len(cells) > 1 && string(cells[0]) == "TOKEN" && bytes.HasPrefix(cells[1], []byte("NE-")): // of a file joined on
			r.endSentence()
		default:
			if err := r.addRow(cells, lines.Number); err != nil {
				return nil, err
			}
		}
	}
	if r.endSentence(); lines.Err != nil {
		return nil, lines.Err
	}
	if !r.labelled && r.Tokens > 0 && !f.Options.Unlabelled {
		return nil, notice.New("%s holds only _, as in a masked test set or a layer that the corpus lacks", c).
			Fix("Give the unmasked file, or choose another layer with --label-column")
	}
	return r.Finish()
}

func (r *hipeReader) addRow(cells [][]byte, line int) error {
	if len(cells) <= r.column {
		return notice.At("", line, "the row has no column %d", r.column+1).Quoting("%s", notice.Excerpt(cells[0])).
			Fix("Give each token all of the header's columns, with tabs between them")
	}
	continues := false
	for i, c := range r.columns {
		var label []byte
		if c.Number <= len(cells) {
			label = cells[c.Number-1]
		}
		continues = continues || r.inEntity[i] && bytes.HasPrefix(label, []byte("I-"))
		r.inEntity[i] = len(label) > 1
	}
	if r.flagged && continues {
		r.Remark(endInEntity, line-1, "")
	} else if r.flagged {
		r.endSentence()
	}
	r.flagged = r.flags >= 0 && r.flags < len(cells) && bytes.Contains(cells[r.flags], []byte("EndOfSentence"))
	label := string(cells[r.column])
	if r.labelled = r.labelled || label != "_"; label == "_" {
		label = "O"
	}
	r.words = append(r.words, string(cells[0]))
	return r.AddToken(string(cells[0]), line, label)
}

// endSentence has a prediction aligned by its characters, since its entities and flags may end sentences elsewhere.
func (r *hipeReader) endSentence() {
	if r.Role == reader.AsPrediction && len(r.words) > 0 {
		r.Corpus.SetOriginal(&corpus.Original{Text: strings.Join(r.words, " "), ByCharacters: true})
	}
	r.Corpus.EndSentence()
	r.words, r.flagged = r.words[:0], false
}
