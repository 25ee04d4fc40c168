package records

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"nerprobe/core/format/internal/choose"
	"nerprobe/core/format/internal/jsonrows"
	"nerprobe/core/format/internal/labels"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/format/internal/scan"
	"nerprobe/core/format/internal/standoff"
	"nerprobe/core/notice"
)

// surveyedRows is how many rows are looked at for the keys that hold entities.
const surveyedRows = 50

// eachRow calls visit with a file's rows and their lines.
type eachRow func(f *reader.File, visit func(row any, line int) error) error

var errSeveralKeys = errors.New("a key must be chosen")

// readRows holds back the first rows until they show whether there is a key to choose. Most files have none, and are
// read straight on. start makes the reader for one reading.
func readRows(f *reader.File, stored eachRow, newReader func(*reader.File) *rowReader) (*reader.Contents, error) {
	type heldRow struct {
		value any
		line  int
	}
	var held []heldRow
	var r *rowReader
	s := keySurvey{file: f, keys: map[string]*keyProfile{}}
	open := opener{f, userFields(f)}
	rows := func(f *reader.File, visit func(row any, line int) error) error {
		var spread spreader
		return stored(f, func(row any, line int) error {
			row, err := open.row(row, line)
			if err != nil {
				return err
			}
			return visit(spread.row(row), line)
		})
	}
	start := func(f *reader.File) *rowReader {
		r := newReader(f)
		r.answerKeys, r.textField = s.answerKeys(), s.textField
		return r
	}
	release := func() error {
		if s.needsChoice() {
			return errSeveralKeys
		}
		r = start(f)
		for _, row := range held {
			if err := r.add(row.value, row.line); err != nil {
				return err
			}
		}
		return nil
	}
	err := rows(f, func(row any, line int) error {
		if r != nil {
			return r.add(row, line)
		}
		if held = append(held, heldRow{row, line}); !s.add(row) || s.rows >= surveyedRows {
			return release()
		}
		return nil
	})
	if r == nil && err == nil {
		err = release()
	}
	switch {
	case errors.Is(err, errSeveralKeys):
		return choose.Read(f, s.offer(rows, start))
	case err != nil:
		return nil, err
	}
	contents, err := r.finish()
	if columns := s.columns(); err == nil && len(columns) == 1 && !f.Options.Unlabelled {
		f.Choose(choose.Only(columns[0]))
		err = choose.CheckUnread(f, contents, columns[0], s.unread())
	}
	return contents, err
}

var plainKeys = scan.SetOf("id tokens words text ner_tags tags labels pos_tags chunk_tags entities ents spans " +
	"document_id source split " + nestedKey)

// isPlain recognises most files' rows, in which no tool or API has put anything further in.
func isPlain(row object) bool {
	for key := range row.All() {
		if !plainKeys[key] {
			return false
		}
	}
	return true
}

// A keySurvey finds the keys that hold entities.
type keySurvey struct {
	file *reader.File
	keys map[string]*keyProfile
	rows int

	fixed     bool   // the rows are Label Studio's or BioC's, and have no keys to choose from
	textField string // of Label Studio's tasks
}

type keyProfile struct {
	labels.Profile
	rows   map[int]bool // that have the key
	usual  bool         // it is the one that some row would be read by
	spans  bool
	blank  bool // it has what may be a system's finding of nothing
	unread bool // or of something, in no known layout
	answer bool // it has what a language model wrote
	usable bool // and some of that names entities
}

// add reports whether a row is an object, whose keys could be told apart.
func (s *keySurvey) add(row any) bool {
	o, ok := jsonrows.AsObject(row)
	if !ok || o.Has(leftOutKey) {
		return ok
	}
	if standoff.IsBioC(o) {
		s.fixed = true
		return false
	}
	if t, ok := asTask(o); ok {
		s.fixed, s.textField = true, t.textField()
		s.rows++
		return s.textField == ""
	}
	if inner := wrappedRows(o); inner != nil && !isDyGIE(o) {
		for _, row := range inner[:min(len(inner), surveyedRows)] {
			s.add(row)
		}
		s.rows++
		return true
	}
	s.rows++
	goldKey, _ := o.Find(goldKeys...)
	predictedKey, _ := o.Find(predictedKeys...)
	for key, value := range o.All() {
		if value == nil || slices.Contains(tokenKeys, key) || slices.Contains(textKeys, key) || key == promptKey || strings.HasPrefix(key, "\x00") {
			continue
		}
		k := s.keys[key]
		if k == nil {
			k = &keyProfile{rows: map[int]bool{}}
			s.keys[key] = k
		}
		k.rows[s.rows], k.usual = true, k.usual || key == goldKey || key == predictedKey
		k.addField(s.file.Role, o, key)
		k.addUnread(o, key)
	}
	return true
}

