// Package mesh is a model as a modelling program exports it, before it is
// fitted to Quake's formats: triangles, their materials, and a shape for each pose.
package mesh

import "github.com/temblor-engine/temblor/internal/geom"

// Limits, which keep a small file from asking for much memory.
const (
	MaxVertices  = 1 << 16
	MaxTriangles = 1 << 17
	MaxPoses     = 1024
)

// Mesh is a model. Y is up, and it faces along Z.
type Mesh struct {
	Vertices  []Vertex
	Triangles [][3]int // anticlockwise from outside
	Materials []Material
	Poses     []Pose // at least one
}

// Vertex is what stays the same from pose to pose.
type Vertex struct {
	Material int
	U, V     float32 // from the picture's top left
}

// Material is a colour, which tints a picture if there is one.
type Material struct {
	Color       [3]float32 // from 0 to 1, as a screen shows it
	PictureName string
	Picture     []byte // the contents of its file
}

// Plain is the material of a face that names none.
func Plain() Material { return Material{Color: [3]float32{0.8, 0.8, 0.8}} }

// Pose is where each vertex is in one frame.
type Pose struct {
	Name      string
	Positions []geom.Vec3
}

// Reader returns a file that a model's file refers to, by a path with forward slashes.
type Reader func(name string) ([]byte, error)
