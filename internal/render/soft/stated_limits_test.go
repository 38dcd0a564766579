package soft

import (
	"slices"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/render/studio"
)

// Limits: soft.maxCorners, soft.maxPosedVertices.
func TestALevelOrACrowdThatIsTooLargeIsDeclined(t *testing.T) {
	for words, build := range map[string]func(*studio.Studio){
		"over 8 million corners": func(s *studio.Studio) { s.World.BSP.Faces[0].NumEdges = 1<<23 + 1 },
		"too many are in view": func(s *studio.Studio) {
			m := s.Card(s.Texture(stream.UsageSkin, 1, 1, studio.Plain(studio.RedIndex)))
			mesh := s.Registry.Snapshot().Meshes[m.Mesh]
			mesh.UVs, mesh.Poses = slices.Repeat(mesh.UVs, 1<<14), slices.Repeat(mesh.Poses, 1<<14)
			s.Frame.Scene.Models = slices.Repeat([]stream.Model{m}, 33)
		},
	} {
		var declined []string
		s := studio.New(t, open(t, Options{Workers: 2, Declined: func(what string) { declined = append(declined, what) }}))
		s.Wall(s.Paint(stream.KindSolid, studio.GreyIndex), 64, studio.Everything)
		build(s)
		if s.Shoot(); len(declined) != 1 || !strings.Contains(declined[0], words) {
			t.Errorf("declined %q, want %q", declined, words)
		}
	}
}
