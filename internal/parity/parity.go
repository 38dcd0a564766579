// Package parity finds where two runs of a game part ways: in the server's
// state, in its messages, or in the picture. It serves anyone who ports a mod,
// and this engine's own comparisons with others. See docs/parity.md.
package parity

import (
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"
)

// A Difference is one value on which two runs disagree.
type Difference struct {
	Path string // such as "server.edicts.12.origin.2"
	A, B string
}

func (d Difference) String() string { return fmt.Sprintf("%s: %s against %s", d.Path, d.A, d.B) }

// A tree is what encoding/json decodes into: maps, lists, numbers, texts, booleans and nil.
type tree = any

// compare appends the differences between two trees. A value that is left out equals zero, as in a state dump.
func compare(out []Difference, path string, a, b tree, tolerance float64) []Difference {
	mapA, isMapA := a.(map[string]tree)
	mapB, isMapB := b.(map[string]tree)
	listA, isListA := a.([]tree)
	listB, isListB := b.([]tree)
	numberA, isNumberA := a.(float64)
	numberB, isNumberB := b.(float64)
	switch {
	case isMapA && isMapB:
		keys := slices.AppendSeq(slices.Collect(maps.Keys(mapA)), maps.Keys(mapB))
		slices.Sort(keys)
		for _, key := range slices.Compact(keys) {
			out = compare(out, join(path, key), mapA[key], mapB[key], tolerance)
		}
	case (isListA || a == nil) && (isListB || b == nil):
		listA, listB = pad(listA, len(listB)), pad(listB, len(listA))
		for i := range listA {
			out = compare(out, join(path, fmt.Sprint(i)), listA[i], listB[i], tolerance)
		}
	case (isNumberA || a == nil) && (isNumberB || b == nil):
		if math.Abs(numberA-numberB) > tolerance {
			out = append(out, Difference{path, fmt.Sprint(numberA), fmt.Sprint(numberB)})
		}
	case show(a) != show(b):
		out = append(out, Difference{path, show(a), show(b)})
	}
	return out
}

func pad(list []tree, n int) []tree { return append(list, make([]tree, max(n-len(list), 0))...) }

func join(path, key string) string {
	if path == "" {
		return key
	}
	return path + "." + key
}

func show(t tree) string {
	switch t := t.(type) {
	case nil:
		return "nothing"
	case map[string]tree:
		return fmt.Sprint("an object of ", len(t), " values")
	case string:
		return fmt.Sprintf("%q", t)
	}
	return fmt.Sprint(t)
}

// Hash identifies a demo's messages, or the server's state in a dump.
func Hash(path string) (string, error) {
	if !strings.EqualFold(filepath.Ext(path), ".dem") {
		return HashState(path)
	}
	messages, err := ReadMessages(path)
	return HashMessages(messages), err
}
