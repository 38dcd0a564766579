package gpu

import (
	gt "github.com/gogpu/gputypes"
	"github.com/gogpu/wgpu"
)

// pipelineID names a render pipeline. They are built in this order, the most needed first.
type pipelineID uint8

const (
	wallSolid pipelineID = iota
	modelSolid
	screenVoid
	wallCutout
	wallLiquid
	skyClouds
	skyBox
	particleSquare
	spriteCutout
	wallWeighted
	resetWeighted
	resolveWeighted
	screenGamma
	screenWarp
	modelCutout
	modelWeighted
	particleWeighted
	wallBlended
	modelBlended
	particleBlended
	decalBlended
	numEagerPipelines // the rest are for debugging or for options, and wait until they are asked for
)

const (
	screenShow = numEagerPipelines + iota
	screenDepth
	screenResample
	screenPalette
	screenDevelop
	screenCopy
	screenDistance
	lightmapMixed
	numPipelines
)

type blending uint8

const (
	opaque blending = iota
	blended
	weighted
	unweighted // replaces what is in the targets of weighted
)

type depthUse uint8

const (
	depthTested depthUse = iota // and written, if opaque
	depthBiased                 // the same, for what lies on a wall
	depthOnlyTested
	depthAbsent
)

type pipelineSpec struct {
	shader, vertex, fragment string
	blending                 blending
	depth                    depthUse
	oneSided                 bool
	attributes               []gt.VertexFormat // of each instance, which is a strip
}

func (id pipelineID) spec() pipelineSpec {
	const f1, f2, f3, f4 = gt.VertexFormatFloat32, gt.VertexFormatFloat32x2, gt.VertexFormatFloat32x3, gt.VertexFormatFloat32x4
	particle := []gt.VertexFormat{f3, gt.VertexFormatUnorm8x4}
	sprite := []gt.VertexFormat{f3, f3, f3, f4, gt.VertexFormatUint32, f1}
	decal := []gt.VertexFormat{f3, f3, f3, f2, f2, f2, f1}
	block := []gt.VertexFormat{gt.VertexFormatUint16x4, gt.VertexFormatUint32}
	return [numPipelines]pipelineSpec{
		wallSolid:        {"world", "surface", "solid", opaque, depthTested, true, nil},
		wallCutout:       {"world", "surface", "cutout", opaque, depthTested, true, nil},
		wallLiquid:       {"world", "surface", "liquid", opaque, depthTested, true, nil},
		wallBlended:      {"world", "surface", "blended", blended, depthTested, true, nil},
		wallWeighted:     {"world", "surface", "weighted", weighted, depthTested, true, nil},
		skyClouds:        {"world", "surface", "clouds", opaque, depthTested, true, nil},
		skyBox:           {"world", "surface", "box", opaque, depthTested, true, nil},
		modelSolid:       {"model", "skin", "solid", opaque, depthTested, true, nil},
		modelCutout:      {"model", "skin", "cutout", opaque, depthTested, true, nil},
		modelBlended:     {"model", "skin", "blended", blended, depthTested, false, nil},
		modelWeighted:    {"model", "skin", "weighted", weighted, depthTested, false, nil},
		spriteCutout:     {"effects", "sprite", "sprite_color", opaque, depthBiased, true, sprite},
		particleSquare:   {"effects", "particle", "square", opaque, depthTested, false, particle},
		particleBlended:  {"effects", "particle", "blended", blended, depthTested, false, particle},
		particleWeighted: {"effects", "particle", "weighted", weighted, depthTested, false, particle},
		decalBlended:     {"effects", "decal", "decal_color", blended, depthBiased, false, decal},
		resetWeighted:    {"screen", "near_plane", "no_layers", unweighted, depthTested, false, nil},
		resolveWeighted:  {"screen", "screen", "resolve", blended, depthAbsent, false, nil},
		screenVoid:       {"screen", "far_plane", "void_color", opaque, depthOnlyTested, false, nil},
		screenWarp:       {"screen", "screen", "warp", opaque, depthAbsent, false, nil},
		screenGamma:      {"screen", "screen", "gamma", opaque, depthAbsent, false, nil},
		screenResample:   {"picture", "screen", "resample", opaque, depthAbsent, false, nil},
		screenPalette:    {"picture", "screen", "palettize", opaque, depthAbsent, false, nil},
		screenShow:       {"screen", "screen", "show", opaque, depthAbsent, false, nil},
		screenDepth:      {"screen", "sheet", "sheet_color", blended, depthTested, false, nil},
		screenDevelop:    {"develop", "screen", "develop", opaque, depthAbsent, false, nil},
		screenCopy:       {"develop", "cutting", "copy", opaque, depthAbsent, false, nil},
		screenDistance:   {"develop", "cutting", "measure", opaque, depthAbsent, false, nil},
		lightmapMixed:    {"develop", "block", "mix_styles", opaque, depthAbsent, false, block},
	}[id]
}

