package server

import "github.com/temblor-engine/temblor/internal/geom"

// Outline is what a mapper's view shows of an entity.
type Outline struct {
	Box                       geom.Box // in the world; it has no size if the entity is a point
	Model, Target, TargetName string
	Alive                     bool
}

// AppendOutlines adds one for each entity but the world and the player. It
// adds none in a game with room for others, where seeing them would be cheating.
func (s *Server) AppendOutlines(out []Outline) []Outline {
	if !s.Active() || s.MaxClients() > 1 {
		return out
	}
	w := s.World()
	for _, e := range w.Edicts[2:] {
		if v := e.V; !e.Free {
			o := Outline{Box: v.Box.Translate(v.Origin), Target: w.VM.Lookup(v.Target), TargetName: w.VM.Lookup(v.TargetName), Alive: v.Health > 0}
			if v.ModelIndex != 0 {
				o.Model = w.VM.Lookup(v.Model)
			}
			out = append(out, o)
		}
	}
	return out
}
