// Package flat is the GPU renderer's side of the 2D layer: it draws a stream.Overlay.
//
// Arrays that last stay on the GPU, and get only their changes. However a frame
// mixed its draws, its work goes in this order:
//
//	upload   long runs of changes are copied, and short ones gathered     residents.go
//	patch    a compute pass puts the short ones in their places           patch.wgsl
//	sort     three more cull the sprites and segments of every call at
//	         once, keep their order, and write the indirect draws         sort.wgsl
//	draw     one draw for each call, whatever its textures                passes.go
//
// The shaders are in package flatshader. The C counterpart is gl_draw.c.
package flat

import (
	"fmt"
	"image"
	"unsafe"

	gt "github.com/gogpu/gputypes"
	"github.com/gogpu/wgpu"

	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// Atlas is where the overlay's textures are. It changes only when a frame's Resources do.
type Atlas interface {
	View() *wgpu.TextureView
	// Find returns the texels and the page of a texture, or of a white one. One texel around it repeats it.
	Find(stream.TextureID) (texels image.Rectangle, page int)
}

// Renderer draws overlays. For each frame, call Prepare among the writes, Compute after them, and Draw in a render pass.
type Renderer struct {
	dev       *gpudev.Device
	pipelines *pipelines
	residents residents
	kept      keptPicture

	calls, spans, places, quads, points table
	work                                growing
	groups                              groups

	overlay   *stream.Overlay
	whole     image.Rectangle
	resources *stream.Resources
	steps     []step // one for each call
	sorts     bool   // some of them do
	uploaded  int    // bytes, in this frame

	records     []callRecord
	spanRecords [][2]uint32
	placeList   [][4]uint32
	offset      [1]uint32 // here because wgpu would move it to the heap
}

// A step is what a call is drawn from.
type step struct {
	items, indices *growing
	program        *stream.Program
}

// callRecord is the Call of call.wgsl, which explains its fields, in the room that a dynamic offset needs.
type callRecord struct {
	eye, center, axis, size        [2]float32
	clip                           stream.Box
	first, count, firstSpan, spans uint32
	work, layers, bins, stride     uint32
	culled, smoothed               uint32
	zoom, mitreLimit               float32
	across, down, start            [2]float32
	base                           [2]int32
	grid, uv                       [4]float32
	texture                        [4]uint32
	params                         [4][4]float32
	_                              [4]uint32
}

// As in the shaders.
const (
	recordSize = int(unsafe.Sizeof(callRecord{}))
	workList   = 40
	groupSize  = 256
	bundle     = 64
)

func groupsFor(items uint32) uint32 { return (items + groupSize - 1) / groupSize }

// New returns a renderer for targets of a format, and passes whose depth buffer, if any, has another.
func New(dev *gpudev.Device, color, depth gt.TextureFormat) *Renderer {
	const storage = gt.BufferUsageStorage
	r := &Renderer{dev: dev, pipelines: newPipelines(dev, color, depth), groups: groups{owner: dev.NewOwner()}, kept: keptPicture{owner: dev.NewOwner()}}
	r.residents = residents{dev: dev, held: map[*stream.Source]*resident{}, patches: newGrowing(dev, "patches", storage)}
	r.calls.growing, r.work = newGrowing(dev, "calls", gt.BufferUsageUniform), newGrowing(dev, "work", storage|gt.BufferUsageIndirect)
	r.spans.growing, r.places.growing = newGrowing(dev, "spans", storage), newGrowing(dev, "places", storage)
	r.quads.growing, r.points.growing = newGrowing(dev, "quads", storage), newGrowing(dev, "points", storage)
	return r
}

// Prepare records the frame's writes.
func (r *Renderer) Prepare(c *gpudev.Commands, f *stream.Frame, atlas Atlas, decline func(string)) {
	o := &f.Overlay
	r.overlay, r.whole, r.sorts = o, image.Rect(0, 0, f.Width, f.Height), false
	r.steps, r.records, r.spanRecords = r.steps[:0], r.records[:0], r.spanRecords[:0]
	r.pipelines.beginFrame(c)
	r.uploaded = r.residents.update(c, o.Buffers())
	if f.Resources != r.resources || r.placeList == nil {
		r.listPlaces(f.Resources, atlas)
		r.uploaded += r.places.write(c, gpudev.Bytes(r.placeList))
	}
	work := uint32(workList) // so that 0 can mean none
	for i := range o.Calls {
		r.plan(&o.Calls[i], &work, decline)
	}
	for _, p := range r.residents.patched {
		r.records = append(r.records, callRecord{first: p.first, count: p.count, stride: p.stride})
	}
	r.uploaded += r.calls.write(c, gpudev.Bytes(r.records)) + r.spans.write(c, gpudev.Bytes(r.spanRecords)) +
		r.quads.write(c, gpudev.Bytes(o.Quads)) + r.points.write(c, gpudev.Bytes(o.Points))
	r.work.reserve(c, 4*int(work))
	if r.kept.resize(c, r, f); c.Err() == nil {
		c.Check(r.groups.update(r, atlas.View()))
	}
}

func pack(p image.Point) uint32 { return uint32(p.X) | uint32(p.Y)<<16 }

func (r *Renderer) listPlaces(res *stream.Resources, atlas Atlas) {
	add := func(id stream.TextureID) {
		texels, page := atlas.Find(id)
		r.placeList = append(r.placeList, [4]uint32{pack(texels.Min), pack(texels.Size()), uint32(2 * page)})
	}
	r.resources, r.placeList = res, r.placeList[:0]
	add(0)
	for id := 1; res != nil && id < len(res.Textures); id++ {
		if t := res.Textures[id]; t != nil && t.Usage == stream.UsageOverlay {
			add(stream.TextureID(id))
		} else {
			r.placeList = append(r.placeList, r.placeList[0])
		}
	}
}

func flag(set bool) uint32 {
	if set {
		return 1
	}
	return 0
}

// plan adds a call's record and its step, and gives it room in the work buffer.
func (r *Renderer) plan(call *stream.Call, work *uint32, decline func(string)) {
	v := &call.View
	record := callRecord{
		eye: v.Eye, center: v.Center, axis: v.Axis, size: [2]float32{float32(r.whole.Dx()), float32(r.whole.Dy())}, clip: stream.BoxOf(v.Clip),
		first: call.Range.First, count: call.Range.Count, firstSpan: uint32(len(r.spanRecords)), spans: call.Spans.Count,
		layers: call.Layers, bins: 1, culled: flag(call.Culled), smoothed: flag(call.Smooth), zoom: v.Zoom(), mitreLimit: call.MitreLimit,
	}
	s := step{items: &r.points.growing}
	switch call.Figure {
	case stream.FigureQuads:
		s.items, record.bins, record.stride = &r.quads.growing, stream.MaxLayers, uint32(len(r.placeList))
	case stream.FigureSegments:
	case stream.FigureCells:
		g := &call.Grid
		finder := g.Finder(v)
		record.base, record.start, record.across, record.down = finder.Base, finder.Start, finder.Across, finder.Down
		record.grid, record.stride = [4]float32{g.Corner[0], g.Corner[1], g.Cell[0], g.Cell[1]}, uint32(g.Width)
		for _, span := range r.overlay.SpansOf(call) {
			cells := g.Chunks(span)
			r.spanRecords = append(r.spanRecords, [2]uint32{pack(cells.Min), pack(cells.Max.Sub(image.Pt(1, 1)))})
		}
	case stream.FigureMesh:
		m := &call.Mesh
		record.across, record.down, record.start, record.uv, record.params = m.Place[0], m.Place[1], m.Place[2], m.UV, m.Params
		if record.texture = r.placeList[0]; int(m.Texture) < len(r.placeList) {
			record.texture = r.placeList[m.Texture]
		}
		record.texture[2] |= flag(m.Repeats())
		s.indices, s.program = r.residents.find(m.Indices), m.Program
		if err := r.pipelines.checkProgram(m.Program); err != nil {
			decline(fmt.Sprintf("the 2D pipeline %s: %v", m.Program.Name, err))
			s.indices = nil
		}
	}
	if call.Buffer != nil {
		s.items = r.residents.find(call.Buffer)
	}
	if call.Sorted() {
		record.count = 0
		for _, span := range r.overlay.SpansOf(call) {
			r.spanRecords = append(r.spanRecords, [2]uint32{span.First, record.count})
			record.count += span.Count
		}
		record.work, r.sorts = *work, true
		*work += workList + 2*record.count + record.bins*groupsFor(record.count)
	}
	r.steps, r.records = append(r.steps, s), append(r.records, record)
}

// Release frees all that the renderer has made.
func (r *Renderer) Release() {
	r.groups.owner.Release()
	r.kept.owner.Release()
	r.residents.release()
	for _, b := range []*growing{&r.calls.growing, &r.spans.growing, &r.places.growing, &r.quads.growing, &r.points.growing, &r.work} {
		b.owner.Release()
	}
	r.pipelines.release()
}

// groups is the bind groups that all calls share, which are made again when something in one is replaced.
type groups struct {
	owner             *gpudev.Owner
	made              bound
	draw, sort, patch *wgpu.BindGroup
}

type bound struct {
	atlas                               *wgpu.TextureView
	calls, places, spans, work, patches *wgpu.Buffer
}

func (g *groups) update(r *Renderer, atlas *wgpu.TextureView) error {
	b := bound{atlas, r.calls.Buffer, r.places.Buffer, r.spans.Buffer, r.work.Buffer, r.residents.patches.Buffer}
	if b == g.made {
		return nil
	}
	type entry = wgpu.BindGroupEntry
	o, p, call := g.owner, r.pipelines, entry{Buffer: b.calls, Size: uint64(recordSize)}
	o.Release()
	g.made = b
	g.draw = o.Group("2D draw", p.drawLayout, call, entry{TextureView: atlas}, entry{Sampler: p.smoothly}, entry{Buffer: b.places}, entry{Buffer: b.spans}, entry{Buffer: b.work})
	g.sort = o.Group("2D sort", p.sortLayout, call, entry{Buffer: b.spans}, entry{Buffer: b.work})
	g.patch = o.Group("2D patch", p.patchLayout, call, entry{Buffer: b.patches})
	return o.Err()
}
