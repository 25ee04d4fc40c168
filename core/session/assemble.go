package session

import (
	"cmp"
	"errors"
	"runtime"
	"slices"
	"strings"
	"sync"

	"nerprobe/core/evaluation"
	"nerprobe/core/format"
	"nerprobe/core/intake"
	"nerprobe/core/predict"

	"golang.org/x/sync/errgroup"
)

// A Stated file is one whose role needs no guess, as on the command line.
type Stated struct {
	Role     intake.Role
	Inputs   []format.Input
	Reading  intake.Reading
	Pair     bool   // a corpus that has a column of predictions too
	System   string // of predictions for the part that is scored; those with one name are runs
	Reported string
	Types    string         // that a list's names replace
	Patches  []format.Input // that correct a corpus
}

// State takes files in the roles that they are given, with the choices for them. part may be empty.
func State(files []Stated, settings Settings, plan Plan, part string) Step {
	return func(d draft) error {
		d.Settings, d.Plan, d.Part = settings, plan, part
		d.state(files)
		return nil
	}
}

func (d draft) state(files []Stated) {
	for _, stated := range files {
		f := d.newFile(stated.Role, d.newID(), stated.Inputs...)
		f.Reading, f.Pair, f.Types = stated.Reading, stated.Pair, stated.Types
		if d.Kept = append(d.Kept, f); f.Pair {
			f = f.as(intake.Predictions)
			f.ID, f.Reading, f.Pair = d.newID(), stated.Reading, true
			d.Kept = append(d.Kept, f)
		}
		for _, in := range stated.Patches {
			d.Kept = append(d.Kept, d.newFile(intake.Patch, f.Batch, in))
		}
		switch f.Role {
		case intake.Predictions:
			f.Stated, f.Place.Test = true, predict.Standard
			f.Run = d.newRun(run{Family: stated.System, Name: stated.System, Reported: stated.Reported})
		case intake.List:
			list, _ := f.readList() // one that cannot be read waits with the reason
			d.note(list.notes...)
		}
	}
}

// Refusal is the first reason, in the order given, for which something does not count. A command that scores one test
// set gives no figure then. With doubtsWait, a system that only needs an answer is no reason.
func (s *Session) Refusal(doubtsWait bool) error {
	readAhead(s)
	_, err := s.Scoring()
	if _, corpusErr := s.corpus(); cmp.Or(err, corpusErr, s.CheckGenres()) != nil {
		return cmp.Or(err, corpusErr, s.CheckGenres())
	}
	waits := s.Waiting()
	for _, r := range s.runs().all {
		waits = append(waits, r.Waits...)
	}
	for _, w := range waits {
		if _, ofTypes := errors.AsType[*evaluation.TypeDoubt](w.Reason); !ofTypes && (!doubtsWait || !w.InDoubt()) {
			return w.Reason
		}
	}
	if err := s.Corpus().Corrections.Conflict(); err != nil {
		return err
	}
	if p := s.runs().proposal; p != nil && p.Doubted != nil && !doubtsWait {
		return p.Doubt(p.Doubted...)
	}
	return nil
}

// readAhead reads the gold and the stated predictions at once, which a command has the cores for.
func readAhead(s *Session) {
	files := where(s.Kept, func(f *File) bool { return f.Stated && !f.Pair })
	if !s.cache.Command || len(files) == 0 {
		return
	}
	gold, h := sync.OnceValues(s.givenCorpus), s.hints()
	readings, failures := make([]*reading, len(files)), make([]error, len(files))
	var readers errgroup.Group
	var alone sync.Mutex
	readers.SetLimit(3)
	readers.Go(func() error {
		c, err := gold()
		if err == nil {
			c.Gold.HashAhead()
		}
		return err
	})
	for i, f := range files {
		readers.Go(func() error {
			// A huge or compressed file is read by itself, after the gold, so that refusing several needs no more memory
			// than refusing one.
			const largest = 150 << 20
			if f.content.size > largest || slices.ContainsFunc(f.Inputs, mayBeCompressed) {
				if _, err := gold(); err != nil {
					return err
				}
				alone.Lock()
				defer alone.Unlock()
			}
			readings[i], failures[i] = readBeside(s.cache, f, gold, h)
			return nil
		})
	}
	if readers.Wait() != nil {
		return
	}
	c, _ := gold()
	runtime.GC() // so that scoring reuses the memory of the predictions' text, which is quicker than asking for more
	for i, f := range files {
		_, _ = remember(s.cache, &c.fits, h.key(f), func() (*reading, error) { return readings[i], failures[i] })
	}
}

// compressedStart matches gzip, zip, Parquet and the zlib of spaCy's files.
var compressedStart = []string{"\x1f\x8b", "PK\x03\x04", "PAR1", "\x78\x9c"}

func mayBeCompressed(in format.Input) bool {
	start, err := intake.Start(in, 4)
	return err != nil || strings.HasSuffix(in.Name, ".tar") ||
		slices.ContainsFunc(compressedStart, func(magic string) bool { return strings.HasPrefix(string(start), magic) })
}
