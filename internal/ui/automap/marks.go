package automap

import (
	"slices"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/format/ent"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/sdk/draw2d"
)

type markKind uint8

const (
	markDoor markKind = iota
	markKey
	markTeleporter
)

// A mark is something worth showing. The network says nothing of what an entity is, so they come from the map's own list.
type mark struct {
	kind     markKind
	color    draw2d.Color
	box      geom.Box
	submodel int
	leaves   []int32 // from which it can be seen

	exit     geom.Vec3 // of a teleporter
	exitLeaf int32     // 0 if it has none
}

func doorColor() draw2d.Color       { return draw2d.Color{70, 200, 110, 255} }
func silver() draw2d.Color          { return draw2d.Color{150, 190, 255, 255} }
func gold() draw2d.Color            { return draw2d.Color{255, 205, 40, 255} }
func teleporterColor() draw2d.Color { return draw2d.Color{215, 100, 255, 255} }

// The bits of spawnflags.
const (
	needsGold, needsSilver = 8, 16
	notInAnySkill          = 256 | 512 | 1024
	notInDeathmatch        = 2048
)

func originOf(e *ent.Entity) (origin geom.Vec3) {
	words := strings.Fields(e.Get("origin"))
	for i, word := range words[:min(len(words), len(origin))] {
		origin[i] = console.ParseFloat(word)
	}
	return origin
}

// findMarks leaves out secret doors, which pass for walls.
func findMarks(f *bsp.File, entities []ent.Entity, deathmatch bool) (marks []mark) {
	exits := map[string]geom.Vec3{}
	for i := range entities {
		if e := &entities[i]; e.Get("classname") == "info_teleport_destination" && e.Get("targetname") != "" {
			exits[e.Get("targetname")] = originOf(e)
		}
	}
	const chest = 24 // above an origin, which may be in the floor
	for i := range entities {
		e := &entities[i]
		flags, origin := geom.ToInt(console.ParseFloat(e.Get("spawnflags"))), originOf(e)
		if deathmatch && flags&notInDeathmatch != 0 || !deathmatch && flags&notInAnySkill == notInAnySkill {
			continue
		}
		m := mark{box: geom.Box{Min: origin, Max: origin.Add(geom.Vec3{2: chest})}}
		if n, _ := strconv.Atoi(strings.TrimPrefix(e.Get("model"), "*")); n > 0 && n < len(f.Models) {
			m.submodel, m.box = n, f.Models[n].Bounds.Translate(origin)
		}
		switch class := e.Get("classname"); {
		case class == "item_key1":
			m.kind, m.color = markKey, silver()
		case class == "item_key2":
			m.kind, m.color = markKey, gold()
		case m.submodel == 0:
			continue
		case class == "func_door" && flags&needsGold != 0:
			m.color = gold()
		case class == "func_door" && flags&needsSilver != 0:
			m.color = silver()
		case class == "func_door":
			m.color = doorColor()
		case class == "trigger_teleport":
			m.kind, m.color = markTeleporter, teleporterColor()
			if exit, ok := exits[e.Get("target")]; ok {
				m.exit, m.exitLeaf = exit, int32(f.LeafAt(exit.Add(geom.Vec3{2: chest})))
			}
		default:
			continue
		}
		eachLeaf(f, f.Models[0].HeadNodes[0], grown(m.box, 2), func(leaf int32) { m.leaves = append(m.leaves, leaf) })
		marks = append(marks, m)
	}
	return marks
}

// isThere says whether the mark's entity exists, given what was known before. The
// map lists some that this skill lacks, and keys are taken.
func (m *mark) isThere(s *client.Survey, was bool) bool {
	switch m.kind {
	case markDoor:
		return was || slices.ContainsFunc(s.Things, func(t client.Thing) bool { return t.Submodel == m.submodel })
	case markKey:
		const drop, reach = 256, 96 // an item falls to the floor, straight down
		within := func(p geom.Vec3, radius float32) bool {
			return flat(p).Sub(flat(m.box.Min)).Length() <= radius && p[2] >= m.box.Min[2]-drop && p[2] <= m.box.Max[2]+reach
		}
		return slices.ContainsFunc(s.Things, func(t client.Thing) bool { return t.Submodel == 0 && within(t.Origin, 1) }) || was && !within(s.Eye, reach)
	default:
		return true // a trigger is never sent
	}
}

// draw takes the size of a pixel of the interface, in pixels of the picture.
func (m *mark) draw(c *draw2d.Context, seen bitSet, scale float32) {
	middle, unit := flat(m.box.Center()), scale/c.Camera().Zoom
	if m.kind == markKey { // a ring, and a shaft with a tooth, upright whichever way the map is turned
		turn := c.Camera().Rotation
		drawFigure(c, middle, turn, 2*unit, draw2d.Stroke{Color: m.color, Width: 2 * scale, Closed: true}, draw2d.Vec2{-1, 0}, draw2d.Vec2{-3, 2}, draw2d.Vec2{-5, 0}, draw2d.Vec2{-3, -2})
		drawFigure(c, middle, turn, 2*unit, draw2d.Stroke{Color: m.color, Width: 2 * scale}, draw2d.Vec2{-1, 0}, draw2d.Vec2{4, 0}, draw2d.Vec2{4, 2.5})
		return
	}
	x, y := max((m.box.Max[0]-m.box.Min[0])/2, unit), max((m.box.Max[1]-m.box.Min[1])/2, unit)
	drawFigure(c, middle, 0, 1, draw2d.Stroke{Color: m.color, Width: 1.5 * scale, Closed: true}, draw2d.Vec2{-x, -y}, draw2d.Vec2{x, -y}, draw2d.Vec2{x, y}, draw2d.Vec2{-x, y})
	if m.exitLeaf != 0 && seen.has(m.exitLeaf) {
		faint := m.color
		faint[3] = 40
		c.DrawStroke(draw2d.Stroke{Points: []draw2d.Vec2{middle, flat(m.exit)}, Colors: []draw2d.Color{faint, m.color}, Width: scale})
	}
}

// drawFigure draws a stroke through some points, turned, enlarged and moved.
func drawFigure(c *draw2d.Context, at draw2d.Vec2, angle, size float32, stroke draw2d.Stroke, points ...draw2d.Vec2) {
	way := draw2d.Heading(angle).Scale(size)
	for i, p := range points {
		points[i] = at.Add(way.Scale(p[0])).Add(draw2d.Vec2{-way[1], way[0]}.Scale(p[1]))
	}
	stroke.Points = points
	c.DrawStroke(stroke)
}
