//go:build js && wasm

package main

import (
	"crypto/sha256"
	"encoding/binary"
	"syscall/js"

	"nerprobe/internal/digest"
)

// hashAside sends a job in batches to a worker that has a faster hash. Other goroutines go on meanwhile.
func hashAside(job digest.Job) {
	const batchSize = 256 << 10
	var records, ends []byte
	var answers []any
	for i := range job.Count {
		records = job.Append(records, i)
		ends = binary.LittleEndian.AppendUint32(ends, uint32(len(records)))
		if len(records) >= batchSize || i == job.Count-1 && answers != nil {
			answers = append(answers, js.Global().Call("askHashes", bytesToJS(records), bytesToJS(ends)))
			records, ends = records[:0], ends[:0]
		}
	}
	if answers == nil { // so little is not worth the journey
		job.RunHere()
		return
	}
	all, _ := await(js.Global().Get("Promise").Call("all", answers)) // which never fails
	done, sums := 0, records
	each(all, func(answer js.Value) {
		sums = append(sums[:0], make([]byte, answer.Length())...)
		js.CopyBytesToGo(sums, answer)
		for at := 0; at < len(sums); at, done = at+sha256.Size, done+1 {
			job.Keep(done, [sha256.Size]byte(sums[at:]))
		}
	})
}
