package corpus

import "nerprobe/core/notice"

// The most that one corpus may hold.
const (
	MaxTokens     = 50_000_000
	MaxPageTokens = 15_000_000 // a page has 4 GB of address space at most
	MaxSentences  = 10_000_000
	MaxTextBytes  = 512 << 20
	MaxTypes      = 1000
	MaxSources    = 1000
	MaxDepth      = 100 // entities over one token; pairing them grows with the square of this
)

func tooLarge(limit int, unit string) *notice.Notice {
	return notice.New("the corpus passes the limit of %s", notice.Count(limit, unit)).
		Fix("Load a part of it, such as the test split alone")
}

func tooManyTypes() *notice.Notice {
	return notice.New("there are more than %s, which is the limit", notice.Count(MaxTypes, "entity type")).
		Fix("Check that the labels are read from the right column or field")
}

// A sourceTable numbers the names of sources.
type sourceTable struct {
	names []string
	ids   map[string]uint16
	last  uint16
}

func (t *sourceTable) id(name string) (uint16, *notice.Notice) {
	if len(t.names) > 0 && t.names[t.last] == name {
		return t.last, nil
	}
	id, known := t.ids[name]
	if !known {
		if len(t.names) == MaxSources {
			return 0, tooLarge(MaxSources, "source").Fix("Group the sentences into fewer sources")
		}
		if t.ids == nil {
			t.ids = map[string]uint16{}
		}
		id = uint16(len(t.names))
		t.ids[name], t.names = id, append(t.names, name)
	}
	t.last = id
	return id, nil
}
