// Package model runs a Hugging Face token-classification model, all but the word pieces and the arithmetic.
//
// [Open] checks a folder and gives an ONNX graph whose weights stay in their files. A [Tagger] cuts sentences into
// windows and batches, and turns an engine's scores into labels by the same rules as nerprobe-run. No file of a folder
// is ever run as code.
package model

import (
	"path"

	"nerprobe/core/format"
	"nerprobe/core/notice"
)

// The engine has 4 GB of address space. It holds weights in 32 bits, and an .onnx file twice while it loads.
const (
	MaxParameters = 600_000_000
	MaxONNXBytes  = 1200 << 20
)

// A Model is a folder that has been checked. It does not change.
type Model struct {
	Name      string
	Labels    []string
	Tokenizer Tokenizer
	Notes     []*notice.Notice // choices that could change a score

	Graph   format.Input // ONNX: the folder's own, or built from its config
	Weights []Weights    // what the graph keeps outside itself
	Memory  int64        // roughly the bytes that one copy takes in the engine

	files      []format.Input // that hold the weights
	config     config
	window     int // the most word pieces in one, with the marks at its ends
	paddedFrom int // for RoBERTa's family, the id of padding, after which positions are counted; else -1
}

// Weights are a stretch of a file, which the graph knows by a name.
type Weights struct {
	Name       string
	File       format.Input
	Start, End int64
	BFloat16   bool // the engine must widen them to 32 bits, which is how the graph has them
}

// Open checks the files of one model, and reads no more of its weights than their headers.
func Open(inputs []format.Input) (*Model, error) {
	f := newFolder(inputs)
	c, err := readConfig(f)
	if err != nil {
		return nil, err
	}
	m := &Model{Name: f.modelName(c.ModelType), config: c, paddedFrom: -1}
	if err := m.openWeights(f); err != nil {
		return nil, err
	}
	if m.Labels, err = c.labels(); err != nil {
		return nil, err
	}
	if err := m.openTokenizer(f); err != nil {
		return nil, err
	}
	return m, nil
}

// openWeights prefers safetensors, which are what transformers itself would load.
func (m *Model) openWeights(f folder) error {
	if err := m.config.checkHead(); err != nil {
		return err
	}
	unsupported := m.config.unsupported()
	switch {
	case unsupported == nil && len(f.endingIn(".safetensors"))+len(f.endingIn(".safetensors.index.json")) > 0:
		return m.buildGraph(f)
	case len(f.onnxFiles()) > 0:
		return m.takeONNX(f)
	case unsupported != nil:
		return unsupported.Fix("Add its .onnx file, which `optimum-cli export onnx --task token-classification` writes, " +
			"or use nerprobe-run")
	}
	for _, name := range []string{"pytorch_model.bin", "pytorch_model.bin.index.json", "tf_model.h5", "flax_model.msgpack"} {
		if in, found := f.files[name]; found {
			return notice.At(in.Name, 0, "the page reads weights only from safetensors or ONNX, which hold no code").
				Fix("Add the model's model.safetensors, which save_pretrained writes, or use nerprobe-run")
		}
	}
	return f.missing("weights").Fix("Add its model.safetensors or its .onnx file")
}

func (m *Model) note(n *notice.Notice) { m.Notes = append(m.Notes, n) }

// Source names the file that the weights are in, or the first of several.
func (m *Model) Source() string { return path.Base(m.files[0].Name) }
