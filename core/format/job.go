package format

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"slices"

	"nerprobe/core/corpus"
	"nerprobe/core/notice"
)

// A job is one reading of some inputs.
type job struct {
	options Options
	role    role
	await   func() (*corpus.Corpus, corpus.Scheme) // gives a prediction's gold, which may be nil

	entries  []*entry
	byName   map[string]*entry // by plainName
	parses   map[string]*entry // the LDC's trees, by document
	skipped  []Skipped
	warnings []*notice.Notice
	closers  []io.Closer
	meter    meter
	budget   archiveBudget
	tokens   int // in the pieces so far

	rawBuffer, textBuffer *bufio.Reader // shared by the files, since a corpus may have thousands
}

func (j *job) gold() (gold *corpus.Corpus) {
	if j.await != nil {
		gold, _ = j.await()
	}
	return gold
}

func (j *job) goldScheme() (scheme corpus.Scheme) {
	if j.await != nil {
		_, scheme = j.await()
	}
	return scheme
}

func (j *job) warn(notes ...*notice.Notice) { j.warnings = append(j.warnings, notes...) }

func (j *job) skip(name, why string) { j.skipped = append(j.skipped, Skipped{name, why}) }

func (j *job) load(inputs []Input) (*Loaded, error) {
	pieces, err := j.readAll(inputs)
	if err != nil {
		return nil, err
	}
	return j.join(pieces)
}

// readAll parses the entries in the order in which they are stored, which a compressed tar archive needs.
func (j *job) readAll(inputs []Input) ([]*piece, error) {
	defer func() {
		for _, closer := range j.closers {
			closer.Close()
		}
	}()
	if err := j.options.resolve(); err != nil {
		return nil, err
	}
	j.meter.report = j.options.Progress
	entries, err := j.list(inputs)
	if err != nil {
		return nil, cmp.Or(j.meter.cancelled, err)
	}
	j.meter.begin(totalSize(entries), meterScale)
	j.rawBuffer, j.textBuffer = newBuffer(totalSize(entries)), bufio.NewReaderSize(nil, maxLine+len("\r\n"))
	var pieces []*piece
	for _, e := range entries {
		p, err := j.readEntry(e)
		switch {
		case j.meter.cancelled != nil:
			return nil, j.meter.cancelled
		case errors.Is(err, ErrNotData) && !e.named && !namedAsData(e.name):
			j.skipUnknown(e)
		case err != nil:
			return nil, err
		case p.corpus.Len() == 0:
			j.skip(e.name, "no sentences")
		default:
			pieces = append(pieces, p)
		}
	}
	if len(pieces) == 0 {
		return nil, j.nothingRead()
	}
	return j.withoutLabelLists(pieces), j.meter.finish()
}

// withoutLabelLists drops files such as labels.txt, which lie beside many corpora and read as labels without tokens.
func (j *job) withoutLabelLists(pieces []*piece) []*piece {
	if !slices.ContainsFunc(pieces, func(p *piece) bool { return !p.labelsOnly }) {
		return pieces
	}
	return slices.DeleteFunc(pieces, func(p *piece) bool {
		list := p.labelsOnly && p.corpus.Len() == 1 && !p.entry.named && !namedAsData(p.entry.name)
		if list {
			j.skip(p.entry.name, "labels without tokens")
		}
		return list
	})
}

func (j *job) readEntry(e *entry) (*piece, error) {
	p, err := j.parse(e)
	if err != nil {
		return nil, j.explain(e, err)
	}
	if j.role == asPair && p.predicted == nil {
		return nil, notAPair(e.name)
	}
	p.entry = e
	j.tokens += p.corpus.TokenCount()
	return p, j.checkTokens(e.name, 0, 0)
}

// checkTokens refuses a corpus whose files pass the limit together.
func (j *job) checkTokens(name string, line, more int) error {
	if limit := cmp.Or(j.options.MaxTokens, corpus.MaxTokens); j.tokens+more > limit {
		return notice.At(name, line, "the corpus passes the limit of %s", notice.Count(limit, "token")).
			Fix("Load a part of it, such as the test split alone")
	}
	return nil
}

func (j *job) parse(e *entry) (*piece, error) {
	stream, err := j.open(e, j.rawBuffer)
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	f := &file{job: j, entry: e, name: e.name, ext: extension(e.name)}
	raw, err := stream.Peek(magicSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	f.raw = bytes.Clone(raw)
	r := f.choose(true)
	if r == nil {
		if err := f.startText(stream); err != nil {
			return nil, err
		}
		r = f.choose(false) // the last reader takes anything
	}
	p, err := r.read(f)
	if err != nil {
		return nil, err
	}
	p.format = cmp.Or(p.format, r.name)
	return p, nil
}

// choose finds the file's reader among the binary ones or among the others.
func (f *file) choose(binary bool) *reader {
	at := slices.IndexFunc(readers, func(r reader) bool {
		if f.options.Format != "" {
			return r.binary == binary && r.name == f.options.Format
		}
		return r.binary == binary && r.recognise(f)
	})
	if at < 0 {
		return nil
	}
	return &readers[at]
}

// skipUnknown leaves out a file of a folder whose name and content both say that it is no corpus.
func (j *job) skipUnknown(e *entry) {
	j.skip(e.name, "not in a known format")
	if extension(e.name) != ".json" { // settings and scores lie beside most corpora
		j.warn(notice.At(e.name, 0, "the file is in no known format, and was left out").
			Fix("If it belongs to the corpus, load it alone to see why"))
	}
}

func (j *job) nothingRead() error {
	if len(j.skipped) == 0 {
		return notice.New("there are no files to read").Fix("Choose a corpus file, or a folder or archive that holds some")
	}
	first := j.listSkipped()[0]
	cause := "no sentences were found"
	if len(j.skipped) > 1 {
		cause += " in " + notice.Count(len(j.skipped), "file")
	}
	return notice.At(first.Name, 0, "%s (left out: %s)", cause, first.Why).
		Fix("Choose a corpus file, or a folder or archive that holds some")
}

func notAPair(name string) error {
	return notice.At(name, 0, "the file does not have both a gold and a predicted label for each token").
		Fix("Put them in the last two columns, or give two files with --gold and --pred")
}
