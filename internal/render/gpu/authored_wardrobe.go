package gpu

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	gt "github.com/gogpu/gputypes"
	"github.com/gogpu/wgpu"

	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/format/mtr"
	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// MaxPipelines is the most that a Shading's stages can have between them.
const MaxPipelines = 512

// A wardrobe is a Shading with its pipelines. It does not change once it is made.
type wardrobe struct {
	source    *stream.Shading // nil if it is empty
	materials map[stream.Subject]*outfit
	effects   [][]fittedStage // for each of source.Effects
	pipelines map[pipelineKey]*stagePipeline
}

// An outfit is a material.
type outfit struct {
	*stream.Authored
	stages                  []fittedStage
	rank                    int // among materials, in the order that they are drawn
	readsRender, readsDepth bool
}

func (o *outfit) hidesBase() bool { return o != nil && o.NoBase }

type fittedStage struct {
	*stream.Stage
	pipeline *stagePipeline
	// overHoles draws only where a plain surface has left just the same depth, and so not in its holes.
	overHoles *stagePipeline
}

// pipelineKey is all that makes one stage's pipeline differ from another's.
type pipelineKey struct {
	moduleKey
	format              gt.TextureFormat
	source, destination mtr.Factor
	masked              mtr.Mask
	cull                mtr.Cull
	offset              float32
	equalDepth          bool
}

type moduleKey struct {
	program *shader.Program
	inputs  string
	shape   stream.Geometry
}

type stagePipeline struct {
	*wgpu.RenderPipeline
	owner  *gpudev.Owner
	layout *wgpu.BindGroupLayout
	fault  string // why there is no pipeline
}

// tailor makes wardrobes in the background, one at a time, each from what it can of the last.
type tailor struct {
	dev       *gpudev.Device
	pipelines *pipelines
	worn      *wardrobe
	making    chan *wardrobe // nil if it is idle

	// These are the background's while it works.
	modules      map[moduleKey]*stageModule
	layouts      map[[shader.MaxTextures]gt.TextureViewDimension]stageLayout
	layoutsOwner *gpudev.Owner
}

type stageModule struct {
	*wgpu.ShaderModule
	owner *gpudev.Owner
	err   error
}

type stageLayout struct {
	group    *wgpu.BindGroupLayout
	pipeline *wgpu.PipelineLayout
}

func newTailor(dev *gpudev.Device, p *pipelines) tailor {
	return tailor{
		dev: dev, pipelines: p, worn: &wardrobe{}, layoutsOwner: dev.NewOwner(),
		modules: map[moduleKey]*stageModule{}, layouts: map[[shader.MaxTextures]gt.TextureViewDimension]stageLayout{},
	}
}

// fit works towards wearing a Shading, and reports whether what is worn has changed.
func (t *tailor) fit(wanted *stream.Shading, wait bool) (changed bool) {
	for t.making != nil || t.worn.source != wanted {
		if t.making == nil {
			done := make(chan *wardrobe, 1)
			t.making = done
			go func() { done <- t.make(wanted) }()
		}
		if !wait && len(t.making) == 0 {
			break
		}
		t.wear(<-t.making)
		changed = true
	}
	return changed
}

// wear frees what the new wardrobe does not share with the old, once the frames in flight are done with it.
func (t *tailor) wear(w *wardrobe) {
	for key, p := range t.worn.pipelines {
		if w.pipelines[key] != p {
			p.owner.Release()
		}
	}
	for _, m := range t.modules {
		m.owner.Release()
	}
	clear(t.modules)
	t.worn, t.making = w, nil
}

func (t *tailor) release() {
	t.fit(nil, true)
	t.layoutsOwner.Release()
}

