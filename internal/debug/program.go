package debug

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/disasm"
	"github.com/temblor-engine/temblor/internal/compile/gonames"
	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/format/srcmap"
	"github.com/temblor-engine/temblor/internal/inputfile"
	"github.com/temblor-engine/temblor/internal/vm"
)

// Target is a machine to debug, and what is known about it. Only VM must be set.
type Target struct {
	VM *vm.Machine
	// Map, if not nil, is used in place of the machine's own.
	Map *srcmap.Map
	// MapError says why a source map that exists is not in use.
	MapError error
	// Root is the folder that the map's files are relative to, or "" if that is not known.
	Root string
	// Read, if not nil, gives the text of one of the map's files, in place of the disk.
	Read func(file string) ([]byte, error)
	// Free reports whether an entity has been removed.
	Free func(entity int) bool
}

// Place is a line of one of the map's files or, for code that has none, of a function's disassembly.
type Place struct {
	File string
	Line int
}

func (p Place) String() string { return p.File + ":" + strconv.Itoa(p.Line) }

// listingSuffix ends the name of a disassembly, such as "T_Damage.112.qcasm".
const listingSuffix = ".qcasm"

// IsDisassembly reports whether a Place's file is one that only Program.Text has.
func IsDisassembly(file string) bool { return strings.HasSuffix(file, listingSuffix) }

// Program leads between statements and source.
type Program struct {
	Target
	debugger *Debugger
	file     *progs.File
	bodies   []vm.Func // the functions that have statements, in their order
	listing  *disasm.Listing
	names    *names
}

func (d *Debugger) newProgram(t Target) *Program {
	t.Map = cmp.Or(t.Map, t.VM.Source())
	p := &Program{Target: t, debugger: d, file: t.VM.File()}
	for i, f := range p.file.Functions {
		if i > 0 && f.FirstStatement > 0 {
			p.bodies = append(p.bodies, vm.Func(i))
		}
	}
	slices.SortStableFunc(p.bodies, func(a, b vm.Func) int { return p.first(a) - p.first(b) })
	return p
}

// UseMap reads a source map from a file, for a program that came without it, such as one in a pak.
func (d *Debugger) UseMap(name string) error {
	if d.program == nil {
		return ErrNoProgram
	}
	data, err := inputfile.Read(name)
	if err != nil {
		return err
	}
	t := d.program.Target
	if t.Map, err = srcmap.Decode(name, data, d.program.file.Encode()); err != nil {
		return err
	}
	t.Root, t.MapError = t.Map.Path(filepath.Dir(name), ""), nil
	d.program = d.newProgram(t)
	d.placeAll()
	return nil
}

// UseSource gives a source map and its files to each program, from the present one on, that it was made with.
func (d *Debugger) UseSource(m *srcmap.Map, read func(file string) ([]byte, error)) {
	if d.source = (Target{Map: m, Read: read}); d.program != nil {
		d.program = d.newProgram(d.withSource(d.program.Target))
		d.reload()
	}
}

func (d *Debugger) withSource(t Target) Target {
	if m := d.source.Map; m != nil && m.SHA256 == srcmap.Hash(t.VM.File().Encode()) {
		t.Map, t.Read, t.MapError = m, d.source.Read, nil
	} else if m != nil {
		t.MapError = fmt.Errorf("the source map %w", srcmap.ErrStale)
	}
	return t
}

// IsGo reports whether the program is known to be QuakeGo.
func (p *Program) IsGo() bool { return p.Map != nil && p.Map.Language == "go" }

// Warnings names what would make the lines that are shown wrong, or keeps them from being shown.
func (p *Program) Warnings() (warnings []string) {
	if p.Map == nil && p.MapError != nil {
		warnings = append(warnings, p.MapError.Error()+"; showing disassembly")
	}
	for _, file := range p.Files() {
		if problem := p.staleness(file); problem != "" {
			warnings = append(warnings, problem)
		}
	}
	return warnings
}

func (p *Program) staleness(file string) string {
	if text, err := p.Text(file); err == nil && p.Map != nil && p.Map.Edited(file, []byte(text)) {
		return fmt.Sprintf("the source map is stale: %s has changed since it was compiled, so its lines may be wrong; compile again", file)
	}
	return ""
}

// Files returns the source files.
func (p *Program) Files() []string {
	if p.Map == nil || len(p.Map.Files) == 0 {
		return nil
	}
	return p.Map.Files[1:]
}

// Path returns where a source file is on disk, or "".
func (p *Program) Path(file string) string {
	if p.Root == "" || IsDisassembly(file) {
		return ""
	}
	name := filepath.FromSlash(file)
	if !filepath.IsAbs(name) {
		name = filepath.Join(p.Root, name)
	}
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	name, _ = filepath.Abs(name) // it was just found
	return name
}

