package route

import (
	"math"

	"github.com/temblor-engine/temblor/internal/collide"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/move"
	"github.com/temblor-engine/temblor/internal/vm"
)

const (
	// pitch is the distance between spots. It is less than the thinnest wall once a hull has grown it, so no step passes through one.
	pitch = 16
	// longestStep is a diagonal one, which is less than that wall too.
	longestStep = 1.5 * pitch
	// inset keeps the spots off the walls, which mappers build on multiples of 8.
	inset = 4
	// maxSpots bounds the memory for one size of monster. Past it the ground is forgotten, and learned again.
	maxSpots = 1 << 18
)

// A spotID is an index into ground.spots, or one of these.
type spotID int32

const (
	unknown spotID = 0 // the step has not been tried
	wall    spotID = -1
)

type cell struct{ x, y int32 }

// The four sides of a cell, in order round it.
var sides = [4]cell{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

func cellAt(p geom.Vec3) cell {
	return cell{geom.ToInt(math.Floor(float64(p[0]-inset) / pitch)), geom.ToInt(math.Floor(float64(p[1]-inset) / pitch))}
}

func (c cell) plus(d cell) cell { return cell{c.x + d.x, c.y + d.y} }

func (c cell) at(z float32) geom.Vec3 {
	return geom.Vec3{float32(c.x*pitch + inset), float32(c.y*pitch + inset), z}
}

// A spot is a place on the lattice where a monster can stand. A cell has one for each floor.
type spot struct {
	cell
	z     float32
	above spotID // the cell's next
	links [len(sides)]spotID

	// What the search numbered visit knows of it.
	visit uint32
	cost  int32
	from  spotID
}

func (s *spot) origin() geom.Vec3 { return s.at(s.z) }

// ground is the part of a level that has been explored for monsters of one size.
type ground struct {
	planner *Planner
	scout   collide.Body // of that size, and in no space
	spots   []spot
	columns map[cell]spotID
}

func newGround(p *Planner, box geom.Box) *ground {
	return &ground{planner: p, scout: collide.Body{V: &vm.Fields{Box: box}, Entity: -1}, spots: make([]spot, 1), columns: map[cell]spotID{}}
}

// land returns where a step to a point ends, by the rule of Mover.Step. Only the level and its moving parts count.
func (g *ground) land(target geom.Vec3) (end geom.Vec3, ok bool) {
	mover, v := g.planner.mover, g.scout.V
	g.planner.probes--
	top, bottom := target.Add(geom.Vec3{2: move.StepHeight}), target.Sub(geom.Vec3{2: move.StepHeight})
	var t collide.Trace
	if mover.Space.Sweep(&t, &top, &bottom, &v.Box, collide.Brushes, nil); t.StartSolid && !t.AllSolid { // a low ceiling
		mover.Space.Sweep(&t, &target, &bottom, &v.Box, collide.Brushes, nil)
	}
	v.Origin = t.End
	return t.End, !t.StartSolid && !t.AllSolid && t.Fraction < 1 && mover.Supported(&g.scout)
}

// enter returns the spot at which a step into a cell ends, from a height.
func (g *ground) enter(c cell, z float32) spotID {
	end, ok := g.land(c.at(z))
	if !ok {
		return wall
	}
	for id := g.columns[c]; id != unknown; id = g.spots[id].above {
		if s := &g.spots[id]; abs(s.z-end[2]) < 1 {
			return id
		}
	}
	id := spotID(len(g.spots))
	g.spots, g.columns[c] = append(g.spots, spot{cell: c, z: end[2], above: g.columns[c]}), id
	return id
}

// beside returns where a step from a spot leads.
func (g *ground) beside(id spotID, side int) spotID {
	if id == wall {
		return wall
	}
	if s := g.spots[id]; s.links[side] == unknown {
		next := g.enter(s.plus(sides[side]), s.z) // which may move the spots
		g.spots[id].links[side] = next
	}
	return g.spots[id].links[side]
}

// nearest returns a spot that a monster can step to from where it is.
func (g *ground) nearest(origin geom.Vec3) spotID {
	best, least := wall, float32(math.MaxFloat32)
	for _, corner := range [...]cell{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
		c := cellAt(origin).plus(corner)
		if distance := across(origin, c.at(0)); distance < least {
			if id := g.enter(c, origin[2]); id != wall {
				best, least = id, distance
			}
		}
	}
	return best
}

// forget has the steps tried again that something in a box could have helped or hindered.
func (g *ground) forget(box geom.Box) {
	own, margin := g.scout.V.Box, geom.Vec3{2 * pitch, 2 * pitch, 0}
	low, high := cellAt(box.Min.Sub(own.Max).Sub(margin)), cellAt(box.Max.Sub(own.Min).Add(margin))
	if (float64(high.x)-float64(low.x)+1)*(float64(high.y)-float64(low.y)+1) > float64(len(g.spots))/8 {
		for i := range g.spots {
			if s := &g.spots[i]; s.x >= low.x && s.x <= high.x && s.y >= low.y && s.y <= high.y {
				clear(s.links[:])
			}
		}
		return
	}
	for x := int64(low.x); x <= int64(high.x); x++ {
		for y := int64(low.y); y <= int64(high.y); y++ {
			for id := g.columns[cell{int32(x), int32(y)}]; id != unknown; id = g.spots[id].above {
				clear(g.spots[id].links[:])
			}
		}
	}
}

// isClear reports whether a monster can walk in a straight line between two places.
func (g *ground) isClear(from, to geom.Vec3) bool {
	steps := samples(across(from, to))
	at, ok := from, true
	for i := float32(1); i <= steps && ok; i++ {
		next := from.Lerp(to, i/steps)
		at, ok = g.land(geom.Vec3{next[0], next[1], at[2]})
	}
	return ok && abs(at[2]-to[2]) <= move.StepHeight
}

// samples returns at how many places a line of some length is tried.
func samples(length float32) float32 { return float32(math.Ceil(float64(length) / (pitch / 2))) }

func abs(f float32) float32 { return max(f, -f) }

// across returns the distance between two points as seen from above.
func across(a, b geom.Vec3) float32 { return geom.Vec3{a[0] - b[0], a[1] - b[1]}.Length() }