func (s *pipelineSpec) describe(layout *wgpu.PipelineLayout, module *wgpu.ShaderModule, format gt.TextureFormat) *wgpu.RenderPipelineDescriptor {
	d := &wgpu.RenderPipelineDescriptor{
		Label: s.shader + "." + s.fragment, Layout: layout,
		Vertex:      wgpu.VertexState{Module: module, EntryPoint: s.vertex},
		Fragment:    &wgpu.FragmentState{Module: module, EntryPoint: s.fragment, Targets: s.blending.targets(format)},
		Primitive:   gt.PrimitiveState{Topology: gt.PrimitiveTopologyTriangleList, FrontFace: gt.FrontFaceCW},
		Multisample: gt.MultisampleState{Count: 1, Mask: 0xffffffff},
	}
	if s.oneSided {
		d.Primitive.CullMode = gt.CullModeBack
	}
	if s.attributes != nil {
		d.Vertex.Buffers = []gt.VertexBufferLayout{vertexLayout(gt.VertexStepModeInstance, 0, s.attributes...)}
		d.Primitive.Topology = gt.PrimitiveTopologyTriangleStrip
	}
	if s.depth == depthAbsent {
		return d
	}
	keep := wgpu.StencilFaceState{
		Compare: gt.CompareFunctionAlways, FailOp: gt.StencilOperationKeep, DepthFailOp: gt.StencilOperationKeep, PassOp: gt.StencilOperationKeep,
	}
	d.DepthStencil = &wgpu.DepthStencilState{
		Format: depthFormat, DepthWriteEnabled: s.blending == opaque, DepthCompare: gt.CompareFunctionGreaterEqual, StencilFront: keep, StencilBack: keep,
	}
	switch s.depth {
	case depthBiased:
		d.DepthStencil.DepthBiasSlopeScale = 1
	case depthOnlyTested:
		d.DepthStencil.DepthWriteEnabled = false
	}
	return d
}

// vertexLayout packs attributes together, and numbers them from first.
func vertexLayout(step gt.VertexStepMode, first int, formats ...gt.VertexFormat) gt.VertexBufferLayout {
	buffer := gt.VertexBufferLayout{StepMode: step}
	for i, format := range formats {
		buffer.Attributes = append(buffer.Attributes, gt.VertexAttribute{Format: format, Offset: buffer.ArrayStride, ShaderLocation: uint32(first + i)})
		buffer.ArrayStride += format.Size()
	}
	return buffer
}

func (b blending) targets(format gt.TextureFormat) []gt.ColorTargetState {
	add := func(source, behind gt.BlendFactor) gt.BlendComponent {
		return gt.BlendComponent{SrcFactor: source, DstFactor: behind, Operation: gt.BlendOperationAdd}
	}
	target := func(format gt.TextureFormat, color, alpha gt.BlendComponent) gt.ColorTargetState {
		return gt.ColorTargetState{Format: format, Blend: &gt.BlendState{Color: color, Alpha: alpha}, WriteMask: gt.ColorWriteMaskAll}
	}
	switch b {
	case blended:
		return []gt.ColorTargetState{target(format, add(gt.BlendFactorSrcAlpha, gt.BlendFactorOneMinusSrcAlpha), add(gt.BlendFactorZero, gt.BlendFactorOne))}
	case weighted:
		sum, veil := add(gt.BlendFactorOne, gt.BlendFactorOne), add(gt.BlendFactorZero, gt.BlendFactorOneMinusSrc)
		return []gt.ColorTargetState{target(sumFormat, sum, sum), target(clearnessFormat, veil, sum)}
	case unweighted:
		return append(opaque.targets(sumFormat), opaque.targets(clearnessFormat)...)
	}
	return []gt.ColorTargetState{{Format: format, WriteMask: gt.ColorWriteMaskAll}}
}
