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
	oneLabel := len(p.read) == 1 && p.read[0].Names == nil
	var ends [3]int // of the cells: a pair has the most
	for ; rows < reader.CheckEvery && at < len(text) && !opensMarker[text[at]]; rows++ {
		end := scan.CellEnd(text, at)
		p.batch[rows] = [2]int32{int32(at), int32(end)}
		if oneLabel && end > at && end+2 < len(text) && text[end+1] == 'O' && text[end+2] == '\n' && scan.IsGap(text[end]) {
			at, outside = end+3, outside+1
			continue
		}
		next := p.plainLabels(text, end, &ends)
		if next < 0 || end == at {
			break
		}
		p.read[0].Labels.AddOutside(outside)
		for i := range p.read {
			if n := p.read[i].Add(text[ends[i]+1:ends[i+1]], p.lines.Number+rows+1); n != nil {
				return 0, n
			}
		}
		at, outside = next, 0
	}
	p.read[0].Labels.AddOutside(outside)
	p.b.AddTokens(text, p.batch[:rows], p.lines.Number+1)
	p.lines.Rest, p.lines.Number = text[at:], p.lines.Number+rows
	return rows, nil
}

// hasPlainRows reports whether the file's columns are a token and the labels that are read, in that order.
func (p *columnParser) hasPlainRows() bool {
	return p.token == 0 && len(p.read) > 0 && p.width == 1+len(p.read) && p.lines.End == '\n'
}

// plainLabels finds where a row's cells end, given its token's end. It gives the start of the next line, or -1.
func (p *columnParser) plainLabels(text []byte, end int, ends *[3]int) int {
	ends[0] = end
	for column := 1; column < p.width; column++ {
		if end+1 >= len(text) || !scan.IsGap(text[end]) || text[end+1] <= ' ' {
			return -1
		}
		end = scan.CellEnd(text, end+1)
		ends[column] = end
	}
	if end < len(text) && text[end] == '\r' {
		end++
	}
	if end == len(text) || text[end] != '\n' {
		return -1
	}
	return end + 1
}
