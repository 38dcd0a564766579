package gpudev

import (
	gt "github.com/gogpu/gputypes"
	"github.com/gogpu/wgpu"
)

func backendChoices() []gt.Backends { return []gt.Backends{gt.BackendsPrimary} }

// fixes is never made here: a browser keeps WebGPU's promises, and paces submissions itself.
type fixes struct {
	validating         func() bool
	begin              func(*wgpu.CommandEncoder) error
	writeBuffer        func(*wgpu.Buffer, int, []byte) int
	writeRows          func(*Texture, Region, []byte) int
	beforeSampling     func([]*Texture)
	wantsStaging       func(int) int
	mapStaging         func(int) error
	beforeDrawing      func(*Texture)
	beforeReading      func(*Texture)
	createSampler      func(*wgpu.SamplerDescriptor) (*wgpu.Sampler, error)
	submitted          func(uint64)
	barrier, endWrites func()
	release            func()

	createInvariantShader func(*wgpu.ShaderModuleDescriptor) (*wgpu.ShaderModule, error)
	readingDepth          func(*Texture, bool)
}

func newFixes(*wgpu.Device, *wgpu.Adapter) (*fixes, error) { return nil, nil }
