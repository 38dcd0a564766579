package server

import (
	"fmt"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/server/world"
	"github.com/temblor-engine/temblor/internal/vm"
)

// shadingFields is where the game logic keeps what it asks of materials and projectors. A field that it lacks is at -1.
type shadingFields struct {
	parms           [len(protocol.Shading{}.Parms)]int
	lamp, span, fov int
	any             bool
}

func findShadingFields(m *vm.Machine) *shadingFields {
	f := new(shadingFields)
	find := func(name string, kind progs.Type, part int) int {
		field, ok := m.Field(name)
		if !ok || field.Type != kind {
			return -1
		}
		f.any = true
		return field.Offset + part
	}
	for i := range f.parms {
		if f.parms[i] = find(fmt.Sprint("shaderparm", i), progs.Float, 0); i < 3 {
			f.parms[i] = find("shadercolor", progs.Vector, i)
		}
	}
	f.lamp, f.span, f.fov = find("projector", progs.String, 0), find("projector_range", progs.Float, 0), find("projector_fov", progs.Float, 0)
	return f
}

func (l *level) shadingOf(e *world.Edict) (s protocol.Shading) {
	if e.Free {
		return s
	}
	f, words := l.shading, l.Words(e)
	number := func(field int) float32 {
		if field < 0 || words.Float(field) != words.Float(field) { // a NaN would never equal what was told
			return 0
		}
		return words.Float(field)
	}
	for i, field := range f.parms {
		s.Parms[i] = number(field)
	}
	if f.lamp >= 0 {
		s.Lamp = l.VM.Lookup(vm.String(words[f.lamp]))
	}
	if s.Lamp != "" {
		s.Range, s.Fov = number(f.span), number(f.fov)
		if s.Placed = e.V.ModelIndex == 0; s.Placed {
			s.Origin, s.Angles = e.V.Origin, e.V.Angles
		}
	}
	return s
}

// toldShading is what a client has been told, by entity.
type toldShading struct {
	entities []protocol.Shading
	next     int // to look at, so that each has its turn when there is not room for all
}

// writeShading tells a client what has changed, as fast as its reliable messages are going out.
func (l *level) writeShading(c *client) {
	const roomy = 1024 // bytes waiting
	if l.shading == nil {
		l.shading = findShadingFields(l.VM)
	}
	if !l.shading.any || c.stage < stageSpawned {
		return
	}
	told := &c.shading
	told.entities = append(told.entities, make([]protocol.Shading, max(len(l.Edicts)-len(told.entities), 0))...)
	for i := 0; i < len(l.Edicts) && len(c.message.Data) < roomy; i++ {
		n := told.next % len(l.Edicts)
		if now := l.shadingOf(l.Edicts[n]); now != told.entities[n] {
			now.Lamp = strings.Clone(now.Lamp)
			told.entities[n] = now
			stuff(c.out(), told.entities[n].Text(n))
		}
		told.next = n + 1
	}
}
