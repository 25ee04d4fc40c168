// Package bridge answers the Python package over a pair of pipes, so that no corpus text is written to a file.
//
// A message is a list of parts, of which the first is JSON. python/src/nerprobe/_bridge.py is the other end. The two
// are released together, so the protocol may change freely.
package bridge

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// A Command runs nerprobe's command line, with some files held in memory, and returns its exit status.
type Command func(args []string, files map[string][]byte, stdout, stderr io.Writer) int

type request struct {
	Do string

	Args  []string // of a command
	Files []string // a name for each further part

	Scheme    string // empty for seqeval's default mode
	Suffix    bool
	Delimiter string
	Letters   string // of two neighbouring labels
	Same      bool   // whether those have one type

	Labels []string // to spell
}

// Serve answers requests until its input ends, as it does when Python exits in any way.
func Serve(in io.Reader, out io.Writer, command Command) error {
	r, w := bufio.NewReader(in), bufio.NewWriter(out)
	for {
		parts, err := readMessage(r)
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return nil
		}
		if err != nil {
			return err
		}
		var output bytes.Buffer
		reply, err := answer(parts, command, &output)
		if err != nil {
			reply = map[string]string{"error": err.Error()}
		}
		head, err := json.Marshal(reply)
		if err != nil {
			return err
		}
		if err := writeMessage(w, head, output.Bytes()); err != nil {
			return err
		}
	}
}

func answer(parts [][]byte, command Command, output io.Writer) (any, error) {
	var r request
	if err := json.Unmarshal(parts[0], &r); err != nil {
		return nil, err
	}
	switch r.Do {
	case "run":
		return r.run(parts[1:], command, output)
	case "spell":
		return spell(r.Labels)
	}
	return r.decode(parts[1:])
}

func (r request) run(contents [][]byte, command Command, output io.Writer) (any, error) {
	if len(r.Files) != len(contents) {
		return nil, fmt.Errorf("%d files have %d names", len(contents), len(r.Files))
	}
	files := map[string][]byte{}
	for i, name := range r.Files {
		files[name] = contents[i]
	}
	var said bytes.Buffer
	status := command(r.Args, files, output, &said)
	return map[string]any{"status": status, "said": said.String()}, nil
}
