package tagger

// Model files hold these hashes, so they can never change.
const (
	hashStart = 0xcbf29ce484222325
	hashPrime = 0x100000001b3
	golden    = 0x9e3779b97f4a7c15
)

// extend is one step of FNV-1a, over a character instead of a byte.
func extend(hash uint64, r rune) uint64 { return (hash ^ uint64(r)) * hashPrime }

// join hashes an ordered pair of hashes.
func join(a, b uint64) uint64 { return ((a<<23 | a>>41) + b) * golden }