func (k *keyProfile) addField(role reader.Role, o object, key string) {
	oneToken := jsonrows.IsScalar(o.Get("token")) || jsonrows.IsScalar(o.Get("word"))
	k.spans = k.spans || isArgillas(key)
	if !oneToken && !isUnknownSpan(follow(o.Get(key), "0")) && isAnswer(role, o, key, o.Get(key)) {
		k.answer, k.usable = true, k.usable || isUsable(o, key)
	}
	switch lists, _ := o.Get(key).([]any); {
	case !isDyGIE(o):
		if key != nestedKey || !o.Has("ner_tags") {
			k.add(o.Get(key), oneToken)
		}
	case strings.Contains(key, "ner") || strings.Contains(key, "entit"): // and not relations, events or clusters
		for _, sentence := range lists {
			k.add(sentence, false)
		}
	}
}

func (k *keyProfile) add(value any, oneToken bool) {
	cells, isLabels := jsonrows.Scalars(value)
	if text, isText := value.(string); oneToken && jsonrows.IsScalar(value) {
		cells = []string{jsonrows.Scalar(value)}
	} else if isText {
		if cells = strings.Fields(text); len(cells) > 0 && !labels.IsLabelOrID(cells[0]) {
			cells = nil // a size of S is no label
		}
	} else if list, ok := spanList(value); ok && !isLabels && len(list) > 0 {
		span, ok := parseSpan(list[0])
		k.spans = k.spans || ok && span.Type != "" && !scan.IsNumber([]byte(span.Type)) && (span.Placed || isList(value))
	}
	for _, cell := range cells[:min(len(cells), 1000)] {
		k.Add([]byte(cell))
	}
}

// keyColumn takes a number for a place in a token's list, which a [spreader] has made a key.
func keyColumn(key string) choose.Column {
	if number, err := strconv.Atoi(key); err == nil && number > 0 && strconv.Itoa(number) == key {
		return choose.Column{Number: number}
	}
	return choose.Column{Name: key, Usual: slices.Index(goldKeys, key) + 1}
}

func keyOf(c choose.Column) string {
	if c.Number > 0 {
		return strconv.Itoa(c.Number)
	}
	return c.Name
}

// columns gives the keys that hold entities, in alphabetical order.
func (s *keySurvey) columns() (columns []choose.Column) {
	for _, key := range slices.Sorted(maps.Keys(s.keys)) {
		k, c := s.keys[key], keyColumn(key)
		holdsLabels := k.HoldsLabels() && k.Outside+k.Prefixed+k.Unnamed > 0 && !k.HoldsChunks()
		if k.usual || !choose.NamesOtherData(key) && key != "relations" &&
			(holdsLabels || k.spans || c.MayHoldIDs(&k.Profile, s.file) || k.usable) {
			columns = append(columns, c)
		}
	}
	return columns
}

// answerKeys gives those of them that hold a language model's answers.
func (s *keySurvey) answerKeys() map[string]bool {
	keys := map[string]bool{}
	for _, c := range s.columns() {
		if s.keys[keyOf(c)].answer && !s.file.Options.Unlabelled {
			keys[keyOf(c)] = true
		}
	}
	return keys
}

// needsChoice reports whether the user chose a key, a row has several, or the only one has an unusual name.
func (s *keySurvey) needsChoice() bool {
	if s.file.Options.Unlabelled || s.rows == 0 || s.fixed {
		return false
	}
	if asked := slices.Concat(s.file.Options.LabelColumns, s.file.Options.PredictedColumns); slices.ContainsFunc(asked, isKey) {
		return true
	}
	columns, perRow := s.columns(), map[int]int{}
	for _, c := range columns {
		for row := range s.keys[keyOf(c)].rows {
			if perRow[row]++; perRow[row] > 1 || len(columns) == 1 && !s.keys[keyOf(c)].usual {
				return true
			}
		}
	}
	return false
}

// isKey passes over the numbers that are meant for a corpus's column files.
func isKey(asked string) bool {
	_, err := strconv.Atoi(asked)
	return err != nil
}

func (s *keySurvey) offer(rows eachRow, start func(*reader.File) *rowReader) choose.Offer {
	columns := s.columns()
	names := make([]string, len(columns))
	for i, c := range columns {
		names[i] = keyOf(c)
	}
	return choose.Offer{
		Columns: columns, Unread: s.unread(), Consumed: true,
		Find: func(asked string) (choose.Column, error) {
			if key := strings.ToLower(asked); s.keys[key] != nil {
				return keyColumn(key), nil
			}
			return choose.Column{}, notice.New("the first rows have no key %q", asked).
				Fix("Give --label-column a key; those that hold entities are: %s", cmp.Or(notice.List(names), "none"))
		},
		Read: func(f *reader.File, c choose.Column) (*reader.Contents, error) {
			r := start(f)
			r.key, r.entityKeys = keyOf(c), names
			if err := rows(f, r.add); err != nil {
				return nil, err
			}
			return r.finish()
		},
	}
}
