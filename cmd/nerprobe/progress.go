package main

import (
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"nerprobe/core/notice"
)

// progress gives a callback that draws a bar once work has lasted a moment, and a function that clears it.
// It draws nothing unless standard error is a terminal.
func (c *console) progress(what string) (step func(done, total int) error, finish func()) {
	if file, isFile := c.err.(*os.File); !isFile || !term.IsTerminal(int(file.Fd())) {
		return nil, func() {}
	}
	const patience = 400 * time.Millisecond
	var bar *progressbar.ProgressBar
	var drawing sync.Mutex
	start := time.Now()
	step = func(done, total int) error {
		drawing.Lock()
		defer drawing.Unlock()
		if time.Since(start) < patience || total <= 0 {
			return nil
		}
		if bar == nil {
			bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(c.err), progressbar.OptionClearOnFinish(),
				progressbar.OptionSetDescription(notice.Printable(what)), progressbar.OptionThrottle(100*time.Millisecond))
		}
		bar.ChangeMax(total)
		_ = bar.Set(min(done, total)) // a bar that cannot be drawn is no reason to stop
		return nil
	}
	return step, func() {
		if bar != nil {
			_ = bar.Finish()
		}
	}
}
