package model

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"nerprobe/core/corpus"
	"nerprobe/core/internal/lazy"
	"nerprobe/core/notice"
)

const maxConfigBytes = 8 << 20

// A config is what matters of config.json. Most sizes are taken from the weights themselves.
type config struct {
	file string
	text []byte

	ModelType      string            `json:"model_type"`
	Architectures  []string          `json:"architectures"`
	LabelNames     map[string]string `json:"id2label"`
	TokenizerClass string            `json:"tokenizer_class"`
	Vocabulary     int               `json:"vocab_size"`
	Positions      int               `json:"max_position_embeddings"`
	Padding        *int              `json:"pad_token_id"`
	Heads          int               `json:"num_attention_heads"`
	Layers         int               `json:"num_hidden_layers"`
	Activation     any               `json:"hidden_act"`
	Epsilon        float32           `json:"layer_norm_eps"`
	PositionKind   string            `json:"position_embedding_type"`
	IsDecoder      bool              `json:"is_decoder"`
	Quantisation   map[string]any    `json:"quantization_config"`
	OwnCode        map[string]any    `json:"auto_map"`

	DistilHeads      int `json:"n_heads"`
	DistilLayers     int `json:"n_layers"`
	DistilActivation any `json:"activation"`
}

func readConfig(f folder) (c config, err error) {
	in, found := f.files["config.json"]
	if !found {
		return c, f.missing("config.json").Fix("Add it, with the weights and the tokenizer's files, or drop the model's whole folder")
	}
	if c.text, err = readJSON(in, maxConfigBytes, &c); err != nil {
		return c, err
	}
	c.file = in.Name
	if c.ModelType == "distilbert" {
		c.Heads, c.Layers, c.Activation, c.Epsilon = c.DistilHeads, c.DistilLayers, c.DistilActivation, 0
	}
	c.Epsilon = cmp.Or(c.Epsilon, 1e-12)
	return c, nil
}

func (c config) activation() string {
	name, _ := c.Activation.(string)
	return cmp.Or(name, "gelu")
}

const headRemedy = "Choose a model that is fine-tuned for token classification, or fine-tune this one with nerprobe-run"

func (c config) checkHead() error {
	tags := func(name string) bool { return strings.HasSuffix(name, "ForTokenClassification") }
	if len(c.Architectures) == 0 || slices.ContainsFunc(c.Architectures, tags) {
		return nil
	}
	return notice.At(c.file, 0, "the model is a %s, which has no classification head for tokens", notice.Excerpt(c.Architectures[0])).
		Fix(headRemedy)
}

// unsupported says why no graph can be built from the config, or is nil.
func (c config) unsupported() *notice.Notice {
	refuse := func(what string, args ...any) *notice.Notice {
		return notice.At(c.file, 0, "the page cannot build "+what+" from its weights", args...)
	}
	switch _, known := architectures[c.ModelType]; {
	case !known:
		return refuse("a model of type %s", notice.Excerpt(c.ModelType))
	case c.Quantisation != nil:
		return refuse("a quantised model")
	case c.OwnCode != nil:
		return refuse("a model that needs code of its own")
	case c.IsDecoder:
		return refuse("a decoder")
	case cmp.Or(c.PositionKind, "absolute") != "absolute":
		return refuse("a model with positions of the kind %s", notice.Excerpt(c.PositionKind))
	case activations[c.activation()] == nil:
		return refuse("a model with the activation %s", notice.Excerpt(c.activation()))
	}
	return nil
}

var unnamedLabel = lazy.Regexp(`^LABEL_\d+$`)

func (c config) labels() ([]string, error) {
	const remedy = `Write their names under id2label, as in {"0": "O", "1": "B-PER", "2": "I-PER"}, and add the file again`
	if len(c.LabelNames) == 0 {
		return nil, notice.At(c.file, 0, "the model's labels have no names").Fix(remedy)
	}
	var parsed corpus.Labels
	names := make([]string, len(c.LabelNames))
	for i := range names {
		name, given := c.LabelNames[strconv.Itoa(i)]
		if !given {
			return nil, notice.At(c.file, 0, "the model's label %d has no name", i).Fix(remedy)
		}
		if unnamedLabel.MatchString(name) {
			return nil, notice.At(c.file, 0, "the model's labels have names like %s, which say nothing of entities", name).Fix(remedy)
		}
		if _, refusal := parsed.Add([]byte(name)); refusal != nil {
			return nil, notice.At(c.file, 0, "%s is not a label of entities", notice.Excerpt(name)).Fix(remedy)
		}
		names[i] = name
	}
	return names, nil
}
