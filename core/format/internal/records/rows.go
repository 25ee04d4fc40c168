package records

import (
	"slices"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/format/internal/collect"
	"nerprobe/core/format/internal/labels"
	"nerprobe/core/format/internal/ontonotes"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/notice"
)

// The keys that a row is read by, each list in order of preference.
var (
	tokenKeys = strings.Fields("tokens words token word")
	textKeys  = strings.Fields("text sentence content input inputs full_text")
	spanKeys  = strings.Fields("ents entities spans mentions")
	goldKeys  = slices.Concat(strings.Fields("ner_tags named_entities ner_labels ner"), spanKeys,
		strings.Fields("tags labels label tag gold gold_tags gold_labels true_labels y_true references annotations"))
	predictedKeys = strings.Fields("predictions prediction predicted preds pred pred_tags pred_labels pred_ner_tags " +
		"predicted_tags predicted_labels predicted_ner_tags predicted_entities pred_entities pred_spans y_pred " +
		"output response")
	documentKeys = strings.Fields("document_id doc_id docid doc_key")
	sentenceKeys = []string{"sentence_id", "sent_id", "sentence_idx", "sentence #", "sentence"}
	sourceKeys   = strings.Fields("source")
	wrapperKeys  = strings.Fields("sentences paragraphs documents examples data rows annotations predictions")
)

// A rowReader reads the rows of JSON, of Parquet and of some CSV, whichever tool wrote them.
type rowReader struct {
	*collect.Collector
	format   reader.Name
	features map[string][]string // the names of label ids, by field
	line     int
	seen     int    // rows
	sentence string // the id of the open one, where each row is a token
	rows     int    // that have been understood
	fromGold bool   // in a file of predictions, the rows so far had their entities under a gold key

	key        string   // of the entities, where one had to be chosen
	entityKeys []string // that it was chosen from

	bare     []bareRow
	bareRows int
	hashes   map[string]bool // of Prodigy's texts
}

func newRowReader(f *reader.File) *rowReader {
	return &rowReader{Collector: collect.New(f), hashes: map[string]bool{}}
}

// add takes a row. A refusal that has no line gets the row's.
func (r *rowReader) add(row any, line int) error {
	r.line = line
	if r.seen++; r.seen > corpus.MaxSentences {
		return r.refuse("the file passes the limit of %s", notice.Count(corpus.MaxSentences, "row")).
			Fix("Load a part of it, such as the test split alone")
	}
	err := r.addValue(row)
	if err == nil && r.HasPassages() && r.HasLabels() {
		err = mixedRows(line)
	}
	return err
}

func mixedRows(line int) error {
	return notice.At("", line, "some rows have a label for each token and others have spans").
		Fix("Write every row in one way")
}

func (r *rowReader) refuse(format string, args ...any) *notice.Notice {
	return notice.At("", r.line, format, args...)
}

func (r *rowReader) addValue(row any) error {
	if o, ok := asObject(row); ok {
		return r.addObject(o)
	}
	list, ok := row.([]any)
	if !ok {
		return r.unknownRow()
	}
	if len(list) == 2 && isScalar(list[0]) && !isScalar(list[1]) { // spaCy's training data
		r.format = spaCy
		annotations := list[1]
		if o, ok := asObject(annotations); ok && (len(o) == 0 || o.has("entities")) {
			annotations, _ = o["entities"].([]any)
		}
		return r.addObject(object{"text": list[0], "entities": annotations})
	}
	if tokens, tags, ok := unzipLabels(list); ok {
		return r.addLabelled(tokens, tags)
	}
	if tags, ok := scalars(list); ok && len(tags) > 0 {
		return r.addLabelled(nil, tags)
	}
	return r.addBare(list)
}

func (r *rowReader) unknownRow() error {
	n := r.refuse("the row has neither tokens with labels nor text with entities").
		Fix(`Write rows such as {"tokens": ["Mira"], "ner_tags": ["B-PER"]} ` +
			`or {"text": "Mira", "entities": [[0, 4, "PER"]]}`)
	if r.rows == 0 {
		return reader.Marked(n, reader.ErrNotData)
	}
	return n
}

