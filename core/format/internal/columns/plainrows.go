package columns

import (
	"nerprobe/core/format/internal/reader"
	"nerprobe/core/format/internal/scan"
)

// plainRows says where the tokens and the labels of some lines start and end.
type plainRows struct{ tokens, labels [reader.CheckEvery][2]int32 }

// hasPlainRows reports whether the file's columns are a token and then labels alone.
func (p *columnParser) hasPlainRows() bool {
	return p.token == 0 && p.column > 0 && p.width == 1+max(len(p.entities), 1) && p.keptEnd <= 1 && p.lines.End == '\n'
}

// parsePlainRows is a short cut for what most files are made of: a token and then labels, with one gap before each.
// It takes such lines straight from the scanner's buffer, and leaves the first of any other kind to parseLine.
// They are handed on in batches, because in WebAssembly a call costs more than the rest of a row.
func (p *columnParser) parsePlainRows() (err error) {
	for {
		text, firstLine := p.lines.Rest, p.lines.Number+1
		rows, size := p.plain.cut(text, p.width, p.column)
		if rows == 0 {
			return nil
		}
		if n := p.labels.AddRows(text, p.plain.labels[:rows], firstLine); n != nil {
			return n
		}
		p.b.AddTokens(text, p.plain.tokens[:rows], firstLine)
		p.lines.Rest, p.lines.Number = text[size:], p.lines.Number+rows
		if p.added += rows; p.added%reader.CheckEvery < rows {
			err = p.checkLimits()
		}
		if err != nil || rows < reader.CheckEvery {
			return err
		}
	}
}

// cut takes the plain lines at the start of a text, and gives their number and their size in bytes.
func (r *plainRows) cut(text []byte, width, labelColumn int) (rows, size int) {
	for ; rows < len(r.tokens) && size < len(text) && !opensMarker[text[size]]; rows++ {
		end := scan.CellEnd(text, size)
		if end == size || end == len(text) {
			break
		}
		r.tokens[rows] = [2]int32{int32(size), int32(end)}
		for column := 1; column < width; column++ {
			start := end + 1
			if !scan.IsGap(text[end]) {
				return rows, size
			}
			if end = scan.CellEnd(text, start); end == start || end == len(text) {
				return rows, size
			}
			if column == labelColumn {
				r.labels[rows] = [2]int32{int32(start), int32(end)}
			}
		}
		if text[end] == '\r' && end+1 < len(text) {
			end++
		}
		if text[end] != '\n' {
			break
		}
		size = end + 1
	}
	return rows, size
}
