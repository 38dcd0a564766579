// Package flatspecimen is 2D scenes that between them use all of sdk/draw2d,
// and the checks that renderers must pass on them. The tests run those on an
// emulated GPU, and bench/draw2d runs the same ones on a real GPU or in a browser.
package flatspecimen

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"

	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/sdk/draw2d"
)

// Stage records frames as a display does, in a rotation of three, and keeps each one's trace.
type Stage struct {
	draw2d.Context
	Trace []string

	size     image.Point
	registry stream.Registry
	frames   [stream.Slots]stream.Frame
	count    int
}

// NewStage returns a stage for pictures of a size.
func NewStage(width, height int) *Stage {
	s := &Stage{size: image.Pt(width, height)}
	*stream.SheetOf(&s.Context) = stream.Sheet{Size: s.size, Registry: &s.registry}
	return s
}

// Record returns the frame that a function draws, which is valid for two more.
func (s *Stage) Record(draw func(*draw2d.Context)) (*stream.Frame, error) {
	f := &s.frames[s.count%len(s.frames)]
	s.count++
	f.Reset()
	f.Width, f.Height, f.Settings.Gamma, f.Settings.Contrast, f.Overlay.Start = s.size.X, s.size.Y, 1, 1, stream.StartCleared
	stream.SheetOf(&s.Context).Overlay = &f.Overlay
	s.Reset()
	draw(&s.Context)
	f.Resources = s.registry.Snapshot()
	return f, s.Err()
}

// Shoot has a renderer draw a frame, and returns the picture.
func (s *Stage) Shoot(r stream.Consumer, f *stream.Frame) (picture *image.RGBA, err error) {
	s.Trace = s.Trace[:0]
	f.Capture, f.TracePasses = func(p *image.RGBA) { picture = p }, func(line string) { s.Trace = append(s.Trace, line) }
	err = r.Draw(f)
	f.Capture, f.TracePasses = nil, nil
	return picture, err
}

// Result is how two renderers did on a scene.
type Result struct {
	GPU, Soft  *image.RGBA // the last frame's pictures
	Difference float64     // the worst frame's mean, of 255
	Level      float64     // the least frame's mean
	Culling    int         // frames that the GPU drew differently without culling
}

// Err says what is wrong with a result, if anything.
func (r *Result) Err() error {
	switch {
	case r.Level < 3:
		return errors.New("a picture is black")
	case r.Difference > 1:
		return fmt.Errorf("the renderers differ by a mean of %.2f", r.Difference)
	case r.Culling > 0:
		return fmt.Errorf("culling changed %d frames", r.Culling)
	}
	return nil
}

// Check plays a scene on both renderers, and then again on the GPU without culling.
func (scene Scene) Check(gpu, soft stream.Consumer, width, height int) (Result, error) {
	r := Result{Level: 255}
	var culled []*image.RGBA
	for _, unculled := range []bool{false, true} {
		s := NewStage(width, height)
		draw, err := scene.Build(&s.Context)
		if err != nil {
			return r, err
		}
		for n := range Frames {
			var drawErr error
			f, err := s.Record(func(c *draw2d.Context) { c.Unculled = unculled; drawErr = draw(c, n) })
			if err = cmp.Or(drawErr, err); err != nil {
				return r, err
			}
			picture, err := s.Shoot(gpu, f)
			if err != nil {
				return r, err
			}
			if unculled {
				if !bytes.Equal(picture.Pix, culled[n].Pix) {
					r.Culling++
				}
				continue
			}
			culled, r.GPU = append(culled, picture), picture
			if r.Soft, err = s.Shoot(soft, f); err != nil {
				return r, err
			}
			r.measure()
		}
	}
	return r, nil
}

func (r *Result) measure() {
	var level, difference int
	for i, a := range r.GPU.Pix {
		if b := r.Soft.Pix[i]; i%4 != 3 {
			level, difference = level+int(a), difference+int(max(a, b)-min(a, b))
		}
	}
	count := float64(len(r.GPU.Pix) / 4 * 3)
	r.Level, r.Difference = min(r.Level, float64(level)/count), max(r.Difference, float64(difference)/count)
}
