// Package flatspecimen is 2D scenes that between them use all of sdk/draw2d,
// and the checks that renderers must pass on them. The tests run those on an
// emulated GPU, and bench/draw2d runs the same ones on a real GPU or in a browser.
package flatspecimen

import (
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
