package input

import (
	"slices"
	"strings"
	"testing"
)

func TestTooManyArchivedFilesAreRefused(t *testing.T) {
	err := checkArchived(slices.Repeat([]*Entry{{depth: 1}}, maxArchiveFiles+1))
	if err == nil || !strings.Contains(err.Error(), "500,000 files") {
		t.Errorf("got %v", err)
	}
}
