package soft

import (
	"maps"
	"slices"

	"github.com/temblor-engine/temblor/internal/render/stream"
)

// declineShading names the materials and effects that are left out, as their programs need a GPU.
func (r *Renderer) declineShading(s *stream.Shading) {
	if s == r.shading {
		return
	}
	if r.shading = s; s == nil {
		return
	}
	names := map[string]bool{}
	for subject, m := range s.Materials {
		if subject.Name == "" {
			names["projected lights in software"] = true
		} else {
			names["material "+m.Name+" in software, so its plain texture is shown"] = true
		}
	}
	for _, e := range s.Effects {
		names["effect "+e.Name+" in software"] = true
	}
	for _, name := range slices.Sorted(maps.Keys(names)) {
		r.decline(name)
	}
}
