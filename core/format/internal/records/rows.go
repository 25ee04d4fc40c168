package records

import (
	"cmp"

	"nerprobe/core/corpus"
	"nerprobe/core/format/internal/answers"
	"nerprobe/core/format/internal/collect"
	"nerprobe/core/format/internal/jsonrows"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/format/internal/standoff"
	"nerprobe/core/notice"
)

type object = jsonrows.Object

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

	inPieces     bool // the spans are tokens with labels
	endsIncluded bool // of spans that count tokens, by their format alone

	key        string   // of the entities, where one had to be chosen
	entityKeys []string // that it was chosen from

	scoresKey string // of the confidences beside them
	widestRow int    // of those that were searched for such a key

	answerKeys map[string]bool // that hold a language model's answers
	answers    *answers.Reader
	textField  string            // of Label Studio's tasks
	seenIDs    map[string]bool   // of Prodigy's texts and Label Studio's tasks
	targets    map[string]string // the field of each tag that Label Studio's spans lie in
	model      string            // and the version whose predictions were chosen
	nested     nestedSpans

	hasAddress, hasOwnText bool // some of Label Studio's tasks do

	// room is what one row leaves for the next to be read into.
	room struct {
		tokens, tags []string
		spans        []collect.Span
	}

	textless     []textlessRow
	textlessRows int
}

func newRowReader(f *reader.File) *rowReader {
	return &rowReader{Collector: collect.New(f), seenIDs: map[string]bool{}, targets: map[string]string{}}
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
	if o, ok := jsonrows.AsObject(row); ok {
		return r.addObject(o)
	}
	list, ok := row.([]any)
	if !ok {
		return r.unknownRow()
	}
	if len(list) == 2 && jsonrows.IsScalar(list[0]) && !jsonrows.IsScalar(list[1]) { // spaCy's training data
		r.format = spaCy
		annotations := list[1]
		if o, ok := jsonrows.AsObject(annotations); ok && (o.Len() == 0 || o.Has("entities")) {
			annotations, _ = o.Get("entities").([]any)
		}
		return r.addObject(jsonrows.ObjectOf("text", list[0], "entities", annotations))
	}
	if len(list) > 0 && isStanzaToken(list[0]) {
		return r.addStanzaSentence(list)
	}
	if len(list) > 0 && isStanzaDocument(list) {
		return r.addWrapped(jsonrows.ObjectOf("sentences", list), list)
	}
	if tokens, tags, scores, ok := unzipLabels(list); ok {
		return r.addLabelled(tokens, tags, scores)
	}
	if tags, ok := jsonrows.Scalars(list); ok && len(tags) > 0 {
		return r.addLabelled(nil, tags, nil)
	}
	return r.addTextless(list, nil)
}

func (r *rowReader) unknownRow() error {
	n := r.refuse("the row has neither tokens with labels nor text with entities").
		Fix(`Write rows such as {"tokens": ["Mira"], "ner_tags": ["B-PER"]} ` +
			`or {"text": "Mira", "entities": [[0, 4, "PER"]]}, or say where their parts are with --fields`)
	if r.rows == 0 {
		return reader.Marked(n, reader.ErrNotData)
	}
	return n
}

func (r *rowReader) addObject(o object) error {
	if t, ok := asTask(o); ok {
		return r.addTask(t, o.Name("id"))
	}
	if standoff.IsBioC(o) {
		r.format, r.rows = standoff.BioC.Name, r.rows+1
		return standoff.AddBioC(r.Collector, o, r.line)
	}
	if isDyGIE(o) {
		return r.addDyGIE(o)
	}
	if rows := wrappedRows(o); rows != nil {
		return r.addWrapped(o, rows)
	}
	if r.skipsExample(o) {
		return nil
	}
	if jsonrows.IsScalar(o.Get("token")) || jsonrows.IsScalar(o.Get("word")) {
		return r.addTokenRow(o)
	}
	r.enter(o)
	_, tokens := o.Find(tokenKeys...)
	list, _ := tokens.([]any)
	if words, tags, scores, ok := unzipLabels(list); ok {
		return r.addLabelled(words, tags, scores)
	}
	if r.lacksAnswer(o) {
		return r.addAnswer(o, nil)
	}
	key, value, err := r.findEntities(o)
	if err != nil {
		return err
	}
	if list, _ := value.([]any); len(list) > 0 && !r.Options.Unlabelled && !r.answerKeys[key] && isUnknownSpan(list[0]) {
		first, _ := jsonrows.AsObject(list[0])
		return r.unknownLayout(key, first)
	}
	if r.holdsAnswers(o, key, value) {
		return r.addAnswer(o, value)
	}
	if tags, ok := r.asLabels(key, value, tokens); ok {
		return r.addLabelledObject(o, key, tags)
	}
	return r.addSpanObject(o, key, value)
}

// enter takes a row's document, source and split.
func (r *rowReader) enter(o object) {
	id := o.Name(documentKeys...)
	if o.Has("part_id") {
		id += "#" + o.Name("part_id")
	}
	r.EnterDocument(id)
	r.SetOrigin(o.Name(sourceKeys...), o.Name("split"))
}

func (r *rowReader) finish() (*reader.Contents, error) {
	if r.hasAddress && !r.hasOwnText {
		return nil, r.textIsElsewhere()
	}
	if err := r.placeTextless(); err != nil {
		return nil, err
	}
	if r.LabelsOnly && r.rows == 1 && !r.Named {
		return nil, reader.Marked(notice.New("the file is one list of labels").Fix("Give it to --labels"), reader.ErrNotData)
	}
	contents, err := r.Finish()
	if err != nil {
		return nil, err
	}
	contents.Format = r.format
	if err := cmp.Or(r.nested.restore(r.File, contents), r.checkEnds(contents)); err != nil {
		return nil, err
	}
	if r.answers != nil {
		err = r.answers.Finish(contents, max(r.rows, r.textlessRows))
	}
	return contents, err
}
