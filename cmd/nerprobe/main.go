// Command nerprobe evaluates named entity recognition. Flags come in, the core is called, and a report goes out.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"runtime"
	"strings"

	"github.com/alecthomas/kong"

	"nerprobe/core/evaluation"
	"nerprobe/core/notice"
)

// The exit statuses, besides 0.
const (
	exitRefused = 1
	exitUsage   = 2
	exitGate    = 3
)

const description = `Evaluate named entity recognition beyond one F1. Nothing leaves this machine.

Examples:

	nerprobe serve
	nerprobe demo --out demo
	nerprobe score --gold demo/test.conll --pred demo/predictions/spacy-en_core_web_sm.conll
	nerprobe study init demo --out kit && nerprobe study run kit && nerprobe study report kit`

// commands has a field for each command, whose type is in the file of its name.
type commands struct {
	Version kong.VersionFlag `help:"Print the version."`

	Serve   serveCommand   `cmd:"" help:"Open the page in your browser."`
	Demo    demoCommand    `cmd:"" help:"Write out the demo corpus, and two systems' predictions for it."`
	Score   scoreCommand   `cmd:"" help:"Score predictions, and explain the score."`
	Errors  errorsCommand  `cmd:"" help:"List the sentences behind a score."`
	Suite   suiteCommand   `cmd:"" help:"Score systems on several corpora, and test across them."`
	Compare compareCommand `cmd:"" help:"Test scores over splits, from a spreadsheet."`
	Inspect inspectCommand `cmd:"" help:"Say what a corpus holds, and what leaks between its splits."`
	Diff    diffCommand    `cmd:"" help:"Say how copies or annotations of a corpus differ, and make a patch."`
	Convert convertCommand `cmd:"" help:"Write a corpus in another format or label scheme."`
	Perturb perturbCommand `cmd:"" help:"Make adversarial test sets."`
	Augment augmentCommand `cmd:"" help:"Write a training set with changed copies."`
	Split   splitCommand   `cmd:"" help:"Make random, k-fold or cross-genre splits."`
	Study   studyCommand   `cmd:"" help:"Run the paper's whole study."`
	Pack    packCommand    `cmd:"" help:"Write the page with a kit inside, to hand out."`
	Train   trainCommand   `cmd:"" help:"Train a built-in baseline tagger."`
	Tag     tagCommand     `cmd:"" help:"Find entities with a model from nerprobe train."`
	Bridge  bridgeCommand  `cmd:"" hidden:"" help:"Answer the Python package on standard input and output."`
}

func main() {
	ballast := make([]byte, 20<<20) // never touched, so it takes no memory, and spares a small heap many collections
	status := run(os.Args[1:], &console{in: os.Stdin, out: os.Stdout, err: os.Stderr})
	runtime.KeepAlive(ballast)
	os.Exit(status)
}

// grammarFor leaves out the commands that are not asked for, since describing them all takes longer than a small score.
func grammarFor(args []string) any {
	all := reflect.TypeFor[commands]()
	asked, found := all.FieldByNameFunc(func(name string) bool { return len(args) > 0 && strings.ToLower(name) == args[0] })
	if !found || asked.Index[0] == 0 {
		return new(commands)
	}
	return reflect.New(reflect.StructOf([]reflect.StructField{all.Field(0), asked})).Interface()
}

func run(args []string, c *console) int {
	finished := false // by --help or --version
	parser := kong.Must(grammarFor(args),
		kong.Name("nerprobe"), kong.Description(description), kong.Writers(c.out, c.err), helpValues(),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true, WrapUpperBound: 110}),
		kong.PostBuild(hideTwins), kong.PostBuild(acceptTwins), kong.PostBuild(dropPatches),
		kong.Exit(func(int) { finished = true }))
	if len(args) == 0 {
		parser.Stdout = c.err
		_, _ = parser.Parse([]string{"--help"})
		return exitUsage
	}
	if args[0] == "help" {
		args = append(args[1:], "--help")
	}
	parsed, err := parser.Parse(args)
	switch {
	case finished:
		return 0
	case err != nil:
		err = usageError{err}
	default:
		err = parsed.Run(c)
	}
	return c.finish(err, args[0])
}

// A usageError is a fault in the command's own words, and not in its input.
type usageError struct{ error }

func usage(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// asUsage blames the flags for an error, which may be nil.
func asUsage(err error) error {
	if err == nil {
		return nil
	}
	return usageError{err}
}

// A console is the three standard streams.
type console struct {
	in       io.Reader
	out, err io.Writer
	memory   map[string][]byte // files that Python passed, by the path that stands for each
	hasGold  bool              // a corpus has been read, and any other is read beside it
	line     progressLine
	open     []io.Closer // kits, until the command ends
}

func (c *console) finish(err error, command string) int {
	for _, kit := range c.open {
		_ = kit.Close() // nothing is written through it unflushed
	}
	if c.clearProgress(); err == nil {
		return 0
	}
	fmt.Fprintln(c.err, "nerprobe:", notice.Printable(err.Error()))
	if errors.As(err, new(usageError)) {
		if strings.HasPrefix(command, "-") || strings.Contains(err.Error(), "unexpected argument "+command) {
			command = "COMMAND"
		}
		fmt.Fprintf(c.err, "See nerprobe %s --help\n", notice.Printable(command))
		return exitUsage
	}
	if errors.As(err, new(evaluation.GateError)) {
		return exitGate
	}
	return exitRefused
}

// warn prints warnings in full, with any corpus text that they quote.
func (c *console) warn(warnings ...*notice.Notice) {
	c.clearProgress()
	for _, warning := range warnings {
		fmt.Fprintln(c.err, "warning:", warning.Error())
	}
}

// say tells the user what was done, on standard error.
func (c *console) say(format string, args ...any) {
	c.clearProgress()
	fmt.Fprintln(c.err, notice.Printable(fmt.Sprintf(format, args...)))
}
