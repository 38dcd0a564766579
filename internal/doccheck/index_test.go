package doccheck

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/host"
)

var testName = regexp.MustCompile(`(?m)^func Test\w+`)

const module = "github.com/temblor-engine/temblor/"

var (
	wordPattern = regexp.MustCompile(`[A-Za-z_]\w*`)
	namesOnly   = regexp.MustCompile(`^[-\w ]+$`) // a literal that may be a flag and its synonyms
	otherSource = strings.Fields(".wgsl .glsl .vfp .js .ts .html .json .qc .src .mtr .cfg .rc .tmpl .lua .el .yaml")
)

// index is what there is to be named. Tests and comments are left out, since they can be as stale as a page.
type index struct {
	tree      fs.FS
	baseNames map[string]bool
	words     map[string]bool // in lower case
	symbols   map[string]bool // "package.Name" and "Type.Member"
	packages  map[string]bool
	types     map[string]bool
	leadsTo   map[string][]string // from a type to those that it embeds, and from a field to its type
	literals  map[string]bool     // "folder name", for each name in a string
	imports   map[string][]string // by folder
	programs  []string            // the folders of main packages

	engineFlags, console map[string]bool
	families             map[string]int // how many console names start so, as with "sv_"
}

func newIndex(t *testing.T, tree fs.FS) *index {
	t.Helper()
	x := &index{
		tree: tree, baseNames: map[string]bool{}, words: map[string]bool{}, symbols: map[string]bool{}, packages: map[string]bool{},
		types: map[string]bool{}, leadsTo: map[string][]string{}, literals: map[string]bool{}, imports: map[string][]string{},
		engineFlags: map[string]bool{"help": true}, console: map[string]bool{}, families: map[string]int{},
	}
	if err := fs.WalkDir(tree, ".", x.addFile); err != nil {
		t.Fatal(err)
	}
	x.askEngine(t)
	return x
}

func (x *index) addFile(name string, entry fs.DirEntry, err error) error {
	if err != nil {
		return err
	} else if entry.IsDir() && (entry.Name() == "testdata" || entry.Name() == "node_modules" || name != "." && name[0] == '.') {
		return fs.SkipDir
	}
	x.baseNames[strings.TrimSuffix(entry.Name(), ".tmpl")] = true
	x.addWords(entry.Name())
	if strings.HasSuffix(name, "_test.go") { // a doc may name a test, and nothing else that is in one
		text, err := fs.ReadFile(x.tree, name)
		x.addWords(strings.Join(testName.FindAllString(string(text), -1), " "))
		return err
	}
	isGo := path.Ext(name) == ".go"
	if !isGo && !slices.Contains(otherSource, path.Ext(name)) {
		return nil
	}
	text, err := fs.ReadFile(x.tree, name)
	if err != nil || !isGo {
		x.addWords(string(text))
		return err
	}
	file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
	if err == nil {
		x.addDeclarations(file)
		x.addUses(path.Dir(name), file)
	}
	return err
}

func (x *index) addWords(text string) {
	for _, word := range wordPattern.FindAllString(text, -1) {
		x.words[strings.ToLower(word)] = true
	}
}

func (x *index) addDeclarations(file *ast.File) {
	pkg := file.Name.Name
	x.packages[pkg] = true
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			owner := pkg
			if decl.Recv != nil {
				owner = typeName(decl.Recv.List[0].Type)
			}
			x.symbols[owner+"."+decl.Name.Name] = true
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.ValueSpec:
					for _, name := range spec.Names {
						x.symbols[pkg+"."+name.Name] = true
						x.leadsTo[name.Name] = append(x.leadsTo[name.Name], typeName(spec.Type))
					}
				case *ast.TypeSpec:
					x.symbols[pkg+"."+spec.Name.Name], x.types[spec.Name.Name] = true, true
					x.addMembers(spec.Name.Name, spec.Type)
				}
			}
		}
	}
}

func (x *index) addMembers(owner string, definition ast.Expr) {
	var members []*ast.Field
	switch definition := definition.(type) {
	case *ast.StructType:
		members = definition.Fields.List
	case *ast.InterfaceType:
		members = definition.Methods.List
	}
	for _, m := range members {
		of := typeName(m.Type)
		if m.Names == nil {
			x.symbols[owner+"."+of], x.leadsTo[owner] = true, append(x.leadsTo[owner], of)
		}
		for _, name := range m.Names {
			x.symbols[owner+"."+name.Name], x.leadsTo[name.Name] = true, append(x.leadsTo[name.Name], of)
		}
	}
}

// typeName returns the name of a type with no pointer, package or parameters, or "".
func typeName(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return e.Sel.Name
	case *ast.StarExpr:
		return typeName(e.X)
	case *ast.IndexExpr:
		return typeName(e.X)
	}
	return ""
}

func (x *index) addUses(dir string, file *ast.File) {
	if file.Name.Name == "main" && !slices.Contains(x.programs, dir) {
		x.programs = append(x.programs, dir)
	}
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident:
			x.words[strings.ToLower(n.Name)] = true
		case *ast.BasicLit:
			text, _ := strconv.Unquote(n.Value) // a number gives ""
			if imported, ours := strings.CutPrefix(text, module); ours {
				x.imports[dir] = append(x.imports[dir], imported)
			}
			x.addWords(text)
			if !namesOnly.MatchString(text) {
				text, _, _ = strings.Cut(text, " ") // a subcommand's usage starts with its name
			}
			for name := range strings.FieldsSeq(text) {
				x.literals[dir+" "+strings.TrimLeft(name, "-")] = true
			}
		}
		return true
	})
}

// askEngine starts the built-in game, whose console has every command and cvar.
func (x *index) askEngine(t *testing.T) {
	t.Helper()
	var usage strings.Builder
	host.PrintUsage(&usage)
	for _, match := range regexp.MustCompile(`(?m)^  -(\S+)`).FindAllStringSubmatch(usage.String(), -1) {
		x.engineFlags[match[1]] = true
	}

	h, err := host.New(host.Options{Builtin: true, Headless: true, NoUDP: true, Renderer: "none", UserDir: t.TempDir()}, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	h.Start(nil)
	_, names := h.Console.Complete("")
	for _, name := range names {
		x.console[strings.ToLower(name)] = true
		x.families[family(name)]++
	}
	if err := h.Close(); err != nil {
		t.Fatal(err)
	}
}

func family(name string) string { return name[:strings.IndexByte(name, '_')+1] }

// hasMember follows embedded types, and a field to its type, so many times.
func (x *index) hasMember(owner, member string, depth int) bool {
	return x.symbols[owner+"."+member] ||
		depth > 0 && slices.ContainsFunc(x.leadsTo[owner], func(next string) bool { return x.hasMember(next, member, depth-1) })
}

// takes reports whether the program in a folder has a flag or a subcommand. A main package
// cannot be asked, so the name must be a string in it or in a package that it imports.
func (x *index) takes(dir, name string) bool {
	if dir == engine {
		return x.engineFlags[name]
	}
	dirs, negated := append([]string{dir}, x.imports[dir]...), name
	if slices.ContainsFunc(dirs, func(d string) bool { return strings.HasPrefix(d, "internal/mapc/") }) {
		dirs, negated = append(dirs, "internal/mapc/tool"), strings.TrimPrefix(name, "no") // its table gives a switch an opposite
	}
	return name == "help" || slices.ContainsFunc(dirs, func(d string) bool { return x.literals[d+" "+name] || x.literals[d+" "+negated] })
}
