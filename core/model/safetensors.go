package model

import (
	"encoding/binary"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"nerprobe/core/format"
	"nerprobe/core/notice"
)

// A tensor is an entry of a safetensors header.
type tensor struct {
	Type    string   `json:"dtype"`
	Shape   []int64  `json:"shape"`
	Offsets [2]int64 `json:"data_offsets"` // once read, from the start of the file
	file    format.Input
}

// floatBytes gives the size of each type that can be read.
var floatBytes = map[string]int64{"F32": 4, "F16": 2, "BF16": 2}

// count is the number of values, or -1 if that is more than any model has.
func (t tensor) count() int64 {
	const most = 1 << 40
	count := int64(1)
	for _, size := range t.Shape {
		if size < 0 || size > 0 && count > most/size {
			return -1
		}
		count *= size
	}
	return count
}

// safetensorsFiles finds the one file of weights, or all that an index lists.
func safetensorsFiles(f folder) ([]format.Input, error) {
	if in, found := f.files["model.safetensors"]; found {
		return []format.Input{in}, nil
	}
	names := f.endingIn(".safetensors")
	if in, found := f.files["model.safetensors.index.json"]; found {
		var index struct {
			Files map[string]string `json:"weight_map"`
		}
		if _, err := readJSON(in, maxConfigBytes, &index); err != nil {
			return nil, err
		}
		if names = slices.Compact(slices.Sorted(maps.Values(index.Files))); len(names) == 0 {
			return nil, damaged(in)
		}
	}
	files := make([]format.Input, len(names))
	for i, name := range names {
		var found bool
		if files[i], found = f.files[name]; !found {
			return nil, f.missing(notice.Excerpt(name) + ", which holds part of its weights").Fix("Add that file")
		}
	}
	return files, nil
}

// oldNames are what the first checkpoints of BERT call a layer norm's weights.
var oldNames = strings.NewReplacer("LayerNorm.gamma", "LayerNorm.weight", "LayerNorm.beta", "LayerNorm.bias")

func readTensors(files []format.Input) (map[string]tensor, error) {
	all := map[string]tensor{}
	for _, in := range files {
		header, start, err := readHeader(in)
		if err != nil {
			return nil, err
		}
		for _, name := range slices.Sorted(maps.Keys(header)) {
			t := tensor{file: in}
			if json.Unmarshal(header[name], &t) != nil || !t.fits(in.Size-start) {
				return nil, damaged(in)
			}
			t.Offsets = [2]int64{start + t.Offsets[0], start + t.Offsets[1]}
			name = oldNames.Replace(name)
			if other, twice := all[name]; twice {
				return nil, notice.At(in.Name, 0, "the weights %s are also in %s", notice.Excerpt(name), other.file.Name).
					Fix("Give the weights of one model")
			}
			all[name] = t
		}
	}
	return all, nil
}

func (t tensor) fits(size int64) bool {
	start, end := t.Offsets[0], t.Offsets[1]
	valueBytes, isFloat := floatBytes[t.Type]
	return 0 <= start && start <= end && end <= size && t.count() >= 0 && (!isFloat || end-start == t.count()*valueBytes)
}

// readHeader gives a file's entries, and where its data starts.
func readHeader(in format.Input) (header map[string]json.RawMessage, start int64, err error) {
	const lengthBytes = 8
	if err := checkDownloaded(in); err != nil {
		return nil, 0, err
	}
	text, err := readAt(in, 0, lengthBytes)
	if err != nil {
		return nil, 0, err
	}
	if len(text) < lengthBytes || binary.LittleEndian.Uint64(text) > uint64(min(in.Size-lengthBytes, maxConfigBytes)) {
		return nil, 0, damaged(in)
	}
	length := int64(binary.LittleEndian.Uint64(text))
	if text, err = readAt(in, lengthBytes, length); err != nil {
		return nil, 0, err
	}
	if json.Unmarshal(text, &header) != nil {
		return nil, 0, damaged(in)
	}
	delete(header, "__metadata__")
	return header, lengthBytes + length, nil
}
