//go:build !js

package gpudev

import (
	"encoding/binary"
	"slices"

	"github.com/gogpu/naga"
	"github.com/gogpu/wgpu"
)

// createInvariantShader keeps the promise of @invariant, which naga leaves out of SPIR-V:
// that two shaders which work out a position in the same way get the same bits.
func (f *fixes) createInvariantShader(desc *wgpu.ShaderModuleDescriptor) (*wgpu.ShaderModule, error) {
	code, err := naga.Compile(desc.WGSL)
	if err != nil {
		return nil, err
	}
	words := make([]uint32, len(code)/4)
	if _, err := binary.Decode(code, binary.LittleEndian, words); err != nil {
		return nil, err
	}
	return f.public.CreateShaderModule(&wgpu.ShaderModuleDescriptor{Label: desc.Label, SPIRV: decorateInvariant(words)})
}

// decorateInvariant follows each "OpDecorate %id BuiltIn Position" with "OpDecorate %id Invariant".
func decorateInvariant(words []uint32) []uint32 {
	const headerSize, opDecorate, builtIn, position, invariant = 5, 71, 11, 0, 18
	for at := headerSize; at < len(words); at += max(int(words[at]>>16), 1) {
		if words[at] == 4<<16|opDecorate && words[at+2] == builtIn && words[at+3] == position {
			words = slices.Insert(words, at+4, 3<<16|opDecorate, words[at+1], invariant)
		}
	}
	return words
}
