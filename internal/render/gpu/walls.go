package gpu

import (
	"fmt"
	"image"
	"math/bits"

	gt "github.com/gogpu/gputypes"

	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/render/texel"
)

// Wall textures go in arrays rather than an atlas, so that the hardware
// repeats, mipmaps and filters them and a pixel costs one plain sample. An
// array has one size, and each array is a draw. To keep them few, the usual
// sizes are tiled up to a square of 64, 128 or 256, which changes no pixel.
const (
	smallestTiled = 64
	largestTiled  = 256
	maxLayers     = 256 // WebGPU's default limit
)

// liquidPeriod is the texels after which a liquid repeats, whatever its texture's size.
const liquidPeriod = 64

// wallArrays gives each material of a level a place in a texture array.
type wallArrays struct {
	arrays    []*gpudev.Texture
	materials []materialRecord
	arrayOf   []uint32 // by material
	glow      bool     // some have glow maps

	specs  []gpudev.TextureSpec
	open   map[[2]int]int // the array of each size that is being filled
	placed map[wallKey]wallPlace
	layers []wallLayer
}

type wallKey struct {
	texture *stream.Texture
	kind    stream.Kind
}

type wallPlace struct{ array, layer int }

// wallLayer says how to paint one layer.
type wallLayer struct {
	wallPlace
	texture     *stream.Texture
	left, width int
	use         texel.Alpha
}

func (w *wallArrays) addMaterial(m *stream.Material, res *stream.Resources, decline func(string)) {
	t := lookUp(res.Textures, m.Texture)
	if t != nil && max(t.Width, t.Height) > maxTextureSize {
		decline(fmt.Sprintf("texture %s, which is over %d texels a side", t.Name, maxTextureSize))
		t = nil
	}
	if t == nil {
		t = white(stream.UsageWall)
	}
	key := wallKey{t, min(m.Kind, stream.KindWater)}
	place, ok := w.placed[key]
	if !ok {
		place = w.addTexture(t, m.Kind)
		w.placed[key] = place
	}
	spec := w.specs[place.array]
	scale := [2]float32{
		float32(t.Width) / float32(spec.Width*max(m.Width, 1)), float32(t.Height) / float32(spec.Height*max(m.Height, 1)),
	}
	if m.Kind.IsLiquid() {
		scale = [2]float32{1.0 / liquidPeriod, 1.0 / liquidPeriod}
	}
	record := materialRecord{scale: scale, layer: uint32(place.layer), kind: uint32(m.Kind)}
	if t.Glow != nil && m.Kind <= stream.KindCutout {
		record.glow, w.glow = 1+flag[uint32](m.Kind == stream.KindCutout), true
	}
	w.materials = append(w.materials, record)
	w.arrayOf = append(w.arrayOf, uint32(place.array))
}

func (w *wallArrays) addTexture(t *stream.Texture, kind stream.Kind) wallPlace {
	size := [2]int{t.Width, t.Height}
	var layers []wallLayer
	switch {
	case kind == stream.KindSky:
		size[0] = max(t.Width/2, 1)
		layers = []wallLayer{{left: t.Width - size[0], width: size[0], use: texel.Opaque}, {width: size[0], use: texel.Clouds}}
	case kind.IsLiquid():
		layers = []wallLayer{{width: t.Width, use: texel.Opaque}}
	default:
		layers = []wallLayer{{width: t.Width, use: texel.Lit}}
		if kind == stream.KindCutout {
			layers = append(layers, wallLayer{width: t.Width, use: texel.Cover})
		}
		if t.Glow != nil {
			layers = append(layers, wallLayer{width: t.Width, use: texel.Glow})
		}
		if side := max(t.Width, t.Height, smallestTiled); side <= largestTiled && bits.OnesCount(uint(t.Width*t.Height)) == 1 {
			size = [2]int{side, side}
		}
	}
	array, ok := w.open[size]
	if !ok || w.specs[array].Layers+len(layers) > maxLayers {
		array, w.open[size] = len(w.specs), len(w.specs)
		w.specs = append(w.specs, sampledSpec("walls", size[0], size[1], 0, gt.TextureViewDimension2DArray))
		w.specs[array].Levels = bits.Len(uint(max(size[0], size[1])))
	}
	first := wallPlace{array, w.specs[array].Layers}
	for _, layer := range layers {
		layer.texture, layer.wallPlace = t, wallPlace{array, w.specs[array].Layers}
		w.layers = append(w.layers, layer)
		w.specs[array].Layers++
	}
	return first
}

func (w *wallArrays) upload(c *gpudev.Commands, o *gpudev.Owner) {
	for _, spec := range w.specs {
		w.arrays = append(w.arrays, o.Texture(spec))
	}
	if o.Err() != nil {
		return
	}
	paint(c, len(w.layers), func(p *painter, i int) {
		layer := &w.layers[i]
		array := w.arrays[layer.array]
		p.source.Convert(layer.texture, layer.left, layer.width, layer.use)
		p.image.Tile(&p.source, array.Spec.Width, array.Spec.Height, image.Point{})
		p.send(array, 0, 0, layer.layer)
	})
	w.specs, w.open, w.placed, w.layers = nil, nil, nil, nil
}

func sampledSpec(label string, width, height, layers int, view gt.TextureViewDimension) gpudev.TextureSpec {
	return gpudev.TextureSpec{
		Label: label, Width: width, Height: height, Layers: layers, View: view,
		Format: gt.TextureFormatRGBA8Unorm, Usage: gt.TextureUsageTextureBinding | gt.TextureUsageCopyDst,
	}
}
