package wgsl

import (
	"slices"

	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/compile/shader/tree"
	"github.com/temblor-engine/temblor/internal/compile/shader/write"
)

// Library describes how an author's functions fit into a module of the renderer's own.
type Library struct {
	// Prelude is the declarations that the author may use, and those that call the author's.
	Prelude shader.Source
	// Hooks are the prelude's functions that the author may replace, and must replace at least one of.
	Hooks []string
	// Imports are the prelude's functions whose bodies only stand in for those of the same names in the module.
	Imports []string
	// Exports are the prelude's functions that the module calls, for each stage. They take and return no structs.
	Exports [2]string
}

// Translate checks functions that have no entry points and no bindings, and returns them as WGSL to add to the module.
func (l *Library) Translate(source shader.Source) (code string, err error) {
	defer tree.Catch(&err)
	p := newParser(source)
	all := p.split()
	if !slices.ContainsFunc(l.Hooks, func(name string) bool { return p.globals[name] != nil }) {
		tree.Fail(p.start, "there is none of the functions %v", l.Hooks)
	}

	for _, g := range newParser(l.Prelude).split() {
		switch name := g.tokens[1].Text; {
		case p.globals[name] == nil:
			p.globals[name], all = g, append(all, g)
		case !slices.Contains(l.Hooks, name):
			tree.Fail(p.globals[name].tokens[0].Pos, "%s is already declared by %s", name, l.Prelude.Name)
		}
	}
	p.check(all)
	for _, entry := range p.entries {
		if entry != nil {
			tree.Fail(entry.Pos, "there can be no entry point here, only the functions %v", l.Hooks)
		}
	}

	var (
		imports []*tree.Func
		exports [2]*tree.Func
	)
	for _, name := range l.Imports {
		imports = append(imports, p.globals[name].function.Func)
	}
	for stage, name := range l.Exports {
		exports[stage] = p.globals[name].function.Func
		exports[stage].Body = slices.Concat(p.setup, exports[stage].Body)
	}
	return write.Library(p.start, imports, exports), nil
}
