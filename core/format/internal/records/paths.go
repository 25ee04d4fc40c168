package records

import (
	"strconv"
	"strings"

	"nerprobe/core/format/internal/jsonrows"
)

// paths lead to a value, each as keys and places in lists joined by dots. The first that finds one serves.
type paths []string

func anyOf(written string) paths { return strings.Fields(written) }

func allOf(written ...string) (all []paths) {
	for _, each := range written {
		all = append(all, anyOf(each))
	}
	return all
}

func (p paths) in(value any) (path string, found any) {
	o, isObject := jsonrows.AsObject(value)
	for _, path := range p {
		if !isObject {
			found = follow(value, path)
		} else if found = o.Get(path); strings.Contains(path, ".") {
			found = follow(o, path)
		}
		if found != nil {
			return path, found
		}
	}
	return "", nil
}

func follow(value any, path string) any {
	for path != "" && value != nil {
		value, path = step(value, path)
	}
	return value
}

// step takes the first key of a path, which may itself hold dots.
func step(value any, path string) (next any, rest string) {
	key, rest, dotted := strings.Cut(path, ".")
	if list, isList := value.([]any); isList {
		if at, err := strconv.Atoi(key); err == nil && 0 <= at && at < len(list) {
			return list[at], rest
		}
	}
	o, _ := jsonrows.AsObject(value)
	for o.Get(key) == nil && dotted {
		var more string
		if more, rest, dotted = strings.Cut(rest, "."); dotted {
			key = path[:len(key)+1+len(more)]
		} else {
			key = path
		}
	}
	return o.Get(key), rest
}

// outerKey leads from a span that [gather] took out of several lists to the object that held it.
const outerKey = "^"

// gather follows a path to a row's spans. Where it meets a list on the way, it joins what each element has.
func gather(value any, path string) any {
	for path != "" && value != nil {
		list, isList := value.([]any)
		if !isList || '0' <= path[0] && path[0] <= '9' {
			value, path = step(value, path)
			continue
		}
		all, found := []any{}, len(list) == 0
		for _, element := range list {
			inner, ok := gather(element, path).([]any)
			for _, span := range inner {
				if o, ok := span.(object); ok && o.Get(outerKey) == nil {
					o.Set(outerKey, scalarsOf(element))
				}
			}
			all, found = append(all, inner...), found || ok
		}
		if !found {
			return nil
		}
		return all
	}
	return value
}

func scalarsOf(value any) object {
	o, _ := jsonrows.AsObject(value)
	scalars := jsonrows.ObjectOf()
	for key, inner := range o.All() {
		if jsonrows.IsScalar(inner) {
			scalars.Set(key, inner)
		}
	}
	return scalars
}
