package jsonrows

import (
	"iter"
	"slices"
)

// An Object is a JSON object, or a row of Parquet. It works as a map does, and nil is an empty one that cannot be set.
// A reader asks a row of two or three members for dozens of keys, which a map would have to hash.
type Object = *members

type members struct {
	list     []member
	places   map[string]int // in list, once there are many
	removed  int
	capitals bool // some key has had one
	spent    bool
	first    [3]member
}

type member struct {
	key   string
	value any
}

// removedKey is not UTF-8, and so is no file's.
const removedKey = "\xff"

// ObjectOf takes keys and their values in turn.
func ObjectOf(keysAndValues ...any) Object {
	o := &members{}
	o.list = o.first[:0]
	for pair := range slices.Chunk(keysAndValues, 2) {
		o.Set(pair[0].(string), pair[1])
	}
	return o
}

func (o *members) find(key string) *member {
	if o == nil {
		return nil
	}
	if o.places != nil {
		if at, found := o.places[key]; found {
			return &o.list[at]
		}
		return nil
	}
	for at := range o.list {
		if m := &o.list[at]; len(m.key) == len(key) && (key == "" || m.key[0] == key[0]) && m.key == key {
			return m
		}
	}
	return nil
}

// Get gives nil for a key that is missing or null.
func (o *members) Get(key string) any {
	if m := o.find(key); m != nil {
		return m.value
	}
	return nil
}

// Names reports whether the object has a key, even with null.
func (o *members) Names(key string) bool { return o.find(key) != nil }

// Set adds a member, or replaces its value.
func (o *members) Set(key string, value any) {
	if m := o.find(key); m != nil {
		m.value = value
		return
	}
	const few = 12
	o.list, o.capitals = append(o.list, member{key, value}), o.capitals || !isLower(key)
	if o.places != nil {
		o.places[key] = len(o.list) - 1
	} else if len(o.list) > few {
		o.places = map[string]int{}
		for at, m := range o.list {
			o.places[m.key] = at
		}
	}
}

// Delete removes a member, if it is there.
func (o *members) Delete(key string) {
	if m := o.find(key); m != nil {
		delete(o.places, key)
		*m, o.removed = member{key: removedKey}, o.removed+1
	}
}

// Spend says that no value or list of a row is kept, so that [Read] may write the next row over them. Strings may be kept.
func (o *members) Spend() { o.spent = true }

// Len is the number of members.
func (o *members) Len() int {
	if o == nil {
		return 0
	}
	return len(o.list) - o.removed
}

// All gives the members in the order of their file. They may be set and deleted meanwhile.
func (o *members) All() iter.Seq2[string, any] {
	return func(yield func(string, any) bool) {
		for at := 0; o != nil && at < len(o.list); at++ {
			if m := o.list[at]; m.key != removedKey && !yield(m.key, m.value) {
				return
			}
		}
	}
}

// Keys are in alphabetical order, so that the order of a file's keys decides nothing.
func (o *members) Keys() (keys []string) {
	for key := range o.All() {
		keys = append(keys, key)
	}
	slices.Sort(keys)
	return keys
}

// Clone copies the members, and not their values.
func (o *members) Clone() Object {
	clone := ObjectOf()
	for key, value := range o.All() {
		clone.Set(key, value)
	}
	return clone
}
