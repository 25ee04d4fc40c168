package choose

import (
	"slices"
	"strings"

	"nerprobe/core/internal/lazy"
)

// What the name of a column or key says of it: ner_tags_pred, goldLabel, y_true.
var (
	predictionName = lazy.Regexp(`pred($|[^i]|ict)|guess|hypothes|suggestion|^(y_?hat|hyp|sys(tem)?)($|[^a-z])`)
	replyName      = lazy.Regexp(`output|response|completion|generat|reply`)

	// Only gold says enough by itself. The other words also occur in systems' names, such as truecased and target_model.
	goldWord = lazy.Regexp(`(^|[^a-z])gold($|[^a-z])|\.responses$`)
	goldName = lazy.Regexp(`^` + plainWords + `(gold|true|truth|actual|expected|ref|reference|correct|target)s?` + plainWords + `$`)

	layerName  = lazy.Regexp(`(^|[^a-z])(fine(_?grained)?|nested|inner|sub_?types?|meto)($|[^a-z])`)
	systemless = lazy.Regexp(`^` + plainWords + `(pred(ict(ed|ion)?)?|guess|hyp(othesis)?|hat|sys(tem)?|model|response|answer|true)*` + plainWords + `$`)
)

const plainWords = `(y|ground|standard|ner?|bio|iob|label|tag|ent|entity|entitie|span|annotation|type|id|output|s)*`

// NamesPrediction reports whether a heading or key says that it holds the prediction.
func NamesPrediction(name string) bool { return predictionName.MatchString(strings.ToLower(name)) }

// NamesReply reports whether a name suggests what a model wrote. It may as well be what one should have written.
func NamesReply(name string) bool { return replyName.MatchString(strings.ToLower(name)) }

// NamesGold reports whether a name says that it holds the gold. true_predictions does not.
func NamesGold(name string) bool {
	return (goldWord.MatchString(strings.ToLower(name)) || goldName.MatchString(Letters(name))) && !NamesPrediction(name)
}

// NamesNoSystem reports whether a name, such as y_pred, could stand over any system's labels.
func NamesNoSystem(name string) bool { return systemless.MatchString(Letters(name)) }

// isLayer recognises a further layer of the same annotation, such as fine_ner_tags. fine-tuned is a system.
func isLayer(c Column) bool {
	name := strings.ToLower(c.Name)
	return layerName.MatchString(name) && !strings.Contains(name, "tun") && !NamesPrediction(name)
}

func isStandard(c Column) bool { return c.Standard }

// those keeps the columns that pass a test, or all of them if none does.
func those(columns []Column, test func(Column) bool) []Column {
	kept := slices.DeleteFunc(slices.Clone(columns), func(c Column) bool { return !test(c) })
	if len(kept) == 0 {
		return columns
	}
	return kept
}

// goldByName gives the columns that their names leave in doubt as the gold.
func goldByName(columns []Column) []Column {
	columns = those(columns, func(c Column) bool { return NamesGold(c.Name) })
	columns = those(columns, func(c Column) bool { return !NamesPrediction(c.Name) })
	columns = those(columns, func(c Column) bool { return !isLayer(c) })
	return those(columns, func(c Column) bool { return c.Usual > 0 })
}

// predictionByName is the same for the prediction. A usual name such as tag says nothing here, since a file of
// predictions alone has one too.
func predictionByName(columns []Column) []Column {
	columns = those(columns, func(c Column) bool { return NamesPrediction(c.Name) })
	columns = those(columns, func(c Column) bool { return !NamesGold(c.Name) })
	columns = those(columns, func(c Column) bool { return !isLayer(c) })
	return those(columns, func(c Column) bool { return c.Standard && c.Name != "" })
}

// goldByPosition takes the likeliest name, or else the last column but one, as conlleval does.
func goldByPosition(columns []Column) Column {
	columns = those(columns, isStandard)
	columns = those(columns, func(c Column) bool { return !c.Empty })
	if columns[0].Usual > 0 {
		return slices.MinFunc(columns, func(a, b Column) int { return a.Usual - b.Usual })
	}
	return columns[max(len(columns)-2, 0)]
}

// predictionsByPosition orders columns from the likeliest: the last one, unless it has a name that the gold would.
func predictionsByPosition(columns []Column) []Column {
	rank := func(c Column) int {
		if c.Standard {
			return -1
		}
		return c.Usual
	}
	columns = slices.Clone(columns)
	slices.Reverse(columns)
	slices.SortStableFunc(columns, func(a, b Column) int { return rank(a) - rank(b) })
	return columns
}
