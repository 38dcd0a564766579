package shader

import (
	_ "embed" // for the WGSL
	"fmt"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/diag"
)

//go:embed host.wgsl
var hostWGSL string

//go:embed plain.wgsl
var plainWGSL string

// The entry points of a module.
const (
	VertexEntry   = "tb_vertex"
	FragmentEntry = "tb_fragment"
)

// A Host is the renderer's half of a module.
type Host struct {
	// Group is the number of the bind group that holds the program's bindings.
	Group int
	// Code is WGSL. It may have bindings in other groups, and must declare
	//
	//	struct HostInput { ... }  // the vertex entry point's one parameter
	//	fn host_vertex(in: HostInput) -> HostVertex
	//	fn host_color(color: vec4f, pixel: vec4f) -> vec4f  // may discard
	//
	// HostVertex is in host.wgsl. Names that start with tb_ are the program's;
	// no other name can collide with one of its own.
	Code string
	// Inputs binds attributes by name, in place of convention.
	Inputs map[string]Input
}

// Module returns a whole WGSL module. It fails if an attribute is left unbound.
func (p *Program) Module(h Host) (string, error) {
	var b strings.Builder
	b.WriteString(hostWGSL)
	b.WriteString(h.Code)
	b.WriteByte('\n')
	for i, a := range p.Attributes {
		in, ok := h.Inputs[a.Name]
		if !ok {
			in = a.Input
		}
		if in == Unbound {
			return "", diag.Errorf(a.Pos, "attribute %s is not bound to a vertex input (%s)", a.Name, strings.Join(inputNames[1:], ", "))
		}
		fill := [...]string{Position: "vec4f(v.%s, 1.0)", Color: "v.%s", Normal: "vec4f(v.%s, 1.0)", Tangent: "vec4f(v.%s, 1.0)",
			Bitangent: "vec4f(v.%s, 1.0)", UV: "vec4f(v.%s, 0.0, 1.0)", LightmapUV: "vec4f(v.%s, 0.0, 1.0)"}[in]
		fmt.Fprintf(&b, "fn tb_attribute%d(v: HostVertex) -> vec4f { return "+fill+"; }\n", i, in)
	}
	b.WriteString(strings.ReplaceAll(p.Code, "@group(0)", fmt.Sprintf("@group(%d)", h.Group)))
	return b.String(), nil
}

// PlainHost returns a host with no bindings of its own, which reads each Input
// from a vertex buffer at location Input-1. Its Code is a pattern for others.
func PlainHost() Host { return Host{Code: plainWGSL} }
