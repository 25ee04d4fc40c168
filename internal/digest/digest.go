// Package digest hashes many records at once, so that the page can hand the work to another thread.
package digest

import "crypto/sha256"

// A Job is a number of records, and a place for the SHA-256 of each.
type Job struct {
	Count  int
	Append func(buffer []byte, i int) []byte // adds the ith record
	Keep   func(i int, sum [sha256.Size]byte)
}

// Run does a job. Only a program's start may replace it.
var Run = Job.RunHere

// RunHere does a job with Go's own hash.
func (j Job) RunHere() {
	var record []byte
	for i := range j.Count {
		record = j.Append(record[:0], i)
		j.Keep(i, sha256.Sum256(record))
	}
}
