package model

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
)

// A Digest identifies a model by its content.
type Digest struct {
	Weights string // the SHA-256 of the files that hold them, one after another in the order of their names
	Whole   string // of the weights and all else that decides a label
}

// A SelfHashing file has a quicker way to its SHA-256 than Go has as WebAssembly. It gives nil where that way is closed.
type SelfHashing interface{ SHA256() []byte }

// Digest reads all the weights. An error from progress, which may be nil, cancels.
func (m *Model) Digest(progress func(done, total int) error) (Digest, error) {
	sum, err := m.hashWeights(progress)
	if err != nil {
		return Digest{}, err
	}
	whole := sha256.New()
	fmt.Fprintf(whole, "%x %d\n", sum, m.window)
	for _, part := range [][]byte{m.config.text, m.Tokenizer.JSON, m.Tokenizer.Settings} {
		whole.Write(part)
	}
	return Digest{hex.EncodeToString(sum), hex.EncodeToString(whole.Sum(nil))}, nil
}

func (m *Model) hashWeights(progress func(done, total int) error) ([]byte, error) {
	const block = 4 << 20
	hash, buffer := sha256.New(), make([]byte, block)
	for _, in := range m.files {
		file, err := in.Open()
		if err != nil {
			return nil, err
		}
		defer file.Close()
		if quick, is := file.(SelfHashing); is && len(m.files) == 1 {
			if sum := quick.SHA256(); sum != nil {
				return sum, nil
			}
		}
		for start := int64(0); start < in.Size && err == nil; start += block {
			if _, err = io.CopyBuffer(hash, io.NewSectionReader(file, start, block), buffer); err == nil && progress != nil {
				err = progress(int(start/block), int(in.Size/block)+1)
			}
		}
		if err != nil {
			return nil, err
		}
	}
	return hash.Sum(nil), nil
}
