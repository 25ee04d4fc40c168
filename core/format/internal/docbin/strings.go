package docbin

import (
	"encoding/binary"
	"strings"
)

// symbols gives the strings that spaCy numbers instead of hashing. They include everyday words, and most entity types.
func symbols() map[uint64]string {
	names := map[uint64]string{0: ""}
	for first, run := range map[uint64]string{
		1: `IS_ALPHA IS_ASCII IS_DIGIT IS_LOWER IS_PUNCT IS_SPACE IS_TITLE IS_UPPER LIKE_URL LIKE_NUM LIKE_EMAIL
		IS_STOP IS_OOV_DEPRECATED IS_BRACKET IS_QUOTE IS_LEFT_PUNCT IS_RIGHT_PUNCT IS_CURRENCY`,
		64: `ID ORTH LOWER NORM SHAPE PREFIX SUFFIX LENGTH CLUSTER LEMMA POS TAG DEP ENT_IOB ENT_TYPE HEAD SENT_START
		SPACY PROB LANG ADJ ADP ADV AUX CONJ CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X EOL
		SPACE`,
		380: `PERSON NORP FACILITY ORG GPE LOC PRODUCT EVENT WORK_OF_ART LANGUAGE LAW DATE TIME PERCENT MONEY QUANTITY
		ORDINAL CARDINAL acomp advcl advmod agent amod appos attr aux auxpass cc ccomp complm conj cop csubj
		csubjpass dep det dobj expl hmod hyph infmod intj iobj mark meta neg nmod nn npadvmod nsubj nsubjpass num
		number oprd obj obl parataxis partmod pcomp pobj poss possessive preconj prep prt punct quantmod relcl
		rcmod root xcomp acl ENT_KB_ID MORPH ENT_ID IDX _`,
	} {
		for i, name := range strings.Fields(run) {
			names[first+uint64(i)] = name
		}
	}
	return names
}

// hash is MurmurHash64A with the seed 1, by which spaCy knows any other string.
func hash(text []byte) uint64 {
	const multiplier, shift = 0xc6a4a7935bd1e995, 47
	h := 1 ^ uint64(len(text))*multiplier
	for ; len(text) >= 8; text = text[8:] {
		k := binary.LittleEndian.Uint64(text) * multiplier
		h = (h ^ (k^k>>shift)*multiplier) * multiplier
	}
	if len(text) > 0 {
		var last [8]byte
		copy(last[:], text)
		h = (h ^ binary.LittleEndian.Uint64(last[:])) * multiplier
	}
	h = (h ^ h>>shift) * multiplier
	return h ^ h>>shift
}
