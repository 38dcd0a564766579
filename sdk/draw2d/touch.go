package draw2d

import (
	"image"
	"math/bits"

	"github.com/temblor-engine/temblor/internal/render/stream"
)

// ChunkSide is the number of cells along the side of a chunk of a grid.
const ChunkSide = stream.ChunkSide

type cellChunk struct {
	filled int16 // cells that are not zero
	// A bit for each column, and each row, in which this Sync has changed something.
	columns, rows uint64
}

// A cellBand is a row of chunks. It shares no memory with the next, so each can go to another goroutine.
type cellBand struct {
	touched stream.Marks // from the band's first cell
	touches int
	spans   []stream.Span
	changed []stream.Span // of the store's words

	// Touched cells are seldom in the cache, and only in a short loop does the
	// processor wait for many at once. So they are read in batches.
	indices      [256]uint32
	shades, olds [256]uint16
}

// Touch says that a cell may have changed. One outside the grid is ignored.
// Goroutines may touch at the same time if each has its own rows of chunks: if y/ChunkSide differs.
func (g *Cells) Touch(x, y int) {
	if uint(x) < uint(g.grid.Width) && uint(y) < uint(g.grid.Height) {
		g.touch(x, uint(y), 1)
	}
}

func (g *Cells) touch(x int, y uint, count int) {
	b := &g.bands[y/ChunkSide]
	b.touched.Mark(int(y%ChunkSide)*g.grid.Width+x, count)
	b.touches += count
}

// TouchRect touches the cells of a rectangle that are in the grid.
func (g *Cells) TouchRect(r image.Rectangle) {
	r = r.Intersect(image.Rect(0, 0, g.grid.Width, g.grid.Height))
	for y := r.Min.Y; y < r.Max.Y; y++ {
		g.touch(r.Min.X, uint(y), r.Dx())
	}
}

// TouchAll touches every cell.
func (g *Cells) TouchAll() {
	for i := range g.bands {
		g.bands[i].touched.MarkAll()
		g.bands[i].touches += ChunkSide * g.grid.Width
	}
}

// Sync reads the cells that have been touched. Only those that really differ are
// uploaded. The damage is valid until the next Sync.
func (g *Cells) Sync() Damage {
	touches := 0
	for i := range g.bands {
		touches += g.bands[i].touches
	}
	if g.damage.Clear(); touches == 0 {
		return nil
	}
	g.store.Edit(0, 0)
	g.crew.Run((*bandSyncer)(g), len(g.bands), touches)
	across := g.grid.ChunksAcross()
	for i := range g.bands {
		changed := g.bands[i].changed
		for number := i * across; number < (i+1)*across && len(changed) > 0; number++ {
			if c := &g.chunks[number]; c.rows != 0 {
				within := image.Rect(bits.TrailingZeros64(c.columns), bits.TrailingZeros64(c.rows), bits.Len64(c.columns), bits.Len64(c.rows))
				g.damage.Add(g.grid.Box(within.Add(image.Pt(number%across, i).Mul(ChunkSide))))
				c.columns, c.rows = 0, 0
			}
		}
		g.store.Note(changed)
	}
	return report(&g.damage, &g.store.Damage)
}

// bandSyncer is Cells as a stream.Job.
type bandSyncer Cells

func (g *bandSyncer) Do(band int) {
	b, first := &g.bands[band], band*ChunkSide*g.grid.Width
	b.spans = b.touched.Take(b.spans[:0], min(ChunkSide*g.grid.Width, g.grid.Height*g.grid.Width-first))
	b.touches, b.changed = 0, b.changed[:0]
	n := 0
	for _, s := range b.spans {
		for at := s.First; at < s.First+s.Count; at++ {
			b.indices[n] = uint32(first) + at
			if n++; n == len(b.indices) {
				g.syncBatch(b, n)
				n = 0
			}
		}
	}
	g.syncBatch(b, n)
}

func (g *bandSyncer) syncBatch(b *cellBand, n int) {
	indices, held := b.indices[:n], stream.Recast[uint16](g.store.Items()[RampSize:])
	g.read(indices, b.shades[:n])
	for i, at := range indices {
		b.olds[i] = held[at]
	}
	width, across := uint32(g.grid.Width), uint32(g.grid.ChunksAcross())
	for i, at := range indices {
		shade := min(b.shades[i], RampSize-1)
		if shade == b.olds[i] {
			continue
		}
		held[at] = shade
		if word, last := RampSize+at/2, len(b.changed)-1; last >= 0 && word <= b.changed[last].First+b.changed[last].Count {
			b.changed[last].Count = word + 1 - b.changed[last].First
		} else {
			b.changed = append(b.changed, stream.Span{First: word, Count: 1})
		}
		x, y := at%width, at/width
		c := &g.chunks[y/ChunkSide*across+x/ChunkSide]
		c.filled += int16(min(shade, 1)) - int16(min(b.olds[i], 1))
		c.columns, c.rows = c.columns|1<<(x%ChunkSide), c.rows|1<<(y%ChunkSide)
	}
}
