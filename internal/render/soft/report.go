package soft

import (
	"fmt"
	"image"
	"math"
)

// tally counts a painter's work in a frame. What crosses several bands counts in each.
type tally struct{ forks, faces, triangles, groups, runs, texels int }

// report answers the frame's requests for traces and pictures.
func (r *Renderer) report(bands int, scene *screen) {
	var sum tally
	for _, p := range r.crew.painters {
		t := &p.tally
		sum, *t = tally{sum.forks + t.forks, sum.faces + t.faces, sum.triangles + t.triangles, sum.groups + t.groups, sum.runs + t.runs, sum.texels + t.texels}, tally{}
	}
	f, s := r.frame, r.screen
	if f.TracePasses != nil {
		f.TracePasses(fmt.Sprintf("pass bands: %d of %d rows, %d forks, %d faces, %d triangles, %d texels lit, %d runs of wall, %d other groups",
			bands, r.bandRows, sum.forks, sum.faces, sum.triangles, sum.texels, sum.runs, sum.groups))
		if scene.warped {
			f.TracePasses("pass warp")
		}
		if scene != s {
			f.TracePasses("pass resample")
		}
	}
	hasScene := !r.view.viewport.Empty()
	if f.TraceWater != nil && hasScene {
		r.traceWater(&r.plan.world, 0)
		for i := range r.plan.brushes {
			r.traceWater(&r.plan.brushes[i], r.plan.brushes[i].brush.Model)
		}
	}
	if f.CaptureTargets != nil {
		f.CaptureTargets("final", s.final.snapshot(s.picture.Rect))
		if hasScene {
			f.CaptureTargets("depth", r.depthPicture(scene))
		}
		if scene.warped {
			f.CaptureTargets("scene", scene.unwarped.snapshot(scene.picture.Rect))
		}
	}
	if f.Capture != nil {
		f.Capture(s.final.snapshot(s.picture.Rect))
	}
}

func (t *target) snapshot(size image.Rectangle) *image.RGBA {
	in, out := t.image(size), image.NewRGBA(size)
	for y := range size.Dy() {
		copy(out.Pix[y*out.Stride:][:out.Stride], in.Pix[y*in.Stride:])
	}
	for alpha := 3; alpha < len(out.Pix); alpha += 4 {
		out.Pix[alpha] = math.MaxUint8
	}
	return out
}

// depthPicture goes from white at the near plane to black twelve doublings away.
func (r *Renderer) depthPicture(s *screen) *image.Gray {
	out, viewport, t := image.NewGray(s.picture.Rect), r.view.viewport, &s.final
	for y := viewport.Min.Y; y < viewport.Max.Y; y++ {
		for x := viewport.Min.X; x < viewport.Max.X; x++ {
			doublings := -math.Log2(float64(t.depths[y*t.stride+x] * r.view.near))
			out.Pix[y*out.Stride+x] = uint8(ceilWithin(float32(255*(1-doublings/12)), 0, 255))
		}
	}
	return out
}

// traceWater tells of a model's liquids that are in the visible set and face the eye.
func (r *Renderer) traceWater(s *solid, model int32) {
	if s.world == nil || len(s.world.faces) == 0 {
		return
	}
	w := s.world.source
	counts, m := make([]int, len(w.Materials)), &w.BSP.Models[model]
	for face := m.FirstFace; face < m.FirstFace+m.NumFaces; face++ {
		if s.kind(face).IsLiquid() && s.faces(&s.world.faces[face]) && (s.brush != nil || s.world.faceSeen[face]) {
			counts[w.Surfaces[face].Material]++
		}
	}
	for i, count := range counts {
		if count == 0 {
			continue
		}
		opacity, how := s.opacity(&r.frame.Scene, w.Materials[i].Kind), "sorted"
		if opacity >= 1 {
			how = "opaque"
		} else if r.frame.Settings.OrderIndependent {
			how = "weighted"
		}
		r.frame.TraceWater(fmt.Sprintf("%s: %d faces of model %d, alpha %.2f, %s", r.assets.texture(w.Materials[i].Texture).source.Name, count, model, opacity, how))
	}
}
