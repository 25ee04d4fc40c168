package layers

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"

	"nerprobe/core/format/internal/choose"
	"nerprobe/core/format/internal/collect"
	"nerprobe/core/format/internal/passage"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/internal/lazy"
	"nerprobe/core/notice"
)

// WebAnno is WebAnno TSV 3, which INCEpTION also exports: one document, with a column for each feature of each layer.
var WebAnno = reader.Format{
	Name:      "webanno",
	Recognise: func(f *reader.File) bool { return bytes.HasPrefix(bytes.TrimSpace(f.Head), []byte(webAnnoHeader)) },
	Read:      readWebAnno,
}

const webAnnoHeader = "#FORMAT=WebAnno TSV 3"

var builtInLayer = lazy.Regexp(`^(de\.tudarmstadt\.ukp|org\.dkpro)\.`)

// webAnnoColumns gives the features of the span layers, which come first, and those of them that may be entity types.
func webAnnoColumns(f *reader.File) (all, likely []choose.Column) {
	for lines := f.HeadLines(); lines.Next() && !bytes.HasPrefix(lines.Line, []byte("#Text=")); {
		declared, isSpan := strings.CutPrefix(strings.TrimSpace(string(lines.Line)), "#T_SP=")
		if !isSpan {
			continue
		}
		layer, features, _ := strings.Cut(declared, "|")
		isEntities := strings.HasSuffix(layer, ".NamedEntity")
		for feature := range strings.SplitSeq(features, "|") {
			c := choose.Column{Number: len(all) + 4, Name: strings.TrimSuffix(layer[strings.LastIndex(layer, ".")+1:]+"."+feature, ".")}
			c.Standard = isEntities && feature == "value"
			isLink := feature == "identifier" || strings.Contains(feature, ".") // to a knowledge base, or a slot's role or target
			if all = append(all, c); !isLink && (isEntities || !builtInLayer.MatchString(layer)) {
				likely = append(likely, c)
			}
		}
	}
	return all, likely
}

func readWebAnno(f *reader.File) (*reader.Contents, error) {
	all, likely := webAnnoColumns(f)
	find, asked := finder(all), f.Options.LabelColumns
	lacksAsked := len(asked) > 0 && !f.Named && !slices.ContainsFunc(asked, func(name string) bool { _, err := find(name); return err == nil })
	if len(all) == 0 || len(likely) == 0 && len(asked) == 0 || lacksAsked { // a document's file has only the layers that it uses
		return readWebAnnoLayer(f, choose.Column{})
	}
	return choose.Read(f, choose.Offer{Columns: likely, Layers: true, Find: find, Read: readWebAnnoLayer})
}

