package tagger

// reach is how many tokens the features see on each side.
const reach = 2

// appendFeatures adds the keys of what is true of the token in the middle of a window.
func appendFeatures(keys []uint64, window []word) []uint64 {
	before2, before, w, after, after2 := &window[0], &window[1], &window[2], &window[3], &window[4]
	first := len(keys)
	keys = append(keys,
		w.shape, before.shape, after.shape, join(join(before.shape, w.shape), after.shape),
		w.lower, before.lower, after.lower, before2.lower, after2.lower,
		w.prefixes[1], w.prefixes[2], w.prefixes[3], w.suffixes[1], w.suffixes[2], w.suffixes[3],
		join(before.lower, w.shape), join(w.shape, after.lower), join(w.lower, w.shape),
	)
	for i, key := range keys[first:] {
		keys[first+i] = (key + uint64(i+1)*hashPrime) * golden
	}
	return keys
}
