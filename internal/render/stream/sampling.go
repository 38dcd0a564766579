package stream

import "image"

// maxSceneSize is the most pixels along a side of a scene: WebGPU's default limit on a texture.
const maxSceneSize = 8192

// Sampling relates the scene's pixels to the picture's. The picture is cut
// into squares of PixelSize, and each shows the mean of Samples by Samples of
// the scene's. The overlay is never resampled. Zero means 1.
type Sampling struct {
	PixelSize, Samples int
	EdgesOnly          bool // a renderer may shade each pixel once, and take its samples only of what covers it
}

// Sampling returns the frame's, with no more samples than fit, and whether it is other than one to one.
func (f *Frame) Sampling() (s Sampling, resampled bool) {
	s.PixelSize = max(f.Settings.Sampling.PixelSize, 1)
	squares := max(max(f.Width, f.Height)+s.PixelSize-1, s.PixelSize) / s.PixelSize
	s.Samples = max(min(f.Settings.Sampling.Samples, maxSceneSize/squares), 1)
	return s, f.HasScene && s.PixelSize*s.Samples > 1
}

// Scale changes a frame's size and viewport from the picture's pixels to the scene's.
func (s Sampling) Scale(f *Frame) {
	before := func(p image.Point) image.Point { return p.Div(s.PixelSize).Mul(s.Samples) }
	after := func(p image.Point) image.Point { return before(p.Add(image.Pt(s.PixelSize-1, s.PixelSize-1))) }
	size := after(image.Pt(f.Width, f.Height))
	if view := f.Scene.Viewport.Intersect(image.Rect(0, 0, f.Width, f.Height)); view.Empty() {
		f.Scene.Viewport = view
	} else {
		f.Scene.Viewport = image.Rectangle{before(view.Min), after(view.Max)}
	}
	f.Width, f.Height = size.X, size.Y
}

// Retro is the look of id's software renderer. The zero value is true colour.
type Retro struct {
	// Colors, if set, limits the finished picture to a palette: each pixel gets
	// noise of strength Dither, becomes its nearest colour, and then has Blend laid over it.
	Colors *ColorMap
	Dither float32
	Blend  [4]float32

	// Grain is noise that stays on walls' texels. FogDither is noise on the screen, over what is far off in fog.
	Grain, FogDither float32
	BlockyLight      bool // each texel of a wall has one light
	BandedLight      bool // and that is one of LightBands levels
	AffineSkins      bool // skins ignore perspective within a triangle
}

// LightBands is the number of levels of light in the game's colormap.
const LightBands = 64

// ColorMapSide is the number of steps of red, of green and of blue in a ColorMap.
const ColorMapSide = 128

// ColorMap gives every colour its nearest in a palette. It never changes.
type ColorMap struct {
	Palette *Palette
	Nearest [ColorMapSide][ColorMapSide][ColorMapSide]uint8 // by blue, green and red
}
