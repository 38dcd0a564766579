package lightgrid

import (
	"encoding/binary"
	"slices"

	"github.com/temblor-engine/temblor/internal/format/raw"
)

// solidCount stands for a point inside a wall, in place of its number of styles.
const solidCount = 255

// Encode returns the lump.
func (g *Grid) Encode() []byte {
	var styles byte
	for i := range g.points {
		styles = max(styles, g.points[i].Count)
	}
	out := append(append([]byte(nil), raw.BytesOf(&g.Layout)...), styles)
	out = binary.LittleEndian.AppendUint32(out, g.root)
	out = append(binary.LittleEndian.AppendUint32(out, uint32(len(g.nodes))), raw.Bytes(g.nodes)...)
	out = binary.LittleEndian.AppendUint32(out, uint32(len(g.leaves)))
	for _, l := range g.leaves {
		out = append(out, raw.BytesOf(&l.block)...)
		for i := range int(l.Size[0]) * int(l.Size[1]) * int(l.Size[2]) {
			if p := &g.points[l.first+i]; p.Open {
				out = append(append(out, p.Count), raw.Bytes(p.Lights[:p.Count])...)
			} else {
				out = append(out, solidCount)
			}
		}
	}
	return out
}

// Decode reads the lump of the level called name. Styles past a point's fourth are dropped.
func Decode(name string, data []byte) (*Grid, error) {
	c := raw.NewCursor(name+": "+Lump, data)
	g := &Grid{Layout: raw.Read[Layout](c, "header")}
	c.Take(1, "header")
	g.root = raw.Read[uint32](c, "header")
	if s := g.Spacing; !(s[0] > 0 && s[1] > 0 && s[2] > 0) {
		c.Failf("the spacing %v is not positive", s)
	}
	g.nodes = raw.Table[node](c, int(raw.Read[int32](c, "node count")), "nodes")
	for n := raw.Read[uint32](c, "leaf count"); n > 0 && c.Err() == nil; n-- {
		g.decodeLeaf(c)
	}
	g.check(c, g.root, 0, make([]bool, len(g.nodes)))
	if c.Err() != nil {
		return nil, c.Err()
	}
	return g, nil
}

func (g *Grid) decodeLeaf(c *raw.Cursor) {
	l := leaf{raw.Read[block](c, "leaf"), len(g.points)}
	count := 1
	if slices.Contains(l.Size[:], 0) { // it has no points, however long its other sides
		count = 0
	}
	for _, size := range l.Size {
		if count *= int(size); size < 0 || count > c.Remaining() {
			c.Failf("leaf %d has %v points, but %d bytes remain", len(g.leaves), l.Size, c.Remaining())
			return
		}
	}
	g.leaves = append(g.leaves, l)
	for ; count > 0 && c.Err() == nil; count-- {
		var p Point
		if n := c.Take(1, "point"); len(n) == 1 && n[0] != solidCount {
			p.Open, p.Count = true, min(n[0], MaxStyles)
			copy(raw.Bytes(p.Lights[:]), c.Take(int(n[0])*raw.Size[Light](), "point"))
		}
		g.points = append(g.points, p)
	}
}

// maxDepth is enough to halve any grid down to single points.
const maxDepth = 32

// check makes sure that every walk from ref ends at a leaf that exists.
func (g *Grid) check(c *raw.Cursor, ref uint32, depth int, seen []bool) {
	switch {
	case ref&refSolid != 0 || c.Err() != nil:
	case ref&refLeaf != 0:
		if int(ref&^refLeaf) >= len(g.leaves) {
			c.Failf("there is no leaf %d", ref&^refLeaf)
		}
	case int(ref) >= len(g.nodes) || seen[ref] || depth >= maxDepth:
		c.Failf("node %d is missing, used twice or more than %d deep", ref, maxDepth)
	default:
		seen[ref] = true
		for _, child := range g.nodes[ref].Children {
			g.check(c, child, depth+1, seen)
		}
	}
}
