package overlay

import (
	"slices"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/server"
)

// Entities are those of the local server.
type Entities interface {
	Strokes() []server.Stroke
	AppendOutlines([]server.Outline) []server.Outline
	Refers(from, to *server.Outline) bool
	AppendFields([][2]string, *server.Outline) [][2]string
}

// filter chooses the entities that are outlined, and the arrows between them.
type filter struct {
	patterns                      []string
	think, health, links, targets *console.Var
}

func (f *filter) register(con *console.Console) {
	f.think = con.AddVar("r_showbboxes_think", "0", 0, "Outline only entities that will think (1), or that will not (-1).")
	f.health = con.AddVar("r_showbboxes_health", "0", 0, "Outline only entities that have health (1), or that have none (-1).")
	f.links = con.AddVar("r_showbboxes_links", "3", 0, "Arrows for the entity under the crosshair: 1 from it, 2 to it, 3 both.")
	f.targets = con.AddVar("r_showbboxes_targets", "1", 0, "Give arrows to targets, as well as to fields that hold entities.")
	con.AddCommand("r_showbboxes_filter", "r_showbboxes_filter [PART | =CLASS | #NUMBER]...: outline only entities that match one.", func(a console.Args) {
		if a.Len() > 1 {
			f.patterns = a.Words[1:]
		} else {
			con.Printf("\"r_showbboxes_filter\" is \"%s\"\n", strings.Join(f.patterns, " "))
		}
	})
	con.AddCommand("r_showbboxes_filter_clear", "Outline entities of every class.", func(console.Args) { f.patterns = nil })
}

func (f *filter) passes(e *server.Outline) bool {
	agrees := func(v *console.Var, is bool) bool { return !v.Bool() || is == (v.Float() > 0) }
	return agrees(f.think, e.Thinks) && agrees(f.health, e.Alive) && (f.patterns == nil || slices.ContainsFunc(f.patterns, func(pattern string) bool {
		if number, ok := strings.CutPrefix(pattern, "#"); ok {
			return number == strconv.Itoa(e.Number)
		}
		return strings.HasPrefix(pattern, "=") && pattern[1:] == e.Class || strings.Contains(e.Class, pattern)
	}))
}

// The bits of r_showbboxes_links.
const outgoing, incoming = 1, 2

func (o *Overlay) leads(from, to *server.Outline, way int) bool {
	f := &o.filter
	return f.links.Int()&way != 0 && (f.targets.Bool() && from.Target != "" && from.Target == to.TargetName || o.entities.Refers(from, to))
}

// Fields returns those of the entity under the crosshair in the frame just recorded, if r_showfields asks for them.
func (o *Overlay) Fields() [][2]string { return o.fields }
