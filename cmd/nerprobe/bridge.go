package main

import (
	"io"
	"strings"

	"nerprobe/internal/bridge"
)

// bridgeCommand is started by the Python package, which runs the other commands through it.
type bridgeCommand struct{}

func (*bridgeCommand) Run(c *console) error {
	return bridge.Serve(c.in, c.out, func(args []string, files map[string][]byte, stdout, stderr io.Writer) int {
		return run(args, &console{in: strings.NewReader(""), out: stdout, err: stderr, memory: files})
	})
}
