package soft

import (
	"math"

	"github.com/temblor-engine/temblor/internal/render/soft/lanes"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// scaledScene is the scene as a picture of its own, in frames that resample it.
type scaledScene struct {
	stream.Sampling
	frame    stream.Frame
	screen   screen
	vertices []stream.Vertex
}

// drawScaled draws the scene at its own size, and then makes the picture from that.
func (r *Renderer) drawScaled(f *stream.Frame, sampling stream.Sampling) (bands int) {
	s := &r.scaled
	s.Sampling, s.frame = sampling, *f
	scene := &s.frame
	sampling.Scale(scene)
	scene.Overlay, scene.Settings.Gamma, scene.Settings.Contrast, scene.Settings.Retro.Colors = stream.Overlay{}, 1, 1, nil
	s.vertices = append(s.vertices[:0], f.Immediate.Vertices...)
	scale := func(v float32, to, from int) float32 {
		return float32(math.Round(float64(v)*float64(to)/float64(from)*stream.Subpixels) / stream.Subpixels)
	}
	for i := range s.vertices {
		v := &s.vertices[i]
		v.X, v.Y = scale(v.X, scene.Width, f.Width), scale(v.Y, scene.Height, f.Height)
	}
	scene.Immediate.Vertices = s.vertices

	r.screen = &s.screen
	bands = r.drawBands(scene)
	r.frame, r.screen = f, &r.whole
	r.screen.preparePicture(f)
	r.screen.warped, r.screen.inOneGo = false, false
	r.crew.run(r.cutBands(f), (*painter).resample)
	return bands
}

func (p *painter) resample() {
	in, size, samples := &p.scaled.screen.final, p.scaled.PixelSize, p.scaled.Samples
	count := uint32(samples * samples)
	for y := p.band.Min.Y; y < p.band.Max.Y; y++ {
		row := p.target.row(y)[:p.frame.Width]
		if y > p.band.Min.Y && y%size != 0 {
			copy(row, p.target.row(y-1))
			continue
		}
		for at := in.offset(0, y/size*samples); len(row) > 0; at += samples {
			color := in.colors[at]
			if samples > 1 {
				color = mean(in.colors[at:], in.stride, samples, count)
			}
			square := row[:min(size, len(row))]
			for i := range square {
				square[i] = color
			}
			row = row[len(square):]
		}
	}
	p.clip = p.band
	p.finishPicture()
}

// mean averages a square of colours, two channels at a time.
func mean(colors []uint32, stride, side int, count uint32) uint32 {
	const evenBytes = 0x00ff00ff
	redBlue, green := count/2*0x10001, count/2
	for y := range side {
		for _, c := range colors[y*stride:][:side] {
			redBlue, green = redBlue+c&evenBytes, green+c>>8&255
		}
	}
	return redBlue&0xffff/count | green/count<<8 | redBlue>>16/count<<16 | lanes.Opaque
}
