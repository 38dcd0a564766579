// Package disasm shows a progs.dat from any compiler as text.
//
// A statement holds only addresses, so the work is in naming them: by the
// source map if there is one, by the program's own tables, or for a word that
// nothing writes, by its value. The counterpart in the C engine is PR_PrintStatement.
package disasm

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/format/srcmap"
	"github.com/temblor-engine/temblor/internal/inputfile"
)

// Listing describes one program.
type Listing struct {
	file   *progs.File
	source *srcmap.Map // or nil
	names  names
	starts []int // the first statement of each function, in order

	// ReadSource, if set, returns the text of one of the map's files, or "".
	ReadSource func(name string) string
	lines      map[string][]string
}

// New prepares to list f, which need not be sound. source may be nil.
func New(f *progs.File, source *srcmap.Map) *Listing {
	l := &Listing{file: f, source: source, names: findNames(f, source), lines: map[string][]string{}}
	for _, fn := range f.Functions {
		if fn.FirstStatement > 0 {
			l.starts = append(l.starts, int(fn.FirstStatement))
		}
	}
	slices.Sort(l.starts)
	return l
}

// Open reads a program, and the map and sources beside it if they are there.
// A map that cannot be used is left out and passed to warn.
func Open(path string, warn func(error)) (*Listing, error) {
	data, err := inputfile.Read(path)
	if err != nil {
		return nil, err
	}
	f, err := progs.Decode(path, data)
	if err != nil {
		return nil, err
	}
	var source *srcmap.Map
	mapData, err := inputfile.Read(path + srcmap.Suffix)
	if err == nil {
		source, err = srcmap.Decode(path+srcmap.Suffix, mapData, data)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		warn(err)
	}
	l := New(f, source)
	l.ReadSource = func(name string) string {
		name = source.Path(filepath.Dir(path), name)
		if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
			return ""
		}
		text, _ := inputfile.Read(name) // lines are still numbered without it
		return string(text)
	}
	return l, nil
}

// Program returns the whole listing: a summary, the fields, the globals and every function.
func (l *Listing) Program() string {
	f := l.file
	var out strings.Builder
	fmt.Fprintf(&out, "// version %d, header CRC %d: %d functions, %d statements, %d words of globals, %d to an entity\n\n",
		progs.Version, f.HeaderCRC, max(len(f.Functions)-1, 0), max(len(f.Statements)-1, 0), len(f.Globals), f.EntityFields)
	for _, def := range f.FieldDefs {
		if name := f.String(def.Name); name != "" {
			fmt.Fprintf(&out, "field  %5d  %-8s %s\n", def.Offset, typeName(def.Type()), name)
		}
	}
	for _, def := range f.GlobalDefs {
		name, t := f.String(def.Name), def.Type()
		if name == "" || name == immediate || t == progs.Field || t == progs.Func && l.names.value(def.Offset, t) == name {
			continue
		}
		fmt.Fprintf(&out, "global %5d  %-8s %s", def.Offset, typeName(t), name)
		if l.names.isSet(def.Offset, t) {
			out.WriteString(" = " + l.names.value(def.Offset, t))
		}
		out.WriteString("\n")
	}
	for i := 1; i < len(f.Functions); i++ {
		out.WriteString("\n" + l.Function(i))
	}
	return out.String()
}

// Named returns the listing of each function that has the name, in the program or in its source.
func (l *Listing) Named(name string) (string, error) {
	var found, similar []string
	for i := 1; i < len(l.file.Functions); i++ {
		own := l.file.String(l.file.Functions[i].Name)
		if own == name || l.source.Func(i).Name == name {
			found = append(found, l.Function(i))
		} else if len(similar) < 5 && strings.Contains(strings.ToLower(own), strings.ToLower(name)) {
			similar = append(similar, own)
		}
	}
	switch {
	case found != nil:
		return strings.Join(found, "\n"), nil
	case similar != nil:
		return "", fmt.Errorf("there is no function %s; there is %s", name, strings.Join(similar, ", "))
	}
	return "", fmt.Errorf("there is no function %s", name)
}

// Function returns the listing of the function of that number.
func (l *Listing) Function(number int) string {
	fn, scope := l.file.Functions[number], l.names.scope(number)
	var params []string
	for i, at := 0, fn.FirstLocal; i < int(min(fn.NumParms, progs.MaxParms)) && fn.FirstStatement > 0; i++ {
		t := progs.Float
		if fn.ParmSizes[i] == 3 {
			t = progs.Vector
		}
		params = append(params, scope.operand(uint16(at), t))
		at += int32(fn.ParmSizes[i])
	}
	var out strings.Builder
	out.WriteString("func " + l.file.String(fn.Name))
	if fn.FirstStatement <= 0 {
		return out.String() + fmt.Sprintf(" = #%d\n", -int64(fn.FirstStatement))
	}
	fmt.Fprintf(&out, "(%s)", strings.Join(params, ", "))
	if place := cmp.Or(l.definedAt(number), l.file.String(fn.File)); place != "" {
		out.WriteString("  // " + place)
	}
	out.WriteString("\n")

	end := len(l.file.Statements)
	if next, _ := slices.BinarySearch(l.starts, int(fn.FirstStatement)+1); next < len(l.starts) {
		end = min(end, l.starts[next])
	}
	shown := ""
	for i := int(fn.FirstStatement); i < end; i++ {
		if file, line, ok := l.source.Line(i); ok {
			if text := strings.TrimSpace(fmt.Sprintf("%s:%d  %s", file, line, l.sourceLine(file, line))); text != shown {
				out.WriteString("        // " + text + "\n")
				shown = text
			}
		}
		fmt.Fprintf(&out, "%6d  %s\n", i, scope.statement(i))
	}
	return out.String()
}

// Statement returns one statement of a function.
func (l *Listing) Statement(function, statement int) string {
	return l.names.scope(function).statement(statement)
}

func (l *Listing) definedAt(function int) string {
	if f := l.source.Func(function); f.Line > 0 {
		return strings.TrimSpace(fmt.Sprintf("%s:%d %s", l.source.Files[f.File], f.Line, f.Name))
	}
	return ""
}

func (l *Listing) sourceLine(file string, line int) string {
	const longest = 160
	lines, ok := l.lines[file]
	if !ok && l.ReadSource != nil {
		lines = strings.Split(l.ReadSource(file), "\n")
		l.lines[file] = lines
	}
	if line < 1 || line > len(lines) {
		return ""
	}
	text := lines[line-1]
	return strings.ToValidUTF8(strings.Join(strings.Fields(text[:min(len(text), longest)]), " "), "?")
}
