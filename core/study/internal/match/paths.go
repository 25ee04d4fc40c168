package match

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"nerprobe/core/notice"
)

// ByPath takes the test that a path names most fully. Where the path does not decide, it gives the first, and an error.
func ByPath(tests []Test, file string) (Test, error) {
	fit := func(t Test) (letters int) {
		for _, name := range t.names() {
			if wordsAt(file, name) >= 0 && (name != StandardSet || t.Set == StandardSet) {
				letters += len(name)
			}
		}
		return letters
	}
	slices.SortStableFunc(tests, func(a, b Test) int { return fit(b) - fit(a) })
	if len(tests) == 1 || fit(tests[0]) > fit(tests[1]) {
		return tests[0], nil
	}
	var names []string
	for _, t := range tests[:min(len(tests), 12)] {
		if t.Job == StandardJob {
			names = append(names, t.Set)
		} else {
			names = append(names, t.Job)
		}
	}
	return tests[0], notice.At(file, 0, "the file fits %d of the study's tests, and its path does not say which it is for",
		len(tests)).Fix("Put one of these in the name of the file or its folder: %s", strings.Join(names, ", "))
}

// names lists what a path may call a test, the fullest first.
func (t Test) names() []string {
	if t.Job == StandardJob {
		return slices.Compact([]string{t.Set, strings.Replace(t.Set, "-", "", 1), StandardSet})
	}
	if strings.HasPrefix(t.Set, t.Job) {
		number := t.Job[strings.LastIndex(t.Job, "-")+1:]
		plain := strings.TrimPrefix(number, "0")
		return []string{t.Job, "split-" + number, "split-" + plain, "fold-" + number, "fold-" + plain, number, StandardSet}
	}
	return []string{t.Job, t.Set, strings.TrimPrefix(t.Set, StandardSet+"-")}
}

const separators = "-_. /"

// wordsAt finds a name as whole words, in any letter case and with any separators. It is -1 if there is none.
func wordsAt(text, name string) int {
	fold := func(text string) string {
		folded := []byte("-" + text + "-")
		for i, b := range folded {
			switch {
			case strings.IndexByte(separators, b) >= 0:
				folded[i] = '-'
			case 'A' <= b && b <= 'Z':
				folded[i] += 'a' - 'A'
			}
		}
		return string(folded)
	}
	return strings.LastIndex(fold(text), fold(name))
}

// Stem is a path without its extensions and the test's names.
func Stem(file string, t Test) string {
	segments := strings.Split(file, "/")
	last := len(segments) - 1
	if ext := path.Ext(segments[last]); plainExtension.MatchString(ext) && !t.isCalled(ext[1:]) {
		segments[last] = strings.TrimSuffix(segments[last], ext)
	}
	var kept []string
	for _, segment := range segments {
		segment = knownExtensions.ReplaceAllString(segment, "")
		for _, name := range t.names() {
			if at := wordsAt(segment, name); at >= 0 {
				segment = strings.Trim(segment[:max(at-1, 0)]+segment[at+len(name):], separators)
			}
		}
		if strings.Trim(segment, separators) != "" {
			kept = append(kept, segment)
		}
	}
	return strings.Join(kept, "/")
}

// A file's last extension may be any word. Those before it, and an archive's, go only if they are known, so that
// test.bert.conll keeps its system's name.
var (
	plainExtension  = regexp.MustCompile(`^\.[A-Za-z][A-Za-z0-9_]*$`)
	knownExtensions = regexp.MustCompile(
		`(?i)(\.(conll[u0-9]*|iob[12]?|bio(es)?|txt|[ct]sv|jsonl?|parquet|pred(s|ictions?)?|out|tagged|zip|tar|t?gz))+$`)
)

func (t Test) isCalled(word string) bool {
	return slices.ContainsFunc(t.names(), func(name string) bool { return strings.EqualFold(name, word) })
}

// SystemName is the last part of the file's [Stem].
func SystemName(file string, t Test) string {
	stem := Stem(file, t)
	return cmp.Or(stem[strings.LastIndex(stem, "/")+1:], "system")
}
