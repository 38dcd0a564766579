package soft

import (
	"image"
	"math"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/soft/lanes"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// screen is the buffers, and the tables of the passes over the whole picture.
type screen struct {
	final, unwarped target // they share their depths
	picture         image.RGBA
	// Usually nothing needs the whole scene at once, and painters draw in buffers of their own, which stay in the cache.
	inOneGo bool

	tinted bool
	tints  [4]lanes.Tint // by row, from the bottom

	warped        bool
	columns, rows []sway // of the viewport

	graded          bool
	gamma, contrast float32
	grades          [256]uint8
}

// A sway is where a column or row of the warp comes from, and how far it pushes the other way, in 256ths of a pixel.
type sway struct{ from, push int32 }

func (s *screen) prepare(f *stream.Frame, v *view) {
	s.preparePicture(f)
	stride := s.final.stride
	s.warped = f.Scene.Warp && !v.viewport.Empty()
	if s.inOneGo = !s.warped && f.CaptureTargets == nil && len(f.Immediate.Draws) == 0; !s.inOneGo {
		s.final.depths = resized(s.final.depths, stride*f.Height)
	}
	if s.warped {
		s.unwarped = target{colors: resized(s.unwarped.colors, stride*f.Height), depths: s.final.depths, stride: stride}
		s.prepareWarp(v.viewport.Size(), f.Scene.Time)
	}
	s.prepareTints(f.Scene.Blend, f.Settings.Dither)
}

func (s *screen) preparePicture(f *stream.Frame) {
	stride := wholeGroups(f.Width)
	s.final.colors, s.final.stride = resized(s.final.colors, stride*f.Height), stride
	s.picture = s.final.image(image.Rect(0, 0, f.Width, f.Height))
	gamma, contrast := f.Settings.Gamma, f.Settings.Contrast
	if s.graded = gamma != 1 || contrast != 1; s.graded && (gamma != s.gamma || contrast != s.contrast) {
		s.gamma, s.contrast = gamma, contrast
		for i := range s.grades {
			s.grades[i] = uint8(ceilWithin(float32(255*math.Pow(float64(i)/255*float64(contrast), float64(gamma)))-0.5, 0, 255))
		}
	}
}

// prepareTints joins the view blend to an ordered dither. Up to a strength of 1 that alone would change no byte.
func (s *screen) prepareTints(blend [4]float32, dither float32) {
	if s.tinted = blend[3] > 0 || abs(dither) > 1; !s.tinted {
		return
	}
	strength := dither / 16 * (1 - geom.Clamp(blend[3], 0, 1))
	for y := range s.tints {
		var pattern [4]float32
		for x := range pattern {
			diagonal := x ^ y
			pattern[x] = (float32(diagonal&1<<3|x&1<<2|diagonal&2|x>>1) - 7.5) * strength
		}
		s.tints[y] = tintOf(geom.Vec3(blend[:3]), blend[3], pattern)
	}
}

// prepareWarp sways the view, which it first shrinks so that nothing comes from outside it.
func (s *screen) prepareWarp(size image.Point, time float64) {
	width, height := float64(size.X), float64(size.Y)
	reach := width / 256
	at := func(pixel, length float64) (from, push float64) {
		from = reach + pixel/length*(length-2*reach)
		return from, reach * math.Sin(from*8*math.Pi/width+time)
	}
	s.columns, s.rows = resized(s.columns, size.X), resized(s.rows, size.Y)
	for x := range s.columns {
		from, push := at(float64(x)+0.5, width)
		s.columns[x] = sway{int32(256 * from), int32(-256 * push)}
	}
	for y := range s.rows { // the waves count from the bottom
		from, push := at(height-float64(y)-0.5, height)
		s.rows[y] = sway{int32(256 * (height - from)), int32(256 * push)}
	}
}

func (p *painter) tint() {
	for y := p.clip.Min.Y; y < p.clip.Max.Y && p.screen.tinted; y++ {
		p.batch.TintRow(p.target.row(y)[p.clip.Min.X&^7:wholeGroups(p.clip.Max.X)], &p.screen.tints[(p.frame.Height-1-y)&3])
	}
}

// finish takes a band from the scene to what is shown.
func (p *painter) finish() {
	s, viewport := p.screen, p.view.viewport
	p.clip = p.band
	border := packColor(p.frame.Settings.ClearColor)
	if viewport.Empty() {
		border = 0
	}
	fill := func(pixels []uint32) {
		for i := range pixels {
			pixels[i] = border
		}
	}
	for y := p.band.Min.Y; y < p.band.Max.Y; y++ {
		row := p.target.row(y)
		if y < viewport.Min.Y || y >= viewport.Max.Y {
			fill(row)
			continue
		}
		fill(row[:viewport.Min.X])
		fill(row[viewport.Max.X:])
		if s.warped {
			s.warp(row[viewport.Min.X:viewport.Max.X], s.rows[y-viewport.Min.Y], viewport)
		}
	}
	if !s.warped {
		p.drawImmediate(p.band)
	}
	p.finishPicture()
}

func (s *screen) warp(out []uint32, row sway, viewport image.Rectangle) {
	stride := s.unwarped.stride
	in, right, bottom := s.unwarped.colors[viewport.Min.Y*stride+viewport.Min.X:], int32(len(out)-1), int32(viewport.Dy()-1)
	for i, column := range s.columns[:len(out)] {
		x, y := min(max((column.from+row.push)>>8, 0), right), min(max((row.from+column.push)>>8, 0), bottom)
		out[i] = in[int(y)*stride+int(x)]
	}
}

// finishPicture lays the overlay on a band, and gives it its final colours.
func (p *painter) finishPicture() {
	s := p.screen
	p.drawOverlay()
	pixels := p.target.colors[p.target.offset(0, p.band.Min.Y):p.target.offset(0, p.band.Max.Y)]
	if p.frame.Settings.Retro.Colors != nil {
		p.palettize()
	} else if s.graded {
		p.batch.GradeRow(pixels, &s.grades)
	}
	if s.inOneGo {
		copy(s.final.colors[s.final.offset(0, p.band.Min.Y):], pixels)
	}
}
