package server

import (
	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/geom"
)

// Outline is what a mapper's view shows of an entity.
type Outline struct {
	Number                           int
	Box                              geom.Box // in the world; it has no size if the entity is a point
	Class, Model, Target, TargetName string
	Alive, Thinks                    bool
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
			o := Outline{
				Number: int(e.Number), Box: v.Box.Translate(v.Origin), Alive: v.Health > 0, Thinks: v.NextThink > 0,
				Class: w.VM.Lookup(v.ClassName), Target: w.VM.Lookup(v.Target), TargetName: w.VM.Lookup(v.TargetName),
			}
			if v.ModelIndex != 0 {
				o.Model = w.VM.Lookup(v.Model)
			}
			out = append(out, o)
		}
	}
	return out
}

// Refers reports whether a field of one outlined entity, such as enemy or owner, holds another.
func (s *Server) Refers(from, to *Outline) bool {
	w := s.World()
	words, wanted := w.Words(w.Edicts[from.Number]), w.Edicts[to.Number].Entity
	for _, field := range w.VM.FieldVars() {
		// A chain is only what the last search left behind.
		if field.Type == progs.Entity && field.Name != "chain" && int64(words[field.Offset]) == int64(wanted) {
			return true
		}
	}
	return false
}

// AppendFields adds the fields of an outlined entity that are not zero.
func (s *Server) AppendFields(out [][2]string, of *Outline) [][2]string {
	return s.World().AppendFields(out, s.World().Edicts[of.Number])
}
