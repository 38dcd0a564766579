package gpu

import (
	"image"

	gt "github.com/gogpu/gputypes"
	"github.com/gogpu/wgpu"

	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// capture repeats the frame's render passes offscreen, since a window's
// picture cannot be read on every system, nor at all while it is minimised.
func (r *Renderer) capture(f *stream.Frame) error {
	sheet := r.sheet
	defer sheet.Release()
	take := func(record func(*gpudev.Commands, *wgpu.TextureView)) (*image.RGBA, error) {
		view, err := sheet.Acquire(f.Width, f.Height)
		if err != nil {
			return nil, err
		}
		c, err := r.dev.Begin()
		if err != nil {
			return nil, err
		}
		record(c, view)
		if err := c.Submit(); err != nil {
			return nil, err
		}
		return sheet.Read()
	}

	picture, err := take(func(c *gpudev.Commands, view *wgpu.TextureView) { r.compose(c, f, view, nil) })
	if err != nil {
		return err
	}
	if f.CaptureTargets != nil {
		f.CaptureTargets("final", picture)
		for i, used := range r.targets.used {
			if !used {
				continue
			}
			shown, err := take(func(c *gpudev.Commands, view *wgpu.TextureView) { r.show(c, i, view, picture.Rect) })
			if err != nil {
				return err
			}
			f.CaptureTargets(targetName(i), shown)
		}
		for key, s := range r.authored.images.sheets {
			if s.drawn != r.authored.run || r.authored.draws == 0 {
				continue
			}
			area := image.Rectangle{Max: sizeOf(s.Texture)}.Intersect(picture.Rect)
			shown, err := take(func(c *gpudev.Commands, view *wgpu.TextureView) { r.showSheet(c, s, view, picture.Rect, area) })
			if err != nil {
				return err
			}
			f.CaptureTargets(key.String(), shown.SubImage(area))
		}
	}
	if f.Capture != nil {
		f.Capture(picture)
	}
	return nil
}

// show draws a render target as an ordinary picture.
func (r *Renderer) show(c *gpudev.Commands, target int, view *wgpu.TextureView, whole image.Rectangle) {
	rec, t := &r.recorder, &r.targets
	rec.commands = c
	if target == targetDepth {
		const sheets = 48 // as in screen.wgsl
		rec.begin("show", whole, depthBuffer{t.view(target), gt.LoadOpLoad, gt.StoreOpStore}, cleared(view, gt.Color{R: 1, G: 1, B: 1}))
		rec.fill(screenDepth, r.bindings.atlas, whole, sheets)
	} else {
		rec.begin("show", whole, depthBuffer{}, cleared(view, gt.Color{}))
		rec.fill(screenShow, t.group(target), whole, 1)
	}
	rec.end()
}

// showSheet is show for a target of materials or effects.
func (r *Renderer) showSheet(c *gpudev.Commands, s *sheet, view *wgpu.TextureView, whole, area image.Rectangle) {
	e := easel{authored: r.authored, rec: &r.recorder}
	e.rec.commands = c
	e.sample(s)
	e.rec.begin("show", whole, depthBuffer{}, cleared(view, gt.Color{}))
	e.rec.fill(screenShow, e.source(s), area, 1)
	e.rec.end()
}