func (t *tailor) make(s *stream.Shading) *wardrobe {
	w := &wardrobe{source: s, materials: map[stream.Subject]*outfit{}, pipelines: map[pipelineKey]*stagePipeline{}}
	if s == nil {
		return w
	}
	t.pipelines.warmHDR()
	for _, e := range s.Effects {
		var stages []fittedStage
		for _, stage := range e.Stages {
			key := pipelineKey{moduleKey: moduleKey{shape: stream.OnScreen}, format: hdrFormat, cull: mtr.TwoSided}
			if e.At == mtr.AfterScreen && stage.Output == "" {
				key.format = t.pipelines.format
			}
			stages = append(stages, fittedStage{Stage: stage, pipeline: t.pipeline(w, stage, key)})
		}
		w.effects = append(w.effects, stages)
	}
	// A plain surface's lighting by projectors has no name, and goes over the other materials of its sort.
	subjects := slices.SortedFunc(maps.Keys(s.Materials), func(x, y stream.Subject) int {
		return cmp.Or(cmp.Compare(s.Materials[x].Sort, s.Materials[y].Sort), cmp.Compare(flag[uint32](x.Name == ""), flag[uint32](y.Name == "")),
			cmp.Compare(x.Geometry, y.Geometry), cmp.Compare(x.Name, y.Name), cmp.Compare(x.Number, y.Number))
	})
	for rank, subject := range subjects {
		w.materials[subject] = t.outfit(w, subject.Geometry, s.Materials[subject], rank)
	}
	return w
}

func (t *tailor) outfit(w *wardrobe, shape stream.Geometry, m *stream.Authored, rank int) *outfit {
	o := &outfit{Authored: m, rank: rank}
	for _, stage := range m.Stages {
		key := pipelineKey{moduleKey: moduleKey{shape: shape}, format: hdrFormat, cull: m.Cull, offset: m.PolygonOffset}
		if !stage.Opaque() || m.Sort != mtr.SortOpaque {
			key.masked = mtr.MaskDepth
		}
		fitted := fittedStage{Stage: stage, pipeline: t.pipeline(w, stage, key)}
		fitted.overHoles = fitted.pipeline
		if key.equalDepth = m.Holes && !m.NoBase && m.Reach == 0 && m.PolygonOffset == 0; key.equalDepth {
			fitted.overHoles = t.pipeline(w, stage, key)
		}
		o.stages = append(o.stages, fitted)
		o.readsRender, o.readsDepth = o.readsRender || samples(stage, mtr.CurrentRender), o.readsDepth || samples(stage, mtr.CurrentDepth)
	}
	return o
}

func samples(s *stream.Stage, image string) bool {
	for i := range s.Images {
		if s.Images[i].Name == image {
			return true
		}
	}
	return false
}

// pipeline completes a key with what the stage says, and returns its pipeline, which may be a failure.
func (t *tailor) pipeline(w *wardrobe, s *stream.Stage, key pipelineKey) *stagePipeline {
	if s.Skip != "" {
		return &stagePipeline{fault: s.Skip}
	}
	key.program, key.inputs = s.Program, fmt.Sprint(s.Inputs)
	key.source, key.destination, key.masked = s.Source, s.Destination, key.masked|s.Masked
	p := w.pipelines[key]
	if p == nil && len(w.pipelines) == MaxPipelines {
		return &stagePipeline{fault: fmt.Sprintf("the stages in use need more than %d pipelines", MaxPipelines)}
	}
	if p = cmp.Or(p, t.worn.pipelines[key]); p == nil {
		p = &stagePipeline{owner: t.dev.NewOwner()}
		if err := t.compile(p, s, key); err != nil {
			p.RenderPipeline, p.fault = nil, fmt.Sprintf("the GPU does not take it: %.500v", err)
		}
	}
	w.pipelines[key] = p
	return p
}

func (t *tailor) compile(p *stagePipeline, s *stream.Stage, key pipelineKey) error {
	layout := t.layout(s.Program)
	module := t.modules[key.moduleKey]
	if module == nil {
		module = &stageModule{owner: t.dev.NewOwner()}
		source, err := stageSource(s, key.shape)
		if module.err = err; err == nil {
			module.err = t.attempt(module.owner, func() { module.ShaderModule = module.owner.Shader("stage", source) })
		}
		t.modules[key.moduleKey] = module
	}
	if err := cmp.Or(module.err, t.layoutsOwner.Err()); err != nil {
		return err
	}
	p.layout = layout.group
	return t.attempt(p.owner, func() { p.RenderPipeline = p.owner.RenderPipeline(key.describe(layout.pipeline, module.ShaderModule)) })
}

