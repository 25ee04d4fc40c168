package model

import (
	"encoding/binary"
	"math"
	"strconv"

	"google.golang.org/protobuf/encoding/protowire"
)

// ONNX's numbers for types.
const (
	onnxFloat   = 1
	onnxInt32   = 6
	onnxInt64   = 7
	onnxFloat16 = 10
)

// A message is protobuf, written a field at a time. The numbers of the fields are those of onnx.proto.
type message []byte

func (m message) number(field protowire.Number, value int64) message {
	return protowire.AppendVarint(protowire.AppendTag(m, field, protowire.VarintType), uint64(value))
}

func (m message) bytes(field protowire.Number, value []byte) message {
	return protowire.AppendBytes(protowire.AppendTag(m, field, protowire.BytesType), value)
}

func (m message) text(field protowire.Number, value string) message {
	return m.bytes(field, []byte(value))
}

// A graph writes an ONNX GraphProto. Its methods return the names of the values that they add.
type graph struct {
	body  message
	count int
}

func (g *graph) newName() string {
	g.count++
	return "v" + strconv.Itoa(g.count)
}

func (g *graph) apply(operator string, inputs ...string) string {
	return g.applyWith(operator, nil, inputs...)
}

func (g *graph) applyWith(operator string, attributes message, inputs ...string) string {
	return g.applyAs(g.newName(), operator, attributes, inputs...)
}

func (g *graph) applyAs(name, operator string, attributes message, inputs ...string) string {
	var node message
	for _, input := range inputs {
		node = node.text(1, input)
	}
	g.body = g.body.bytes(1, append(node.text(2, name).text(3, name).text(4, operator), attributes...))
	return name
}

// attribute writes a field of a node, for a float32, an int, a string or a list of ints.
func attribute(name string, value any) message {
	const kindField = 20
	a := message{}.text(1, name)
	switch value := value.(type) {
	case float32:
		a = protowire.AppendFixed32(protowire.AppendTag(a.number(kindField, 1), 2, protowire.Fixed32Type), math.Float32bits(value))
	case int:
		a = a.number(kindField, 2).number(3, int64(value))
	case string:
		a = a.number(kindField, 3).text(4, value)
	case []int64:
		a = a.number(kindField, 7)
		for _, each := range value {
			a = a.number(8, each)
		}
	}
	return message{}.bytes(5, a)
}

func (g *graph) constant(valueType int64, shape []int64, content message) string {
	name := g.newName()
	var t message
	for _, size := range shape {
		t = t.number(1, size)
	}
	g.body = g.body.bytes(5, append(t.number(2, valueType).text(8, name), content...))
	return name
}

func (g *graph) float(value float32) string {
	return g.constant(onnxFloat, nil, message{}.bytes(9, binary.LittleEndian.AppendUint32(nil, math.Float32bits(value))))
}

func (g *graph) ints(values ...int64) string {
	raw, _ := binary.Append(nil, binary.LittleEndian, values) // fails only on a type of no fixed size
	return g.constant(onnxInt64, []int64{int64(len(values))}, message{}.bytes(9, raw))
}

// external adds a constant whose bytes the engine is given apart, under the name location.
func (g *graph) external(location string, valueType int64, shape []int64, size int64) string {
	entry := func(key, value string) []byte { return message{}.text(1, key).text(2, value) }
	return g.constant(valueType, shape, message{}.number(14, 1).
		bytes(13, entry("location", location)).bytes(13, entry("length", strconv.FormatInt(size, 10))))
}

// input declares whole numbers, one for each piece of each row.
func (g *graph) input(name string) string {
	g.body = g.body.bytes(11, declaration(name, onnxInt32, "rows", "length"))
	return name
}

func declaration(name string, valueType int64, dimensions ...string) message {
	var shape message
	for _, dimension := range dimensions {
		shape = shape.bytes(1, message{}.text(2, dimension))
	}
	return message{}.text(1, name).bytes(2, message{}.bytes(1, message{}.number(1, valueType).bytes(2, shape)))
}

// file wraps the graph in a ModelProto, with one output.
func (g *graph) file(logits string) []byte {
	const irVersion, operatorSet = 9, 20
	output := declaration(g.applyAs("logits", "Identity", nil, logits), onnxFloat, "pieces", "labels")
	return message{}.number(1, irVersion).bytes(8, message{}.number(2, operatorSet)).bytes(7, g.body.text(2, "encoder").bytes(12, output))
}