func (r *rowReader) addObject(o object) error {
	if isLabelStudioTask(o) {
		return r.addTask(o)
	}
	if rows := o.wrapped(); rows != nil {
		return r.addWrapped(o, rows)
	}
	if r.skipsExample(o) {
		return nil
	}
	if isScalar(o["token"]) || isScalar(o["word"]) {
		return r.addTokenRow(o)
	}
	r.enter(o)
	_, tokens := o.find(tokenKeys...)
	list, _ := tokens.([]any)
	if words, tags, ok := unzipLabels(list); ok {
		return r.addLabelled(words, tags)
	}
	key, value, err := r.findEntities(o)
	if err != nil {
		return err
	}
	if tags, ok := r.asLabels(key, value, tokens); ok {
		return r.addLabelledObject(o, key, tags)
	}
	return r.addSpanObject(o, key, value)
}

// wrapped gives the rows inside an object that is not itself one.
func (o object) wrapped() []any {
	if _, tokens := o.find(tokenKeys...); tokens != nil {
		if list, _ := tokens.([]any); len(list) > 0 && isList(list[0]) {
			return o.transpose(tokenKeys...)
		}
		return nil
	}
	if _, hasText := o.text(textKeys...); hasText {
		return nil
	}
	key, value := o.find(wrapperKeys...)
	if inner, ok := asObject(value); ok && key == "sentences" {
		return inner.transpose(tokenKeys...)
	}
	list, _ := value.([]any)
	if len(list) == 0 || isScalar(list[0]) {
		return nil
	}
	if _, isSpan := parseSpan(list[0]); isSpan && !isLabelList(list[0]) {
		return nil
	}
	return list
}

func isList(value any) bool {
	_, ok := value.([]any)
	return ok
}

func isLabelList(value any) bool {
	cells, _ := scalars(value)
	return len(cells) > 0 && labels.IsLabel(cells[0])
}

// addWrapped reads the rows inside an object, such as the sentences of a document of the Hub's OntoNotes.
func (r *rowReader) addWrapped(outer object, rows []any) error {
	if ontonotes.IsBible(outer.name(documentKeys...)) {
		r.Warn(ontonotes.BibleLeftOut())
		return nil
	}
	if outer.has("sentences") && !outer.has(documentKeys...) {
		r.Corpus.StartDocument("")
	}
	for _, row := range rows {
		if inner, ok := asObject(row); ok {
			for _, key := range slices.Concat(documentKeys, sourceKeys, []string{"split"}) {
				if inner[key] == nil {
					inner[key] = outer[key]
				}
			}
			row = map[string]any(inner)
		}
		if row == nil { // as the NER Annotator writes for a text that was skipped
			r.Remark(collect.EmptyRow, r.line, "")
		} else if err := r.addValue(row); err != nil {
			return err
		}
	}
	return nil
}

// enter takes a row's document, source and split.
func (r *rowReader) enter(o object) {
	id := o.name(documentKeys...)
	if o.has("part_id") {
		id += "#" + o.name("part_id")
	}
	r.EnterDocument(id)
	r.SetOrigin(o.name(sourceKeys...), o.name("split"))
}

func (r *rowReader) settle(fromGold bool) error {
	if r.Role == reader.AsPrediction && r.rows > 0 && fromGold != r.fromGold {
		return r.lacksPrediction()
	}
	r.fromGold = fromGold
	return nil
}

func (r *rowReader) lacksPrediction() error {
	return r.refuse("some rows have gold annotations and no prediction").
		Fix("Give every row its prediction, as an empty list where the system found nothing")
}

func (r *rowReader) finish() (*reader.Contents, error) {
	if err := r.placeBareRows(); err != nil {
		return nil, err
	}
	if r.LabelsOnly && r.rows == 1 && !r.Named {
		return nil, reader.Marked(notice.New("the file is one list of labels").Fix("Give it to --labels"), reader.ErrNotData)
	}
	p, err := r.Collector.Finish()
	if err == nil {
		p.Format = r.format
	}
	return p, err
}
