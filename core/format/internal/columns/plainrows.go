package columns

import (
	"encoding/binary"
	"math/bits"

	"nerprobe/core/format/internal/reader"
	"nerprobe/core/format/internal/scan"
)

// plainRows says where the tokens, labels and scores of some lines start and end.
type plainRows struct{ tokens, labels, scores [reader.CheckEvery][2]int32 }

// placeholders stand for the tokens of a file that has only labels.
var placeholders, placeholderPlaces = func() (text []byte, places [reader.CheckEvery][2]int32) {
	for row := range places {
		places[row] = [2]int32{int32(len(text)), int32(len(text) + len(reader.Placeholder))}
		text = append(text, reader.Placeholder+" "...)
	}
	return text, places
}()

// hasPlainRows reports whether the file's columns are a token and then labels, with a score or without; or one label.
func (p *columnParser) hasPlainRows() bool {
	width := 1 + max(len(p.entities), 1)
	if p.scores != noColumn && p.scores < p.width {
		width++
	}
	alone := p.token == noColumn && p.width == 1 && !p.across
	return (alone || p.token == 0 && p.column > 0 && p.width == width && p.keptEnd <= 1) && p.lines.End == '\n'
}

// parsePlainRows is a short cut for what most files are made of: a token and then labels, with one gap before each.
// It takes such lines straight from the scanner's buffer, and leaves the first of any other kind to parseLine.
// They are handed on in batches, because in WebAssembly a call costs more than the rest of a row.
func (p *columnParser) parsePlainRows() (err error) {
	for {
		text, firstLine := p.lines.Rest, p.lines.Number+1
		rows, size := p.plain.cut(text, p.width, p.column, p.scores)
		if rows == 0 {
			return nil
		}
		labels, tokens, places := p.plain.labels[:rows], text, p.plain.tokens[:rows]
		if p.token == noColumn {
			labels, tokens, places = places, placeholders, placeholderPlaces[:rows]
		}
		if n := p.labels.AddRows(text, labels, firstLine); n != nil {
			return n
		}
		for row := 0; row < rows && p.scores != noColumn && p.scores < p.width; row++ {
			p.labels.ScoreCell(p.labels.Len()-rows+row, text[p.plain.scores[row][0]:p.plain.scores[row][1]])
		}
		p.b.AddTokens(tokens, places, firstLine)
		p.lines.Rest, p.lines.Number = text[size:], p.lines.Number+rows
		if p.added += rows; p.added%reader.CheckEvery < rows {
			err = p.checkLimits()
		}
		if err != nil || rows < reader.CheckEvery {
			return err
		}
	}
}

// cut takes the plain lines at the start of a text, and gives their number and their size in bytes. It finds the ends of
// cells a block at a time, so that the processor need not guess, and leaves the last few lines to parseLine.
func (r *plainRows) cut(text []byte, width, labelColumn, scoreColumn int) (rows, size int) {
	start, column := 0, 0
	for base := 0; base+block < len(text); base += block {
		for ends := blanksIn((*[block]byte)(text[base:])); ends != 0; ends &= ends - 1 {
			at := base + bits.TrailingZeros64(ends)
			if at < start { // the line feed after a carriage return
				continue
			}
			switch cell := [2]int32{int32(start), int32(at)}; {
			case at == start, column == 0 && opensMarker[text[start]]:
				return rows, size
			case column == 0:
				r.tokens[rows] = cell
			case column == labelColumn:
				r.labels[rows] = cell
			case column == scoreColumn:
				r.scores[rows] = cell
			}
			switch start, column = at+1, column+1; {
			case column < width && scan.IsGap(text[at]):
				continue
			case column == width && text[at] == '\n':
			case column == width && text[at] == '\r' && text[start] == '\n':
				start++
			default:
				return rows, size
			}
			if size, column, rows = start, 0, rows+1; rows == len(r.tokens) {
				return rows, size
			}
		}
	}
	return rows, size
}

const block = 64 // bytes

// blanksIn has a bit for each space or control character.
func blanksIn(text *[block]byte) uint64 {
	at := func(i int) uint64 {
		const ones, gather = 0x0101010101010101, 0x0002040810204081
		word := binary.LittleEndian.Uint64(text[i : i+8])
		return ^(word | ((word | ones*0x80) - ones*'!')) & (ones * 0x80) * gather >> 56 << i
	}
	return at(0) | at(8) | at(16) | at(24) | at(32) | at(40) | at(48) | at(56)
}
