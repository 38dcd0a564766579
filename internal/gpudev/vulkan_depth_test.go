//go:build !js

package gpudev

import (
	"slices"
	"testing"
)

// The numbers are the SPIR-V specification's: OpDecorate is 71, BuiltIn 11, Position 0, FragCoord 15 and Invariant 18.
func TestOnlyPositionsAreMadeInvariant(t *testing.T) {
	header, position, fragCoord := []uint32{0x07230203, 0x10000, 0, 9, 0}, []uint32{0x40047, 7, 11, 0}, []uint32{0x40047, 8, 11, 15}
	lookalike := slices.Concat([]uint32{0x5002b}, position) // operands of another instruction
	got := decorateInvariant(slices.Concat(header, position, fragCoord, lookalike))
	if want := slices.Concat(header, position, []uint32{0x30047, 7, 18}, fragCoord, lookalike); !slices.Equal(got, want) {
		t.Errorf("got %x, want %x", got, want)
	}
}
