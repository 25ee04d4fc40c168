package evaluation

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/stats"
)

// Version is nerprobe's own.
const Version = "1.3.0"

const fingerprintDigits = 16

func schemeName(scheme corpus.Scheme) string { return cmp.Or(string(scheme), "spans") }

// Signature is one line with everything that a score depends on, besides the predictions.
func (s Settings) Signature(fingerprint string, scheme corpus.Scheme) string {
	return fmt.Sprintf("nerprobe:%s|corpus:%s|scheme:%s|%s",
		Version, fingerprint[:min(fingerprintDigits, len(fingerprint))], schemeName(scheme), s.signature())
}

// fingerprintIn finds the corpus's part of a signature.
func fingerprintIn(signature string) string {
	_, rest, _ := strings.Cut(signature, "|corpus:")
	return rest[:min(fingerprintDigits, len(rest))]
}

// signature is the part that does not depend on the corpus.
func (s Settings) signature() string {
	fields := []string{
		"repair:" + string(cmp.Or(s.Repair, corpus.Conlleval)),
		"map:" + cmp.Or(strings.Join(MapItems(s.Map), ","), "none"),
		"types:" + cmp.Or(strings.Join(slices.Compact(slices.Sorted(slices.Values(s.OnlyTypes))), ","), "all"),
	}
	if len(s.Genres) > 0 {
		fields = append(fields, "genres:"+strings.Join(GenreItems(s.Genres), ";"))
	}
	if len(s.Thresholds) > 0 {
		fields = append(fields, "threshold:"+strings.Join(s.Thresholds.Items(), ","))
	}
	return strings.Join(fields, "|") + fmt.Sprintf("|seed:%d|resamples:%d|trials:%d", s.Seed, stats.Resamples, stats.Trials)
}

// GenreItems writes genres as [corpus.ParseGenres] reads them, in alphabetical order.
func GenreItems(genres corpus.Genres) []string {
	sources := map[string][]string{}
	for _, source := range slices.Sorted(maps.Keys(genres)) {
		sources[genres[source]] = append(sources[genres[source]], source)
	}
	var items []string
	for _, genre := range slices.Sorted(maps.Keys(sources)) {
		items = append(items, genre+"="+strings.Join(sources[genre], ","))
	}
	return items
}

// sharedSettings gives the settings in several corpora's signatures. One that they do not share is "by-corpus".
func sharedSettings(corpora []SuiteCorpus) string {
	var shared []string
	for _, c := range corpora {
		_, settings, _ := strings.Cut(c.Signature, "|repair:")
		fields := slices.DeleteFunc(strings.Split("repair:"+settings, "|"), func(field string) bool {
			return strings.HasPrefix(field, "genres:") || strings.HasPrefix(field, "patch:")
		})
		if shared == nil {
			shared = fields
		}
		for i, field := range shared {
			if name, _, _ := strings.Cut(field, ":"); !slices.Contains(fields, field) {
				shared[i] = name + ":by-corpus"
			}
		}
	}
	return strings.Join(shared, "|")
}
