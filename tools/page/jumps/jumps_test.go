package jumps

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func run(t *testing.T, environment []string, words ...string) string {
	t.Helper()
	command := exec.Command(words[0], words[1:]...)
	command.Env = environment
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", words, err, out)
	}
	return strings.TrimSpace(string(out))
}

func TestAProgramDoesTheSame(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("this needs Node.js")
	}
	path := filepath.Join(t.TempDir(), "flow.wasm")
	run(t, append(os.Environ(), "GOOS=js", "GOARCH=wasm"), "go", "build", "-o", path, "./testdata/flow")
	module, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if module, err = Shorten(module); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, module, 0o666); err != nil {
		t.Fatal(err)
	}
	node, loader := run(t, nil, "node", "-p", "process.execPath"), run(t, nil, "go", "env", "GOROOT")+"/lib/wasm/wasm_exec_node.js"
	got := run(t, []string{}, node, "--stack-size=8192", loader, path) // the loader takes only a small environment
	if want := run(t, nil, "go", "run", "./testdata/flow"); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

// bodyOf is a function of four segments, in which each value of local 0 stands for the segment of that number.
func bodyOf(segments ...[]byte) []byte {
	body := []byte{0, opBlock, noResult, opLoop, noResult}
	body = append(append(body, slices.Repeat([]byte{opBlock, noResult}, 4)...), opLocalGet, 0, opBrTable, 3, 0, 1, 2, 3)
	for _, segment := range segments {
		body = append(append(body, opEnd), segment...)
	}
	return append(body, opEnd, opUnreachable, opEnd, opEnd)
}

func jump(pc, depth byte) []byte { return []byte{opI32Const, pc, opLocalSet, 0, opBr, depth} }

func inIf(code []byte) []byte { return slices.Concat([]byte{opIf, noResult}, code, []byte{opEnd}) }

func TestOnlyALoopWithAnotherWayInKeepsTheTable(t *testing.T) {
	lookalike := append([]byte{0x44}, append(jump(3, 2), 0, 0)...) // a constant of eight bytes
	for name, c := range map[string]struct {
		first, second []byte
		throughTable  int
	}{
		"a plain loop":           {inIf(jump(3, 4)), lookalike, 0},
		"a loop with a call":     {nil, []byte{opCall, 0, opBrIf, 3}, 1},
		"a loop with two starts": {inIf(jump(2, 4)), nil, 1},
	} {
		r := reader(shortenFunction(bodyOf(c.first, c.second, inIf(jump(1, 2)), []byte{opReturn}))[1:])
		if bytes.Equal(c.second, lookalike) && !bytes.Contains(r, lookalike) {
			t.Errorf("%s: a constant that looks like a jump was changed", name)
		}
		got := 0
		for len(r) > 0 {
			if r.instruction().op == opLocalSet {
				got++
			}
		}
		if got != c.throughTable {
			t.Errorf("%s: %d jumps go through the table, want %d", name, got, c.throughTable)
		}
	}
}

func TestUnknownCodeIsRefused(t *testing.T) {
	moduleOf := func(first ...byte) []byte {
		return appendSized([]byte("\x00asm\x01\x00\x00\x00\x0a"), appendSized([]byte{1}, bodyOf(first, nil, nil, nil)))
	}
	whole := moduleOf()
	if _, err := Shorten(whole); err != nil {
		t.Fatal(err)
	}
	for name, module := range map[string][]byte{
		"cut": whole[:len(whole)-1], "vector instruction": moduleOf(0xFD, 0), "branch to a segment": moduleOf(opBr, 1),
	} {
		if _, err := Shorten(module); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}
