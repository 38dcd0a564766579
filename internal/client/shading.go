package client

import (
	"cmp"
	"slices"

	"github.com/temblor-engine/temblor/internal/format/mtr"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// shaded is an entity of which the game has asked something. A level keeps them in order.
type shaded struct {
	number int
	protocol.Shading
}

func (l *level) setShading(words []string) {
	number, s, ok := protocol.ParseShading(words)
	if !ok || checkEntity(number) != nil {
		return
	}
	s.Lamp = mtr.Canonical(s.Lamp)
	at, known := slices.BinarySearchFunc(l.shaded, number, func(e shaded, number int) int { return cmp.Compare(e.number, number) })
	if known {
		l.shaded = slices.Delete(l.shaded, at, at+1)
	}
	if s != (protocol.Shading{}) {
		l.shaded = slices.Insert(l.shaded, at, shaded{number, s})
	}
}

// identity is what the entity's material may know of it.
func (e *entity) identity() stream.Entity {
	return stream.Entity{Number: uint16(e.Entity), Skin: uint16(e.Skin), Frame: e.Frame, Since: e.since}
}

// addShading adds the parms that the game has set, and the projectors that may light something in view.
func (s *stage) addShading() {
	for i := range s.client.level.shaded {
		e := &s.client.level.shaded[i]
		colored := geom.Vec3(e.Parms[:3]) != geom.Vec3{}
		for index, value := range e.Parms {
			if value != 0 || index < 3 && colored {
				s.scene.EntityParms = append(s.scene.EntityParms, stream.Parm{Entity: uint16(e.number), Index: uint16(index), Value: value})
			}
		}
		if e.Lamp != "" && s.client.atmosphere.DynamicLights() {
			s.addProjector(e)
		}
	}
	if projectors, eye := s.scene.Projectors, s.scene.Camera.Origin; len(projectors) > stream.MaxProjectors {
		slices.SortStableFunc(projectors, func(a, b stream.Projector) int {
			return cmp.Compare(a.Origin.Sub(eye).Length(), b.Origin.Sub(eye).Length())
		})
		s.scene.Projectors = projectors[:stream.MaxProjectors]
	}
}

func (s *stage) addProjector(of *shaded) {
	const usualRange, usualFov = 640, 60
	c, l := s.client, s.client.level
	p := stream.Projector{
		Origin: of.Origin, Angles: of.Angles, Lamp: of.Lamp, Entity: stream.Entity{Number: uint16(of.number)},
		Range: max(cmp.Or(of.Range, usualRange), 1), Fov: geom.Clamp(cmp.Or(of.Fov, usualFov), 1, 170),
	}
	switch {
	case of.number == c.ViewEntity && !c.settings.chase.Bool():
		p.Origin, p.Angles = l.eye.Origin, l.eye.Angles
	case of.Placed:
	case of.number >= len(l.entities) || l.entities[of.number].message != l.messages:
		return
	default:
		e := &l.entities[of.number]
		p.Origin, p.Angles, p.Entity = e.origin, e.angles, e.identity()
		if of.number <= len(c.Players) { // a body leans a third as far as its head, and the other way
			p.Origin[2], p.Angles[geom.Pitch] = p.Origin[2]+protocol.DefaultViewHeight, -3*p.Angles[geom.Pitch]
		} else if e.look != nil && e.look.Alias != nil {
			p.Angles[geom.Pitch] = -p.Angles[geom.Pitch]
		}
	}
	reach := geom.Vec3{1, 1, 1}.Scale(p.Range * max(stream.TanHalf(p.Fov), 1))
	if s.inView(geom.Box{Min: p.Origin.Sub(reach), Max: p.Origin.Add(reach)}) {
		s.scene.Projectors = append(s.scene.Projectors, p)
	}
}
