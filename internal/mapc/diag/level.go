// Package diag inspects compiled levels and compares them.
//
// Two compilers never build the same tree from one map, so comparing their bytes
// tells nothing. What must agree is what a game would ask: what is at this point,
// where does this line stop, what may be seen from here, how bright is this wall.
// Diff asks both levels those questions, at seeded random places near their faces.
// Its counterparts in ericw-tools are bspinfo and bsputil.
package diag

import (
	"errors"
	"io/fs"
	"math"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/format/ent"
	"github.com/temblor-engine/temblor/internal/format/lit"
	"github.com/temblor-engine/temblor/internal/inputfile"
	"github.com/temblor-engine/temblor/internal/mapc/tool"
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

// Level is a BSP with its coloured light. It is for one goroutine.
type Level struct {
	*bsp.File
	Name     string
	RGB      []byte // three bytes for each of Lighting, or nil
	litFault error  // why an engine would ignore the coloured light

	faceBounds []winding.Box // see bounds
}

// Open reads the level at path, and its .lit file if it has one.
func Open(path string) (*Level, error) {
	file, err := tool.ReadLevel(path)
	if err != nil {
		return nil, err
	}
	l := &Level{File: file, Name: path}
	colours, err := l.readColours()
	if colours != nil {
		l.RGB = colours.Bytes()
	}
	l.litFault = err
	return l, nil
}

// readColours returns the .lit file or, failing that, the BSPX lump that stands for it. There may be neither.
func (l *Level) readColours() (*lit.File, error) {
	path := tool.WithExt(l.Name, ".lit")
	if data, err := inputfile.Read(path); err == nil {
		return lit.Decode(path, data, len(l.Lighting))
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, lump := range []string{lit.LumpHDR, lit.LumpRGB} {
		if data := l.Extension(lump); data != nil {
			return lit.DecodeLump(l.Name, lump, data, len(l.Lighting))
		}
	}
	return nil, nil
}

func (l *Level) entities() ([]ent.Entity, error) {
	return ent.Parse(l.Name+": entities", l.EntityText(), 1)
}

// fork returns a node of hull 0, or a clip node of another.
func (l *Level) fork(hull int, n int32) (winding.Plane, [2]int32) {
	if hull == 0 {
		return winding.FromPlane(l.Planes[l.Nodes[n].Plane].Plane), l.Nodes[n].Children
	}
	return winding.FromPlane(l.Planes[l.ClipNodes[n].Plane].Plane), l.ClipNodes[n].Children
}

// head returns the top of a model's hull. A level without collision hulls is empty in them.
func (l *Level) head(model, hull int) int32 {
	if hull > 0 && len(l.ClipNodes) == 0 {
		return int32(bsp.Empty)
	}
	return l.Models[model].HeadNodes[hull]
}

// contents returns what fills the end of a branch.
func (l *Level) contents(hull int, end int32) bsp.Contents {
	if hull == 0 {
		return l.Leaves[^end].Contents
	}
	return bsp.Contents(end)
}

// ContentsAt returns what fills a point in one hull of a model.
func (l *Level) ContentsAt(model, hull int, p winding.Vec) bsp.Contents {
	n := l.head(model, hull)
	for n >= 0 {
		plane, children := l.fork(hull, n)
		if n = children[0]; plane.Distance(p) < 0 {
			n = children[1]
		}
	}
	return l.contents(hull, n)
}

// walkLine visits the cells along a line in order, with the fractions of it at which
// it enters and leaves them, until visit returns false.
func (l *Level) walkLine(model, hull int, a, b winding.Vec, visit func(end int32, enter, leave float64) bool) {
	var walk func(n int32, enter, leave float64) bool
	walk = func(n int32, enter, leave float64) bool {
		if n < 0 {
			return visit(n, enter, leave)
		}
		plane, children := l.fork(hull, n)
		start := plane.Distance(a)
		slope := plane.Distance(b) - start
		near, far := start+enter*slope, start+leave*slope
		if near < 0 {
			children[0], children[1] = children[1], children[0]
		}
		if (near < 0) == (far < 0) || math.IsNaN(near+far) {
			return walk(children[0], enter, leave)
		}
		cross := -start / slope
		return walk(children[0], enter, cross) && walk(children[1], cross, leave)
	}
	walk(l.head(model, hull), 0, 1)
}

// Trace returns the fraction of a line that is clear of solid in one hull of a model.
func (l *Level) Trace(model, hull int, a, b winding.Vec) float64 {
	fraction := 1.0
	l.walkLine(model, hull, a, b, func(end int32, enter, _ float64) bool {
		if l.contents(hull, end) == bsp.Solid {
			fraction = enter
		}
		return fraction == 1
	})
	return fraction
}

func (l *Level) polygon(face *bsp.Face) winding.Winding {
	w := make(winding.Winding, face.NumEdges)
	for i := range w {
		w[i] = winding.FromVec3(l.Corner(face, i))
	}
	return w
}

// bounds returns the box around a face. They are kept, since one node may hold a floor of thousands.
func (l *Level) bounds(face uint32) *winding.Box {
	for i := len(l.faceBounds); i < len(l.Faces); i++ {
		l.faceBounds = append(l.faceBounds, l.polygon(&l.Faces[i]).Bounds())
	}
	return &l.faceBounds[face]
}

// facesAt visits the faces under a node that hold a point and look along normal, to within an angle, until visit returns false.
func (l *Level) facesAt(n int32, p, normal winding.Vec, minCos float64, visit func(*bsp.Face) bool) bool {
	const near = 0.1
	if n < 0 {
		return true
	}
	plane, children := l.fork(0, n)
	d := plane.Distance(p)
	if node := &l.Nodes[n]; math.Abs(d) < near {
		reach := winding.Box{Min: p, Max: p}.Grow(near)
		for i := node.FirstFace; i < node.FirstFace+node.NumFaces; i++ {
			if !reach.Touches(l.bounds(i)) {
				continue
			}
			face := &l.Faces[i]
			if own := winding.FromVec3(l.FacePlane(face).Normal); own.Dot(normal) > minCos && holds(l.polygon(face), own, p, near) && !visit(face) {
				return false
			}
		}
	}
	return (d <= -near || l.facesAt(children[0], p, normal, minCos, visit)) && (d >= near || l.facesAt(children[1], p, normal, minCos, visit))
}

// holds reports whether p, seen along normal, is within slack of a convex polygon.
func holds(w winding.Winding, normal, p winding.Vec, slack float64) bool {
	for i, a := range w {
		// A very short edge may point anywhere.
		if outward, length := normal.Cross(w[(i+1)%len(w)].Sub(a)).Normalize(); length > 0.5 && outward.Dot(p.Sub(a)) > slack {
			return false
		}
	}
	box := w.Bounds().Grow(2 * slack)
	return box.Touches(&winding.Box{Min: p, Max: p})
}

func contentsName(c bsp.Contents) string {
	if names := []string{"empty", "solid", "water", "slime", "lava", "sky"}; c <= bsp.Empty && c >= bsp.Sky {
		return names[bsp.Empty-c]
	}
	return "unknown"
}
