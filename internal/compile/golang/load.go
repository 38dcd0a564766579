package golang

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"maps"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/gonames"
	"github.com/temblor-engine/temblor/internal/inputfile"
)

// source is a package, parsed and checked.
type source struct {
	path  string
	files []*ast.File
	types *types.Package
	info  *types.Info
}

// loader asks the go command only which files make a program. It parses and
// checks them itself, because that way the standard library, which only native
// code can use, is never read.
type loader struct {
	msgs         *diag.List
	errorsBefore int
	fset         *token.FileSet
	files        map[string]*diag.File
	loaded       map[string]*source
	sdk          *source
}

func newLoader(msgs *diag.List) *loader {
	return &loader{
		msgs: msgs, errorsBefore: msgs.Count(diag.Error), fset: token.NewFileSet(),
		files: map[string]*diag.File{}, loaded: map[string]*source{},
	}
}

// fork returns a loader that starts with the SDK of l.
func (l *loader) fork(msgs *diag.List) *loader {
	next := newLoader(msgs)
	next.fset.AddExistingFiles(slices.Collect(l.fset.Iterate)...)
	next.sdk, next.loaded[gonames.SDK] = l.sdk, l.sdk
	return next
}

func (l *loader) failed() bool { return l.msgs.Count(diag.Error) > l.errorsBefore }

func (l *loader) errorf(pos token.Pos, format string, args ...any) {
	l.msgs.Errorf(l.pos(pos), format, args...)
}

func (l *loader) pos(pos token.Pos) diag.Pos { return l.position(l.fset.Position(pos)) }

func (l *loader) position(p token.Position) diag.Pos {
	if p.Filename == "" {
		return diag.Pos{}
	}
	if l.files[p.Filename] == nil {
		l.files[p.Filename] = &diag.File{Name: p.Filename}
	}
	return diag.Pos{File: l.files[p.Filename], Line: int32(p.Line), Col: int32(p.Column)}
}

// load returns the packages of the program in dir, but for the SDK, each after its imports.
func (l *loader) load(dir string) []*source {
	program := l.read(dir, ".")
	if l.sdk == nil && !l.failed() {
		l.msgs.Errorf(diag.Pos{}, "%s: the package does not import %s", dir, gonames.SDK)
	}
	if l.failed() {
		l.msgs.Sort()
		return nil
	}
	return program
}

func (l *loader) loadSDK(dir string) { l.read(dir, gonames.SDK) }

func (l *loader) read(dir, pattern string) []*source {
	roots, err := packages.Load(&packages.Config{
		Mode:       packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps | packages.NeedModule,
		Dir:        dir,
		BuildFlags: []string{"-tags=quakego"},
	}, pattern)
	if err != nil || len(roots) == 0 {
		l.msgs.Errorf(diag.Pos{}, "%s: %s", dir, whyUnlisted(err))
		return nil
	}
	var program []*source
	for _, listed := range initOrder(roots[0]) {
		p := &source{path: listed.PkgPath}
		for _, file := range listed.GoFiles {
			text, err := inputfile.Read(file)
			if err != nil {
				l.msgs.Errorf(diag.Pos{}, "%v", err)
				continue
			}
			l.parse(p, displayName(roots[0], listed, file), text)
		}
		if !l.failed() { // else the go command has the same syntax errors to tell
			l.reportListing(listed, roots[0].Dir)
		}
		if l.check(p); p != l.sdk {
			program = append(program, p)
		}
	}
	return program
}

// whyUnlisted explains why the go command named no package.
func whyUnlisted(err error) string {
	if _, missing := exec.LookPath("go"); missing != nil {
		return "compiling Go needs the go command; install it from https://go.dev/dl"
	}
	if err == nil || strings.Contains(err.Error(), "go.mod file not found") {
		return "QuakeGo needs a module, and there is no go.mod; run `go mod init NAME`, then `go get " + gonames.SDK + "`"
	}
	return strings.TrimSpace(err.Error())
}

// initOrder returns root and what it imports from outside the standard
// library, in the order in which Go initialises packages.
func initOrder(root *packages.Package) []*packages.Package {
	var waiting, order []*packages.Package
	for p := range packages.Postorder([]*packages.Package{root}) {
		if p == root || p.Module != nil || len(p.Errors) > 0 {
			waiting = append(waiting, p)
		}
	}
	slices.SortFunc(waiting, func(a, b *packages.Package) int { return strings.Compare(a.PkgPath, b.PkgPath) })
	for len(waiting) > 0 {
		i := max(0, slices.IndexFunc(waiting, func(p *packages.Package) bool {
			return !slices.ContainsFunc(waiting, func(q *packages.Package) bool { return p.Imports[q.PkgPath] != nil })
		}))
		order = append(order, waiting[i])
		waiting = slices.Delete(waiting, i, i+1)
	}
	return order
}

