package choose

import (
	"slices"
	"strconv"
	"strings"

	"nerprobe/core/format/internal/labels"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/internal/lazy"
)

var (
	scoreWord = lazy.Regexp(`scores?|probabilit(y|ies)|prob[as]?|confidences?|confs?`)
	// ownWords are those of a name that say nothing of whose labels or scores it has.
	ownWords = lazy.Regexp(`^(y|ner?|bio|iob|label|tag|ent|entity|entitie|span|pred(ict(ed|ion)?)?|output|model|` +
		`max|top|softmax|token|word|s)*$`)
	wordBreak = lazy.Regexp(`[^\pL\d]+`)
)

// NamesScores reports whether a heading or key is that of confidences.
func NamesScores(name string) bool {
	name = strings.ToLower(name)
	return scoreWord.MatchString(name) && (NamesOtherData(name) || whose(name) == "" || strings.HasSuffix(name, "score"))
}

// MayHoldScores reports whether a column is to be offered to [Scores].
func (c Column) MayHoldScores(sampled *labels.Profile) bool {
	return sampled.HoldsScores() || NamesScores(c.Name)
}

// whose is what is left of a name once the words that any system's would have are gone: bert, of bert_pred_score.
func whose(name string) string {
	name = strings.ToLower(name)
	stem := strings.TrimRight(name, "0123456789")
	words := wordBreak().Split(scoreWord().ReplaceAllString(stem, " "), -1)
	return strings.Join(slices.DeleteFunc(words, ownWords.MatchString), "") + name[len(stem):]
}

// Scores picks the confidences of a prediction's column, given all the columns that hold entities, and those that may hold
// scores. Where several systems share a file, one never gets another's: the names or the order must show whose they are.
func Scores(f *reader.File, own Column, entities, offered []Column) (Column, bool) {
	if f.Role != reader.AsPrediction {
		return Column{}, false
	}
	rivals := slices.DeleteFunc(without(entities, []Column{own}), func(c Column) bool { return NamesGold(c.Name) })
	alone := len(rivals) == 0 || len(rivals) == 1 && !NamesPrediction(rivals[0].Name) &&
		(NamesPrediction(own.Name) || rivals[0].Usual > 0)
	asked, _ := reader.ParseFields(f.Options.Fields) // checked already
	for _, rule := range []struct {
		fits func(Column) bool
		why  string
	}{
		{func(c Column) bool {
			return asked["confidence"] != "" && (strings.EqualFold(c.Name, asked["confidence"]) || strconv.Itoa(c.Number) == asked["confidence"])
		}, reader.Asked},
		{func(c Column) bool {
			return NamesScores(c.Name) && whose(c.Name) != "" && whose(c.Name) == whose(own.Name)
		}, byName},
		{func(c Column) bool { return c.Number == own.Number+1 && own.Number > 0 && isAnyones(c) }, "it follows the labels"},
		{func(c Column) bool { return alone && c.Name != "" && isAnyones(c) }, "the file has one system"},
	} {
		if at := slices.IndexFunc(offered, rule.fits); at >= 0 {
			f.Choose(reader.Choice{What: reader.OfConfidence, Chosen: offered[at].String(), Why: rule.why, Override: "--fields confidence=NAME"})
			return offered[at], true
		}
	}
	return Column{}, false
}

func isAnyones(c Column) bool { return c.Name == "" || NamesScores(c.Name) && whose(c.Name) == "" }
