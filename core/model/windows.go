package model

// A window is a stretch of one sentence that fits the model.
type window struct {
	sentence *sentence
	ids      []int32
	labelled []firstPiece // the words that take their labels from this window
}

type firstPiece struct{ word, position int }

// cut divides a sentence into windows that overlap by a quarter. Each word is labelled at its first piece, in the one
// window that gives it most context.
func (t *Tagger) cut(s *sentence) []*window {
	var pieces []int32
	var wordAt []int // for each piece, the word that starts there, or -1
	for word, token := range s.tokens {
		for i, id := range t.pieces[token] {
			if pieces, wordAt = append(pieces, id), append(wordAt, -1); i == 0 {
				wordAt[len(wordAt)-1] = word
			}
		}
	}
	type choice struct {
		window            *window
		position, context int
	}
	best := make([]choice, len(s.tokens))
	before, after := t.vocabulary.Before, t.vocabulary.After
	room := t.model.window - len(before) - len(after)
	var windows []*window
	for start, end := 0, 0; end < len(pieces); start += room - t.model.window/4 {
		end = min(start+room, len(pieces))
		w := &window{sentence: s, ids: make([]int32, 0, len(before)+end-start+len(after))}
		w.ids = append(append(append(w.ids, before...), pieces[start:end]...), after...)
		for at, word := range wordAt[start:end] {
			position := len(before) + at
			context := min(position, len(w.ids)-position)
			// A later window's first word is left to the window before, as nerprobe-run leaves it.
			if word >= 0 && (start == 0 || at > 0) && (best[word].window == nil || context > best[word].context) {
				best[word] = choice{w, position, context}
			}
		}
	}
	for word, chosen := range best {
		if chosen.window.labelled == nil {
			windows = append(windows, chosen.window)
		}
		chosen.window.labelled = append(chosen.window.labelled, firstPiece{word, chosen.position})
	}
	return windows
}

// A Batch is windows of about one length, padded to the longest. Each list has Length numbers for each row.
type Batch struct {
	Rows, Length         int
	IDs, Mask, Positions []int32

	windows []*window
}

// newBatch takes windows from the front of a list whose longest come first, up to a number of pieces.
func (t *Tagger) newBatch(windows []*window, pieces int) *Batch {
	b := &Batch{Length: len(windows[0].ids), Rows: 1}
	// Padding costs as much as text, so a batch also ends where its windows get a quarter shorter.
	for b.Rows < len(windows) && (b.Rows+1)*b.Length <= pieces && 4*len(windows[b.Rows].ids) >= 3*b.Length {
		b.Rows++
	}
	b.windows = windows[:b.Rows]
	paddedFrom := int32(t.model.paddedFrom)
	for _, w := range b.windows {
		position := paddedFrom
		for at := range b.Length {
			id, mask := t.vocabulary.Padding, int32(0)
			if at < len(w.ids) {
				id, mask = w.ids[at], 1
			}
			b.IDs, b.Mask = append(b.IDs, id), append(b.Mask, mask)
			if id == paddedFrom {
				b.Positions = append(b.Positions, paddedFrom)
			} else {
				position++
				b.Positions = append(b.Positions, position)
			}
		}
	}
	return b
}