// displayName names a file alike on every machine, as it goes into the progs.dat.
func displayName(root, p *packages.Package, file string) string {
	if p.PkgPath != gonames.SDK && (p == root || p.Module != nil && p.Module.Main) {
		if relative, err := filepath.Rel(root.Dir, file); err == nil {
			return filepath.ToSlash(relative)
		}
	}
	return path.Join(p.PkgPath, filepath.Base(file))
}

// reportListing passes on the go command's complaints, such as a missing module or an import cycle.
func (l *loader) reportListing(p *packages.Package, dir string) {
	for _, e := range p.Errors {
		var at token.Position
		if parts := strings.Split(e.Pos, ":"); len(parts) >= 3 {
			n := len(parts)
			at.Filename = strings.TrimPrefix(strings.Join(parts[:n-2], ":"), dir+string(filepath.Separator))
			at.Line, _ = strconv.Atoi(parts[n-2])
			at.Column, _ = strconv.Atoi(parts[n-1])
		}
		l.msgs.Errorf(l.position(at), "%s", strings.Join(strings.Fields(e.Msg), " "))
	}
}

func (l *loader) parse(p *source, name string, text []byte) {
	file, err := parser.ParseFile(l.fset, name, text, parser.ParseComments|parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		for _, e := range list {
			l.msgs.Errorf(l.position(e.Pos), "%s", e.Msg)
		}
	}
	p.files = append(p.files, file)
}

// Import gives go/types the packages checked so far.
func (l *loader) Import(path string) (*types.Package, error) {
	if p := l.loaded[path]; p != nil {
		return p.types, nil
	}
	return nil, errors.New("it is not QuakeGo")
}

// check finds the types in p. To go/types the standard library is missing, so
// it says nothing about code that uses it; that is allowed in native code only.
func (l *loader) check(p *source) {
	if l.failed() {
		return
	}
	native := nativeParts(p.files)
	config := types.Config{Importer: l, Error: func(err error) {
		if e, ok := errors.AsType[types.Error](err); ok && p.path != gonames.SDK && !native.hold(e.Pos) {
			l.errorf(e.Pos, "%s", strings.Join(strings.Fields(e.Msg), " "))
		}
	}}
	p.info = &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
		Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
	}
	p.types, _ = config.Check(p.path, l.fset, p.files, p.info) // Error has seen them all
	l.loaded[p.path] = p
	if p.path == gonames.SDK {
		l.sdk = p
		return
	}
	foreign := map[token.Pos]string{}
	for name, object := range p.info.Uses {
		if imported, ok := object.(*types.PkgName); ok && l.loaded[imported.Imported().Path()] == nil && !native.hold(name.Pos()) {
			foreign[name.Pos()] = imported.Imported().Path()
		}
	}
	for _, file := range p.files {
		for _, spec := range file.Imports {
			if path, _ := strconv.Unquote(spec.Path.Value); spec.Name != nil && spec.Name.Name == "." && l.loaded[path] == nil {
				foreign[spec.Pos()] = path
			}
		}
	}
	for _, pos := range slices.Sorted(maps.Keys(foreign)) {
		l.errorf(pos, "QuakeGo has no package %s; use package quake, or move this to a file that starts with //go:build !quakego", foreign[pos])
	}
}

type nodes []ast.Node

func (list nodes) hold(pos token.Pos) bool {
	return slices.ContainsFunc(list, func(n ast.Node) bool { return n.Pos() <= pos && pos < n.End() })
}

// nativeParts returns the syntax in which the standard library may appear:
// import paths, the bodies of builtins, and fields tagged "-".
func nativeParts(files []*ast.File) nodes {
	var parts nodes
	for _, file := range files {
		ast.Inspect(file, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.ImportSpec:
				parts = append(parts, n.Path)
			case *ast.FuncDecl:
				if isBuiltin(n) && n.Body != nil {
					parts = append(parts, n.Body)
				}
				return false
			case *ast.Field:
				if n.Tag != nil {
					if tag, _ := strconv.Unquote(n.Tag.Value); tagName(tag) == "-" {
						parts = append(parts, n.Type)
					}
				}
			}
			return true
		})
	}
	return parts
}

// directive returns the words after //quake:verb in a doc comment, and where that is.
func directive(doc *ast.CommentGroup, verb string) ([]string, token.Pos) {
	if doc != nil {
		for _, comment := range doc.List {
			if words := strings.Fields(comment.Text); words[0] == "//quake:"+verb {
				return words[1:], comment.Pos()
			}
		}
	}
	return nil, token.NoPos
}

func isBuiltin(decl *ast.FuncDecl) bool {
	_, pos := directive(decl.Doc, "builtin")
	return pos.IsValid()
}
