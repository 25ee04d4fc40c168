package model

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"nerprobe/core/format"
	"nerprobe/core/internal/lazy"
	"nerprobe/core/notice"
)

// An architecture is BERT's encoder under other names.
type architecture struct {
	prefix       string
	layer        layerNames
	afterPadding bool // positions are counted from after the id of padding
}

type layerNames struct {
	number, query, key, value, attended, attendedNorm, widen, narrow, narrowNorm string
}

var bertLayer = layerNames{
	"encoder.layer.%d.", "attention.self.query", "attention.self.key", "attention.self.value",
	"attention.output.dense", "attention.output.LayerNorm", "intermediate.dense", "output.dense", "output.LayerNorm",
}

var architectures = map[string]architecture{
	"bert":        {"bert.", bertLayer, false},
	"electra":     {"electra.", bertLayer, false},
	"roberta":     {"roberta.", bertLayer, true},
	"xlm-roberta": {"roberta.", bertLayer, true},
	"camembert":   {"roberta.", bertLayer, true},
	"distilbert": {"distilbert.", layerNames{
		"transformer.layer.%d.", "attention.q_lin", "attention.k_lin", "attention.v_lin",
		"attention.out_lin", "sa_layer_norm", "ffn.lin1", "ffn.lin2", "output_layer_norm",
	}, false},
}

var activations = map[string]func(g *graph, x string) string{
	"gelu":     func(g *graph, x string) string { return g.apply("Gelu", x) },
	"relu":     func(g *graph, x string) string { return g.apply("Relu", x) },
	"silu":     silu,
	"swish":    silu,
	"gelu_new": tanhGelu, "gelu_fast": tanhGelu, "gelu_pytorch_tanh": tanhGelu,
}

func silu(g *graph, x string) string { return g.apply("Mul", x, g.apply("Sigmoid", x)) }
func tanhGelu(g *graph, x string) string {
	return g.applyWith("Gelu", attribute("approximate", "tanh"), x)
}

// An encoder builds a model's graph. Values have a row for each piece of the batch, so that each dense layer is one product.
type encoder struct {
	graph
	architecture
	model   *Model
	tensors map[string]tensor // those not yet used
	err     error             // the first fault; building goes on, to no effect
}

func (m *Model) buildGraph(f folder) (err error) {
	if m.files, err = safetensorsFiles(f); err != nil {
		return err
	}
	e := &encoder{architecture: architectures[m.config.ModelType], model: m}
	if e.tensors, err = readTensors(m.files); err != nil {
		return err
	}
	if _, found := e.tensors["classifier.weight"]; !found && len(m.files) == 1 && !strings.Contains(m.Source(), "-of-") {
		return notice.At(m.files[0].Name, 0, "the weights have no classification head").Fix(headRemedy)
	}
	logits := e.classify()
	if e.err != nil {
		return e.err
	}
	if parameters := m.Memory / 4; parameters > MaxParameters {
		return notice.At(m.files[0].Name, 0, "the model has %d million parameters, and the page has room for %d million",
			parameters/1e6, int(MaxParameters/1e6)).Fix("Use nerprobe-run")
	}
	if e.afterPadding {
		m.paddedFrom = *cmp.Or(m.config.Padding, new(1))
	}
	m.Graph = format.Bytes("graph.onnx", e.file(logits))
	e.noteUnused()
	return nil
}

func (e *encoder) classify() string {
	c := e.model.config
	ids := e.input("input_ids")
	x, width := e.embed(ids)
	heads, layers := int64(cmp.Or(c.Heads, 12)), cmp.Or(c.Layers, 12)
	if heads < 1 || width%heads != 0 {
		e.mismatch("%d heads cannot share a width of %d", heads, width)
		return ""
	}
	// Padding gets a score so low that no piece attends to it.
	mask := e.applyWith("Cast", attribute("to", onnxFloat), e.input("attention_mask"))
	mask = e.apply("Unsqueeze", e.apply("Mul", e.apply("Sub", mask, e.float(1)), e.float(1e9)), e.ints(1, 2))
	byHead := e.applyWith("Concat", attribute("axis", 0), e.apply("Shape", ids), e.ints(heads, width/heads))
	scale := e.float(float32(1 / math.Sqrt(float64(width/heads))))

	for i := 0; i < layers && e.err == nil; i++ {
		at := e.prefix + fmt.Sprintf(e.layer.number, i)
		project := func(name string, order ...int64) string {
			split := e.apply("Reshape", e.dense(x, at+name, width, width), byHead)
			return e.applyWith("Transpose", attribute("perm", order), split)
		}
		scores := e.apply("MatMul", project(e.layer.query, 0, 2, 1, 3), project(e.layer.key, 0, 2, 3, 1))
		shares := e.apply("Softmax", e.apply("Add", e.apply("Mul", scores, scale), mask))
		mixed := e.apply("MatMul", shares, project(e.layer.value, 0, 2, 1, 3))
		mixed = e.apply("Reshape", e.applyWith("Transpose", attribute("perm", []int64{0, 2, 1, 3}), mixed), e.ints(-1, width))
		x = e.norm(e.apply("Add", e.dense(mixed, at+e.layer.attended, width, width), x), at+e.layer.attendedNorm, width)

		wide := e.size(at+e.layer.widen+".weight", 0)
		inner := activations[c.activation()](&e.graph, e.dense(x, at+e.layer.widen, width, wide))
		x = e.norm(e.apply("Add", e.dense(inner, at+e.layer.narrow, wide, width), x), at+e.layer.narrowNorm, width)
	}
	labels := e.size("classifier.weight", 0)
	if named := len(c.LabelNames); named > 0 && int64(named) != labels {
		e.mismatch("it names %s, and the weights have %d", notice.Count(named, "label"), labels)
	}
	return e.dense(x, "classifier", width, labels)
}

