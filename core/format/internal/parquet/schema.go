package parquet

import (
	"errors"
	"slices"

	"nerprobe/core/format/internal/jsonrows"

	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/format"

	"nerprobe/core/notice"
)

// Scores are counted apart, since a model may have one for each label. Too many are left out.
const maxColumns, maxScores = 64, 256

// A Use is what a field is wanted for.
type Use int

// The uses.
const (
	Unused Use = iota
	Words      // its strings and whole numbers, as far as they are in fields that are used too
	Scores     // all the fractions and strings under it
)

// A column is one leaf of the schema, and the way to it from a row.
type column struct {
	index int // among all leaves
	kind  format.Type
	steps []step
	levels
}

// levels are a value's place in the nesting: how many of its optional or repeated ancestors are present, and at which
// repeated one it starts a new element.
type levels struct{ definition, repetition int32 }

// A step leads into an object's field or, where it has no name, into a list's last element.
type step struct {
	name string
	levels
}

// A role is what a schema element is to the list around it. Such wrappers have names that no row shows.
type role int

const (
	field role = iota
	listRepeat
	listElement
)

type schemaWalk struct {
	rest            []format.SchemaElement
	useOf           func(name string) Use
	leaves          int
	columns, scores []column
}

func readSchema(elements []format.SchemaElement, useOf func(name string) Use) ([]column, error) {
	if len(elements) == 0 {
		return nil, errors.New("it has no schema")
	}
	w := schemaWalk{rest: elements[1:], useOf: useOf}
	for range elements[0].NumChildren.V {
		if err := w.element(column{}, field, Words, 0); err != nil {
			return nil, err
		}
	}
	if len(w.columns) == 0 || len(w.columns) > maxColumns {
		return nil, notice.New("the Parquet file has no columns that are plainly its tokens and labels").
			Fix("Name them tokens and ner_tags")
	}
	if len(w.scores) > maxScores {
		w.scores = nil
	}
	return append(w.columns, w.scores...), nil
}

func (w *schemaWalk) element(c column, as role, use Use, depth int) error {
	if len(w.rest) == 0 || depth > maxDepth {
		return errors.New("its schema does not close")
	}
	e := &w.rest[0]
	w.rest, c.steps = w.rest[1:], slices.Clip(c.steps)
	if as == field {
		if use == Words {
			use = w.useOf(e.Name)
		}
		c.steps = append(c.steps, step{e.Name, c.levels})
	}
	if e.RepetitionType.V != format.Required {
		c.definition++
	}
	if e.RepetitionType.V == format.Repeated {
		c.repetition++
		c.steps = append(c.steps, step{levels: c.levels})
	}
	if e.NumChildren.V == 0 {
		c.index, c.kind = w.leaves, e.Type.V
		w.leaves++
		switch {
		case use == Words && (c.kind == format.ByteArray || c.kind == format.Int32 || c.kind == format.Int64):
			w.columns = append(w.columns, c)
		case use == Scores && (c.kind == format.Float || c.kind == format.Double || c.kind == format.ByteArray):
			w.scores = append(w.scores, c)
		}
		return nil
	}
	for range e.NumChildren.V {
		if err := w.element(c, childRole(e, as), use, depth+1); err != nil {
			return err
		}
	}
	return nil
}

func childRole(parent *format.SchemaElement, as role) role {
	switch converted, known := parent.ConvertedType.Get(); {
	case known && converted == deprecated.List:
		return listRepeat
	case as == listRepeat && parent.NumChildren.V == 1:
		return listElement
	}
	return field
}

// A filling puts one column's values into a row, which other columns may have given its lists already.
type filling struct {
	at []int // by repetition level: the current element of that list
}

// put stores a value below a node and returns the node, which it makes if need be.
func (f *filling) put(node any, steps []step, value any, place levels) any {
	if len(steps) == 0 {
		return value
	}
	s := steps[0]
	if s.name != "" || s.repetition == 0 {
		if place.definition < s.definition {
			return node
		}
		object, ok := node.(jsonrows.Object)
		if !ok {
			object = jsonrows.ObjectOf()
		}
		object.Set(s.name, f.put(object.Get(s.name), steps[1:], value, place))
		return object
	}
	list, _ := node.([]any)
	if place.definition < s.definition {
		return list
	}
	switch at := &f.at[s.repetition]; {
	case place.repetition < s.repetition:
		*at = 0
	case place.repetition == s.repetition:
		*at++
	}
	at := f.at[s.repetition]
	for len(list) <= at {
		list = append(list, nil)
	}
	list[at] = f.put(list[at], steps[1:], value, place)
	return list
}
