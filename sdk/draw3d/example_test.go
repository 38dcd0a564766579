package draw3d_test

import (
	"fmt"

	"github.com/temblor-engine/temblor/sdk/draw3d"
)

func Example() {
	picture, err := draw3d.Render(320, 240, func(c *draw3d.Context) {
		c.Projection().Perspective(60, 4.0/3, 0.1, 100)
		c.ModelView().LookAt(draw3d.Vec3{0, 0, 3}, draw3d.Vec3{}, draw3d.Vec3{0, 1, 0})
		c.Begin(draw3d.Triangles)
		c.Color(1, 0.5, 0, 1)
		c.Vertex(-1, -1, 0)
		c.Vertex(1, -1, 0)
		c.Vertex(0, 1, 0)
		c.End()
	})
	fmt.Println(picture.At(160, 120), err)
	// Output: {255 128 0 255} <nil>
}
