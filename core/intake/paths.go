package intake

import (
	"path"
	"slices"
	"strings"

	"nerprobe/core/internal/lazy"
	"nerprobe/core/notice"
	"nerprobe/core/predict"
)

// TestOf takes the test that a path names most fully. Where the path does not decide, it gives the first, and an error.
func TestOf(tests []predict.Test, file string) (predict.Test, error) {
	fit := func(t predict.Test) (letters int) {
		for _, name := range namesOf(t) {
			if wordsAt(file, name) >= 0 && (name != predict.StandardSet || t.Set == predict.StandardSet) {
				letters += len(name)
			}
		}
		return letters
	}
	slices.SortStableFunc(tests, func(a, b predict.Test) int { return fit(b) - fit(a) })
	if len(tests) == 1 || fit(tests[0]) > fit(tests[1]) {
		return tests[0], nil
	}
	var names []string
	for _, t := range tests[:min(len(tests), 12)] {
		if t.Job == predict.StandardJob {
			names = append(names, t.Set)
		} else {
			names = append(names, t.Job)
		}
	}
	return tests[0], notice.At(file, 0, "the file fits %d of the study's tests, and its path does not say which it is for",
		len(tests)).Fix("Put one of these in the name of the file or its folder: %s", strings.Join(names, ", "))
}

// namesOf lists what a path may call a test, the fullest first.
func namesOf(t predict.Test) []string {
	if t.Job == predict.StandardJob {
		return slices.Compact([]string{t.Set, strings.Replace(t.Set, "-", "", 1), predict.StandardSet})
	}
	if strings.HasPrefix(t.Set, t.Job) {
		number := t.Job[strings.LastIndex(t.Job, "-")+1:]
		plain := strings.TrimPrefix(number, "0")
		return []string{t.Job, "split-" + number, "split-" + plain, "fold-" + number, "fold-" + plain, number, predict.StandardSet}
	}
	return []string{t.Job, t.Set, strings.TrimPrefix(t.Set, predict.StandardSet+"-")}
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

// stem is a path without its extensions and the test's names.
func stem(file string, t predict.Test) string {
	segments := strings.Split(file, "/")
	last := len(segments) - 1
	if ext := path.Ext(segments[last]); plainExtension.MatchString(ext) && !isCalled(t, ext[1:]) {
		segments[last] = strings.TrimSuffix(segments[last], ext)
	}
	var kept []string
	for _, segment := range segments {
		segment = knownExtensions().ReplaceAllString(segment, "")
		for _, name := range namesOf(t) {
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
var plainExtension = lazy.Regexp(`^\.[A-Za-z][A-Za-z0-9_]*$`)

func isCalled(t predict.Test, word string) bool {
	return slices.ContainsFunc(namesOf(t), func(name string) bool { return strings.EqualFold(name, word) })
}