func (e *encoder) embed(ids string) (x string, width int64) {
	at := e.prefix + "embeddings."
	width = e.size(at+"word_embeddings.weight", 1)
	lookUp := func(name, indices string) (string, int) {
		rows := e.size(at+name, 0)
		return e.apply("Gather", e.weights(at+name, rows, width), indices), int(rows)
	}
	c := &e.model.config
	x, c.Vocabulary = lookUp("word_embeddings.weight", ids)
	if c.ModelType != "distilbert" {
		firstSegment, _ := lookUp("token_type_embeddings.weight", e.ints(0))
		x = e.apply("Add", x, firstSegment)
	}
	var positions string
	positions, c.Positions = lookUp("position_embeddings.weight", e.input("position_ids"))
	x = e.norm(e.apply("Reshape", e.apply("Add", x, positions), e.ints(-1, width)), at+"LayerNorm", width)

	// A small ELECTRA's embeddings are narrower than its layers.
	if projection := e.prefix + "embeddings_project"; e.tensors[projection+".weight"].Shape != nil {
		wider := e.size(projection+".weight", 0)
		return e.dense(x, projection, width, wider), wider
	}
	return x, width
}

func (e *encoder) dense(x, name string, from, to int64) string {
	return e.applyWith("Gemm", attribute("transB", 1), x, e.weights(name+".weight", to, from), e.weights(name+".bias", to))
}

func (e *encoder) norm(x, name string, width int64) string {
	epsilon := attribute("epsilon", e.model.config.Epsilon)
	return e.applyWith("LayerNormalization", epsilon, x, e.weights(name+".weight", width), e.weights(name+".bias", width))
}

// size gives one side of a matrix. It is 1 if there is none, which weights then reports.
func (e *encoder) size(name string, side int) int64 {
	if shape := e.tensors[name].Shape; len(shape) == 2 {
		return max(shape[side], 1)
	}
	return 1
}

// weights adds a tensor, in 32 bits. The engine widens 16-bit ones once, as it loads them.
func (e *encoder) weights(name string, shape ...int64) string {
	t, found := e.tensors[name]
	delete(e.tensors, name)
	switch {
	case !found:
		e.mismatch("they lack %s", name)
	case floatBytes[t.Type] == 0:
		e.err = cmp.Or[error](e.err, notice.At(t.file.Name, 0, "%s has numbers of the type %s, and the page reads 32- and 16-bit floats",
			name, notice.Excerpt(t.Type)).Fix("Add the model's .onnx file in place of these weights, or use nerprobe-run"))
	case !slices.Equal(t.Shape, shape):
		e.mismatch("%s has the wrong shape", name)
	}
	m, location := e.model, strconv.Itoa(len(e.model.Weights))
	m.Weights = append(m.Weights, Weights{location, t.file, t.Offsets[0], t.Offsets[1], t.Type == "BF16"})
	m.Memory += 4 * t.count()
	if t.Type == "F16" {
		return e.applyWith("Cast", attribute("to", onnxFloat), e.external(location, onnxFloat16, shape, 2*t.count()))
	}
	return e.external(location, onnxFloat, shape, 4*t.count())
}

func (e *encoder) mismatch(how string, args ...any) {
	e.err = cmp.Or[error](e.err, notice.At(e.model.config.file, 0, "the weights do not fit this config: "+how, args...).
		Fix("Give all the files of one model, as they were saved"))
}

// leftOver matches what checkpoints keep from pretraining, and no tagger uses.
var leftOver = lazy.Regexp(`\.pooler\.|\.(position|token_type)_ids$|^(cls|lm_head|vocab_\w+|discriminator_predictions)\.`)

func (e *encoder) noteUnused() {
	unused := slices.DeleteFunc(slices.Sorted(maps.Keys(e.tensors)), leftOver.MatchString)
	if len(unused) > 0 {
		e.model.note(notice.At(e.model.files[0].Name, 0,
			"a standard %s has no use for %s here, such as %s, so its labels may not be the model's own",
			e.model.config.ModelType, notice.Count(len(unused), "tensor"), notice.Excerpt(unused[0])).
			Fix("If the model has further layers, such as a CRF, run it with nerprobe-run as a system of your own"))
	}
}
