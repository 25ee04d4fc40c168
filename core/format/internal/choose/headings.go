package choose

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"nerprobe/core/format/internal/labels"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/internal/lazy"
	"nerprobe/core/notice"
)

// usualHeadings stand over labels, the likeliest first.
var usualHeadings = strings.Fields("nertag nertags nerlabel nerlabels ner netag ne entitytag entitylabel biotag " +
	"iobtag bio iob label labels tag tags entity entities")

// otherData matches the names of what lies beside entities and can look like them.
var otherData = lazy.Regexp(`(^|[^a-z])([ux]?pos|chunks?|lemmas?|deps?|deprel|heads?|scores?|probs?|probabilit\w*|conf\w*|` +
	`logits|masks?|offsets?|index|idx|spaces|whitespace|(input|token|word|sent|sentence|type|doc|document)_?ids?)($|[^a-z])|^ids?$`)

// NamesOtherData reports whether a heading or key is that of parts of speech, confidences, offsets or the like.
func NamesOtherData(name string) bool { return otherData.MatchString(strings.ToLower(name)) }

// Letters gives a heading in lower case and by its letters alone, so that "Sentence #" is sentence.
func Letters(heading string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(heading), func(r rune) bool { return !unicode.IsLetter(r) }), "")
}

// Headed describes a column by its number and heading, which may be empty.
func Headed(number int, heading string) Column {
	return Column{Number: number, Name: heading, Usual: slices.Index(usualHeadings, Letters(heading)) + 1}
}

// Holding adds what a sample of the column's cells shows.
func (c Column) Holding(sampled *labels.Profile) Column {
	c.IDs, c.Empty = sampled.HoldsIDs(), sampled.Cells > 0 && sampled.Outside+sampled.Zeros() == sampled.Cells
	return c
}

// NamesLabels reports whether a heading says that labels are under it.
func NamesLabels(heading string) bool {
	return (Headed(0, heading).Usual > 0 || NamesGold(heading) || NamesPrediction(heading)) && !NamesOtherData(heading)
}

// MayHoldIDs reports whether a column of numbers is to be offered beside others that hold labels.
func (c Column) MayHoldIDs(sampled *labels.Profile, f *reader.File) bool {
	if !sampled.HoldsIDs() || NamesOtherData(c.Name) {
		return false
	}
	return NamesGold(c.Name) || NamesPrediction(c.Name) || f.Role != reader.AsGold && sampled.Highest < len(f.Options.LabelNames)
}

// MayHoldUnread reports whether a column that is not on offer could yet be a system's: it has label ids, of which most
// stand for O, or it is blank where it has no entity. A name such as tag_id shows a twin of another column.
func (c Column) MayHoldUnread(sampled *labels.Profile) bool {
	const mostLabels = 500
	if NamesOtherData(c.Name) || NamesLabels(strings.TrimSuffix(strings.TrimSuffix(Letters(c.Name), "s"), "id")) {
		return false
	}
	if sampled.HoldsIDs() {
		return sampled.Highest < mostLabels && 2*sampled.Commonest() > sampled.Numbers
	}
	fewWords := 10*(sampled.Bare-sampled.Common+sampled.Numbers) < sampled.Cells
	return sampled.Plain+sampled.Common > 0 && fewWords && !sampled.HoldsChunks() && !sampled.HoldsLabels() ||
		c.Name != "" && sampled.Cells > 0 && sampled.Empty == sampled.Cells && !remarkName.MatchString(strings.ToLower(c.Name))
}

var remarkName = lazy.Regexp(`note|comment|remark|unnamed`)

// withoutTwins drops a column that only accompanies another: pred_id beside pred, or correct (0 or 1) beside true.
func withoutTwins(columns []Column) []Column {
	return slices.DeleteFunc(slices.Clone(columns), func(c Column) bool {
		return c.IDs && slices.ContainsFunc(columns, func(other Column) bool {
			sameRole := NamesGold(c.Name) == NamesGold(other.Name) && NamesPrediction(c.Name) == NamesPrediction(other.Name)
			extends := other.Name != "" && strings.HasPrefix(Letters(c.Name), Letters(other.Name)+"id")
			return !other.IDs && sameRole && (NamesGold(c.Name) || NamesPrediction(c.Name) || extends)
		})
	})
}

// Position finds, counting from 0, the column that the user names: by number, from the end if negative, or by heading.
func Position(asked string, width, token int, headings []string) (int, error) {
	number, err := strconv.Atoi(asked)
	if err != nil {
		number = slices.IndexFunc(headings, func(heading string) bool { return strings.EqualFold(heading, asked) }) + 1
		if number == 0 {
			return 0, notice.New("no column is headed %q", asked).Fix("Give --label-column a heading, or a number counting from 1")
		}
	}
	column := number - 1
	if number < 0 {
		column = width + number
	}
	if column < 0 || column >= width || column == token {
		return 0, notice.New("column %d cannot hold the labels: the file has %s", number, notice.Count(width, "column")).
			Fix("Give --label-column the number of a column after the token, counting from 1")
	}
	return column, nil
}
