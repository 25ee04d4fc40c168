package envelope

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"nerprobe/core/format/internal/jsonrows"
)

// A path is steps joined by dots: a key, a place in a list, or * for each element. It may end in =VALUE.
type path struct {
	steps []step
	value string
}

type step struct {
	keys  []string // as REST APIs write it, as Python's clients do, and in lower case
	place int      // from the end if negative
	each  bool
}

type paths []path

func pathsOf(list string) (all paths) {
	for text := range strings.FieldsSeq(list) {
		var p path
		text, p.value, _ = strings.Cut(text, "=")
		for name := range strings.SplitSeq(text, ".") {
			s := step{each: name == "*"}
			var err error
			if s.place, err = strconv.Atoi(name); err != nil && !s.each {
				s.keys = slices.Compact([]string{snakeCase(name), name, strings.ToLower(name)})
			}
			p.steps = append(p.steps, s)
		}
		all = append(all, p)
	}
	return all
}

func snakeCase(name string) string {
	var snake strings.Builder
	for _, r := range name {
		if unicode.IsUpper(r) {
			snake.WriteByte('_')
		}
		snake.WriteRune(unicode.ToLower(r))
	}
	return snake.String()
}

// all gives what the paths lead to, but for nulls.
func (ps paths) all(value any) (found []any) {
	for i := range ps {
		found = ps[i].follow(found, value, ps[i].steps)
	}
	return found
}

// first gives the first of those that is not empty, or nil.
func (ps paths) first(value any) any {
	var room [2]any
	for i := range ps {
		for _, found := range ps[i].follow(room[:0], value, ps[i].steps) {
			if ps[i].value != "" || !isEmpty(found) {
				return found
			}
		}
	}
	return nil
}

func isEmpty(value any) bool {
	switch value := value.(type) {
	case []any:
		return len(value) == 0
	case jsonrows.Object:
		return value.Len() == 0
	}
	return value == "" || value == false || value == 0.0 || value == "None" || value == "False"
}

func (p *path) follow(found []any, value any, steps []step) []any {
	for i, s := range steps {
		list, _ := value.([]any)
		switch o, _ := value.(jsonrows.Object); {
		case s.each:
			for _, element := range list {
				if !isAside(element) {
					found = p.follow(found, element, steps[i+1:])
				}
			}
			return found
		case s.keys != nil:
			value = s.in(o)
		case len(list) > 0:
			value = list[(s.place+len(list))%len(list)]
		default:
			return found
		}
		if value == nil {
			return found
		}
	}
	if p.value != "" && value != p.value && (value != false || p.value != "false") {
		return found
	}
	return append(found, value)
}

func (s step) in(o jsonrows.Object) any {
	for _, key := range s.keys {
		if value := o.Get(key); value != nil {
			return value
		}
	}
	return nil
}

// isAside recognises the parts of a response that are reasoning, or a tool that the API ran by itself.
func isAside(element any) bool {
	part, _ := element.(jsonrows.Object)
	switch part.Get("type") {
	case "reasoning", "thinking", "server_tool_use", "mcp_tool_use", "mcp_call":
		return true
	}
	return part.Get("thought") == true || part.Get("phase") == "commentary"
}

// remove deletes the keys that the paths start from.
func (ps paths) remove(row jsonrows.Object) {
	for _, p := range ps {
		for _, key := range p.steps[0].keys {
			row.Delete(key)
		}
	}
}
