package gpu

import (
	"image"
	"math"
	"slices"
	"unsafe"

	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/format/mtr"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

const (
	uniformAlignment = 256 // WebGPU's default
	brightest        = 64  // that a colour in the scene can be, so that adding many cannot overflow a half float
	largestHalf      = 65504

	tooManyDraws    = "the frame has more than 8192 authored draws"
	tooManyUniforms = "the frame's stages have more than 32 MiB of uniforms"
	inputNotDrawn   = "the stage that draws a picture that it reads was left out"
	noSceneDepth    = "it reads _currentDepth, and there is no scene"
)

// wearerRecord is laid out as stage.wgsl's Wearer.
type wearerRecord struct {
	colorScale, colorBias vec4
	least, most, fog      vec4
	shape                 [3]vec4
	lens                  [2]float32
	alphaTest             float32
	instance, firstIndex  uint32
	_                     [3]uint32
}

// stageDraw is one call of a stage's program.
type stageDraw struct {
	stage    *stream.Stage
	pipeline *stagePipeline
	shape    stream.Geometry
	span     span
	offsets  [2]uint32 // of its uniforms and of its wearerRecord
	own      *gpudev.Texture
	lamp     *stream.Lamp
	effect   *stream.Effect
	// The first draw of a material takes the copies of the scene that all its draws read.
	copiesRender, copiesDepth bool
}

// stageState is what the stage being listed can read. Its memory is reused.
type stageState struct {
	shader.State
	context     mtr.Context
	record      wearerRecord
	values      [mtr.NumValues]vec4
	matrix      [1]shader.Matrix
	vertexEnv   [shader.EnvColorAdd + 1]vec4
	fragmentEnv [2]vec4
}

func (a *authored) addMaterials(c *gpudev.Commands, f *stream.Frame) {
	var last *outfit // of the last draw
	for rest := a.order; len(rest) > 0; {
		w, n := &a.wearers[rest[0]], 1
		for w.batch != nil && n < len(rest) && a.wearers[rest[n]].run == w.run {
			n++
		}
		list := &a.early
		if w.late {
			list = &a.late
		}
		first := len(*list)
		a.lookAt(&f.Scene, w)
		for i := range w.outfit.stages {
			a.addStage(c, f, list, &w.outfit.stages[i], rest[:n])
		}
		if len(*list) > first && (first == 0 || w.outfit != last) {
			d := &(*list)[first]
			d.copiesRender, d.copiesDepth, last = w.outfit.readsRender, w.outfit.readsDepth, w.outfit
		}
		rest = rest[n:]
	}
}

// addStage draws a stage on wearers that differ only in their faces: once, or for each light on those that it reaches.
func (a *authored) addStage(c *gpudev.Commands, f *stream.Frame, list *[]stageDraw, s *fittedStage, wearers []int32) {
	w := &a.wearers[wearers[0]]
	d := stageDraw{stage: s.Stage, pipeline: s.pipeline, shape: w.shape}
	if w.holes {
		d.pipeline = s.overHoles
	}
	if !a.begin(&d) {
		return
	}
	a.scratch.shade(s.Stage, a.view.record.fog, false)
	draw := func(light *stageLight) {
		for _, i := range wearers {
			if next := &a.wearers[i]; light != nil && !light.reaches(next.bounds) {
				continue
			} else if d.span.count > 0 && d.span.first+d.span.count == next.span.first {
				d.span.count += next.span.count
			} else {
				a.add(list, &d)
				d.span = next.span
			}
			if d.own == nil && samples(s.Stage, mtr.OwnTexture) {
				d.own = a.images.own(c, f.Resources, w.texture)
			}
		}
		a.add(list, &d)
	}
	if !s.Lighting {
		draw(nil)
		return
	}
	for i := range a.lights {
		if light := &a.lights[i]; light.projected || !w.projectors {
			d.lamp = light.lamp
			a.scratch.illuminate(light, &w.place)
			draw(light)
		}
	}
}

// begin reports whether a stage is to be drawn and can be.
func (a *authored) begin(d *stageDraw) bool {
	s := d.stage
	if s.Fault == nil && !s.Condition.Holds(&a.scratch.context) {
		return false
	}
	if d.pipeline.fault != "" {
		s.Tally.Skipped(d.pipeline.fault)
		return false
	}
	return true
}

// add lists a draw with the present state, unless it is empty, and leaves it empty. It reports whether there was room.
func (a *authored) add(list *[]stageDraw, d *stageDraw) (added bool) {
	s, state := d.stage, &a.scratch
	start := len(a.blocks)
	record := start + (s.Program.UniformSize+uniformAlignment-1)&^(uniformAlignment-1)
	switch end := record + uniformAlignment; {
	case d.span.count == 0:
	case a.draws == MaxAuthoredDraws:
		s.Tally.Skipped(tooManyDraws)
	case end > maxUniformBytes:
		s.Tally.Skipped(tooManyUniforms)
	default:
		a.blocks = slices.Grow(a.blocks, end-start)[:end]
		state.bind(s)
		s.Program.Pack(a.blocks[start:], &state.State)
		*(*wearerRecord)(unsafe.Pointer(&a.blocks[record])) = state.record
		d.offsets = [2]uint32{uint32(start), uint32(record)}
		*list, a.draws, added = append(*list, *d), a.draws+1, true
		s.Tally.Drew(1)
		a.readsLightmap = a.readsLightmap || samples(s, mtr.Lightmap)
		if samples(s, mtr.CurrentDepth) && a.targets.allowReadingDepth() {
			a.images.dropGroups()
		}
	}
	d.span = span{}
	return added
}

func (a *authored) addEffects(scene, picture *stream.Frame) {
	w, state := a.tailor.worn, &a.scratch
	state.context.Parms = scene.Scene.Parms(stream.Entity{}, 1)
	hasScene := !a.view.viewport.Empty()
	for i, e := range w.source.Effects {
		area := a.view.viewport
		if e.At == mtr.AfterScreen {
			area = image.Rect(0, 0, picture.Width, picture.Height)
		}
		if area.Empty() || !e.Condition.Holds(&state.context) {
			continue
		}
		list := &a.effects[e.At]
		first := len(*list)
		for _, s := range w.effects[i] {
			d := stageDraw{stage: s.Stage, pipeline: s.pipeline, shape: stream.OnScreen, span: span{0, 3}, effect: e}
			d.copiesRender, d.copiesDepth = samples(s.Stage, mtr.CurrentRender), samples(s.Stage, mtr.CurrentDepth)
			switch {
			case !a.begin(&d):
			case d.copiesDepth && !hasScene:
				s.Tally.Skipped(noSceneDepth)
			case !hasInputs(s.Stage, (*list)[first:]):
				s.Tally.Skipped(inputNotDrawn)
			default:
				a.lookAtScreen(&scene.Scene, s.Stage, outputArea(s.Stage, area))
				a.lateDistance = a.add(list, &d) && d.copiesDepth && e.At == mtr.AfterScreen || a.lateDistance
			}
		}
	}
}

// hasInputs reports whether earlier draws make each picture that a stage reads.
func hasInputs(s *stream.Stage, earlier []stageDraw) bool {
	for i := range s.Images {
		drawn := s.Images[i].Picture != nil || s.Images[i].Name == mtr.CurrentRender || s.Images[i].Name == mtr.CurrentDepth
		for j := range earlier {
			drawn = drawn || earlier[j].stage.Output == s.Images[i].Name
		}
		if !drawn {
			return false
		}
	}
	return true
}

// outputArea returns what a stage of an effect covers in its target.
func outputArea(s *stream.Stage, view image.Rectangle) image.Rectangle {
	if s.Output == "" {
		return view
	}
	return image.Rectangle{Max: view.Size().Add(image.Pt(s.Shrink-1, s.Shrink-1)).Div(s.Shrink)}
}

// setView fills in what is the same for all that is drawn to an area.
func (s *stageState) setView(v *view, camera *stream.Camera, area image.Rectangle) {
	width, height := float32(area.Dx()), float32(area.Dy())
	s.Viewport = vec4{float32(area.Min.X), float32(area.Min.Y), width, height}
	s.values = [mtr.NumValues]vec4{
		mtr.GlobalViewOrigin: widen(v.eye, 1), mtr.ViewOrigin: widen(v.eye, 1), mtr.Fog: v.record.fog,
		mtr.ViewSize: {width, height, 1 / width, 1 / height}, mtr.ViewLens: {v.tanX, v.tanY, camera.Near, camera.Far},
		mtr.ModelRow0: {0: 1}, mtr.ModelRow1: {1: 1}, mtr.ModelRow2: {2: 1},
	}
	s.record = wearerRecord{lens: [2]float32{v.tanX, v.tanY}}
}

func (a *authored) lookAtScreen(scene *stream.Scene, stage *stream.Stage, area image.Rectangle) {
	s := &a.scratch
	s.setView(a.view, &scene.Camera, area)
	s.ModelView, s.Projection = shader.Identity(), shader.Identity()
	s.record.shape[0][0] = flag[float32](stage.Program.Language == shader.WGSL)
	s.shade(stage, vec4{}, true)
}

// lookAt sets the matrices as OpenGL would have them for a wearer, and all else that its stages share.
func (a *authored) lookAt(scene *stream.Scene, w *wearer) {
	s, v, camera := &a.scratch, a.view, &scene.Camera
	s.context.Parms = scene.Parms(w.entity, w.alpha)
	s.setView(v, camera, v.viewport)
	s.record.shape, s.record.instance, s.record.firstIndex = w.shapeData, w.instance, w.firstIndex

	toEye := func(d geom.Vec3, last float32) vec4 {
		return vec4{d.Dot(v.right), d.Dot(v.up), -d.Dot(v.forward), last}
	}
	axes := &w.place.Axes
	s.ModelView = shader.Matrix{toEye(axes[0], 0), toEye(axes[1], 0), toEye(axes[2], 0), toEye(w.place.Origin.Sub(v.eye), 1)}
	for i := range 3 {
		s.values[mtr.ModelRow0+mtr.Value(i)] = vec4{axes[0][i], axes[1][i], axes[2][i], w.place.Origin[i]}
	}
	s.values[mtr.ViewOrigin] = localPoint(&w.place, v.eye)

	// The plain surface's depth is moved in ways that a stage's must be too: see common.wgsl.
	instance, span := &a.plan.instances[w.instance], camera.Far-camera.Near
	kept, nudge := 1-instance.depthFloor, instance.depthNudge
	if w.shape == stream.OnSprite {
		const towardEye = 0.004
		nudge = towardEye * w.shapeData[0][3]
	}
	s.Projection = shader.Matrix{
		{0: 1 / v.tanX}, {1: 1 / v.tanY},
		{2: -kept*(camera.Far+camera.Near)/span + instance.depthFloor, 3: -1}, {2: -kept*2*camera.Far*camera.Near/span - 2*nudge},
	}
}

// localPoint undoes a transform, whose axes are at right angles.
func localPoint(t *stream.Transform, p geom.Vec3) (local vec4) {
	for i, axis := range t.Axes {
		local[i] = p.Sub(t.Origin).Dot(axis) / max(axis.Dot(axis), math.SmallestNonzeroFloat32)
	}
	local[3] = 1
	return local
}

// shade works out a stage's own expressions.
func (s *stageState) shade(stage *stream.Stage, fog vec4, effect bool) {
	color, rows, r := s.evaluate(&stage.Color), stage.TextureMatrix(&s.context), &s.record
	s.values[mtr.StageColor], s.values[mtr.TextureMatrixS], s.values[mtr.TextureMatrixT] = color, rows[0], rows[1]
	s.matrix[0] = shader.Matrix{rows[0], rows[1], {2: 1}, {3: 1}}.Transpose()

	if stage.Lighting { // its colour goes in the light's
		color = vec4{1, 1, 1, 1}
	}
	r.colorScale, r.colorBias = vec4{}, color
	switch stage.VertexColor {
	case mtr.TimesVertexColor:
		r.colorScale, r.colorBias = color, vec4{}
	case mtr.TimesInverseVertexColor:
		r.colorScale = vec4{-color[0], -color[1], -color[2], -color[3]}
	}

	readsScene := samples(stage, mtr.CurrentRender)
	r.least, r.most, r.alphaTest = vec4{}, vec4{1, 1, 1, 1}, -math.MaxFloat32
	if stage.Output != "" {
		r.least, r.most = vec4{-largestHalf, -largestHalf, -largestHalf, -largestHalf}, vec4{largestHalf, largestHalf, largestHalf, largestHalf}
	} else if stage.Overbright || readsScene || effect {
		r.most = vec4{brightest, brightest, brightest, 1}
	}
	if stage.AlphaTest != nil {
		r.alphaTest = float32(stage.AlphaTest.Eval(&s.context))
	}

	// What is behind has its fog already, so a stage that adds to it or scales it fades to doing neither.
	switch r.fog = fog; {
	case stage.NoFog || readsScene:
		r.fog = vec4{}
	case stage.Source == mtr.DstColor && stage.Destination == mtr.SrcColor:
		r.fog = vec4{0.5, 0.5, 0.5, fog[3]}
	case stage.Destination == mtr.One || stage.Destination == mtr.OneMinusSrcColor:
		r.fog = vec4{3: fog[3]}
	case stage.Source == mtr.DstColor || stage.Destination == mtr.SrcColor:
		r.fog = vec4{1, 1, 1, fog[3]}
	}
}

func (s *stageState) illuminate(l *stageLight, place *stream.Transform) {
	color := s.values[mtr.StageColor]
	s.values[mtr.LightOrigin], s.values[mtr.LightColor] = localPoint(place, l.origin), widen(l.color, l.radius)
	s.values[mtr.DiffuseColor] = vec4{color[0] * l.color[0], color[1] * l.color[1], color[2] * l.color[2], color[3]}
	for i, plane := range l.planes {
		n := geom.Vec3(plane[:3])
		s.values[mtr.LightProjectS+mtr.Value(i)] = vec4{n.Dot(place.Axes[0]), n.Dot(place.Axes[1]), n.Dot(place.Axes[2]), n.Dot(place.Origin) + plane[3]}
	}
}

func (s *stageState) evaluate(parts *[4]mtr.Expr) (v vec4) {
	for i, e := range parts {
		v[i] = float32(e.Eval(&s.context))
	}
	return v
}

func (s *stageState) appendParams(to []vec4, params []mtr.Param) []vec4 {
	for i := range params {
		if p := &params[i]; p.Engine == mtr.Written {
			to = append(to, s.evaluate(&p.Value))
		} else {
			to = append(to, s.values[p.Engine])
		}
	}
	return to
}

// bind puts the values where a stage's program looks for them.
func (s *stageState) bind(stage *stream.Stage) {
	s.Params, s.Texture, s.TopDown = s.appendParams(s.Params[:0], stage.Params), s.matrix[:], 0
	for half := range s.Local {
		s.Local[half] = s.appendParams(s.Local[half][:0], stage.Locals[half])
	}
	for i := range stage.Images {
		image := &stage.Images[i]
		if image.Picture == nil && !slices.Contains([]string{mtr.OwnTexture, mtr.Lightmap, mtr.LightImage, mtr.LightFalloff}, image.Name) {
			s.TopDown |= 1 << i
		}
	}

	values, env := &s.values, &s.vertexEnv
	s.Env = [2][]vec4{env[:], s.fragmentEnv[:]}
	*env = [len(env)]vec4{shader.EnvLocalViewOrigin: values[mtr.ViewOrigin]}
	if !stage.Lighting {
		whole, size := vec4{1, 1, 0, 1}, values[mtr.ViewSize]
		env[shader.EnvRenderScale], env[shader.EnvViewOrigin] = whole, values[mtr.GlobalViewOrigin]
		copy(env[shader.EnvModelMatrix:], values[mtr.ModelRow0:mtr.ModelRow2+1])
		s.fragmentEnv = [2]vec4{shader.EnvRenderScale: whole, shader.EnvPixelSize: {size[2], size[3], 0, 1}}
		return
	}
	env[shader.EnvLocalLightOrigin], env[shader.EnvColorModulate] = values[mtr.LightOrigin], vec4{1, 1, 1, 1}
	copy(env[shader.EnvLightProject:], values[mtr.LightProjectS:mtr.LightFalloffS+1])
	for _, at := range [...]int{shader.EnvBumpMatrix, shader.EnvDiffuseMatrix, shader.EnvSpecularMatrix} {
		copy(env[at:], values[mtr.TextureMatrixS:mtr.TextureMatrixT+1])
	}
	s.fragmentEnv = [2]vec4{shader.EnvDiffuseColor: values[mtr.DiffuseColor], shader.EnvSpecularColor: values[mtr.DiffuseColor]}
}
