// Package qc2go translates QuakeC into QuakeGo that builds and behaves the same.
//
// It works from the checked syntax tree, a Go file for each QuakeC file, with
// the names and comments kept. Where the languages differ it spells out what
// QuakeC meant: conversions for the typed fields of package quake, temporaries
// for the order of evaluation, both sides of an &&. What has no faithful
// translation is marked TODO(transpile), and if it is a statement, panics.
package qc2go

import (
	"fmt"
	"go/format"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/gonames"
	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
	"github.com/temblor-engine/temblor/internal/compile/quakec/check"
)

// Marker starts each comment that asks for a person's judgment.
const Marker = "TODO(transpile)"

// File is a Go source file.
type File struct {
	Name string
	Text []byte
}

type translator struct {
	info *check.Info
	only *ast.File // if set, the other files are translated only as far as this needs
	sdk  sdk
	names
	effects     map[*ast.Object]effect
	exprEffects map[ast.Expr]effect
	out         *writer
	fn          function

	// What goes in the file that the others share.
	fields, helpers *writer
	lateValues      []string // statements for init
	needed          []*ast.Object
	isNeeded        map[*ast.Object]bool
	isWritten       map[*ast.Object]bool
	variables       []string
	helperNames     map[string]string
	constants       map[*ast.Object]expr
	stringTests     int
}

// Translate returns a Go package for a program that compiles. If only is not
// nil, that file is translated, and what it uses of the others is declared.
func Translate(program *ast.Program, info *check.Info, only *ast.File, packageName string) ([]File, error) {
	t := &translator{
		info: info, only: only, sdk: newSDK(), effects: map[*ast.Object]effect{}, exprEffects: map[ast.Expr]effect{},
		fields: &writer{}, helpers: &writer{}, helperNames: map[string]string{}, constants: map[*ast.Object]expr{},
		isNeeded: map[*ast.Object]bool{}, isWritten: map[*ast.Object]bool{},
	}
	t.chooseNames(program)
	byFile := map[*diag.File][]ast.Node{}
	for _, decl := range program.Decls {
		byFile[decl.Pos().File] = append(byFile[decl.Pos().File], decl)
	}
	for _, frame := range program.Frames {
		byFile[frame.Pos.File] = append(byFile[frame.Pos.File], frameNode{frame})
	}

	const shared = "progs.go"
	var files []File
	taken := map[string]bool{"progs": true}
	sharedText := &writer{}
	for i, source := range program.Files {
		nodes := byFile[source.File]
		if only != nil && source != only || len(nodes) == 0 && len(source.Comments) == 0 {
			continue
		}
		t.out = newWriter(source)
		t.file(nodes)
		if i == 0 && len(nodes) == 0 {
			sharedText = t.out // the comments of the progs.src
			continue
		}
		files = append(files, File{unique(taken, goFileName(source.Name), "-") + ".go", t.out.bytes()})
	}
	t.out = sharedText
	t.sharedFile()
	files = append(files, File{shared, t.out.bytes()})
	for i := range files {
		var err error
		if files[i].Text, err = finish(files[i].Text, packageName); err != nil {
			return nil, fmt.Errorf("internal error: %s is not Go: %w", files[i].Name, err)
		}
	}
	return files, nil
}

// goFileName has no underscore, after which the go command would look for a platform or for "test".
func goFileName(name string) string {
	name = strings.ToLower(strings.TrimSuffix(name, path.Ext(name)))
	if name = strings.Trim(regexp.MustCompile(`[^a-z0-9]+`).ReplaceAllString(name, "-"), "-"); name == "" {
		return "file"
	}
	return name
}

// finish adds the package clause and the import, and formats the file.
func finish(body []byte, packageName string) ([]byte, error) {
	head := "package " + packageName + "\n\n"
	if usesSDK(body) {
		head += fmt.Sprintf("import %q\n\n", gonames.SDK)
	}
	text, err := format.Source(append([]byte(head), body...))
	if err != nil {
		return nil, err
	}
	return format.Source(text) // gofmt can take two goes to settle a comment
}

type frameNode struct{ *ast.Frame }

func (f frameNode) Pos() diag.Pos { return f.Frame.Pos }

func (t *translator) file(nodes []ast.Node) {
	slices.SortStableFunc(nodes, func(a, b ast.Node) int { return int(a.Pos().Line - b.Pos().Line) })
	inFrames := false
	for _, n := range nodes {
		frame, isFrame := n.(frameNode)
		if inFrames && !isFrame {
			t.out.line(")")
		} else if isFrame && !inFrames {
			t.out.reach(n.Pos())
			t.out.line("const (")
		}
		if inFrames = isFrame; isFrame {
			t.out.reach(n.Pos())
			t.out.line("%s = %d", t.frames[frame.Frame], frame.Value)
		} else {
			t.declaration(n.(ast.Decl))
		}
	}
	if inFrames {
		t.out.line(")")
	}
	t.out.flush()
}

// sharedFile writes what belongs to no one file: the fields, the registration, and the helpers.
func (t *translator) sharedFile() {
	w := t.out
	w.line("")
	for i := 0; i < len(t.needed); i++ {
		if o := t.needed[i]; !t.isWritten[o] {
			t.define(o)
		}
	}
	w.line("")
	w.line("// %s are the fields that the game adds to every entity.", fieldsType)
	w.line("type %s struct {\n*quake.Entity\n%s}\n", fieldsType, t.fields.bytes())

	if t.stringTests > 0 {
		w.todo(`%d tests such as if (s) became s != "". In QuakeC they also pass a string that`, t.stringTests)
		w.line(`// was set to "", as by a map's empty key, and fail only one that was never set.` + "\n")
	}
	w.line("func init() {")
	var entryPoints, exports []string
	for _, o := range t.info.Globals {
		switch {
		case o.Role != ast.Function || o.Spec.Body == nil || !t.isWritten[o] || t.only != nil && o.Spec.Name.At.File != t.only.File:
		case t.sdk.entryPoints[o.Name] && t.goType(o.Type) == "func()":
			entryPoints = append(entryPoints, o.Name+": "+t.objects[o]+",\n")
		case (!o.IsRead || o.Name == "worldspawn") && !o.IsSystem && t.goType(o.Type) == "func()" && t.info.Lookup(o.Name) == o:
			// Nothing calls it, so it is for maps.
			exports = append(exports, fmt.Sprintf("quake.Export(%q, %s)", o.Name, t.objects[o]))
		}
	}
	w.line("quake.Register(quake.Game{\n%s})", strings.Join(entryPoints, ""))
	if len(t.variables) > 0 {
		w.line("quake.State(\n&%s,\n)", strings.Join(t.variables, ",\n&"))
	}
	w.line("%s\n}\n", strings.Join(append(t.lateValues, exports...), "\n"))
	w.line("%s", t.helpers.bytes())
}

// helper returns the name of a function that translated code needs, which write supplies the first time.
func (t *translator) helper(key, wantedName string, write func(name string)) string {
	name, ok := t.helperNames[key]
	if !ok {
		name = unique(t.taken, wantedName, "_")
		t.helperNames[key] = name
		write(name)
	}
	return name
}
