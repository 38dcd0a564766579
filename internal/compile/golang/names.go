package golang

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"github.com/temblor-engine/temblor/internal/compile/ir"
)

// Maps and saved games find functions, globals and fields by name, so within
// each of the three every name must be unique.

// claim takes a name, and those of its parts if it is a vector's, unless one is taken.
func claim(taken map[string]bool, name string, isVector bool) bool {
	names := []string{name}
	if isVector {
		names = append(names, name+"_x", name+"_y", name+"_z")
	}
	if slices.ContainsFunc(names, func(n string) bool { return taken[n] }) {
		return false
	}
	for _, n := range names {
		taken[n] = true
	}
	return true
}

// alternative returns the name to try after n others were taken.
func alternative(name string, pkg *types.Package, n int) string {
	switch {
	case n == 0:
		return name
	case n == 1 && pkg != nil:
		return pkg.Name() + "." + name
	}
	return name + "." + strconv.Itoa(n+1)
}

func (c *compiler) qualified(object types.Object, name string) string {
	if object.Pkg() == c.main {
		return name
	}
	return object.Pkg().Name() + "." + name
}

// shortName returns "name" or "Type.name".
func shortName(fn *types.Func) string {
	recv := fn.Signature().Recv()
	if recv == nil {
		return fn.Name()
	}
	t := recv.Type()
	if target := pointee(t); target != nil {
		t = target
	}
	if named, ok := types.Unalias(t).(*types.Named); ok {
		return named.Obj().Name() + "." + fn.Name()
	}
	return fn.Name()
}

// sdkName returns the shortName of a function of package quake, and otherwise "".
func (c *compiler) sdkName(fn *types.Func) string {
	if fn == nil || fn.Pkg() != c.sdk.types {
		return ""
	}
	return shortName(fn)
}

func (c *compiler) nameDirective(doc *ast.CommentGroup) string {
	words, pos := directive(doc, "name")
	if len(words) == 1 {
		return words[0]
	}
	if pos.IsValid() {
		c.errorf(pos, "write //quake:name NAME")
	}
	return ""
}

// fixName gives fn a name that the source asked for, which nameFunctions will keep.
func (c *compiler) fixName(fn *ir.Func, name string, pos token.Pos) {
	if other := c.fixed[name]; other != nil {
		c.errorf(pos, "there is already a function called %s, at %s", name, other.Pos)
		return
	}
	if fn.Name != name {
		fn.Name, fn.SourceName = name, fn.Name
	}
	c.fixed[name] = fn
}

// nameFunctions renames the functions whose names are not theirs alone.
func (c *compiler) nameFunctions() {
	taken := map[string]bool{}
	for _, fn := range c.program.Funcs {
		if fn.IsBuiltin || c.fixed[fn.Name] == fn {
			taken[fn.Name] = true
		}
	}
	tried := map[string]int{}
	for _, fn := range c.program.Funcs {
		if fn.IsBuiltin || c.fixed[fn.Name] == fn {
			continue
		}
		wanted := fn.Name
		for ; !claim(taken, fn.Name, false); tried[wanted]++ {
			fn.Name, fn.SourceName = alternative(wanted, c.main, tried[wanted]+1), wanted
		}
	}
}
