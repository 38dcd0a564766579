// Package draw2d draws flat pictures: sprites, text, grids of cells, lines and meshes.
//
//	c.Clear(draw2d.Color{20, 20, 40, 255})
//	c.Draw(draw2d.Sprite{Position: draw2d.Vec2{160, 90}, Size: draw2d.Vec2{32, 32}, Color: draw2d.White()})
//
// A [Context] records a frame, and a renderer draws it later, on the GPU or in
// software. Package [github.com/temblor-engine/temblor/sdk/draw2d/display]
// supplies a Context with a window of its own, and the engine supplies one that
// draws over the game. Its own status bar, menus and console are drawn this way.
//
// What is given straight to the Context is sent again in every frame, which suits
// some thousands of things. More belong in [Sprites], [Cells], [Strokes] or a
// [Scene]. Those stay on the GPU, send only what has changed, and are culled
// there. They may be changed at any time, even while earlier frames are being
// drawn, except between two draws of the same one in the same frame. They are
// freed like any other Go value, and their zero values are empty.
//
// Later draws cover earlier ones. x goes right, y goes down, and angles are
// radians, clockwise. Nothing here is safe for concurrent use. Its counterpart in
// the C engine is gl_draw.c.
package draw2d