// attempt makes something from a mod's source, which must not end the game however the library takes it.
func (t *tailor) attempt(o *gpudev.Owner, create func()) (err error) {
	defer func() {
		if failure := recover(); failure != nil {
			err = fmt.Errorf("%v", failure)
		}
	}()
	return cmp.Or(t.dev.Checked(create), o.Err())
}

// stageSource returns a stage's whole module.
func stageSource(s *stream.Stage, shape stream.Geometry) (string, error) {
	parts := [stream.NumGeometries][]string{{"stage_wall"}, {"pose", "stage_mesh"}, {"stage_sprite"}, {"stage_screen"}}[shape]
	wearer := fmt.Sprintf("@group(1) @binding(%d) var<uniform> wearer: Wearer;\n", 1+2*len(s.Program.Textures))
	return s.Program.Module(shader.Host{Group: 1, Inputs: s.Inputs, Code: shaderText("common", "stage") + wearer + shaderText(parts...)})
}

func (t *tailor) layout(p *shader.Program) stageLayout {
	var views [shader.MaxTextures]gt.TextureViewDimension
	const both = gt.ShaderStageVertex | gt.ShaderStageFragment
	block := gpudev.BufferSlot(both, gt.BufferBindingTypeUniform)
	block.Buffer.HasDynamicOffset = true
	slots := []gt.BindGroupLayoutEntry{block}
	for i, texture := range p.Textures {
		if views[i] = gt.TextureViewDimension2D; texture.Cube {
			views[i] = gt.TextureViewDimensionCube
		}
		image, sampler := gpudev.TextureSlot(views[i]), gpudev.SamplerSlot()
		image.Visibility, sampler.Visibility = both, both
		slots = append(slots, image, sampler)
	}
	layout, ok := t.layouts[views]
	if !ok {
		layout.group = t.layoutsOwner.Layout("stage", append(slots, block)...)
		layout.pipeline = t.layoutsOwner.PipelineLayout(t.pipelines.sceneLayout, layout.group)
		t.layouts[views] = layout
	}
	return layout
}

func (k *pipelineKey) describe(layout *wgpu.PipelineLayout, module *wgpu.ShaderModule) *wgpu.RenderPipelineDescriptor {
	spec := pipelineSpec{shader: "stage", vertex: shader.VertexEntry, fragment: shader.FragmentEntry}
	spec.depth = [stream.NumGeometries]depthUse{depthTested, depthTested, depthBiased, depthAbsent}[k.shape]
	d := spec.describe(layout, module, k.format)
	d.Primitive.CullMode = [...]gt.CullMode{mtr.FrontSided: gt.CullModeBack, mtr.BackSided: gt.CullModeFront, mtr.TwoSided: gt.CullModeNone}[k.cull]
	if k.shape == stream.OnSprite {
		d.Primitive.Topology = gt.PrimitiveTopologyTriangleStrip
	}
	target := &d.Fragment.Targets[0]
	target.WriteMask &^= gt.ColorWriteMask(k.masked) // whose bits are in the same order
	if k.source != mtr.One || k.destination != mtr.Zero {
		factors := [mtr.NumFactors]gt.BlendFactor{
			gt.BlendFactorZero, gt.BlendFactorOne, gt.BlendFactorSrc, gt.BlendFactorOneMinusSrc, gt.BlendFactorDst, gt.BlendFactorOneMinusDst,
			gt.BlendFactorSrcAlpha, gt.BlendFactorOneMinusSrcAlpha, gt.BlendFactorDstAlpha, gt.BlendFactorOneMinusDstAlpha, gt.BlendFactorSrcAlphaSaturated,
		}
		blend := gt.BlendComponent{SrcFactor: factors[k.source], DstFactor: factors[k.destination], Operation: gt.BlendOperationAdd}
		target.Blend = &gt.BlendState{Color: blend, Alpha: blend}
	}
	if depth := d.DepthStencil; depth != nil {
		const unitsPerOffset = 64 // of the least step in depth, which is tiny in a buffer of floats
		depth.DepthWriteEnabled = k.masked&mtr.MaskDepth == 0
		depth.DepthBias, depth.DepthBiasSlopeScale = int32(min(max(k.offset, -1e6), 1e6)*unitsPerOffset), depth.DepthBiasSlopeScale+k.offset
		if k.equalDepth {
			depth.DepthCompare = gt.CompareFunctionEqual
		}
	}
	return d
}
