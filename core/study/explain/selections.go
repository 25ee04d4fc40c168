package explain

import (
	"slices"

	"nerprobe/core/study"
)

// What [Scope.Only] may be, besides a [study.Flip] and the [study.Outcome] of an entity that broke.
const (
	Target         = "target"
	Changed        = "changed"
	Unchanged      = "unchanged"
	NotFoundBefore = "not-found-before"
	NotFoundAfter  = "not-found-after"
	Survived       = "survived"
)

// A Selection is some of a perturbed set's entities.
type Selection struct {
	Name, Title string

	keeps func(Finding) bool
	// ofChanges says that it chooses each changed entity once, right or wrong.
	ofChanges bool
}

// Selections lists them all.
var Selections = []Selection{
	{Target, "Of the changed types", Finding.isTarget, false},
	{Unchanged, "Not changed", func(f Finding) bool { return f.HasGold() && f.Change == nil }, false},
	{Changed, "Changed", func(Finding) bool { return true }, true},
	{string(study.Broke), "Broke", flipped(study.Broke), true},
	{string(study.Missed), "Broke: now missed", became(study.Missed), true},
	{string(study.OtherType), "Broke: now another type", became(study.OtherType), true},
	{string(study.OtherSpan), "Broke: now another span", became(study.OtherSpan), true},
	{string(study.Fixed), "Fixed", flipped(study.Fixed), true},
	{string(study.Right), "Stayed right", flipped(study.Right), true},
	{string(study.Wrong), "Stayed wrong", flipped(study.Wrong), true},
	{NotFoundBefore, "Changed, and not found before", flipped(study.Fixed, study.Wrong), true},
	{NotFoundAfter, "Changed, and not found after", func(f Finding) bool { return f.Change.After != study.Found }, true},
	{Survived, "Survived every draw", func(f Finding) bool { return f.survived }, true},
}

func selection(name string) *Selection {
	if at := slices.IndexFunc(Selections, func(s Selection) bool { return s.Name == name }); at >= 0 {
		return &Selections[at]
	}
	return nil
}

// OfChanges reports whether the scope chooses changed entities, right or wrong, and not errors.
func (s Scope) OfChanges() bool {
	return s.Only != "" && selection(s.Only) != nil && selection(s.Only).ofChanges
}

func flipped(flips ...study.Flip) func(Finding) bool {
	return func(f Finding) bool { return slices.Contains(flips, f.Change.Flip()) }
}

func became(outcome study.Outcome) func(Finding) bool {
	return func(f Finding) bool { return f.Change.Flip() == study.Broke && f.Change.After == outcome }
}

// isTarget is true of everything in a set that changes the whole text.
func (f Finding) isTarget() bool {
	target, types := f.Part.Perturbation.Types, f.Part.Gold.Entities.Types
	return len(target) == 0 || f.HasGold() && slices.Contains(target, types[f.Gold.Type]) ||
		f.HasPredicted() && slices.Contains(target, types[f.Predicted.Type])
}
