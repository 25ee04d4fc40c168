// Package ontonotes reads OntoNotes' own formats, and knows its folders and the sizes of its splits.
package ontonotes

import (
	"path"
	"slices"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/format/internal/input"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/format/internal/scan"
	"nerprobe/core/notice"
)

// A layer is a kind of file in OntoNotes and its CoNLL-2012 copies.
type layer int

const (
	otherLayer    layer = iota
	filledLayer         // *gold_conll
	skeletonLayer       // *gold_skel: the same without words
	machineLayer        // *auto_conll, *auto_skel, and the shared task's input
	nameLayer           // the LDC's entities
	parseLayer          // the LDC's trees, which have the skeletons' words
)

func layerOf(name string) layer {
	switch ext := input.Extension(name); {
	case strings.HasSuffix(ext, "auto_conll"), strings.HasSuffix(ext, "auto_skel"), strings.HasPrefix(ext, ".v9_"):
		return machineLayer
	case strings.HasSuffix(ext, "gold_conll"):
		return filledLayer
	case strings.HasSuffix(ext, "gold_skel"):
		return skeletonLayer
	case ext == ".name":
		return nameLayer
	case ext == ".parse":
		return parseLayer
	}
	return otherLayer
}

// A filePath is what a path such as v4/data/test/data/english/annotations/bc/cnn/00/cnn_0001.v4_gold_conll says.
type filePath struct {
	layer    layer
	folder   string // test
	language string // english
	document string // bc/cnn/00/cnn_0001, or the file's own name outside such a tree
	v4       bool
}

func parsePath(name string) filePath {
	o := filePath{layer: layerOf(name), v4: strings.HasPrefix(input.Extension(name), ".v4_")}
	stem := strings.TrimSuffix(input.PlainName(name), path.Ext(input.PlainName(name)))
	at := strings.LastIndex("/"+stem, "/annotations/")
	if at < 0 {
		o.document = path.Base(stem)
		return o
	}
	above := path.Clean(stem[:at])
	o.document, o.language = stem[at+len("annotations/"):], path.Base(above)
	o.folder = path.Base(path.Dir(path.Dir(above)))
	return o
}

func (o filePath) foreign() bool { return o.language == "arabic" || o.language == "chinese" }

// WithoutDocument cuts a path to the segments that can name a split, from the given one on.
// OntoNotes has outlets with names like dev_09_c2e in all its splits.
func WithoutDocument(parts []string, from int) []string {
	end := len(parts)
	if at := slices.Index(parts, "annotations"); at >= 0 && at+1 < end && sources[parts[at+1]] {
		end = at
	} else if strings.HasPrefix(parts[end-1], "dev_09_c2e") {
		end--
	}
	return parts[min(from, end):end]
}

var sources = scan.SetOf("bc bn mz nw pt tc wb")

// bible is the source that holds the Bible, in which no entities were marked.
const bible = "pt"

// IsBible reports whether a document's id is of that source.
func IsBible(id string) bool { return SourceOfID(id) == bible }

// BibleLeftOut is the warning that goes with leaving it out.
func BibleLeftOut() *notice.Notice {
	return notice.New("OntoNotes' source pt is left out: it has no entity annotation, so right answers would count as errors")
}

// Owns reports whether a file's extension is one of OntoNotes' own.
func Owns(name string) bool { return layerOf(name) != otherLayer }

// HoldsTrees reports whether a file is one of the LDC's .parse files.
func HoldsTrees(name string) bool { return layerOf(name) == parseLayer }

// SourceOfID gives the source that a document's id starts with, or is empty.
func SourceOfID(id string) string {
	if source, _, found := strings.Cut(id, "/"); found && sources[source] {
		return source
	}
	return ""
}

// SourceOfName reads the middle of onto.<source>.ner, where the paper's scripts also put the names of splits.
func SourceOfName(name string) string {
	rest, starts := strings.CutPrefix(strings.ToLower(path.Base(input.PlainName(name))), "onto.")
	source, ends := strings.CutSuffix(rest, ".ner")
	if _, isSplit := reader.SplitNames[source]; !starts || !ends || isSplit {
		return ""
	}
	return source
}

