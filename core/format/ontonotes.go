package format

import (
	"path"
	"slices"
	"strings"

	"nerprobe/core/notice"
)

// An ontoLayer is a kind of file in OntoNotes and its CoNLL-2012 copies.
type ontoLayer int

const (
	otherLayer    ontoLayer = iota
	filledLayer             // *gold_conll
	skeletonLayer           // *gold_skel: the same without words
	machineLayer            // *auto_conll, *auto_skel, and the shared task's input
	nameLayer               // the LDC's entities
	parseLayer              // the LDC's trees, which have the skeletons' words
)

func ontoLayerOf(name string) ontoLayer {
	switch ext := extension(name); {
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

// An ontoFile is what a path such as v4/data/test/data/english/annotations/bc/cnn/00/cnn_0001.v4_gold_conll says.
type ontoFile struct {
	layer    ontoLayer
	folder   string // test
	language string // english
	document string // bc/cnn/00/cnn_0001, or the file's own name outside such a tree
	v4       bool
}

func parseOntoPath(name string) ontoFile {
	o := ontoFile{layer: ontoLayerOf(name), v4: strings.HasPrefix(extension(name), ".v4_")}
	stem := strings.TrimSuffix(plainName(name), path.Ext(plainName(name)))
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

func (o ontoFile) foreign() bool { return o.language == "arabic" || o.language == "chinese" }

// withoutDocument cuts a path to the segments that can name a split, from the given one on.
// OntoNotes has outlets with names like dev_09_c2e in all its splits.
func withoutDocument(parts []string, from int) []string {
	end := len(parts)
	if at := slices.Index(parts, "annotations"); at >= 0 && at+1 < end && ontoSources[parts[at+1]] {
		end = at
	} else if strings.HasPrefix(parts[end-1], "dev_09_c2e") {
		end--
	}
	return parts[min(from, end):end]
}

var ontoSources = setOf("bc bn mz nw pt tc wb")

// unannotated is the source that holds the Bible, in which no entities were marked.
const unannotated = "pt"

func ontoSourceOfID(id string) string {
	if source, _, found := strings.Cut(id, "/"); found && ontoSources[source] {
		return source
	}
	return ""
}

// ontoSourceOfName reads the middle of onto.<source>.ner, where the paper's scripts also put the names of splits.
func ontoSourceOfName(name string) string {
	rest, starts := strings.CutPrefix(strings.ToLower(path.Base(plainName(name))), "onto.")
	source, ends := strings.CutSuffix(rest, ".ner")
	if _, isSplit := splitNames[source]; !starts || !ends || isSplit {
		return ""
	}
	return source
}

var (
	unusedLayers   = setOf(".onf .coref .prop .sense .speaker .parallel .source")
	releaseFolders = []string{
		"ontonotes-release-5.0/docs/", "ontonotes-release-5.0/tools/", "data/files/data/english/", "data/files/data/arabic/",
		"data/files/data/chinese/", "data/files/data/ontology/",
	}
)

// unusedInRelease reports whether a file is one of the many in the LDC's release that have nothing on entities.
func unusedInRelease(name string) bool {
	inRelease := slices.ContainsFunc(releaseFolders, func(folder string) bool { return strings.Contains(name, folder) })
	return ontoLayerOf(name) == otherLayer &&
		(inRelease || unusedLayers[extension(name)] && strings.Contains(name, "annotations/"))
}

// seldomWanted reports whether a file of a tar archive is not worth keeping in memory.
func seldomWanted(name string) bool {
	o := parseOntoPath(name)
	return o.layer == machineLayer || o.layer != otherLayer && o.foreign()
}

// An ontoTree is what there is to choose from among OntoNotes' files.
type ontoTree struct {
	english, v4, standardTest, columns bool
	present                            map[ontoFile]bool
}

func surveyOntoNotes(files []ontoFile) ontoTree {
	t := ontoTree{present: map[ontoFile]bool{}}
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
func (t ontoTree) whyNot(o ontoFile) string {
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

// chooseOntoNotes keeps one copy of each English document, and sets the LDC's trees aside for the skeletons.
func (j *job) chooseOntoNotes(entries []*entry) ([]*entry, error) {
	files := make([]ontoFile, len(entries))
	for i, e := range entries {
		files[i] = parseOntoPath(e.name)
	}
	tree := surveyOntoNotes(files)
	j.parses = map[string]*entry{}
	var kept []*entry
	for i, e := range entries {
		o := files[i]
		switch why := tree.whyNot(o); {
		case e.named && len(entries) == 1 && o.layer != parseLayer:
			kept = append(kept, e)
		case why != "":
			j.skip(e.name, why)
		case o.layer == parseLayer:
			j.parses[o.document] = e
		case o.layer != otherLayer && ontoSourceOfID(o.document) == unannotated, ontoSourceOfName(e.name) == unannotated:
			j.skip(e.name, "the source pt has no entity annotation")
			j.noteUnannotated()
		default:
			kept = append(kept, e)
		}
	}
	if len(kept) == 0 && len(j.parses) > 0 {
		n := notice.New("OntoNotes' .parse files have its words, but no entities or splits").Fix(addSkeletons)
		return nil, marked(n, ErrOtherHalf)
	}
	return kept, nil
}

const addSkeletons = "Add the public CoNLL-2012 skeletons (*gold_skel), from conll.cemantix.org/2012 or " +
	"github.com/ontonotes/conll-formatted-ontonotes-5.0"

// noteOnce gives a warning that concerns the whole corpus.
func (j *job) noteOnce(n *notice.Notice) {
	if !slices.ContainsFunc(j.warnings, func(said *notice.Notice) bool { return said.Cause == n.Cause }) {
		j.warn(n)
	}
}

func (j *job) noteUnannotated() {
	j.noteOnce(
		notice.New("OntoNotes' source pt is left out: it has no entity annotation, so right answers would count as errors"),
	)
}
