package tagger

const pageSize = 4 * maxColumns

// pages are a long array that grows without being copied. A training's arrays reach 100 MB, and WebAssembly never gives
// back the memory that copies of them would take.
type pages[T any] []*[pageSize]T

// run is some items that lie in one page.
func (p pages[T]) run(first, count uint32) []T {
	at := first % pageSize
	return p[first/pageSize][at : at+count]
}

func (p pages[T]) item(at uint32) *T { return &p[at/pageSize][at%pageSize] }

// cover adds pages until an item exists.
func (p *pages[T]) cover(at uint32) {
	for len(*p) <= int(at/pageSize) {
		*p = append(*p, new([pageSize]T))
	}
}
