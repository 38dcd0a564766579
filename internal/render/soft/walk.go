package soft

import (
	"image"

	"github.com/temblor-engine/temblor/internal/render/soft/lanes"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// allSides has a bit for each of a band's sides that a box may still cross.
const allSides = 1<<4 - 1

// drawLevel gives every pixel of the band a colour and a depth, so neither is ever cleared.
func (p *painter) drawLevel() {
	p.uncoverAll()
	p.fences, p.wets = p.fences[:0], p.wets[:0]
	level, v, c := &p.plan.world, &p.view, p.clip
	if level.world != nil {
		p.sides = [4]ruler{
			rulerOf(v.x.AddScaled(-float32(c.Min.X-1), v.w)), rulerOf(v.x.Neg().AddScaled(float32(c.Max.X), v.w)),
			rulerOf(v.y.AddScaled(-float32(c.Min.Y-1), v.w)), rulerOf(v.y.Neg().AddScaled(float32(c.Max.Y), v.w)),
		}
		p.walk(level.world.root, allSides)
	}
	if p.open > 0 {
		p.planes, p.paint = lanes.Planes{Finest: 1, Coarsest: 1}, paint{look: lookColor, color: packColor(p.frame.Settings.ClearColor), unfogged: true, output: outputForced}
		p.scanRectangle(c)
		p.draw(p.split(p.claim()))
	}
	if level.world == nil {
		return
	}
	for _, face := range level.world.strays {
		if level.world.faceSeen[face] {
			p.postpone(face)
		}
	}
	for _, face := range p.fences {
		p.drawLateFace(level, face)
	}
}

// inView returns the sides that a box crosses, of those that its surroundings do, unless it is outside one.
func (p *painter) inView(b *box, sides uint) (crossed uint, inside bool) {
	for i := range p.sides {
		if sides>>i&1 != 0 {
			middle, reach := p.view.measure(&p.sides[i], b)
			if middle < -reach {
				return 0, false
			}
			if middle < reach {
				crossed |= 1 << i
			}
		}
	}
	return crossed, true
}

// walk draws a branch of the tree, from the eye's side of each fork to the other. C: R_RecursiveWorldNode.
func (p *painter) walk(index int32, sides uint) {
	w, eye := p.plan.world.world, &p.view.eye
	for index != none && w.nodeSeen[index] && p.open > 0 {
		n := &w.nodes[index]
		var inside bool
		if sides, inside = p.inView(&n.bounds, sides); !inside {
			return
		}
		if area, _ := p.view.cover(&n.bounds, p.clip); p.hides(area) {
			return
		}
		p.tally.forks++
		near, far := n.children[0], n.children[1]
		if dot(&n.plane.Normal, eye[0], eye[1], eye[2]) < n.plane.Dist {
			near, far = far, near
		}
		p.walk(near, sides)
		for face := n.firstFace; face < n.endFace; face++ {
			if w.faceSeen[face] {
				p.visit(face, sides)
			}
		}
		index = far
	}
}

func (s *solid) faces(f *face) bool {
	return dot(&f.plane.Normal, s.eye[0], s.eye[1], s.eye[2]) > f.plane.Dist
}

func (s *solid) kind(face int32) stream.Kind {
	w := s.world.source
	return w.Materials[w.Surfaces[face].Material].Kind
}

// visit draws what shows of one of the level's faces, given that all that is nearer has been drawn.
func (p *painter) visit(index int32, sides uint) {
	level := &p.plan.world
	f := &level.world.faces[index]
	if !level.faces(f) {
		return
	}
	if _, inside := p.inView(&f.bounds, sides); !inside {
		return
	}
	if kind := level.kind(index); kind == stream.KindCutout || level.opacity(&p.frame.Scene, kind) < 1 {
		if area, _ := p.view.cover(&f.bounds, p.clip); !p.hides(area) {
			p.postpone(index)
		}
		return
	}
	if !p.scanFace(level, f) {
		return
	}
	runs := p.claim()
	if len(runs) == 0 {
		return
	}
	if p.dress(level, index); p.paint.picture == &p.block {
		p.drawWall(runs)
	} else {
		p.paint.output = outputForced
		p.draw(p.split(runs))
	}
}

// drawWall is the short way to draw a face from its blocks.
func (p *painter) drawWall(runs []lanes.Run) {
	w, m, q := &p.wall, &p.paint.mapping, &p.planes.Q
	w.Planes, w.Fog, w.Texels = p.planes, p.view.fog, p.block.Texels
	shift := func(plane *lanes.Plane, by float32) {
		*plane = lanes.Plane{DX: plane.DX + by*q.DX, DY: plane.DY + by*q.DY, C: plane.C + by*q.C}
	}
	shift(&w.U, m.BiasU/m.ScaleU)
	shift(&w.V, m.BiasV/m.ScaleV)
	p.batch.DrawWall(w, runs, p.target.colors, p.target.depths)
	p.tally.runs += len(runs)
}

func (p *painter) postpone(face int32) {
	if level := &p.plan.world; level.opacity(&p.frame.Scene, level.kind(face)) < 1 {
		p.wets = append(p.wets, face)
	} else {
		p.fences = append(p.fences, face)
	}
}

func (p *painter) scanFace(s *solid, f *face) bool {
	corners := s.world.cornersOf(f)
	p.points = resized(p.points, len(corners))
	for i := range corners {
		p.points[i] = s.project(&corners[i])
	}
	p.cut(p.view.near)
	return p.scan()
}

// drawLateFace draws a face that the tree does not put in order.
func (p *painter) drawLateFace(s *solid, index int32) {
	f := &s.world.faces[index]
	opacity := s.opacity(&p.frame.Scene, s.kind(index))
	if shows := opacity > 0 && s.faces(f) && p.scanFace(s, f); !shows {
		return
	}
	if groups := p.fill(); len(groups) > 0 {
		p.dress(s, index)
		p.planes.Tested = true
		p.setOpacity(opacity)
		p.draw(groups)
	}
}

// stage selects a brush's faces by when they are drawn.
type stage uint8

const (
	stageOpaque  stage = iota
	stageLiquids       // translucent ones
	stageGlass         // the other faces of translucent brushes
)

func (p *painter) drawBrush(s *solid, wanted stage) {
	if !s.area.Overlaps(p.clip) || wanted == stageGlass && s.brush.Alpha >= 1 {
		return
	}
	model, asked := &s.world.source.BSP.Models[s.brush.Model], false
	for face := model.FirstFace; face < model.FirstFace+model.NumFaces; face++ {
		kind, when := s.kind(face), stageGlass
		if s.opacity(&p.frame.Scene, kind) >= 1 {
			when = stageOpaque
		} else if kind.IsLiquid() {
			when = stageLiquids
		}
		if when != wanted {
			continue
		}
		if !asked && p.buried(s.area, 1/s.nearest) {
			return
		}
		asked = true
		p.drawLateFace(s, face)
	}
}

// buried reports whether, in this band, all of an area is already nearer than a depth.
func (p *painter) buried(area image.Rectangle, depth float32) bool {
	area = area.Intersect(p.clip)
	return area.Empty() || p.batch.AllNearer(p.target.depths[p.target.offset(area.Min.X&^7, area.Min.Y):], (area.Max.X+7)/8-area.Min.X/8, area.Dy(), p.target.stride, depth)
}
