package main

import (
	"errors"
	"io"
	"path/filepath"
	"runtime/debug"

	"nerprobe/core/notice"
	"nerprobe/core/session"
	"nerprobe/serve"
	"nerprobe/ui"
)

type packCommand struct {
	Kit string `arg:"" help:"A kit's folder or zip, or the zip of the page's Save work."`
	Out string `required:"" placeholder:"FILE.html" help:"The page to write, or - for standard output."`
	forceFlag
}

func (*packCommand) Help() string {
	return `The page holds corpus text. It needs no network, and opens with the kit's corpus and systems loaded.

Example:

	nerprobe pack kit --out workshop.html`
}

func (cmd *packCommand) Run(c *console) error {
	if err := cmd.check(cmd.Out); err != nil {
		return err
	}
	defer sparingMemory(10)()
	work, err := cmd.open(c)
	if err != nil {
		return err
	}
	if err := cmd.writeFile(c, cmd.Out, func(w io.Writer) error { return packPage(w, work.SaveWork) }); err != nil {
		return err
	}
	if cmd.Out != "-" {
		c.say("Wrote %s. It holds corpus text: share it only with people whom the corpus's licence covers.", cmd.Out)
	}
	return nil
}

// open reads the kit as the page will, so that what the page would refuse is refused here.
func (cmd *packCommand) open(c *console) (*session.Session, error) {
	archive, err := c.archive(cmd.Kit)
	if errors.Is(err, errNoKit) {
		return nil, notice.At(cmd.Kit, 0, "%v", err).Fix("Make one with `nerprobe study init`, or with Save work in the page")
	} else if err != nil {
		return nil, err
	}
	// The folders above it are no business of the page's readers.
	s, err := session.New(session.Host{Watcher: c}).Do(session.OpenKit(filepath.Base(cmd.Kit), archive))
	if err == nil {
		c.warn(s.Notes()...)
	}
	return s, err
}

// packPage writes the page with some work inside.
func packPage(w io.Writer, writeWork func(io.Writer) error) error {
	page, err := serve.Page()
	if err != nil {
		return err
	}
	return ui.Pack(w, page, func(w io.Writer) error {
		defer debug.FreeOSMemory() // before the rest of the page is read into memory
		return writeWork(w)
	})
}
