package stream

import (
	"image"
	"math"
)

// Overlay is the flat picture over the scene, as sdk/draw2d recorded it: status
// bar, menus and console, or the whole of a 2D game. Later calls cover earlier ones.
type Overlay struct {
	Start      Start
	Background Color // for StartCleared

	Calls []Call
	Spans []Span
	// What was drawn for this frame alone. All that lasts is in Buffers.
	Quads  []Quad
	Points []Point

	buffers []*Buffer // that the frame keeps from changing
}

// The most that an Overlay holds. With them, all fits WebGPU's default limits.
const (
	MaxCalls       = 1 << 14
	MaxSpans       = 1 << 22   // before the last call's
	MaxLoose       = 1 << 20   // of Quads, and of Points
	MaxSorted      = 12 << 20  // items in all the calls that are Sorted
	MaxBufferBytes = 128 << 20 // in each Buffer
	MaxOverlayLoad = 1 << 30   // bytes in all of them
	MaxLayers      = 32
)

// Start says what the first call draws on.
type Start uint8

// The starts. The last two are for frames with no scene, whose picture a consumer keeps for the next.
const (
	StartOnScene Start = iota
	StartCleared
	StartKept // the last frame's picture, or black if it had another size or the consumer is new
)

// Figure is a kind of thing to draw.
type Figure uint8

// The figures, and the items that each reads.
const (
	FigureQuads    Figure = iota // Quad
	FigureSegments               // Point
	FigureCells                  // a ramp of RampSize colours, then rows of 16-bit indices of it
	FigureMesh                   // MeshVertex
)

// A Span is some neighbouring items.
type Span struct{ First, Count uint32 }

// Within returns the part of s that a slice of that length has.
func (s Span) Within(length int) Span {
	first := min(s.First, uint32(length))
	return Span{first, min(s.Count, uint32(length)-first)}
}

// Call is one draw.
type Call struct {
	Figure Figure
	View   View
	Adds   bool // light to what is behind, in place of covering it
	Smooth bool // textures are sampled between texels

	// Buffer has the items. If it is nil they are the overlay's own, and are drawn in order.
	Buffer *Buffer
	// Range is the items that were asked for. It is empty if that was all of a Buffer.
	Range Span
	// Spans are those of the overlay's that list a Buffer's items: all that were
	// asked for, less some that are out of view. For cells they list chunks,
	// numbered in rows, and each span lies in one row.
	Spans Span
	// Layers has a bit for each layer of quads, or rank of segments, that shows.
	Layers uint32
	// Culled lets a consumer test each item against the view. The picture is the same.
	Culled bool

	MitreLimit float32 // in half widths from the joint, from 1 to MaxMitreLimit
	Grid       Grid
	Mesh       MeshCall
}

// Sorted reports whether the call's items are first chosen and put in order:
// quads by layer and then as listed, segments as listed.
func (c *Call) Sorted() bool { return c.Buffer != nil && c.Figure <= FigureSegments }

// Quad is a sprite: a rectangle of a texture, multiplied by a colour. If UV
// goes outside 0..1, the texture repeats.
type Quad struct {
	Center, Size [2]float32
	Rotation     float32 // radians, from x towards y
	Color        Color
	UV           [4]float32 // left, top, right and bottom
	Texture      TextureID  // plain white unless it names one with UsageOverlay
	Layer        uint32     // one past the last is drawn in the last
}

// Shows reports whether the quad is drawn at all.
func (q *Quad) Shows() bool {
	return q.Color[3] != 0 && Sane(q.Center[0], q.Center[1], q.Size[0], q.Size[1], q.Rotation, q.UV[0], q.UV[1], q.UV[2], q.UV[3])
}

// Repeats reports whether the quad reaches past its texture's edges.
func (q *Quad) Repeats() bool {
	return min(q.UV[0], q.UV[1], q.UV[2], q.UV[3]) < 0 || max(q.UV[0], q.UV[1], q.UV[2], q.UV[3]) > 1
}

// Bounds returns a box that holds the quad.
func (q *Quad) Bounds() Box {
	x, y := abs(q.Size[0])/2, abs(q.Size[1])/2
	if q.Rotation != 0 {
		x = length(x, y)
		y = x
	}
	return Box{q.Center[0] - x, q.Center[1] - y, q.Center[0] + x, q.Center[1] + y}
}

// Point is a corner of a line, and says whether a segment goes from it to the next point.
type Point struct {
	At    [2]float32
	Color Color
	Pen   Pen
}

// MaxMitreLimit bounds the spike of a sharp corner.
const MaxMitreLimit = 16

// Grid places cells in the world.
type Grid struct {
	Width, Height int
	Corner, Cell  [2]float32 // where the first cell begins, and the size of each
}

// The number of colours that cells can have, and of cells along the side of a chunk.
const (
	RampSize  = 1024
	ChunkSide = 64
)

// ChunksAcross returns the number of chunks in a row.
func (g *Grid) ChunksAcross() int { return (g.Width + ChunkSide - 1) / ChunkSide }

