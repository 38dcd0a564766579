// Package flatshader is the WGSL of the 2D layer. The GPU renderer draws with
// it, and sdk/draw2d joins it to a user's own without touching a GPU. WGSL has
// no imports, so a module is several files end to end.
package flatshader

import (
	"embed"
	"errors"
	"slices"
	"strings"

	"github.com/gogpu/naga"
	"github.com/gogpu/naga/ir"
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
		DrawMesh:     {"call", "picture", "mesh", "plain_place", "plain_paint", "draw_mesh"},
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

// Custom returns DrawMesh with a user's functions place and paint, or either,
// for the plain ones. Their source comes first, so that its lines keep their numbers.
func Custom(source string) (string, error) {
	own, err := lower(join("call", "picture", "mesh"))
	if err != nil {
		return "", err
	}
	source += "\n" + join("call", "picture", "mesh")
	module, err := lower(source)
	if err != nil {
		return "", err
	}
	bindings := func(m *ir.Module) int {
		return len(slices.DeleteFunc(m.GlobalVariables, func(v ir.GlobalVariable) bool { return v.Space == ir.SpacePrivate }))
	}
	if len(module.EntryPoints) > 0 || bindings(module) != bindings(own) {
		return "", errors.New("it may have no entry points, bindings or workgroup variables of its own")
	}
	plain := 0
	for _, name := range []string{"place", "paint"} {
		if !slices.ContainsFunc(module.Functions, func(f ir.Function) bool { return f.Name == name }) {
			source, plain = source+join("plain_"+name), plain+1
		}
	}
	if plain == 2 {
		return "", errors.New("it has neither fn place(v: Vertex) -> Vertex nor fn paint(f: Fragment) -> vec4f")
	}
	source += join("draw_mesh")
	_, err = naga.Compile(source)
	return source, err
}

func lower(source string) (*ir.Module, error) {
	tree, err := naga.Parse(source)
	if err != nil {
		return nil, err
	}
	return naga.LowerWithSource(tree, source)
}
