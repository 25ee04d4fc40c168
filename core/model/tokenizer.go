package model

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"unicode"

	"nerprobe/core/format"
	"nerprobe/core/internal/lazy"
	"nerprobe/core/notice"
)

const maxTokenizerBytes = 64 << 20

// A Tokenizer is what Hugging Face's library needs to cut words into pieces.
type Tokenizer struct {
	JSON     []byte // tokenizer.json: the folder's own, or made from its vocabulary
	Settings []byte // JSON: what tokenizer_config.json overrides in it
}

// tokenizerSettings is what matters of tokenizer_config.json.
type tokenizerSettings struct {
	Class        string  `json:"tokenizer_class"`
	Length       float64 `json:"model_max_length"`
	OldLength    float64 `json:"max_len"`
	Lowercase    *bool   `json:"do_lower_case"`
	StripAccents *bool   `json:"strip_accents"`
	SplitChinese *bool   `json:"tokenize_chinese_chars"`

	Unknown tokenName             `json:"unk_token"`
	Start   tokenName             `json:"cls_token"`
	End     tokenName             `json:"sep_token"`
	Padding tokenName             `json:"pad_token"`
	Mask    tokenName             `json:"mask_token"`
	Added   map[uint32]addedToken `json:"added_tokens_decoder"`
}

// A tokenName is stored as a string, or as an object that holds one.
type tokenName string

func (n *tokenName) UnmarshalJSON(text []byte) error {
	var token addedToken
	if json.Unmarshal(text, &token.Content) != nil {
		if err := json.Unmarshal(text, &token); err != nil {
			return err
		}
	}
	*n = tokenName(token.Content)
	return nil
}

type addedToken struct {
	ID         uint32 `json:"id"`
	Content    string `json:"content"`
	Special    bool   `json:"special"`
	Normalized bool   `json:"normalized"`
}

type object = map[string]any

func (m *Model) openTokenizer(f folder) (err error) {
	var s tokenizerSettings
	for _, name := range []string{"special_tokens_map.json", "tokenizer_config.json"} {
		if in, found := f.files[name]; found {
			if _, err := readJSON(in, maxConfigBytes, &s); err != nil {
				return err
			}
		}
	}
	whole, hasWhole := f.files["tokenizer.json"]
	vocabulary, hasVocabulary := f.files["vocab.txt"]
	switch {
	case hasWhole:
		var parts struct{ Model *struct{} }
		if m.Tokenizer.JSON, err = readJSON(whole, maxTokenizerBytes, &parts); err == nil && parts.Model == nil {
			err = damaged(whole)
		}
	case hasVocabulary:
		m.Tokenizer.JSON, err = m.wordPieces(f, vocabulary, &s)
	default:
		err = f.missing("tokenizer.json or vocab.txt").
			Fix("Add one of them, and tokenizer_config.json; the tokenizer's save_pretrained writes tokenizer.json")
	}
	if err != nil {
		return err
	}
	m.Tokenizer.Settings, _ = json.Marshal(object{ // these types cannot fail
		"lowercase": s.Lowercase, "stripAccents": s.StripAccents, "splitChinese": s.SplitChinese,
		"unknown": s.Unknown, "padding": s.Padding,
	})
	return m.chooseWindow(cmp.Or(s.Length, s.OldLength, 1e30))
}

// chooseWindow follows nerprobe-run, which leaves two positions free unless the tokenizer states a limit of its own.
func (m *Model) chooseWindow(stated float64) error {
	const longest, shortest = 512, 8
	m.window = int(max(0, min(longest, stated)))
	if positions := m.config.Positions; positions > 0 {
		if float64(positions) < stated {
			m.window = min(m.window, positions-2)
		}
		m.window = min(m.window, positions-m.paddedFrom-1)
	}
	if m.window < shortest {
		return notice.At(m.config.file, 0, "the model reads fewer than %d word pieces at a time", shortest).
			Fix("Check max_position_embeddings here, and model_max_length in tokenizer_config.json")
	}
	return nil
}