// Box returns the place in the world of a rectangle of cells.
func (g *Grid) Box(cells image.Rectangle) Box {
	at := func(axis, n int) float32 { return g.Corner[axis] + float32(n)*g.Cell[axis] }
	return Box{at(0, cells.Min.X), at(1, cells.Min.Y), at(0, cells.Max.X), at(1, cells.Max.Y)}
}

// Chunks returns the cells in a span of chunks.
func (g *Grid) Chunks(s Span) image.Rectangle {
	x, y := int(s.First)%g.ChunksAcross()*ChunkSide, int(s.First)/g.ChunksAcross()*ChunkSide
	return image.Rect(x, y, min(x+int(s.Count)*ChunkSide, g.Width), min(y+ChunkSide, g.Height))
}

// CellFinder gives the cell that a pixel shows: Base plus the whole part of Start + x Across + y Down.
// Base takes the large part of the sum, so the rest stays exact however far the view zooms in.
type CellFinder struct {
	Base                [2]int32
	Start, Across, Down [2]float32
}

// Finder returns the grid's CellFinder for a view.
func (g *Grid) Finder(v *View) (f CellFinder) {
	// The middle of a pixel is often on the edge of a cell, where renderers would round differently.
	const middle = 0.5 + 1.0/317
	cos, sin := float64(v.Axis[0]), float64(v.Axis[1])
	square := cos*cos + sin*sin
	for axis, turned := range [2][2]float64{{cos, sin}, {-sin, cos}} {
		cell := float64(g.Cell[axis])
		across, down := turned[0]/square/cell, turned[1]/square/cell
		start := (float64(v.Eye[axis])-float64(g.Corner[axis]))/cell + across*(middle-float64(v.Center[0])) + down*(middle-float64(v.Center[1]))
		base := math.Floor(min(max(start, -1<<30), 1<<30))
		f.Base[axis], f.Start[axis], f.Across[axis], f.Down[axis] = int32(base), float32(start-base), float32(across), float32(down)
	}
	return f
}

// MeshVertex is a corner of a flat triangle.
type MeshVertex struct {
	At, UV [2]float32
	Color  Color
}

// MeshCall is the rest of a call for triangles.
type MeshCall struct {
	Indices   *Buffer       // three to a triangle, all in range
	Place     [3][2]float32 // what a unit of x and of y become in the world, and the origin
	Texture   TextureID
	UV        [4]float32 // the part of it that vertices count in; if that is all of it, it repeats
	Program   *Program   // nil multiplies the texture by the colour
	Instances int        // at least 1
	Params    [4][4]float32
}

// Repeats reports whether the mesh's texture does.
func (m *MeshCall) Repeats() bool { return m.UV == [4]float32{0, 0, 1, 1} }

// Program is a shader of the user's, as a whole module from package flatshader. It never changes.
type Program struct{ Name, WGSL string }

// Add records quads that are drawn in order, in the last call if that is like them.
func (o *Overlay) Add(view *View, adds, smooth bool, quads ...Quad) {
	last := len(o.Calls) - 1
	if last < 0 || !o.Calls[last].takes(view, adds, smooth) {
		o.Calls = append(o.Calls, Call{Figure: FigureQuads, View: *view, Adds: adds, Smooth: smooth, Range: Span{First: uint32(len(o.Quads))}})
		last++
	}
	o.Quads = append(o.Quads, quads...)
	o.Calls[last].Range.Count += uint32(len(quads))
}

func (c *Call) takes(view *View, adds, smooth bool) bool {
	return c.Figure == FigureQuads && c.Buffer == nil && c.Adds == adds && c.Smooth == smooth && c.View == *view
}

// SpansOf returns the spans that a call lists.
func (o *Overlay) SpansOf(c *Call) []Span { return o.Spans[c.Spans.First:][:c.Spans.Count] }

// Buffers returns each buffer that a call names, once.
func (o *Overlay) Buffers() []*Buffer { return o.buffers }

// emptied also lets go of the buffers, so that their stores can write to them again.
func (o *Overlay) emptied() Overlay {
	for _, b := range o.buffers {
		b.frames--
	}
	clear(o.buffers)
	clear(o.Calls)
	return Overlay{Calls: o.Calls[:0], Spans: o.Spans[:0], Quads: o.Quads[:0], Points: o.Points[:0], buffers: o.buffers[:0]}
}

// A Sheet is where a 2D drawing goes.
type Sheet struct {
	Overlay  *Overlay // nil between frames
	Size     image.Point
	Registry *Registry
}

// An OverlayOutlet is to a Sheet what an Outlet is to a frame.
type OverlayOutlet struct{ sheet Sheet }

func (o *OverlayOutlet) overlayOutlet() *OverlayOutlet { return o }

// SheetOf returns, to read or to set, the sheet of something that embeds an OverlayOutlet.
func SheetOf(recorder interface{ overlayOutlet() *OverlayOutlet }) *Sheet {
	return &recorder.overlayOutlet().sheet
}
