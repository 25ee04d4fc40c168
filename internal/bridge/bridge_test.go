package bridge

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"
)

// The Python package's tests compare every task with seqeval itself. These are of the protocol.

func echo(args []string, files map[string][]byte, stdout, stderr io.Writer) int {
	fmt.Fprintf(stdout, "%s", files[args[0]])
	fmt.Fprint(stderr, "done")
	return 3
}

func message(t testing.TB, parts ...string) []byte {
	var out bytes.Buffer
	var raw [][]byte
	for _, part := range parts {
		raw = append(raw, []byte(part))
	}
	if err := writeMessage(bufio.NewWriter(&out), raw...); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

const twoAndNone = "\x02\x00\x00\x00\x00\x00\x00\x00"

func TestEachRequestIsAnsweredInTurn(t *testing.T) {
	exchanges := []struct {
		request []string
		want    string
	}{
		{[]string{`{"do":"run","args":["<a>"],"files":["<a>"]}`, "text"}, `{"said":"done","status":3}|text`},
		{[]string{`{"do":"entities"}`, "B-X\x00I-X\x00", twoAndNone}, `{"entities":[["X",0,0,2]]}|`},
		{[]string{`{"do":"entities"}`, "B-X\x00I\x00X\x00", twoAndNone}, `{"error":"a label holds a NUL character"}|`},
		{[]string{`{"do":"count"}`}, `{"error":"there is no task \"count\" for 0 texts"}|`},
		{[]string{`{"do":"spell","labels":["O","U-X","X-L","PER"]}`}, `{"labels":["O","S-X","E-X","I-PER"]}|`},
	}
	var in, out bytes.Buffer
	for _, e := range exchanges {
		in.Write(message(t, e.request...))
	}
	if err := Serve(&in, &out, echo); err != nil {
		t.Fatal(err)
	}
	for _, e := range exchanges {
		parts, err := readMessage(&out)
		if got := string(bytes.Join(parts, []byte("|"))); err != nil || got != e.want {
			t.Errorf("%q: got %s, %v; want %s", e.request, got, err, e.want)
		}
	}
}

func TestWhatIsNoMessageIsRefused(t *testing.T) {
	if err := Serve(strings.NewReader("Mira B-PER\n"), io.Discard, echo); err == nil {
		t.Error("text was taken for a message")
	}
}

func FuzzLabels(f *testing.F) {
	f.Add("count", "", "B-X\x00I-X\x00", twoAndNone, false)
	f.Add("entities", "IOE1", "X-I\x00\x00", twoAndNone, true)
	f.Fuzz(func(t *testing.T, task, scheme, labels, lengths string, suffix bool) {
		parts := [][]byte{[]byte(labels), []byte(lengths), []byte(labels), []byte(lengths)}
		if task != "count" {
			parts = parts[:2]
		}
		reply, _ := request{Do: task, Scheme: scheme, Suffix: suffix, Delimiter: "-"}.decode(parts)
		if c, ok := reply.(counted); ok && fmt.Sprint(c.Right) != fmt.Sprint(c.Gold) {
			t.Errorf("a text differs from itself: %+v", c)
		}
	})
}
