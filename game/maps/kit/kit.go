// Package kit builds levels the way that a cave church is made: by carving.
//
// The world begins as solid rock. Carve hollows out a convex shape, and says
// what its floor, walls and ceiling look like; two vaults that cross make a
// groin by themselves. Build and Detail put stone back, and a later Carve cuts
// through that too, so a doorway goes through whatever trim is in its way.
// Map then works out the brushes that surround the hollows, as a mapper would
// have drawn them. A level that is carved cannot leak.
package kit

import (
	"fmt"
	"slices"

	"github.com/temblor-engine/temblor/internal/format/ent"
	"github.com/temblor-engine/temblor/internal/format/qmap"
)

// Level is a map under construction.
type Level struct {
	Name string
	// Route is a way through the level, for a bot to follow.
	Route []Waypoint

	rock     Material
	hollows  []solid
	shells   []Shape // of each hollow
	stones   []stone
	entities []qmap.Entity // the world first
}

// A Waypoint is a place on the floor, or in water, and the seconds to wait there.
type Waypoint struct {
	At    P
	Pause float64
}

// A stone is a solid that was put back.
type stone struct {
	solid
	Layer
	material Material
	since    int // the first hollow that was carved after it
}

// A Layer is the part that a stone plays in the compiled level.
type Layer uint8

// The layers.
const (
	Structure Layer = iota // blocks sight, and takes the look of hollows that cut it
	Detail                 // is only decoration, but stops players
	Rounded                // Detail that is lit smoothly
	Hanging                // stops nothing
	Fence                  // Detail that can be seen through
	Liquid                 // is left alone by hollows
	Sky                    // likewise, but gives way to Structure, so that a passage can lead out through a building
)

// New returns solid rock. Keys are the world's, each followed by its value.
func New(name string, rock Material, keys ...string) (*Level, Site) {
	l := &Level{Name: name, rock: rock, entities: []qmap.Entity{entity("worldspawn", append([]string{"mapversion", "220"}, keys...))}}
	return l, Site{level: l}
}

func entity(class string, keys []string) qmap.Entity {
	e := qmap.Entity{Entity: ent.Entity{Pairs: []ent.Pair{{Key: "classname", Value: class}}}}
	for pair := range slices.Chunk(keys, 2) {
		e.Set(pair[0], pair[1])
	}
	return e
}

// A Site is a place and a direction in a level. Its x axis points forward and
// its y axis left, so one function builds a doorway wherever there is to be one.
type Site struct {
	level  *Level
	origin P
	yaw    int
}

func turn(p P, yaw int) P {
	for range yaw / 90 {
		p = P{-p[1], p[0], p[2]}
	}
	return p
}

// At returns another site, turned to the left by yaw. Only entities may stand at other than right angles.
func (s Site) At(x, y, z, yaw int) Site {
	return Site{s.level, s.World(P{x, y, z}), (s.yaw + yaw + 360) % 360}
}

// World returns where a point of the site is in the level.
func (s Site) World(p P) P {
	p = turn(p, s.yaw)
	return P{p[0] + s.origin[0], p[1] + s.origin[1], p[2] + s.origin[2]}
}

// Yaw returns the direction in the level that the site faces.
func (s Site) Yaw() int { return s.yaw }

// solid dresses a shape in a look that is seen from outside (1) or inside (-1).
func (s Site) solid(shape Shape, look Look, from float64) (solid, Shape) {
	shape = slices.Clone(shape)
	for i, p := range shape {
		shape[i] = s.World(p)
	}
	made := newSolid(shape)
	for i, face := range made.sides {
		normal := face.plane.Normal.Scale(from)
		made.sides[i].surface = look.material(normal, turn(P{1, 0, 0}, s.yaw).vec()).place(normal, shape, s.yaw)
	}
	return made, shape
}

// Carve hollows out shapes.
func (s Site) Carve(look Look, shapes ...Shape) {
	const wall, grid = 16, 32 // walls end on a grid, so that neighbours leave no slivers
	for _, shape := range shapes {
		hollow, placed := s.solid(shape, look, -1)
		lo, hi := placed.bounds()
		for axis := range lo {
			lo[axis], hi[axis] = (lo[axis]-wall)&-grid, (hi[axis]+wall+grid-1)&-grid
		}
		s.level.hollows = append(s.level.hollows, hollow)
		s.level.shells = append(s.level.shells, Box(lo[0], lo[1], lo[2], hi[0], hi[1], hi[2]))
	}
}

