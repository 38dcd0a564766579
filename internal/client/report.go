package client

import (
	"math/bits"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// report prints what r_pos and r_speeds ask of a recorded scene.
func (c *Client) report(s *stream.Scene) {
	if c.settings.showPosition.Bool() {
		at, look := c.level.entity(c.ViewEntity).origin, c.Controls.Angles
		c.console.Printf("x %d y %d z %d (pitch %d yaw %d roll %d)\n",
			int(at[0]), int(at[1]), int(at[2]), int(look[geom.Pitch]), int(look[geom.Yaw]), int(look[geom.Roll]))
	}
	if !c.settings.showCounts.Bool() {
		return
	}
	leaves, triangles, meshes := 0, 0, c.library.Registry.Snapshot().Meshes
	for _, set := range s.Visible {
		leaves += bits.OnesCount8(set)
	}
	for i := range s.Models {
		triangles += len(meshes[s.Models[i].Mesh].Indices) / 3
	}
	c.console.Printf("%d leaves, %d brushes, %d meshes of %d triangles, %d sprites, %d particles, %d lights\n",
		leaves, len(s.Brushes), len(s.Models), triangles, len(s.Sprites), len(s.Particles), len(s.Lights))
}