var (
	webAnnoRow = lazy.Regexp(`^ *(\d+)-\d+(\.\d+)? *\t *(\d{1,9})-(\d{1,9}) *\t`)
	// An annotation is a value, and an id if it has several rows or shares one. A bar parts those that share one.
	annotation = lazy.Regexp(`((?:\\.|[^\\|\[])+)(\[\d+\])?`)
	unescaper  = strings.NewReplacer(`\\`, `\`, `\[`, "[", `\]`, "]", `\|`, "|", `\_`, "_",
		`\->`, "->", `\;`, ";", `\*`, "*", `\t`, "\t", `\n`, "\n")

	withoutValue = reader.Remark{Noun: "annotation", Cause: "left out %s without a value or without any text"}
	otherLength  = reader.Remark{
		Noun: "token", Cause: "found %s whose length is not what its offsets say", Remedy: "Check that no column is missing or shifted",
	}
)

// A webAnnoReader rebuilds the document from its tokens.
type webAnnoReader struct {
	*collect.Collector
	document passage.Passage
	text     strings.Builder
	lines    []int          // of each token
	open     map[string]int // the index of each entity that has an id

	// Of the last token:
	sentence, token string
	offsets         [2]int
}

func readWebAnnoLayer(f *reader.File, c choose.Column) (*reader.Contents, error) {
	r, lines := &webAnnoReader{Collector: collect.New(f), open: map[string]int{}}, f.Lines()
	for lines.Next() {
		line := string(lines.Line)
		switch {
		case strings.HasPrefix(line, webAnnoHeader) && len(r.lines) > 0:
			return nil, notice.At("", lines.Number, "a second document starts here").Fix("Keep each in its own file, and give the folder")
		case strings.TrimSpace(line) != "" && line[0] != '#':
			if err := r.addRow(line, lines.Number, c.Number-1); err != nil {
				return nil, err
			}
		}
	}
	if lines.Err != nil {
		return nil, lines.Err
	}
	r.document.Text = r.text.String()
	r.Corpus.StartDocument("")
	r.ChooseFixedUnit(string(passage.UTF16), "WebAnno counts so")
	err := r.AddTokenised(r.document, func(offset int) int {
		at, _ := slices.BinarySearchFunc(r.document.Tokens, offset+1, func(token passage.Extent, offset int) int { return token.End - offset })
		if at == len(r.lines) {
			return 0
		}
		return r.lines[at]
	})
	if err != nil {
		return nil, err
	}
	contents, err := r.Finish()
	if err == nil {
		contents.Layer = &c.Name
	}
	return contents, err
}

func (r *webAnnoReader) addRow(row string, line, column int) error {
	match, cells := webAnnoRow().FindStringSubmatch(row), strings.Split(row, "\t")
	if match == nil || len(cells) <= column {
		return notice.At("", line, "the line is not a row of WebAnno TSV").Quoting("%s", notice.Excerpt(row)).
			Fix("Give it an id, offsets, a token and a cell for each feature, with tabs between them")
	}
	sentence, isSubToken := match[1], match[2] != ""
	start, _ := strconv.Atoi(match[3])
	end, _ := strconv.Atoi(match[4])
	if sentence != r.sentence {
		r.sentence, r.document.Breaks = sentence, append(r.document.Breaks, r.text.Len())
	}
	if !isSubToken {
		r.addToken(cells[2], start, end, line)
	}
	extent, fits := passage.Extent{End: len(r.token)}, len(r.lines) > 0
	if isSubToken && fits {
		extent, fits = passage.UTF16.Ruler(r.token).Extent(start-r.offsets[0], end-r.offsets[0])
	}
	if !fits {
		return notice.At("", line, "the sub-token does not lie in the token above it").Fix("Export the file again")
	}
	base := r.text.Len() - len(r.token)
	if column >= 0 && !r.Options.Unlabelled {
		r.annotate(strings.TrimSpace(cells[column]), passage.Extent{Start: base + extent.Start, End: base + extent.End}, line)
	}
	return r.CheckTokens(line, max(len(r.lines), len(r.document.Entities), r.text.Len()/bytesInToken))
}

// bytesInToken turns the limit on tokens into one on the text that is held.
const bytesInToken = 10

func (r *webAnnoReader) addToken(token string, start, end, line int) {
	// WebAnno escaped its tokens, and INCEpTION does not.
	if passage.UTF16.Ruler(token).Len() != end-start {
		if token = unescaper.Replace(strings.Trim(token, " ")); passage.UTF16.Ruler(token).Len() != end-start {
			r.Remark(otherLength, line, token)
		}
	}
	if len(r.lines) > 0 && start != r.offsets[1] {
		r.text.WriteByte(' ')
	}
	r.document.Tokens = append(r.document.Tokens, passage.Extent{Start: r.text.Len(), End: r.text.Len() + len(token)})
	r.text.WriteString(token)
	r.lines, r.token, r.offsets = append(r.lines, line), token, [2]int{start, end}
}

func (r *webAnnoReader) annotate(cell string, extent passage.Extent, line int) {
	if cmp.Or(cell, "_") == "_" {
		return
	}
	for _, match := range annotation().FindAllStringSubmatch(cell, -1) {
		at, seen := r.open[match[0]]
		switch {
		case seen && at >= 0:
			e := &r.document.Entities[at]
			e.Start, e.End = min(e.Start, extent.Start), max(e.End, extent.End)
			continue
		case seen:
		case match[1] == "*" || extent.Start == extent.End:
			at = -1
			r.Remark(withoutValue, line, "")
		default:
			at = len(r.document.Entities)
			r.document.Entities = append(r.document.Entities, passage.Entity{Extent: extent, Type: unescaper.Replace(match[1])})
		}
		if match[2] != "" {
			r.open[match[0]] = at
		}
	}
}