var (
	unusedLayers   = scan.SetOf(".onf .coref .prop .sense .speaker .parallel .source")
	releaseFolders = []string{
		"ontonotes-release-5.0/docs/", "ontonotes-release-5.0/tools/", "data/files/data/english/", "data/files/data/arabic/",
		"data/files/data/chinese/", "data/files/data/ontology/",
	}
)

// UnusedInRelease reports whether a file is one of the many in the LDC's release that have nothing on entities.
func UnusedInRelease(name string) bool {
	inRelease := slices.ContainsFunc(releaseFolders, func(folder string) bool { return strings.Contains(name, folder) })
	return layerOf(name) == otherLayer &&
		(inRelease || unusedLayers[input.Extension(name)] && strings.Contains(name, "annotations/"))
}

// SeldomWanted reports whether a file of a tar archive is not worth keeping in memory.
func SeldomWanted(name string) bool {
	o := parsePath(name)
	return o.layer == machineLayer || o.layer != otherLayer && o.foreign()
}

// A survey is what there is to choose from among OntoNotes' files.
type survey struct {
	english, v4, standardTest, columns bool
	present                            map[filePath]bool
}

func surveyOntoNotes(files []filePath) survey {
	t := survey{present: map[filePath]bool{}}
	for _, o := range files {
		t.english = t.english || o.layer != otherLayer && !o.foreign()
		if o.layer == filledLayer || o.layer == skeletonLayer {
			t.columns, t.v4 = true, t.v4 || o.v4 && o.folder != "" && !o.foreign()
			t.standardTest = t.standardTest || o.folder == "conll-2012-test"
			t.present[o] = true
		}
	}
	return t
}

// whyNot says why a file is left out, or is empty.
func (t survey) whyNot(o filePath) string {
	twin := o
	twin.layer = filledLayer
	switch columns := o.layer == filledLayer || o.layer == skeletonLayer; {
	case o.layer == otherLayer:
		return ""
	case o.foreign() && t.english:
		return "not English"
	case o.layer == machineLayer:
		return "not the gold annotation"
	case o.layer == nameLayer && t.columns:
		return "the CoNLL-2012 files have the same entities, and their splits"
	case o.layer == skeletonLayer && t.present[twin]:
		return "a skeleton whose filled file is here"
	case columns && t.v4 && !o.v4 && o.folder != "":
		return "version 4, the standard split, is read instead"
	case columns && !t.v4 && t.standardTest && o.folder == "test":
		return "conll-2012-test, the standard test set, is read instead"
	}
	return ""
}

const addSkeletons = "Add the public CoNLL-2012 skeletons (*gold_skel), from conll.cemantix.org/2012 or " +
	"github.com/ontonotes/conll-formatted-ontonotes-5.0"

// A Verdict says what becomes of a file. The zero value has it read.
type Verdict struct {
	WhyNot   string // it is left out
	Bible    bool   // for being of the source pt
	Document string // it has the words for this document's skeleton, and is set aside until that asks
}

// Choose keeps one copy of each English document among some files, and sets the LDC's trees aside for the skeletons.
func Choose(names []string) []Verdict {
	files := make([]filePath, len(names))
	for i, name := range names {
		files[i] = parsePath(name)
	}
	tree, verdicts := surveyOntoNotes(files), make([]Verdict, len(files))
	for i, o := range files {
		switch why := tree.whyNot(o); {
		case why != "":
			verdicts[i].WhyNot = why
		case o.layer == parseLayer:
			verdicts[i].Document = o.document
		case o.layer != otherLayer && IsBible(o.document), SourceOfName(names[i]) == bible:
			verdicts[i] = Verdict{WhyNot: "the source pt has no entity annotation", Bible: true}
		}
	}
	return verdicts
}

// TreesAlone refuses the LDC's trees without the skeletons.
func TreesAlone() error {
	return reader.Marked(notice.New("OntoNotes' .parse files have its words, but no entities or splits").Fix(addSkeletons), reader.ErrOtherHalf)
}

// IsOwn reports whether a file that was read in some format is one of OntoNotes' own.
func IsOwn(format reader.Name, c *corpus.Corpus) bool {
	return (format == CoNLL2012.Name || format == LDCName.Name) && SourceOfID(c.Documents[0].ID) != ""
}

// Outlet gives the start of a document's id, such as wb/sel.
func Outlet(id string) string {
	parts := strings.Split(id, "/")
	return path.Join(parts[:min(2, len(parts)-1)]...)
}
