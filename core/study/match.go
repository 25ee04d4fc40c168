package study

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"nerprobe/core/align"
	"nerprobe/core/corpus"
	"nerprobe/core/notice"
)

// A Loose prediction is a tagged file from outside a kit.
type Loose struct {
	System     string // if empty, the file's name without that of its set, or else its folder's
	File       string // a path with slashes
	Corpus     *corpus.Corpus
	LabelsOnly bool
}

// Match finds the set that a file was made for by its tokens and, where several have those, by its path.
// It leaves the study as it is: pass the result to [Study.Add].
func (s *Study) Match(l Loose) (*Prediction, []*notice.Notice, error) {
	tests, likeness, err := s.likest(l)
	if err != nil {
		return nil, nil, err
	}
	test, ambiguous := choose(tests, l.File)
	gold, err := s.Set(test.Set)
	if err != nil {
		return nil, nil, err
	}
	entities, warnings, err := align.To(gold, l.Corpus, l.LabelsOnly)
	if err == nil && likeness < 1 && test.Job == StandardJob {
		err = s.checkChanged(test.Set, gold, l)
	}
	if err != nil {
		return nil, nil, s.unmatched(l, test, likeness, err)
	}
	if ambiguous != nil {
		return nil, nil, ambiguous
	}
	repairs, err := s.Recipe.Repair.Check(l.Corpus, "predicted")
	if err != nil {
		return nil, nil, err
	}
	if repairs != nil {
		warnings = append(warnings, repairs)
	}
	p, err := s.Aligned(cmp.Or(l.System, systemName(l.File, test)), test, entities)
	if err != nil {
		return nil, nil, inFile(l.File, err)
	}
	if p.isGold = slices.Equal(gold.Identities(), gold.With(entities).Identities()); p.isGold {
		warnings = append(warnings, notice.At(l.File, 0, "every label is the gold's").
			Fix("Check that this is a system's output, and not the set itself"))
	}
	return p, warnings, nil
}

// likest lists the tests whose sets share most tokens with a file.
func (s *Study) likest(l Loose) (tests []Test, best float64, err error) {
	sameSize := func(set string) bool { return len(s.sets[set]) == l.Corpus.Len() }
	anySameSize := slices.ContainsFunc(s.Jobs, func(job Job) bool { return slices.ContainsFunc(job.Tag, sameSize) })
	measured := map[string]float64{}
	for _, job := range s.Jobs {
		for _, set := range job.Tag {
			if anySameSize && !sameSize(set) {
				continue
			}
			if _, known := measured[set]; !known {
				if measured[set], err = s.likeness(set, l); err != nil {
					return nil, 0, err
				}
			}
			if measured[set] > best {
				tests, best = nil, measured[set]
			}
			if measured[set] == best && (best > 0 || len(tests) == 0) {
				tests = append(tests, Test{job.Name, set})
			}
		}
	}
	return tests, best, nil
}

func (s *Study) likeness(set string, l Loose) (float64, error) {
	gold, err := s.Set(set)
	if err != nil {
		return 0, err
	}
	if !l.LabelsOnly {
		return align.Likeness(gold, l.Corpus), nil
	}
	if _, _, mismatch := align.To(gold, l.Corpus, true); mismatch == nil {
		return 1, nil
	}
	return 0, nil
}

// checkChanged refuses a file that is spelt otherwise just where perturbations are: it is for a set of another seed.
func (s *Study) checkChanged(set string, gold *corpus.Corpus, l Loose) error {
	if gold.Len() != l.Corpus.Len() {
		return nil
	}
	perturbed := map[int]bool{}
	for _, origin := range s.origins {
		perturbed[origin] = true
	}
	var inside, outside int
	for at, number := range s.sets[set] {
		switch {
		case gold.Length(at) != l.Corpus.Length(at):
			return nil // it was aligned by characters
		case slices.Equal(gold.SentenceKey(at), l.Corpus.SentenceKey(at)):
		case perturbed[s.origin(number)]:
			inside++
		default:
			outside++
		}
	}
	if outside == 0 && 2*inside > s.fewestChanged() {
		return notice.New("the names differ in %s", notice.Count(inside, "sentence"))
	}
	return nil
}

// fewestChanged is how many sentences the mildest perturbation changes.
func (s *Study) fewestChanged() int {
	fewest := len(s.standard.test)
	for _, draw := range s.draws {
		fewest = min(fewest, max(draw.ChangedSentences, 1))
	}
	return fewest
}

func (s *Study) unmatched(l Loose, nearest Test, likeness float64, err error) error {
	n := notice.At(l.File, 0, "the file matches none of the study's test sets").
		Fix("Tag a set that was made from this corpus with seed %d and the study's options", s.seed)
	if likeness > 0.5 {
		parting := inFile("", err)
		n.Cause, n.Quote = n.Cause+"; against "+nearest.String()+", the nearest: "+parting.Cause, parting.Quote
		if parting.File == l.File {
			n.Line = parting.Line
		}
	}
	return n
}

// choose takes the test that a path names most fully. Where the path does not decide, it gives the first, and an error.
func choose(tests []Test, file string) (Test, error) {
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

// Stem is what a path says of the system that tagged a test: the path without its extensions and the test's names.
// For example, out/mine/test.conll and out/mine-test.conll.pred both give out/mine.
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

// systemName is the last part of the file's [Stem].
func systemName(file string, t Test) string {
	stem := Stem(file, t)
	return cmp.Or(stem[strings.LastIndex(stem, "/")+1:], "system")
}
