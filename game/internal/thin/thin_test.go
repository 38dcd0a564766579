package thin

import (
	"bytes"
	"encoding/binary"
	"slices"
	"testing"
)

func TestIndicesAreMeasuredFromTheHighestSoFar(t *testing.T) {
	words := func(values ...int32) []byte {
		out, _ := binary.Append(nil, binary.LittleEndian, values)
		return out
	}
	// A new edge is 0. An old one is twice its distance back, and odd if it is walked backwards.
	plain, coded := words(1, 2, 3, -2, 4, -4, 9, 1), words(0, 0, 0, 5, 0, 3, -8, 18)
	edge, data := field{size: 4, index: true}, slices.Clone(plain)
	if edge.code(data, 4, false); !bytes.Equal(data, coded) {
		t.Errorf("coded as % x", data)
	}
	if edge.code(data, 4, true); !bytes.Equal(data, plain) {
		t.Errorf("restored as % x", data)
	}
}

func TestTransposeBringsLikeBytesTogether(t *testing.T) {
	data := []byte("a1a2a3")
	if transpose(data, 3); string(data) != "aaa123" {
		t.Errorf("got %s", data)
	}
}