var wordPieceClass = lazy.Regexp(`^((Distil|Mobile|Conv|Squeeze)?Bert|Electra|LayoutLM|MPNet)Tokenizer(Fast)?$`)

// wordPieces writes the tokenizer.json that transformers makes of a vocab.txt.
func (m *Model) wordPieces(f folder, in format.Input, s *tokenizerSettings) ([]byte, error) {
	if class := cmp.Or(s.Class, m.config.TokenizerClass); class != "" && !wordPieceClass.MatchString(class) {
		return nil, notice.At(in.Name, 0, "this is the vocabulary of a %s, and the page can use only BERT's kind alone", notice.Excerpt(class)).
			Fix("Add the model's tokenizer.json, or use nerprobe-run")
	}
	text, err := read(in, maxTokenizerBytes)
	if err != nil {
		return nil, err
	}
	ids, count := map[string]uint32{}, uint32(0)
	for line := range strings.Lines(string(text)) {
		ids[strings.TrimRight(line, "\r\n")] = count
		count++
	}
	added, err := addedTokens(f, s)
	if err != nil {
		return nil, err
	}
	unknown, start, end := cmp.Or(s.Unknown, "[UNK]"), cmp.Or(s.Start, "[CLS]"), cmp.Or(s.End, "[SEP]")
	for i, name := range []tokenName{unknown, start, end, cmp.Or(s.Padding, "[PAD]"), cmp.Or(s.Mask, "[MASK]")} {
		if id, found := ids[string(name)]; found {
			added[id] = addedToken{Content: string(name), Special: true}
		} else if i < 3 {
			return nil, notice.At(in.Name, 0, "the vocabulary lacks %s", notice.Excerpt(string(name))).
				Fix("Download it again, or add the model's tokenizer.json")
		}
	}
	list := []addedToken{}
	for _, id := range slices.Sorted(maps.Keys(added)) {
		token := added[id]
		token.ID = id
		list = append(list, token)
	}
	if s.Lowercase == nil {
		s.Lowercase = new(m.guessLowercase(in, ids))
	}
	return json.Marshal(object{
		"added_tokens":   list,
		"normalizer":     object{"type": "BertNormalizer", "clean_text": true, "handle_chinese_chars": true},
		"pre_tokenizer":  object{"type": "BertPreTokenizer"},
		"model":          object{"type": "WordPiece", "vocab": ids, "unk_token": unknown, "continuing_subword_prefix": "##"},
		"post_processor": object{"type": "BertProcessing", "cls": []any{start, ids[string(start)]}, "sep": []any{end, ids[string(end)]}},
		"decoder":        nil,
	})
}

// addedTokens gives the words that were added to a vocabulary, by their ids.
func addedTokens(f folder, s *tokenizerSettings) (map[uint32]addedToken, error) {
	added := map[uint32]addedToken{}
	if in, found := f.files["added_tokens.json"]; found {
		var ids map[string]uint32
		if _, err := readJSON(in, maxConfigBytes, &ids); err != nil {
			return nil, err
		}
		for word, id := range ids {
			added[id] = addedToken{Content: word, Normalized: true}
		}
	}
	maps.Copy(added, s.Added)
	return added, nil
}

// guessLowercase is for a folder that does not say. Transformers would always lower the case, which ruins a cased model.
func (m *Model) guessLowercase(in format.Input, ids map[string]uint32) bool {
	for piece := range ids {
		if piece != "" && piece[0] < unicode.MaxASCII && unicode.IsUpper(rune(piece[0])) {
			m.note(notice.At(in.Name, 0, "nothing says whether the model reads capitals; its vocabulary has some, so they are kept, "+
				"though transformers would lower them").Fix("To settle it, add a tokenizer_config.json with do_lower_case"))
			return false
		}
	}
	return true
}
