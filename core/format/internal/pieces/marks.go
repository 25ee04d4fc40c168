package pieces

import (
	"bytes"
	"encoding/hex"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"nerprobe/core/corpus"
	"nerprobe/core/format/internal/scan"
)

// specialTokens stand for no text, and unknownTokens for any.
var (
	specialTokens = scan.SetOf("[CLS] [SEP] [PAD] <s> </s> <pad> <cls> <sep> <bos> <eos> <|endoftext|>")
	unknownTokens = scan.SetOf("[UNK] <unk>")
)

// How tokenizers mark their pieces.
const (
	continues    = "##"   // WordPiece, before each piece but a word's first
	opens        = "▁"    // SentencePiece, before a word's first
	opensInBytes = "Ġ"    // byte-level BPE's space
	isContinued  = "@@"   // subword-nmt, after each piece but a word's last
	closes       = "</w>" // the first BPE, after a word's last
)

func opensWord(token []byte) bool {
	return bytes.HasPrefix(token, []byte(opens)) || bytes.HasPrefix(token, []byte(opensInBytes))
}

// isMarked is strict, since ## and @@ alone are words in text from the web.
func isMarked(token []byte) bool {
	inner, found := bytes.CutPrefix(token, []byte(continues))
	if !found {
		inner, found = bytes.CutSuffix(token, []byte(isContinued))
	}
	return found && bytes.ContainsFunc(inner, isLetterOrDigit) || opensWord(token) ||
		bytes.HasSuffix(token, []byte(closes)) || len(token) > 2 && specialTokens[string(token)]
}

func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// count counts the tokens that pass a test, in the sentences that hold the first so many.
func count(c *corpus.Corpus, most int, test func([]byte) bool) (passed, seen int) {
	for sentence := 0; sentence < c.Len() && seen < most; sentence++ {
		for token := range c.Length(sentence) {
			if seen++; test(c.Token(sentence, token)) {
				passed++
			}
		}
	}
	return passed, seen
}

const sampledTokens = 5000

// Evident reports whether a text's tokens are plainly a tokenizer's pieces.
func Evident(c *corpus.Corpus) bool {
	const fewest, forEach = 2, 50
	marked, seen := count(c, sampledTokens, isMarked)
	return marked >= fewest && forEach*marked >= seen
}

// Possible reports whether predictions may be for pieces of the gold's words.
func Possible(predicted, gold *corpus.Corpus) bool {
	if predicted.Len() == gold.Len() && predicted.TokenCount() == gold.TokenCount() { // so no word was cut
		opening, seen := count(predicted, sampledTokens, opensWord)
		return 2*opening > seen && !bytes.Equal(predicted.SentenceKey(0), gold.SentenceKey(0))
	}
	marked, _ := count(predicted, predicted.TokenCount(), isMarked)
	return marked > 0
}

// spelling gives the bytes that a piece stands for. They may be part of a character.
func spelling(token string, inBytes bool) []byte {
	if len(token) == len("<0xE2>") && strings.HasPrefix(token, "<0x") { // SentencePiece's fallback
		if stored, err := hex.DecodeString(token[3:5]); err == nil {
			return stored
		}
	}
	if inBytes {
		return fromByteAlphabet(token)
	}
	for _, bare := range []string{
		strings.TrimPrefix(token, continues), strings.TrimSuffix(token, isContinued), strings.TrimSuffix(token, closes),
	} {
		if bare != token && bare != "" {
			return []byte(bare)
		}
	}
	return []byte(token)
}

// hiddenBytes are those that byte-level BPE writes as the characters from U+0100 on. The rest stand for themselves.
var hiddenBytes = func() (hidden []byte) {
	for b := range 256 {
		if b <= ' ' || 0x7F <= b && b <= 0xA0 || b == 0xAD {
			hidden = append(hidden, byte(b))
		}
	}
	return hidden
}()

func fromByteAlphabet(token string) []byte {
	var stored []byte
	for _, r := range token {
		switch at := int(r) - 0x100; {
		case at < 0:
			stored = append(stored, byte(r))
		case at < len(hiddenBytes):
			stored = append(stored, hiddenBytes[at])
		default:
			stored = utf8.AppendRune(stored, r)
		}
	}
	return stored
}

// fold leaves what no tokenizer's normaliser changes: no letter case, accents, spaces or invisible characters.
func fold(text []byte) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '▁' || r == utf8.RuneError || unicode.In(r, unicode.Mn, unicode.Cc, unicode.Cf) {
			return -1
		}
		return unicode.ToLower(unicode.ToUpper(r))
	}, string(norm.NFKD.Bytes(text)))
}
