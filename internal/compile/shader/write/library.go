package write

import (
	"fmt"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/compile/shader/tree"
)

// Library translates a function for each stage, under its own name, and all that
// they call but the imports. Those keep their names, and are left for the module to define.
func Library(start diag.Pos, imports []*tree.Func, exports [2]*tree.Func) string {
	m := &module{structs: map[*tree.Struct]string{}, bindings: newBindings()}
	for kind, f := range exports {
		s := m.newStage(shader.Stage(kind), &tree.Program{Main: exports})
		for _, imported := range imports {
			s.funcs[imported] = &function{source: imported, name: imported.Name, done: true}
		}
		var params, args []string
		for i, p := range f.Params {
			params, args = append(params, fmt.Sprintf("p%d: %s", i, s.typeName(p.Type))), append(args, fmt.Sprint("p", i))
		}
		s.line("return ", s.callee(f, f.Pos), "(", strings.Join(args, ", "), ");")
		s.entry(fmt.Sprintf("fn %s(%s) -> %s {", f.Name, strings.Join(params, ", "), s.typeName(f.Result)))
	}
	if len(m.program.Uniforms) > 0 || len(m.program.Textures) > 0 {
		tree.Fail(start, "these functions can have no uniforms or textures of their own")
	}
	return m.decls.String()
}
