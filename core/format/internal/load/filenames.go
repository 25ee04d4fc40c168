package load

import (
	"path"
	"slices"
	"strings"

	"nerprobe/core/format/internal/input"
	"nerprobe/core/format/internal/ontonotes"
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/format/internal/scan"
)

var (
	systemFolders = scan.SetOf("__macosx .git .svn .hg .ipynb_checkpoints __pycache__ .venv node_modules .trashes")
	systemFiles   = scan.SetOf("thumbs.db desktop.ini")
	paperwork     = scan.SetOf("readme license licence licenses copying copyright citation changelog changes notice authors " +
		"contributing makefile requirements manifest md5sums sha256sums")
	otherExtensions = scan.SetOf(
		".md .rst .pdf .html .htm .tex .bib .doc .docx .rtf .png .jpg .jpeg .gif .svg .py .pyc .ipynb " +
			".sh .pl .pm .js .css .java .yml .yaml .toml .cfg .conf .ini .lock .log .metadata .bak .swp .md5 .sha256",
	)

	// corpusExtensions are used for nothing else. generalExtensions may hold anything.
	corpusExtensions = scan.SetOf(
		".conll .conll03 .conll2003 .conllu .iob .iob1 .iob2 .bio .bioes .iobes .bilou .biluo .bmes " +
			".ner .jsonl .ndjson .parquet .ann .name .spacy .pubtator",
	)
	generalExtensions = scan.SetOf(".txt .text .tsv .tab .csv .json .dat .data .out .xlsx")
)

// whyIrrelevant says why a file's name shows it to be no part of a corpus, or is empty.
func whyIrrelevant(name string) string {
	folder, base := path.Split(strings.ToLower(name))
	ext := input.Extension(base)
	stem, _, _ := strings.Cut(base, ".")
	switch {
	case strings.HasPrefix(base, "."), strings.HasPrefix(base, "~$"), strings.HasSuffix(base, "~"), systemFiles[base],
		slices.ContainsFunc(strings.Split(folder, "/"), func(part string) bool { return systemFolders[part] }):
		return "a hidden or system file"
	case corpusExtensions[ext]:
		return ""
	case ontonotes.UnusedInRelease(name):
		return "a part of OntoNotes without entities"
	case paperwork[stem], strings.HasPrefix(stem, "readme"), strings.HasPrefix(stem, "license-"), otherExtensions[ext]:
		return "documentation, code or settings"
	}
	return ""
}

// namedAsData reports whether a file's name promises a corpus, so that it is refused if it cannot be read.
func namedAsData(name string) bool {
	ext := input.Extension(name)
	stem := strings.TrimSuffix(strings.ToLower(path.Base(input.PlainName(name))), ext)
	_, endsInSplit := reader.SplitNames[lastWord(stem)]
	_, extIsSplit := reader.SplitNames[strings.TrimPrefix(ext, ".")]
	return corpusExtensions[ext] || ontonotes.Owns(name) || endsInSplit || extIsSplit
}

// Rules judge the files of folders and archives by their names.
var Rules = input.Rules{WhyIrrelevant: whyIrrelevant, SeldomWanted: ontonotes.SeldomWanted, OutOfOrder: ontonotes.HoldsTrees}
