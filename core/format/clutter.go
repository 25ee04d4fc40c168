package format

import (
	"path"
	"slices"
	"strings"
)

var (
	systemFolders = setOf("__macosx .git .svn .hg .ipynb_checkpoints __pycache__ .venv node_modules .trashes")
	systemFiles   = setOf("thumbs.db desktop.ini")
	paperwork     = setOf("readme license licence licenses copying copyright citation changelog changes notice authors " +
		"contributing makefile requirements manifest md5sums sha256sums")
	otherExtensions = setOf(
		".md .rst .pdf .html .htm .tex .bib .doc .docx .rtf .png .jpg .jpeg .gif .svg .py .pyc .ipynb " +
			".sh .pl .pm .js .css .java .yml .yaml .toml .cfg .conf .ini .lock .log .metadata .bak .swp .md5 .sha256",
	)

	// corpusExtensions are used for nothing else. generalExtensions may hold anything.
	corpusExtensions = setOf(
		".conll .conll03 .conll2003 .conllu .iob .iob1 .iob2 .bio .bioes .iobes .bilou .biluo .bmes " +
			".ner .jsonl .ndjson .parquet .ann .name .spacy",
	)
	generalExtensions = setOf(".txt .text .tsv .tab .csv .json .dat .data .out .xlsx")
)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// clutter says why a file's name shows it to be no part of a corpus, or is empty.
func clutter(name string) string {
	folder, base := path.Split(strings.ToLower(name))
	ext := extension(base)
	stem, _, _ := strings.Cut(base, ".")
	switch {
	case strings.HasPrefix(base, "."), strings.HasPrefix(base, "~$"), strings.HasSuffix(base, "~"), systemFiles[base],
		slices.ContainsFunc(strings.Split(folder, "/"), func(part string) bool { return systemFolders[part] }):
		return "a hidden or system file"
	case corpusExtensions[ext]:
		return ""
	case unusedInRelease(name):
		return "a part of OntoNotes without entities"
	case paperwork[stem], strings.HasPrefix(stem, "readme"), strings.HasPrefix(stem, "license-"), otherExtensions[ext]:
		return "documentation, code or settings"
	}
	return ""
}

// namedAsData reports whether a file's name promises a corpus, so that it is refused if it cannot be read.
func namedAsData(name string) bool {
	ext := extension(name)
	stem := strings.TrimSuffix(strings.ToLower(path.Base(plainName(name))), ext)
	_, endsInSplit := splitNames[lastWord(stem)]
	_, extIsSplit := splitNames[strings.TrimPrefix(ext, ".")]
	return corpusExtensions[ext] || ontoLayerOf(name) != otherLayer || endsInSplit || extIsSplit
}
