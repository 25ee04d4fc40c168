package model

import (
	"encoding/binary"
	"maps"
	"path"
	"slices"
	"strings"

	"google.golang.org/protobuf/encoding/protowire"

	"nerprobe/core/format"
	"nerprobe/core/notice"
)

// onnxFiles lists those in the folder or its onnx folder, with the plain export first.
func (f folder) onnxFiles() []string {
	var plain, others []string
	for _, name := range slices.Sorted(maps.Keys(f.files)) {
		switch dir := path.Dir(name); {
		case dir != "." && dir != "onnx" || !strings.EqualFold(path.Ext(name), ".onnx"):
		case path.Base(name) == "model.onnx":
			plain = append(plain, name)
		default:
			others = append(others, name)
		}
	}
	return append(plain, others...)
}

func (m *Model) takeONNX(f folder) error {
	names := f.onnxFiles()
	m.Graph = f.files[names[0]]
	if len(names) > 1 {
		m.note(notice.At(m.Graph.Name, 0, "the folder has %d ONNX files, and this one is used", len(names)).
			Fix("To test another, give it alone with the config and the tokenizer's files"))
	}
	m.files, m.Memory = []format.Input{m.Graph}, m.Graph.Size
	// Exporters put large weights in files such as model.onnx_data.
	for _, name := range slices.Sorted(maps.Keys(f.files)) {
		if in := f.files[name]; name != names[0] && strings.HasPrefix(name, names[0]) {
			m.files, m.Memory = append(m.files, in), m.Memory+in.Size
			m.Weights = append(m.Weights, Weights{path.Base(name), in, 0, in.Size, false})
		}
	}
	if m.Memory > MaxONNXBytes {
		return notice.At(m.Graph.Name, 0, "the model takes %s MB, and the page has room for %s MB of ONNX",
			notice.Number(int(m.Memory>>20)), notice.Number(MaxONNXBytes>>20)).Fix("Give a quantised copy, or use nerprobe-run")
	}
	m.Memory *= 2
	return checkONNX(m.Graph)
}

// checkONNX steps over the file's outermost fields, which must hold a graph and its operator sets and end where the file does.
func checkONNX(in format.Input) error {
	const graphField, operatorsField, mostFields = 7, 8, 10_000
	if err := checkDownloaded(in); err != nil {
		return err
	}
	at, seen := int64(0), map[protowire.Number]bool{}
	for fields := 0; at < in.Size && fields < mostFields; fields++ {
		head, err := readAt(in, at, 2*binary.MaxVarintLen64)
		if err != nil {
			return err
		}
		field, kind, tagBytes := protowire.ConsumeTag(head)
		if tagBytes < 0 || kind != protowire.VarintType && kind != protowire.BytesType {
			return damaged(in)
		}
		value, valueBytes := protowire.ConsumeVarint(head[tagBytes:])
		if valueBytes < 0 {
			return damaged(in)
		}
		if at += int64(tagBytes + valueBytes); kind == protowire.BytesType {
			at += int64(min(value, uint64(in.Size)))
		}
		seen[field] = true
	}
	if at != in.Size || !seen[graphField] || !seen[operatorsField] {
		return damaged(in)
	}
	return nil
}
