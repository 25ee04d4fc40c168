package report

import (
	"fmt"

	"nerprobe/core/evaluation"
	"nerprobe/core/format"
	"nerprobe/core/notice"
)

// readingSection has a line for each file, with what was chosen in reading it.
func readingSection(choices []format.Choice) Section {
	s := Section{ID: "reading", Title: "How the files were read"}
	lines := format.DescribeChoices(choices)
	for _, line := range lines[:min(len(lines), mostFiles)] {
		s.Items = append(s.Items, Item{Text: line + "."})
	}
	if more := len(lines) - mostFiles; more > 0 {
		s.Items = append(s.Items, Item{Text: fmt.Sprintf("The JSON lists %s more.", notice.Number(more))})
	}
	return s
}

// answerSection says how much of each language model's output could be used. It is empty without one.
func answerSection(r *evaluation.Result) Section {
	t := &Table{
		ID: "answers", Title: "Language models' answers",
		Caption: "An unusable answer counts as naming no entity. An invented mention is not in its sentence, and counts as a false positive.",
		Columns: []string{"System", "Answers", "Unusable", "Unusable, %", "Mentions", "Invented", "Invented, %"},
	}
	for _, s := range r.Systems {
		if a := s.Answers; a != nil {
			t.Add(label(s.Name), count(a.Total), count(a.Unusable), percent(a.UnusableShare),
				count(a.Mentions), count(a.Invented), percent(a.InventedShare))
		}
	}
	if len(t.Rows) == 0 {
		return Section{}
	}
	return Section{ID: "answers-section", Title: "Answers", Tables: []*Table{t}}
}
