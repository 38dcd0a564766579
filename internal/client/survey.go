package client

import (
	"github.com/temblor-engine/temblor/internal/asset"
	"github.com/temblor-engine/temblor/internal/geom"
)

// Survey is what a map of the level is made from.
type Survey struct {
	Visit       uint64 // differs each time that a level is entered
	Level       *asset.Model
	Eye, Angles geom.Vec3
	Things      []Thing // those that the server last described, but for the player
}

// Thing is an entity that may be in sight.
type Thing struct {
	Number   int
	Origin   geom.Vec3
	Yaw      float32
	Submodel int // of the level, for a door or the like; otherwise 0
}

// Survey fills in s, whose memory it uses again, and reports whether a level is being played.
func (c *Client) Survey(s *Survey) bool {
	if c.Phase != Playing {
		return false
	}
	l := c.level
	*s = Survey{Visit: l.serial, Level: l.assets.Looks[1].Model, Eye: l.eye.Origin, Angles: l.eye.Angles, Things: s.Things[:0]}
	for _, number := range l.present {
		if e := &l.entities[number]; e.look != nil && number != 0 && number != c.ViewEntity {
			thing := Thing{Number: number, Origin: e.origin, Yaw: e.angles[geom.Yaw]}
			if e.look.Level == l.assets.World() {
				thing.Submodel = e.look.Submodel
			}
			s.Things = append(s.Things, thing)
		}
	}
	return true
}