// Build puts shapes in, unless they are flat.
func (s Site) Build(layer Layer, look Look, shapes ...Shape) {
	for _, shape := range shapes {
		if made, _ := s.solid(shape, look, 1); len(made.sides) > 3 {
			s.level.stones = append(s.level.stones, stone{made, layer, look.Wall, len(s.level.hollows)})
		}
	}
}

// Detail is Build in that layer.
func (s Site) Detail(look Look, shapes ...Shape) { s.Build(Detail, look, shapes...) }

// Entity puts a point entity at the site, facing its way.
func (s Site) Entity(class string, keys ...string) {
	place := []string{"origin", fmt.Sprintf("%d %d %d", s.origin[0], s.origin[1], s.origin[2])}
	if s.yaw != 0 {
		place = append(place, "angle", fmt.Sprint(s.yaw))
	}
	s.level.entities = append(s.level.entities, entity(class, append(place, keys...)))
}

// Model makes an entity of shapes: a door, a lift or a trigger.
func (s Site) Model(class string, look Look, shapes []Shape, keys ...string) {
	e := entity(class, keys)
	for _, shape := range shapes {
		made, _ := s.solid(shape, look, 1)
		e.Brushes = append(e.Brushes, made.brush(look.Wall))
	}
	s.level.entities = append(s.level.entities, e)
}

// Walk adds points to the route.
func (s Site) Walk(points ...P) {
	for _, p := range points {
		s.level.Route = append(s.level.Route, Waypoint{At: s.World(p)})
	}
}

// Pause makes the route wait where it has come to.
func (s Site) Pause(seconds float64) { s.level.Route[len(s.level.Route)-1].Pause = seconds }

// Map returns the level as entities and brushes.
func (l *Level) Map() []qmap.Entity {
	layers := [...]qmap.Entity{
		Structure: l.entities[0],
		Detail:    entity("func_detail_wall", nil),
		Rounded:   entity("func_detail_wall", []string{"_phong", "1", "_phong_angle", "50"}),
		Hanging:   entity("func_detail_illusionary", []string{"_mirrorinside", "0", "_noclipfaces", "1"}),
		Fence:     entity("func_detail_fence", nil),
	}
	add := func(layer Layer, pieces []solid, material Material) {
		for _, piece := range pieces {
			layers[layer].Brushes = append(layers[layer].Brushes, piece.brush(material))
		}
	}
	add(Structure, l.walls(), l.rock)
	for _, s := range l.stones {
		if s.Layer < Liquid {
			add(s.Layer, l.carved(s), s.material)
		} else {
			add(Structure, l.poured(s), s.material)
		}
	}
	used := slices.DeleteFunc(layers[:], func(e qmap.Entity) bool { return len(e.Brushes) == 0 })
	return append(used, l.entities[1:]...)
}

// walls returns the rock that is round the hollows.
func (l *Level) walls() (walls []solid) {
	var claimed []solid
	for _, shape := range l.shells {
		shell := newSolid(shape)
		for _, piece := range subtractAll(shell, slices.Concat(claimed, l.hollows)) {
			for _, painted := range paint(piece, l.hollows) {
				walls = merge(walls, painted)
			}
		}
		claimed = append(claimed, shell)
	}
	return walls
}

// carved returns what later hollows have left of a stone.
func (l *Level) carved(s stone) (left []solid) {
	later := l.hollows[s.since:]
	for _, piece := range subtractAll(s.solid, later) {
		painted := []solid{piece}
		if s.Layer == Structure {
			painted = paint(piece, later)
		}
		for _, p := range painted {
			left = merge(left, p)
		}
	}
	return left
}

// poured returns the room that a liquid or the sky takes up.
func (l *Level) poured(s stone) []solid {
	var buildings []solid
	for _, other := range l.stones {
		if s.Layer == Sky && other.Layer == Structure {
			buildings = append(buildings, other.solid)
		}
	}
	return subtractAll(s.solid, buildings)
}

func subtractAll(from solid, hollows []solid) []solid {
	pieces := []solid{from}
	for _, hollow := range hollows {
		if hollow.bounds.Touches(&from.bounds) {
			pieces = subtract(pieces, hollow)
		}
	}
	return pieces
}
