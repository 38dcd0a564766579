// Package draw3d draws points, lines and triangles in immediate mode: say what
// to draw, every frame, and keep nothing but textures.
//
//	c.Projection().Perspective(60, 4.0/3, 0.1, 100)
//	c.ModelView().LookAt(draw3d.Vec3{0, 0, 3}, draw3d.Vec3{}, draw3d.Vec3{0, 1, 0})
//	c.Begin(draw3d.Triangles)
//	c.Color(1, 0.5, 0, 1)
//	c.Vertex(-1, -1, 0)
//	c.Vertex(1, -1, 0)
//	c.Vertex(0, 1, 0)
//	c.End()
//
// It is OpenGL's fixed-function pipeline, with the same equations and the same
// defaults, but its state is a struct: where C calls glEnable, glBlendFunc or
// glGet, Go sets or reads a field of [State]. Each draw is transformed, lit and
// clipped as it is made, and becomes an unchanging record in the frame. So no
// call waits for a renderer, and the GPU and software renderers are given the
// very same triangles.
//
// A mistake, such as overflowing a stack, latches an error: [Context.Err]
// returns it, and nothing more is drawn until [Context.Reset].
//
// The engine supplies a [Context] for drawing into the game's picture, and
// [Render] supplies one for making a picture with no engine at all. Its
// counterpart in the C engine is OpenGL itself.
package draw3d
