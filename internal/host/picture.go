package host

import (
	"math"

	"github.com/temblor-engine/temblor/internal/asset"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// The values of r_softemu.
const (
	trueColor = iota
	fineDither
	coarseDither
	banded
)

// pictureStyle is the player's choices about the picture's fineness and colours.
type pictureStyle struct {
	library *asset.Library

	scale, samples, sampleAll, mipBias, finestMip *console.Var
	palette, metric, bands, affine                *console.Var
	dither, screenDither, textureDither           *console.Var
}

func newPictureStyle(con *console.Console, library *asset.Library) *pictureStyle {
	const keep = console.Archive
	return &pictureStyle{
		library: library, dither: con.Var("r_dither"),
		scale:         con.AddVar("r_scale", "1", keep, "Draw the 3D view with pixels this many times as wide, up to 16."),
		samples:       con.AddVar("vid_fsaa", "0", keep, "Smooth edges with so many samples for each pixel: 0, or 2 to 16."),
		sampleAll:     con.AddVar("vid_fsaamode", "0", keep, "What vid_fsaa smooths: 0 only edges, where the renderer can; 1 textures too, which is slower."),
		mipBias:       con.AddVar("gl_lodbias", "auto", keep, "Blur far walls by so many mipmap levels, or if negative sharpen them."),
		finestMip:     con.AddVar("gl_picmip", "0", 0, "Draw walls as if their textures were halved so many times."),
		palette:       con.AddVar("r_softemu", "0", keep, "Keep to the 256 colours: 0 no, 1 with fine dither, 2 with coarse dither, 3 with none, as in 1996."),
		metric:        con.AddVar("r_softemu_metric", "-1", keep, "How the nearest of the 256 colours is judged: 0 plainly, 1 as Riemersma, 2 in Oklab, -1 to suit the level."),
		bands:         con.AddVar("r_softemu_lightmap_banding", "-1", keep, "Light walls in 64 steps: 0 no, 1 yes, -1 with r_softemu 3."),
		affine:        con.AddVar("r_softemu_mdl_warp", "-1", keep, "Draw skins without perspective: 0 no, 1 yes, -1 with r_softemu 3."),
		screenDither:  con.AddVar("r_softemu_dither_screen", "1.0", keep, "Strength of r_softemu's noise on the screen."),
		textureDither: con.AddVar("r_softemu_dither_texture", "1.0", keep, "Strength of r_softemu 2's noise on walls."),
	}
}

// apply completes the settings of a frame that is otherwise recorded.
func (p *pictureStyle) apply(f *stream.Frame) {
	const most, mostMips = 16, 7
	s := &f.Settings
	s.Sampling = stream.Sampling{
		PixelSize: geom.Clamp(p.scale.Int(), 1, most), Samples: int(math.Ceil(math.Sqrt(float64(geom.Clamp(p.samples.Int(), 1, most))))),
		EdgesOnly: !p.sampleAll.Bool(),
	}
	s.Filter.Bias, s.Filter.Finest = geom.Clamp(p.mipBias.Float(), -mostMips, mostMips), geom.Clamp(p.finestMip.Int(), 0, mostMips)

	mode, r := geom.Clamp(p.palette.Int(), trueColor, banded), &s.Retro
	chosen := func(v *console.Var) bool { return v.Float() > 0 || v.Float() < 0 && mode == banded }
	r.BandedLight, r.AffineSkins = chosen(p.bands), chosen(p.affine)
	if r.BlockyLight = r.BandedLight || mode >= coarseDither; r.BlockyLight {
		sharpen(&s.Filter, r.BandedLight)
	}
	if mode != trueColor {
		p.palettize(f, mode)
	}
}

// sharpen gives the square texels and late mipmaps of a software renderer.
func sharpen(filter *stream.Filter, fully bool) {
	if filter.Bias -= 0.5; fully {
		filter.Bias -= 0.5
	}
	if filter.Mipmaps || filter.Linear {
		filter.Linear, filter.Mipmaps, filter.LinearMips, filter.Anisotropy = false, true, true, max(filter.Anisotropy, 8)
	}
}

func (p *pictureStyle) palettize(f *stream.Frame, mode int) {
	palette, err := p.library.Palette()
	if err != nil {
		return // the interface has already said so
	}
	metric := asset.Metric(geom.Clamp(p.metric.Int(), 0, int(asset.NumMetrics)-1))
	// The plain metric is what made the game's own colormap, but it turns coloured light muddy.
	if p.metric.Float() < 0 && (mode != banded || !f.HasScene || f.Resources.Worlds[f.Scene.World].Colored) {
		metric = asset.MetricOklab
	}
	r, noise := &f.Settings.Retro, p.dither.Float()*9/255
	r.Colors, f.Settings.Dither = p.library.ColorMap(palette, metric), 0
	switch mode {
	case fineDither:
		r.Dither = noise * p.screenDither.Float()
	case coarseDither:
		if r.FogDither = noise * p.screenDither.Float(); !f.Settings.NoLightmaps {
			r.Grain = noise * p.textureDither.Float()
		}
	}
	// A tint changes the palette, as it did then. But mods darken the view behind their text, which must stay bright.
	if blend := &f.Scene.Blend; max(blend[0], blend[1], blend[2]) > 0 {
		r.Blend, *blend = *blend, [4]float32{}
	}
}
