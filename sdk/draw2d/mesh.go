package draw2d

import (
	"github.com/temblor-engine/temblor/internal/render/flatshader"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// Vertex is a corner of a triangle.
type Vertex struct {
	Position Vec2
	UV       Vec2 // from 0 to 1 across the region that the mesh is drawn with
	Color    Color
}

// Mesh is triangles that stay on the GPU.
type Mesh struct {
	vertices stream.Store[Vertex]
	indices  stream.Store[uint32]
}

// Set replaces the mesh with a copy of another. There are three indices for each triangle, which may wind either way.
func (m *Mesh) Set(vertices []Vertex, indices []uint32) error {
	if len(vertices) > MaxVertices || len(indices) > 3*MaxVertices {
		return failure(ErrTooMuch, "a mesh of %d vertices and %d indices; the limits are %d and three times that", len(vertices), len(indices), MaxVertices)
	}
	if len(indices)%3 != 0 {
		return failure(ErrValue, "a mesh with %d indices, which is not three for each triangle", len(indices))
	}
	for i, index := range indices {
		if int64(index) >= int64(len(vertices)) {
			return failure(ErrValue, "index %d of a mesh is %d, where there are %d vertices", i, index, len(vertices))
		}
	}
	if err := checkVertices(0, vertices); err != nil {
		return err
	}
	copy(m.vertices.Rewrite(len(vertices)), vertices)
	copy(m.indices.Rewrite(len(indices)), indices)
	return nil
}

// SetVertices replaces the vertex at an index, and any more after it. Only those are uploaded.
func (m *Mesh) SetVertices(first int, vertices ...Vertex) error {
	if err := checkRange("vertices", first, len(vertices), len(m.vertices.Items())); err != nil {
		return err
	}
	if err := checkVertices(first, vertices); err != nil {
		return err
	}
	copy(m.vertices.Edit(first, len(vertices)), vertices)
	m.vertices.Damage.Everywhere = true
	return nil
}

func checkVertices(first int, vertices []Vertex) error {
	for i, v := range vertices {
		if !stream.Sane(v.Position[0], v.Position[1], v.UV[0], v.UV[1]) {
			return failure(ErrValue, "vertex %d of a mesh is %+v", first+i, v)
		}
	}
	return nil
}

// Pipeline is WGSL that draws a mesh. It never changes. The software renderer
// cannot run it: that leaves out what it would draw, and says so once.
type Pipeline struct{ program stream.Program }

// NewPipeline checks a source that has either of these functions, or both:
//
//	fn place(v: Vertex) -> Vertex   // moves a vertex, before the mesh's transform and the camera
//	fn paint(f: Fragment) -> vec4f  // gives a pixel's colour, not premultiplied
//
// They are given, and may call:
//
//	struct Vertex { position: vec2f, uv: vec2f, color: vec4f, instance: u32 }
//	struct Fragment { pixel: vec2f, world: vec2f, uv: vec2f, color: vec4f }
//	fn param(n: u32) -> vec4f           // one of MeshOptions.Params
//	fn texel(uv: vec2f) -> vec4f        // of MeshOptions.Region
//	fn to_pixels(world: vec2f) -> vec2f // through the camera
//	fn zoom() -> f32
//
// The name is for messages, which give the line. An index out of range is kept in range, and an endless loop ends.
func NewPipeline(name, wgsl string) (*Pipeline, error) {
	module, err := flatshader.Custom(name, wgsl)
	if err != nil {
		return nil, failure(ErrValue, "%v", err)
	}
	return &Pipeline{stream.Program{Name: name, WGSL: module}}, nil
}

// MeshOptions say how to draw a mesh. With the zero value it is drawn in place, in its vertices' colours.
type MeshOptions struct {
	Transform
	Region Region // multiplies the colours; all of one from Atlas.AddAlone repeats

	Pipeline  *Pipeline
	Params    [4][4]float32
	Instances int // how many times the pipeline draws the mesh; 0 means 1
}

// maxTriangles bounds one draw, over all its instances.
const maxTriangles = 1 << 25

// DrawMesh draws triangles, in their order.
func (c *Context) DrawMesh(m *Mesh, options MeshOptions) {
	scale, triangles, instances := options.scale(), len(m.indices.Items())/3, max(options.Instances, 1)
	switch {
	case !stream.Sane(options.Position[0], options.Position[1], scale[0], scale[1], options.Rotation):
		c.fail(ErrValue, "a mesh's transform is %+v", options.Transform)
		return
	case options.Instances < 0 || instances > 1 && options.Pipeline == nil:
		c.fail(ErrValue, "%d instances of a mesh; more than 1 need a pipeline to place them", options.Instances)
		return
	case instances > maxTriangles/max(triangles, 1):
		c.fail(ErrTooMuch, "%d instances of %d triangles; a draw has at most %d", instances, triangles, maxTriangles)
		return
	}
	o := c.recording()
	if o == nil || triangles == 0 {
		return
	}
	call, turn := c.newCall(stream.FigureMesh, show(c, o, &m.vertices)), Heading(options.Rotation)
	call.Mesh = stream.MeshCall{
		Indices: show(c, o, &m.indices), Place: [3][2]float32{turn.Scale(scale[0]), Vec2{-turn[1], turn[0]}.Scale(scale[1]), options.Position},
		Texture: options.Region.texture, UV: options.Region.uv, Instances: instances, Params: options.Params,
	}
	if options.Pipeline != nil {
		call.Mesh.Program = &options.Pipeline.program
	}
	if call.Buffer != nil && call.Mesh.Indices != nil {
		c.record(o, &call, instances, instances*triangles)
	}
}
