package format

// parsePlainRows is a short cut for what most files are made of: a token and then labels, with one gap before each.
// It takes such lines straight from the scanner's buffer, and leaves the first of any other kind to parseLine.
func (p *columnParser) parsePlainRows() error {
	lines := p.lines
	text, at := lines.rest, 0
	var ends [3]int // of the cells: a pair has the most
	for at < len(text) && !opensMarker[text[at]] {
		next := p.plainRow(text, at, &ends)
		if next < 0 {
			break
		}
		lines.number++
		p.b.AddToken(text[at:ends[0]], lines.number)
		for i := range p.read {
			if n := p.read[i].add(text[ends[i]+1:ends[i+1]], lines.number); n != nil {
				return n
			}
		}
		at = next
		if p.added++; p.added%checkEvery == 0 {
			if err := p.checkLimits(); err != nil {
				return err
			}
		}
	}
	lines.rest = text[at:]
	return nil
}

// hasPlainRows reports whether the file's columns are a token and the labels that are read, in that order.
func (p *columnParser) hasPlainRows() bool {
	return p.token == 0 && len(p.read) > 0 && p.width == 1+len(p.read) && p.lines.end == '\n'
}

// plainRow finds where the cells of the line at start end, and gives the start of the next line, or -1.
func (p *columnParser) plainRow(text []byte, start int, ends *[3]int) int {
	end := cellEnd(text, start)
	if end == start {
		return -1
	}
	ends[0] = end
	for column := 1; column < p.width; column++ {
		if end+1 >= len(text) || !isGap(text[end]) || text[end+1] <= ' ' {
			return -1
		}
		end = cellEnd(text, end+1)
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
