package gpu

import (
	"image"

	"github.com/gogpu/wgpu"

	"github.com/temblor-engine/temblor/internal/format/mtr"
	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// scaleScene returns the frame as the scene's passes see it: itself, or a copy of the scene's size.
func (r *Renderer) scaleScene(f *stream.Frame) *stream.Frame {
	sampling, resampled := f.Sampling()
	if !resampled {
		return f
	}
	r.scaled = *f
	sampling.Scale(&r.scaled)
	return &r.scaled
}

// compose records the render passes. Usually there is one, straight to the
// output; the others are added only in the frames that use them.
func (r *Renderer) compose(c *gpudev.Commands, f *stream.Frame, output *wgpu.TextureView, trace func(string)) {
	rec, scene := &r.recorder, r.scaleScene(f)
	rec.commands, rec.trace, rec.rich = c, trace, r.needsRichShaders(&f.Settings)
	if rec.multisampler != nil {
		r.pipelines.warmMultisampled()
	} else if rec.rich {
		r.pipelines.warmRich()
	}
	whole, t := image.Rect(0, 0, f.Width, f.Height), &r.targets
	if t.beginFrame(scene.Width, scene.Height); scene != f {
		t = &r.fullSize
		t.beginFrame(f.Width, f.Height)
	}
	palettized := f.Settings.Retro.Colors != nil
	graded := f.Settings.Gamma != 1 || f.Settings.Contrast != 1 || palettized || r.authored.hasEffects(mtr.AfterScreen)

	composed := output
	if graded {
		composed = t.view(targetComposed)
	}
	c.Barrier()
	if scene == f {
		r.composeScene(f, composed)
	} else {
		r.composeScene(scene, r.targets.view(targetComposed))
		rec.end()
		c.BeforeSampling(r.targets.textures[targetComposed])
		rec.begin("resample", whole, depthBuffer{}, r.repainted(f, composed, whole))
		rec.fill(screenResample, r.targets.group(targetComposed), whole, 1)
	}

	if rec.multisampled() {
		rec.end()
		c.Barrier()
		rec.begin("overlay", whole, depthBuffer{}, kept(composed))
	}
	r.drawOverlay(whole)

	if !graded {
		return
	}
	r.drawScreenEffects(t.textures[targetComposed], whole)
	c.BeforeSampling(t.textures[targetComposed])
	if palettized {
		rec.begin("palette", whole, depthBuffer{}, r.repainted(f, output, whole))
		rec.fill(screenPalette, r.colorMap.groupWith(c, t.textures[targetComposed]), whole, 1)
	} else {
		rec.begin("gamma", whole, depthBuffer{}, r.repainted(f, output, whole))
		rec.fill(screenGamma, t.group(targetComposed), whole, 1)
	}
	rec.end()
}

func (r *Renderer) needsRichShaders(s *stream.Settings) bool {
	retro := &s.Retro
	return r.residents.level.walls.glow || r.residents.atlas.richSkins || s.Filter.Bias != 0 ||
		retro.Grain != 0 || retro.FogDither != 0 || retro.BlockyLight || retro.BandedLight || retro.AffineSkins
}
