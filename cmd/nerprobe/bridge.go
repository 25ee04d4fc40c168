package main

import (
	"io"
	"strings"

	"nerprobe/internal/bridge"
)

// bridgeCommand holds what only the Python package runs.
type bridgeCommand struct {
	Answer bridgeAnswerCommand `cmd:"" default:"1" help:"Answer requests until standard input ends."`
	Page   bridgePageCommand   `cmd:"" help:"Write the page, with the files and choices of score inside."`
}

type bridgeAnswerCommand struct{}

func (*bridgeAnswerCommand) Run(c *console) error {
	return bridge.Serve(c.in, c.out, func(args []string, files map[string][]byte, stdout, stderr io.Writer) int {
		return run(args, &console{in: strings.NewReader(""), out: stdout, err: stderr, memory: files})
	})
}

type bridgePageCommand struct {
	Score scoreCommand `embed:""`
}

func (cmd *bridgePageCommand) Run(c *console) error {
	reported, err := cmd.Score.reported()
	if err != nil {
		return asUsage(err)
	}
	work, err := cmd.Score.Scoring.session(c, reported)
	if err != nil {
		return err
	}
	return packPage(c.out, work.SaveWork)
}
