package draw2d

import (
	"image"
	"math"

	"github.com/temblor-engine/temblor/internal/render/stream"
)

// Cells is a dense grid, each cell of which has one of RampSize colours. The game
// keeps its own array, in rows from the top. It says which cells it has changed
// with Touch, and Sync reads those. A cell takes 2 bytes on the GPU.
type Cells struct {
	grid   stream.Grid
	read   reader
	store  stream.Store[uint32] // the ramp, then two cells to a word
	chunks []cellChunk
	bands  []cellBand
	crew   stream.Crew
	damage stream.Damage
}

// maxGridSide is as many cells as float32 can count and still tell the parts of one apart.
const maxGridSide = 1 << 16

// A reader gives the shades of some cells of the game's array.
type reader func(indices []uint32, shades []uint16)

// NewCells returns a grid over an array of width times height indices of the
// ramp. 0 draws nothing, and any past the ramp's end is taken for its last.
// Each cell starts as a unit square, touched, and the ramp runs from black to white.
func NewCells(width, height int, cells []uint16) (*Cells, error) {
	return newCells(width, height, len(cells), func(indices []uint32, shades []uint16) {
		for i, at := range indices {
			shades[i] = cells[at]
		}
	})
}

// NewCellsOf is NewCells for an array of the game's own type, and the function that gives
// a cell's index of the ramp. A Sync of many cells calls that on several goroutines at once.
func NewCellsOf[T any](width, height int, cells []T, shade func(*T) uint16) (*Cells, error) {
	return newCells(width, height, len(cells), func(indices []uint32, shades []uint16) {
		for i, at := range indices {
			shades[i] = shade(&cells[at])
		}
	})
}

func newCells(width, height, length int, read reader) (*Cells, error) {
	switch {
	case min(width, height) < 1:
		return nil, failure(ErrValue, "a grid of %dx%d", width, height)
	case max(width, height) > maxGridSide || width > MaxCells/height:
		return nil, failure(ErrTooMuch, "a grid of %dx%d; it may have %d cells, and %d along a side", width, height, MaxCells, maxGridSide)
	case length != width*height:
		return nil, failure(ErrValue, "a grid of %dx%d over an array of %d cells", width, height, length)
	}
	g := &Cells{grid: stream.Grid{Width: width, Height: height, Cell: Vec2{1, 1}}, read: read}
	g.chunks = make([]cellChunk, g.grid.ChunksAcross()*((height+stream.ChunkSide-1)/stream.ChunkSide))
	g.bands = make([]cellBand, len(g.chunks)/g.grid.ChunksAcross())
	g.store.Resize(RampSize + (length+1)/2)
	g.TouchAll()
	return g, g.SetRamp(0, Gradient(RampSize, Color{0, 0, 0, 255}, White())...)
}

// Gradient returns n colours, at most RampSize, that pass evenly through some stops.
func Gradient(n int, stops ...Color) []Color {
	colors := make([]Color, min(max(n, 0), RampSize))
	for i := 0; i < len(colors) && len(stops) > 0; i++ {
		stop, share := math.Modf(float64(i*(len(stops)-1)) / float64(max(len(colors)-1, 1)))
		colors[i] = stops[int(stop)].Mix(stops[min(int(stop)+1, len(stops)-1)], float32(share))
	}
	return colors
}

// SetRamp sets the colour at an index of the ramp, and any more after it. That at 0 is never used.
func (g *Cells) SetRamp(first int, colors ...Color) error {
	if err := checkRange("colours", first, len(colors), min(RampSize, len(g.store.Items()))); err != nil {
		return err
	}
	copy(stream.Recast[Color](g.store.Edit(first, len(colors))), colors)
	g.store.Damage.Everywhere = true
	return nil
}

// Place sets where in the world the grid's top left corner is, and the size of a cell.
func (g *Cells) Place(corner, cell Vec2) error {
	if !(min(cell[0], cell[1]) > 0) || !stream.Sane(corner[0], corner[1], 1/cell[0], 1/cell[1], cell[0]*float32(g.grid.Width), cell[1]*float32(g.grid.Height)) {
		return failure(ErrValue, "cells of size %v from %v", cell, corner)
	}
	g.grid.Corner, g.grid.Cell = corner, cell
	return nil
}

// DrawCells draws a grid as it was at its last Sync: those of its chunks, of 64
// by 64 cells, that are in view and not empty. Each pixel shows the cell at its middle.
func (c *Context) DrawCells(g *Cells) {
	o := c.recording()
	if o == nil || g.chunks == nil {
		return
	}
	call := c.newCall(stream.FigureCells, show(c, o, &g.store))
	if call.Buffer == nil {
		return
	}
	across := g.grid.ChunksAcross()
	seen := image.Rect(0, 0, across, len(g.chunks)/across)
	if call.Culled {
		sees := c.view.Sees()
		chunkAt := func(side, most int) int {
			along := (sees[side] - g.grid.Corner[side%2]) / (g.grid.Cell[side%2] * stream.ChunkSide)
			return int(min(max(along+float32(side/2), 0), float32(most)))
		}
		seen = image.Rect(chunkAt(0, seen.Max.X), chunkAt(1, seen.Max.Y), chunkAt(2, seen.Max.X), chunkAt(3, seen.Max.Y))
	}
	first := len(o.Spans)
	for y := seen.Min.Y; y < seen.Max.Y; y++ {
		for x := seen.Min.X; x < seen.Max.X; x++ {
			switch i := y*across + x; {
			case g.chunks[i].filled == 0:
			case x > seen.Min.X && g.chunks[i-1].filled > 0:
				o.Spans[len(o.Spans)-1].Count++
			default:
				o.Spans = append(o.Spans, stream.Span{First: uint32(i), Count: 1})
			}
		}
	}
	if runs := len(o.Spans) - first; runs > 0 {
		call.Grid, call.Spans = g.grid, stream.Span{First: uint32(first), Count: uint32(runs)}
		c.record(o, &call, runs, 2*runs)
	}
}
