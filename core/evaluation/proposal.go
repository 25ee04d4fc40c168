package evaluation

import (
	"maps"
	"slices"
	"strings"

	"nerprobe/core/notice"
)

// A Proposal is settings under which predictions with other type names would be scored fairly.
type Proposal struct {
	Map       map[string]string // the whole map, with what was already set
	OnlyTypes []string
	Renamed   []string // what is new in the map, as OLD=NEW
	Dropped   []string // predicted types that the gold never uses
}

// synonyms lists, for a predicted type, the gold types that it may stand for, the closest first.
var synonyms = map[string][]string{
	"person": {"per", "pers"}, "per": {"person", "pers"}, "pers": {"per", "person"},
	"org":          {"organization", "organisation"},
	"organization": {"org", "organisation"}, "organisation": {"org", "organization"},
	"loc": {"location", "geo"}, "location": {"loc", "geo"}, "geo": {"loc", "location"},
	"gpe": {"loc", "location"}, "fac": {"loc", "location"}, "facility": {"fac", "loc", "location"},
	"misc": {"miscellaneous"}, "miscellaneous": {"misc"},
	"work_of_art": {"creative-work"}, "prod": {"product"}, "product": {"prod"},
}

// Propose finds the predicted types that the gold lacks under these settings. It returns nil if there are none.
func (s Settings) Propose(goldTypes, predictedTypes []string) *Proposal {
	rename, golds := s.renamer(goldTypes), map[string]string{}
	for _, name := range goldTypes {
		if name = rename(name); s.keeps(name) {
			golds[strings.ToLower(name)] = name
		}
	}
	p := &Proposal{Map: map[string]string{}, OnlyTypes: s.OnlyTypes}
	maps.Copy(p.Map, s.Map)
	for _, name := range slices.Compact(slices.Sorted(slices.Values(predictedTypes))) {
		now := rename(name)
		if golds[strings.ToLower(now)] != "" || len(golds) == 0 {
			continue
		}
		if to := synonym(now, golds); to != "" {
			p.Map[name], p.Renamed = to, append(p.Renamed, name+"="+to)
		} else if s.keeps(now) {
			p.Dropped = append(p.Dropped, now)
		}
	}
	if len(p.Dropped) > 0 {
		p.OnlyTypes = slices.Sorted(maps.Values(golds))
	} else if len(p.Renamed) == 0 {
		return nil
	}
	return p
}

func synonym(name string, golds map[string]string) string {
	name = strings.ToLower(name)
	if name == "fac" && golds["gpe"] != "" {
		return "" // a gold that tells GPE from LOC would tell FAC from it too
	}
	for _, other := range synonyms[name] {
		if golds[other] != "" {
			return golds[other]
		}
	}
	return ""
}

// Flags writes the proposal for the command line.
func (p *Proposal) Flags() string {
	var flags []string
	for _, item := range MapItems(p.Map) {
		flags = append(flags, "--map "+item)
	}
	if len(p.OnlyTypes) > 0 {
		flags = append(flags, "--only-types "+strings.Join(p.OnlyTypes, ","))
	}
	return strings.Join(flags, " ")
}

// Notice is the warning that offers the proposal.
func (p *Proposal) Notice() *notice.Notice {
	names := slices.Clone(p.Dropped)
	for _, item := range p.Renamed {
		names = append(names, item[:strings.LastIndex(item, "=")])
	}
	slices.Sort(names)
	return notice.New("the predictions use %s that the gold does not: %s", notice.Count(len(names), "type"), notice.List(names)).
		Fix("If the two name their types differently, use %s", p.Flags())
}

// CheckTypes warns where type names and settings do not fit each other. It refuses OnlyTypes that leave nothing.
func (s Settings) CheckTypes(goldTypes, predictedTypes []string) ([]*notice.Notice, error) {
	var warnings []*notice.Notice
	rename := s.renamer(goldTypes)
	before := slices.Compact(slices.Sorted(slices.Values(slices.Concat(goldTypes, predictedTypes))))
	var after, respelt []string
	for _, name := range before {
		if after = append(after, rename(name)); rename(name) != s.mapped(name) {
			respelt = append(respelt, "--map "+name+"="+rename(name))
		}
	}
	after = slices.Compact(slices.Sorted(slices.Values(after)))
	if len(respelt) > 0 {
		warnings = append(warnings, notice.New("predicted types that differ from the gold's only in letter case are read "+
			"as the gold's, as with %s", strings.Join(respelt, " ")))
	}
	if unknown := missing(slices.Sorted(maps.Keys(s.Map)), before); len(unknown) > 0 {
		warnings = append(warnings, notice.New("the type map names %s, which no file has", notice.List(unknown)))
	}
	if unknown := missing(s.OnlyTypes, after); len(unknown) > 0 {
		n := notice.New("--only-types names %s, which no file has", notice.List(unknown)).
			Fix("Choose from %s", notice.List(after))
		if len(unknown) == len(s.OnlyTypes) {
			return nil, n
		}
		warnings = append(warnings, n)
	}
	if p := s.Propose(goldTypes, predictedTypes); p != nil {
		warnings = append(warnings, p.Notice())
	}
	return warnings, nil
}

func missing(names, known []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return slices.ContainsFunc(known, func(other string) bool { return strings.EqualFold(name, other) })
	})
}
