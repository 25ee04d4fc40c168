package main

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
)

// startServing runs the command until stop is called, which gives what it wrote on standard error.
func startServing(t *testing.T, s *serveCommand, open func(string) error) (url string, stop func() string) {
	t.Helper()
	ctx, interrupt := context.WithCancel(t.Context())
	printed, out := io.Pipe()
	var messages strings.Builder
	ended := make(chan error)
	page := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusTeapot) })
	go func() {
		err := s.serve(ctx, &console{out: out, err: &messages}, page, open)
		out.CloseWithError(err)
		ended <- err
	}()
	line, err := bufio.NewReader(printed).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(line), func() string {
		interrupt()
		if err := <-ended; err != nil {
			t.Errorf("an interrupt gave %v", err)
		}
		return messages.String()
	}
}

func TestServePrintsAndOpensTheRealAddress(t *testing.T) {
	opened := make(chan string)
	url, stop := startServing(t, &serveCommand{Addr: "127.0.0.1:0"}, func(url string) error { opened <- url; return nil })
	if got := <-opened; got != url {
		t.Errorf("printed %s and opened %s", url, got)
	}
	response, err := http.Get(url)
	if err != nil {
		t.Fatal(err)
	}
	response.Body.Close()
	if response.StatusCode != http.StatusTeapot {
		t.Errorf("status %d", response.StatusCode)
	}
	if messages := stop(); strings.Contains(messages, "warning") {
		t.Errorf("on loopback: %s", messages)
	}
}

func TestServeWarnsBeyondLoopback(t *testing.T) {
	url, stop := startServing(t, &serveCommand{Addr: ":0", NoOpen: true}, nil)
	messages := stop()
	if !strings.HasPrefix(url, "http://127.0.0.1:") || !strings.Contains(messages, "warning: other machines") {
		t.Errorf("printed %s and %q", url, messages)
	}
}

func TestATakenPortIsPassedOverUnlessAskedFor(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	port := taken.Addr().(*net.TCPAddr).Port

	next, err := listen("", port)
	if err != nil {
		t.Fatal(err)
	}
	defer next.Close()
	if got := next.Addr().(*net.TCPAddr); got.Port == port || !got.IP.IsLoopback() {
		t.Errorf("listening on %v beside %v", got, taken.Addr())
	}

	_, err = listen(taken.Addr().String(), port)
	if err == nil || !strings.Contains(err.Error(), "cannot listen on "+taken.Addr().String()) {
		t.Errorf("asking for it gave %v", err)
	}
}
