package columns

import (
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/format/internal/scan"
)

// parsePlainRows is a short cut for what most files are made of: a token and then labels, with one gap before each.
// It takes such lines straight from the scanner's buffer, and leaves the first of any other kind to parseLine.
// Tokens and O labels are handed on in batches, because in WebAssembly a call costs more than the rest of a row.
func (p *columnParser) parsePlainRows() error {
	for {
		rows, err := p.parsePlainBatch()
		if err != nil {
			return err
		}
		if p.added += rows; p.added%reader.CheckEvery < rows {
			err = p.checkLimits()
		}
		if err != nil || rows < reader.CheckEvery {
			return err
		}
	}
}

func (p *columnParser) parsePlainBatch() (rows int, err error) {
	text, at, outside := p.lines.Rest, 0, 0
	oneLabel := p.width == 2 && !p.labels.Numbered
	for ; rows < reader.CheckEvery && at < len(text) && !opensMarker[text[at]]; rows++ {
		end := scan.CellEnd(text, at)
		p.batch[rows] = [2]int32{int32(at), int32(end)}
		if oneLabel && end > at && end+2 < len(text) && text[end+1] == 'O' && text[end+2] == '\n' && scan.IsGap(text[end]) {
			at, outside = end+3, outside+1
			continue
		}
		label, next := p.plainLabel(text, end)
		if next < 0 || end == at {
			break
		}
		p.labels.AddOutside(outside)
		if n := p.labels.Add(label, p.lines.Number+rows+1); n != nil {
			return 0, n
		}
		at, outside = next, 0
	}
	p.labels.AddOutside(outside)
	p.b.AddTokens(text, p.batch[:rows], p.lines.Number+1)
	p.lines.Rest, p.lines.Number = text[at:], p.lines.Number+rows
	return rows, nil
}

// hasPlainRows reports whether the file's columns are a token and then labels alone.
func (p *columnParser) hasPlainRows() bool {
	return p.token == 0 && p.column > 0 && p.width == 1+max(len(p.entities), 1) && p.keptEnd <= 1 && p.lines.End == '\n'
}

// plainLabel finds a row's label, given its token's end. It also gives the start of the next line, or -1.
func (p *columnParser) plainLabel(text []byte, end int) (label []byte, next int) {
	for column := 1; column < p.width; column++ {
		if end+1 >= len(text) || !scan.IsGap(text[end]) || text[end+1] <= ' ' {
			return nil, -1
		}
		start := end + 1
		if end = scan.CellEnd(text, start); column == p.column {
			label = text[start:end]
		}
	}
	if end < len(text) && text[end] == '\r' {
		end++
	}
	if end == len(text) || text[end] != '\n' {
		return nil, -1
	}
	return label, end + 1
}
