package reader

import (
	"strings"

	"nerprobe/core/corpus"
)

// SplitNames are the words that name a split. CoNLL-2002 and 2003 call their dev set testa.
var SplitNames = map[string]corpus.Split{
	"train": corpus.Train, "training": corpus.Train, "trainset": corpus.Train,
	"dev": corpus.Dev, "devel": corpus.Dev, "development": corpus.Dev, "devset": corpus.Dev, "testa": corpus.Dev,
	"val": corpus.Dev, "valid": corpus.Dev, "validation": corpus.Dev,
	"test": corpus.Test, "testb": corpus.Test, "testing": corpus.Test, "testset": corpus.Test,
}

// ParseSplit reads any of them, or "unsplit", in any letter case.
func ParseSplit(name string) (corpus.Split, bool) {
	if split, known := SplitNames[strings.ToLower(name)]; known {
		return split, true
	}
	return corpus.ParseSplit(name)
}