// Text returns the text of a Place's file.
func (p *Program) Text(file string) (string, error) {
	var data []byte
	var err error
	switch fn := p.listed(file); {
	case fn != 0:
		return p.disassemble(fn), nil
	case !slices.Contains(p.Files(), file):
		err = fmt.Errorf("%s is not part of the program", file)
	case p.Read != nil:
		data, err = p.Read(file)
	case p.Path(file) == "":
		err = fmt.Errorf("the source of %s is not at hand", file)
	default:
		data, err = inputfile.Read(p.Path(file))
	}
	return string(data), err
}

// disassemble gives a heading, and then a line to each statement.
func (p *Program) disassemble(fn vm.Func) string {
	var text strings.Builder
	fmt.Fprintf(&text, "func %s\n", strings.Join(strings.Fields(p.FuncName(fn)), " "))
	for i, end := p.first(fn), p.end(fn); i < end; i++ {
		fmt.Fprintf(&text, "%6d  %s\n", i, p.Statement(i))
	}
	return text.String()
}

// NumStatements returns one more than the number of the last statement.
func (p *Program) NumStatements() int { return len(p.file.Statements) }

// Statement returns a statement as disassembly.
func (p *Program) Statement(statement int) string {
	if p.listing == nil {
		p.listing = disasm.New(p.file, p.Map)
	}
	return p.listing.Statement(int(p.FuncAt(statement)), statement)
}

// listed returns the function whose disassembly has that name, or 0.
func (p *Program) listed(file string) vm.Func {
	n, _ := strconv.ParseInt(strings.TrimPrefix(path.Ext(strings.TrimSuffix(file, listingSuffix)), "."), 10, 32)
	if !IsDisassembly(file) || n <= 0 || int(n) >= len(p.file.Functions) || p.first(vm.Func(n)) <= 0 {
		return 0
	}
	return vm.Func(n)
}

func (p *Program) first(fn vm.Func) int { return int(p.file.Functions[fn].FirstStatement) }

// after returns the number of bodies that start at a statement or before it.
func (p *Program) after(statement int) int {
	i, _ := slices.BinarySearchFunc(p.bodies, statement+1, func(fn vm.Func, at int) int { return p.first(fn) - at })
	return i
}

func (p *Program) end(fn vm.Func) int {
	if i := p.after(p.first(fn)); i < len(p.bodies) {
		return p.first(p.bodies[i])
	}
	return len(p.file.Statements)
}

// FuncAt returns the function that a statement is in, or 0.
func (p *Program) FuncAt(statement int) vm.Func {
	if i := p.after(statement); i > 0 && statement < len(p.file.Statements) {
		return p.bodies[i-1]
	}
	return 0
}

// FuncName returns what the source calls a function.
func (p *Program) FuncName(fn vm.Func) string {
	return cmp.Or(p.Map.Func(int(fn)).Name, p.VM.FuncName(fn))
}

// Place returns where a statement is shown.
func (p *Program) Place(statement int) Place {
	fn := p.FuncAt(statement)
	if fn == 0 {
		return Place{}
	} else if file, line, ok := p.Map.Line(statement); ok {
		return Place{file, line}
	}
	return Place{fmt.Sprintf("%s.%d%s", p.FuncName(fn), fn, listingSuffix), statement - p.first(fn) + 2}
}

func (p *Program) hasLine(statement int) bool {
	_, _, ok := p.Map.Line(statement)
	return ok
}

// hidden reports whether a statement is not the author's own.
func (p *Program) hidden(statement int) bool {
	file, _, ok := p.Map.Line(statement)
	return p.Map != nil && (!ok || strings.HasSuffix(path.Dir(file), "/sdk/quake") || p.isAccessor(p.FuncAt(statement)))
}

// isAccessor reports whether the Go compiler wrote fn to go through a pointer. It has the line of its first use.
func (p *Program) isAccessor(fn vm.Func) bool {
	return strings.HasPrefix(p.FuncName(fn), gonames.GetterPrefix) || strings.HasPrefix(p.FuncName(fn), gonames.SetterPrefix)
}

func (p *Program) returns(statement int) bool {
	op := p.file.Statements[statement].Op
	return op == progs.OpReturn || op == progs.OpDone
}

// Function describes one of the program's.
type Function struct {
	Name    string
	Place       // of its first statement
	Builtin int // its number if it is the engine's, else -1
}

// Functions lists them all, in the program's order.
func (p *Program) Functions() []Function {
	var list []Function
	for fn := vm.Func(1); int(fn) < len(p.file.Functions); fn++ {
		f := Function{Name: p.FuncName(fn), Builtin: -p.first(fn)}
		if f.Builtin < 0 {
			f.Place, f.Builtin = p.Place(p.first(fn)), -1
		}
		if !p.isAccessor(fn) {
			list = append(list, f)
		}
	}
	return list
}
