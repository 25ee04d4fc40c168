package load

import (
	"slices"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/format/internal/input"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/internal/lazy"
	"nerprobe/core/notice"
)

// choices lists what was decided for each file, and says once what holds for many.
func (l *loader) choices(placed []placedFile, described []FileInfo, skipped []input.Skipped) []reader.Choice {
	var all []reader.Choice
	for i, p := range placed {
		all = append(all, l.choicesFor(p, described[i])...)
	}
	var merged []reader.Choice
	first := map[[3]string]int{}
	for _, c := range all {
		key := [3]string{string(c.What), c.Chosen, c.Why}
		if at, made := first[key]; made {
			merged[at].Files++
		} else {
			first[key], merged = len(merged), append(merged, c)
		}
	}
	for _, s := range skipped {
		merged = append(merged, reader.Choice{File: s.Name, Files: 1, What: reader.OfLeftOut, Why: s.Why, Override: overrideFor(s.Why)})
	}
	for i := range merged {
		if flag, isFlag := strings.CutPrefix(merged[i].Override, "--"); isFlag && l.role == reader.AsPrediction {
			merged[i].Override = twinPrefix + strings.TrimPrefix(flag, "pred-")
		}
	}
	return merged
}

func (l *loader) choicesFor(p placedFile, described FileInfo) []reader.Choice {
	choice := func(what reader.Topic, chosen string, asked bool, why, flag string) reader.Choice {
		if asked {
			why = reader.Asked
		}
		return reader.Choice{File: p.entry.Name, Files: 1, What: what, Chosen: chosen, Why: why, Override: flag}
	}
	o := l.options
	choices := append([]reader.Choice{choice(reader.OfFormat, string(p.Format), o.Format != "", "it looks so", "--from")}, p.choices...)
	if p.Scheme != "" {
		choices = append(choices, choice(reader.OfScheme, string(p.Scheme), o.Scheme != "", "the labels fit it best", "--scheme"))
	}
	split, why := described.Split.String(), "its path says so"
	switch {
	case slices.ContainsFunc(p.Corpus.Sentences, func(s corpus.Sentence) bool { return s.Split != corpus.Unsplit }):
		if why = "its rows say so"; described.Split == corpus.Unsplit {
			split = "several"
		}
	case p.split == corpus.Unsplit:
		why = "its path names none"
	}
	return append(choices, choice(reader.OfSplit, split, o.Split != "", why, "--as-split"))
}

func overrideFor(why string) string {
	switch {
	case strings.HasPrefix(why, whyUnannotated):
		return "--keep-unannotated"
	case strings.Contains(why, "source pt"), strings.HasPrefix(why, "no sentences"):
		return ""
	}
	return "name the file itself"
}

// twinPrefix starts the flags that apply to predictions alone.
const twinPrefix = "--pred-"

var (
	goldsOwnFlag = lazy.Regexp(`--(from|label-column|as-split|as-source)\b`)
	sharedFlag   = lazy.Regexp(`--(scheme|encoding|labels|offsets)\b`)
)

// nameTwinFlags makes a remedy for a prediction name the flags that would reach it, and it alone.
func nameTwinFlags(n *notice.Notice) {
	n.Remedy = goldsOwnFlag().ReplaceAllString(n.Remedy, twinPrefix+"$1")
	if flag := sharedFlag().FindStringSubmatch(n.Remedy); flag != nil && !strings.Contains(n.Remedy, twinPrefix+flag[1]) {
		n.Remedy += ". For the predictions alone, the flag is " + twinPrefix + flag[1]
	}
}

// checkLayers wants all of a corpus's files to be read by one layer, and some file to have the one that was asked for.
func (l *loader) checkLayers(placed []placedFile) error {
	var layers []string
	for _, p := range placed {
		if p.Layer == nil {
			return nil
		}
		if *p.Layer != "" && !slices.Contains(layers, *p.Layer) {
			layers = append(layers, *p.Layer)
		}
	}
	switch asked := l.options.LabelColumns; {
	case len(asked) > 0 && len(layers) == 0 && len(placed) > 1:
		return notice.New("no file has the layer %s", notice.List(asked)).Fix("Give one file alone, and the message lists its layers")
	case len(asked) == 0 && len(layers) > 1:
		return reader.Doubtful(notice.At(placed[0].entry.Name, 0, "the files have their entities in different layers: %s", notice.List(layers)).
			Fix("Choose one with --label-column"), "label-column", layers...)
	}
	return nil
}
