package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/signal"
	"strconv"
	"syscall"
	"time"

	"github.com/pkg/browser"

	"nerprobe/core/notice"
	"nerprobe/serve"
)

const (
	loopback    = "127.0.0.1"
	defaultPort = 8080
	portsToTry  = 20
)

type serveCommand struct {
	Addr   string `help:"Listen here (default: 127.0.0.1:8080, or the next free port). Port 0 is any free one." placeholder:"HOST:PORT"`
	NoOpen bool   `help:"Print the address, and open no browser."`
}

func (*serveCommand) Help() string {
	return `The server hands out the page and accepts no data: files are read inside the browser.

Examples:

	nerprobe serve
	nerprobe serve --addr 127.0.0.1:9000 --no-open
	nerprobe serve --addr 0.0.0.0:8080       # for everyone on this network`
}

func (s *serveCommand) Run(c *console) error {
	if err := checkAddress(s.Addr); err != nil {
		return err
	}
	page, err := serve.Handler()
	if err != nil {
		return err
	}
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	browser.Stdout, browser.Stderr = io.Discard, io.Discard
	return s.serve(interrupted, c, page, browser.OpenURL)
}

func checkAddress(address string) error {
	if address == "" {
		return nil
	}
	_, port, _ := net.SplitHostPort(address)
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return usage("--addr %q is not HOST:PORT, such as %s:%d", address, loopback, defaultPort)
	}
	return nil
}

// serve answers until the context ends.
func (s *serveCommand) serve(ctx context.Context, c *console, page http.Handler, open func(url string) error) error {
	listener, err := listen(s.Addr, defaultPort)
	if err != nil {
		return err
	}
	address := listener.Addr().(*net.TCPAddr)
	url := localURL(address)
	fmt.Fprintln(c.out, url)
	if !address.IP.IsLoopback() {
		c.warn(notice.New("other machines can reach the page on port %d, over plain HTTP", address.Port).
			Fix("It holds none of your data; to keep it to this machine, leave out --addr"))
	}
	c.say("Serving the page. Press Ctrl+C to stop.")
	if !s.NoOpen {
		// The opener may not return until the browser closes.
		go func() {
			if open(url) != nil {
				c.say("No browser could be started. Open %s in one.", url)
			}
		}()
	}
	server := &http.Server{
		Handler: page, ReadTimeout: 10 * time.Second, IdleTimeout: time.Minute, DisableGeneralOptionsHandler: true,
	}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// listen takes the address that was asked for or, where none was, the first free port on loopback from a given one.
func listen(address string, firstPort int) (net.Listener, error) {
	if address == "" {
		for port := firstPort; port < firstPort+portsToTry; port++ {
			if listener, err := net.Listen("tcp", net.JoinHostPort(loopback, strconv.Itoa(port))); err == nil {
				return listener, nil
			}
		}
		address = loopback + ":0"
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, notice.New("cannot listen on %s: %v", address, systemCause(err)).
			Fix("Choose another --addr, or leave it out to take a free port on this machine")
	}
	return listener, nil
}

// localURL is where this machine's browser finds a listener, which may be on every interface.
func localURL(address *net.TCPAddr) string {
	if address.IP.IsUnspecified() {
		return fmt.Sprintf("http://%s:%d/", loopback, address.Port)
	}
	return "http://" + address.String() + "/"
}
