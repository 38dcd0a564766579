// Package flatshader is the WGSL of the 2D layer. The GPU renderer draws with
// it, and sdk/draw2d joins it to a user's own without touching a GPU. WGSL has
// no imports, so a module is several files end to end.
package flatshader

import (
	"embed"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/compile/shader/wgsl"
)

//go:embed *.wgsl
var files embed.FS

func join(parts ...string) string {
	var source strings.Builder
	for _, part := range parts {
		text, err := files.ReadFile(part + ".wgsl")
		if err != nil {
			panic(err) // they are embedded
		}
		source.Write(text)
	}
	return source.String()
}

// Module is one of the layer's own shaders.
type Module uint8

// The modules. The first four are in the order of stream.Figure, and the next two likewise.
const (
	DrawQuads Module = iota
	DrawSegments
	DrawCells
	DrawMesh
	SortQuads
	SortSegments
	Patch
	Copy
	NumModules
)

func (m Module) parts() []string {
	return [NumModules][]string{
		DrawQuads:    {"call", "picture", "listed", "quad", "draw_quads"},
		DrawSegments: {"call", "listed", "segment", "draw_segments"},
		DrawCells:    {"call", "draw_cells"},
		DrawMesh:     {"call", "picture", "draw_mesh", "plain_mesh"},
		SortQuads:    {"call", "quad", "sort"},
		SortSegments: {"call", "segment", "sort"},
		Patch:        {"call", "patch"},
		Copy:         {"copy"},
	}[m]
}

// String names the module by its files.
func (m Module) String() string { return strings.Join(m.parts(), "+") }

// Source returns the module's WGSL.
func (m Module) Source() string { return join(m.parts()...) }

// Custom returns DrawMesh with a user's functions place and paint, or either, for
// the plain ones. They are checked and written out again, so that they are safe to run.
func Custom(name, source string) (string, error) {
	library := wgsl.Library{
		Prelude: shader.Source{Name: "draw2d", Text: join("prelude")}, Hooks: []string{"place", "paint"},
		Imports: []string{"param", "texel", "to_pixels", "zoom"}, Exports: [2]string{shader.Vertex: "mesh_place", shader.Fragment: "mesh_paint"},
	}
	code, err := library.Translate(shader.Source{Name: name, Text: source})
	if err != nil {
		return "", err
	}
	return "diagnostic(off, derivative_uniformity);\n" + join("call", "picture", "draw_mesh") + code, nil // as the checker allows
}
