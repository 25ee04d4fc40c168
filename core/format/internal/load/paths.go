package load

import (
	"path"
	"slices"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/format/internal/input"
	"nerprobe/core/format/internal/ontonotes"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/internal/lazy"
)

var letterRun = lazy.Regexp(`\p{Lu}+\p{Ll}*|\pL\p{Ll}*`)

// letterRuns gives the words of a name in lower case. Digits and capitals part them too: wnut17train, nerTrain.
func letterRuns(name string) []string {
	words := letterRun().FindAllString(name, -1)
	for i, word := range words {
		words[i] = strings.ToLower(word)
	}
	return words
}

// splitOfName is the split that one file's or folder's name gives. A name such as train_dev gives none.
func splitOfName(name string) corpus.Split {
	found := corpus.Unsplit
	for _, word := range letterRuns(strings.ReplaceAll(name, "estA", "esta")) { // testA is not a test set
		switch split := reader.SplitNames[word]; {
		case found == corpus.Unsplit:
			found = split
		case split != corpus.Unsplit && split != found:
			return corpus.Unsplit
		}
	}
	return found
}

func lastWord(name string) string {
	words := letterRuns(name)
	if len(words) == 0 {
		return ""
	}
	return words[len(words)-1]
}

// segments takes a path apart, without the extensions that tell only how files are stored.
func segments(name string) []string {
	parts := strings.Split(path.Clean(name), "/")
	for i, part := range parts {
		last := i == len(parts)-1
		if !last && !input.IsArchive(part) {
			continue
		}
		part = input.PlainName(part)
		if ext := input.Extension(part); !last || corpusExtensions[ext] || generalExtensions[ext] {
			part = strings.TrimSuffix(part, path.Ext(part))
		}
		parts[i] = part
	}
	return parts
}

// sharedStart is how many items all the lists start with.
func sharedStart(lists [][]string) int {
	shared := len(lists[0])
	for _, list := range lists[1:] {
		at := 0
		for at < min(shared, len(list)) && list[at] == lists[0][at] {
			at++
		}
		shared = at
	}
	return shared
}

// folders leaves out the files' own names.
func folders(paths [][]string) [][]string {
	out := make([][]string, len(paths))
	for i, parts := range paths {
		out[i] = parts[:len(parts)-1]
	}
	return out
}

// SplitOf is the split that the names in a path give.
func SplitOf(name string) corpus.Split { return splitsOf([][]string{segments(name)})[0] }

// splitsOf gives the split of each path: that of the name nearest its end.
func splitsOf(paths [][]string) []corpus.Split {
	shared := sharedStart(folders(paths))
	splits := make([]corpus.Split, len(paths))
	for i, parts := range paths {
		for _, name := range slices.Backward(ontonotes.WithoutDocument(parts, shared)) {
			if splits[i] = splitOfName(name); splits[i] != corpus.Unsplit {
				break
			}
		}
	}
	if slices.Max(splits) == corpus.Unsplit {
		return slices.Repeat([]corpus.Split{splitOfHome(ontonotes.WithoutDocument(paths[0], 0), shared)}, len(paths))
	}
	return splits
}

// splitOfHome reads the first folders of a path, which all the files share. These may lie outside the corpus, as
// ~/dev and /tmp/test_run do, so less is made of them.
func splitOfHome(parts []string, shared int) corpus.Split {
	for i, folder := range slices.Backward(parts[:min(shared, len(parts))]) {
		split, known := reader.SplitNames[lastWord(folder)]
		if known && (folder != "dev" || i == shared-1 && !slices.Equal(parts[:i], []string{""})) {
			return split
		}
	}
	return corpus.Unsplit
}

// maxGroups is the most sources that are made of documents' names. More would be the documents themselves.
const maxGroups = 30

// sourcesOfPaths gives the part of each path that tells it from the others: of its folders, or else of its own name.
func sourcesOfPaths(paths [][]string) []string {
	sources := differences(folders(paths))
	if n := countDistinct(sources); n > 1 && n <= corpus.MaxSources {
		return sources
	}
	sources = differences(paths)
	n := countDistinct(sources)
	if n > corpus.MaxSources || n > maxGroups && n == len(paths) {
		clear(sources)
	}
	return sources
}

var (
	shardNumber = lazy.Regexp(`-\d+-of-\d+`)
	joinedSplit = lazy.Regexp(`(\d)(train|dev|test)|([a-z\d])(Train|Dev|Test)`)
	pathWord    = lazy.Regexp(`[/._ -]*[^/._ -]+`) // with what parts it from the last
)

// differences drops from each path the names of splits, and the words that all the paths start or end with.
func differences(paths [][]string) []string {
	const gaps = "/._ -"
	written, words := make([][]string, len(paths)), make([][]string, len(paths))
	home := sharedStart(paths)
	for i, parts := range paths {
		name := shardNumber().ReplaceAllString("/"+path.Join(parts[home:]...), "")
		for _, text := range pathWord().FindAllString(joinedSplit().ReplaceAllString(name, "${1}${3}_${2}${4}"), -1) {
			word := strings.TrimLeft(text, gaps)
			if _, isSplit := reader.SplitNames[strings.ToLower(strings.TrimRight(word, "0123456789"))]; !isSplit {
				written[i], words[i] = append(written[i], text), append(words[i], word)
			}
		}
	}
	start := sharedStart(words)
	for i := range words {
		words[i] = words[i][start:]
		slices.Reverse(words[i])
	}
	end := sharedStart(words)
	out := make([]string, len(paths))
	for i := range out {
		out[i] = strings.TrimLeft(strings.Join(written[i][start:len(written[i])-end], ""), gaps)
	}
	return out
}

func countDistinct(names []string) int {
	return len(slices.Compact(slices.Sorted(slices.Values(names))))
}
