// Package srcmap reads and writes the side-car that leads from a progs.dat
// back to its source: the file and line of each statement, and the names and
// types of variables. It is JSON, and lies beside its program as progs.dat.map.
// A hash ties it to that program, so a stale one is refused and never misleads.
// The C engine has no counterpart; fteqcc's .lno file holds the lines alone.
package srcmap

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sort"

	"github.com/temblor-engine/temblor/internal/format/progs"
)

// Version changes when an older reader would misread the file. New keys leave it alone.
const Version = 1

// Suffix is added to a program's file name to give its map's.
const Suffix = ".map"

// ErrStale is the error for a map that was made with another build.
var ErrStale = errors.New("was made for another build of the program; compile again to renew it")

// Map describes one program.
type Map struct {
	Version  int    `json:"version"`
	SHA256   string `json:"sha256"`         // of the progs.dat
	Language string `json:"language"`       // "quakec" or "go"
	Root     string `json:"root,omitempty"` // the folder that Files are relative to, itself relative to the map's

	Files   []string `json:"files"`            // with forward slashes; the first is "", for code that has no source
	Stamps  []string `json:"stamps,omitempty"` // the Stamp of each file when it was compiled, or ""
	Runs    []Run    `json:"runs"`
	Funcs   []Func   `json:"funcs"` // numbered as in the program
	Globals []Var    `json:"globals"`
	Fields  []Var    `json:"fields"`

	// Targets names what the numbers from 1 up stand for, in a variable whose SourceType is a pointer or a slice.
	Targets map[string][]string `json:"targets,omitempty"`
}

// Run is a first statement, an index into Files and a line. It lasts until the next run.
type Run [3]int32

// Func describes a function.
type Func struct {
	Name    string `json:"name,omitempty"` // in the source, if that is not its name in the program
	File    int32  `json:"file,omitempty"`
	Line    int32  `json:"line,omitempty"`
	EndLine int32  `json:"endLine,omitempty"`

	Result progs.Type `json:"result,omitempty"` // of its first result

	// Locals begin with the parameters. Most functions share the same words
	// for them, so an outer call's values are among those that the machine
	// saved when it entered the calls within it.
	Locals []Var `json:"locals,omitempty"`
}

// Var describes a global, a local or a field.
type Var struct {
	Name       string     `json:"name"` // in the source
	Type       progs.Type `json:"type"`
	SourceType string     `json:"sourceType,omitempty"`
	Offset     int32      `json:"offset"`        // of its first word among the globals, or in an entity
	Len        int32      `json:"len,omitempty"` // the number of elements of an array
	File       int32      `json:"file,omitempty"`
	Line       int32      `json:"line,omitempty"`
	EndLine    int32      `json:"endLine,omitempty"` // of a local's scope, if that ends before its function
}

// Hash returns what SHA256 holds for the bytes of a progs.dat.
func Hash(program []byte) string {
	sum := sha256.Sum256(program)
	return hex.EncodeToString(sum[:])
}

// Stamp returns what tells one text of a source file from another, whatever ends its lines.
func Stamp(text []byte) string { return Hash(bytes.ReplaceAll(text, []byte("\r"), nil))[:16] }

// StampFiles records the text of each file that can be read.
func (m *Map) StampFiles(read func(file string) ([]byte, error)) {
	m.Stamps = make([]string, len(m.Files))
	for i := 1; i < len(m.Files); i++ {
		if text, err := read(m.Files[i]); err == nil {
			m.Stamps[i] = Stamp(text)
		}
	}
}

// Edited reports whether text is known not to be what the file held when it was compiled.
func (m *Map) Edited(file string, text []byte) bool {
	i := slices.Index(m.Files, file)
	return i >= 0 && i < len(m.Stamps) && m.Stamps[i] != "" && m.Stamps[i] != Stamp(text)
}

// Encode returns the map as a file.
func (m *Map) Encode() []byte {
	data, _ := json.Marshal(m) // strings and integers cannot fail
	return append(data, '\n')
}

// Decode reads the map of the program whose bytes are given.
func Decode(name string, data, program []byte) (*Map, error) {
	m := new(Map)
	err := json.Unmarshal(data, m)
	switch {
	case m.Version != Version && m.Version != 0:
		return nil, fmt.Errorf("%s: is a source map of version %d, not %d", name, m.Version, Version)
	case err != nil:
		return nil, fmt.Errorf("%s: is not a source map: %w", name, err)
	case m.Version == 0:
		return nil, fmt.Errorf("%s: is not a source map: it has no version", name)
	case m.SHA256 != Hash(program):
		return nil, fmt.Errorf("%s: %w", name, ErrStale)
	}
	if err := m.check(); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return m, nil
}

func (m *Map) check() error {
	isFile := func(i int32) bool { return i >= 0 && int(i) < len(m.Files) }
	for i, run := range m.Runs {
		if !isFile(run[1]) || run[0] < 0 || i > 0 && run[0] <= m.Runs[i-1][0] {
			return fmt.Errorf("run %d is out of order or names no file", i)
		}
	}
	lists := [][]Var{m.Globals, m.Fields}
	for i, f := range m.Funcs {
		if !isFile(f.File) || f.Result > progs.Pointer {
			return fmt.Errorf("function %d names no file, or has a result that cannot be", i)
		}
		lists = append(lists, f.Locals)
	}
	for _, list := range lists {
		for _, v := range list {
			if !isFile(v.File) || v.Type > progs.Pointer || v.Offset < 0 || v.Len < 0 ||
				int64(v.Offset)+int64(max(v.Len, 1))*int64(v.Type.Words()) > 1<<16 {
				return fmt.Errorf("variable %q has a file, type or place that cannot be", v.Name)
			}
		}
	}
	return nil
}

// Path returns where one of Files is, given the folder that the map is in.
func (m *Map) Path(dir, file string) string {
	for _, step := range []string{m.Root, file} {
		if step = filepath.FromSlash(step); filepath.IsAbs(step) {
			dir = ""
		}
		dir = filepath.Join(dir, step)
	}
	return dir
}

// Line returns where a statement came from. A nil Map knows nothing.
func (m *Map) Line(statement int) (file string, line int, ok bool) {
	if m == nil {
		return "", 0, false
	}
	i := sort.Search(len(m.Runs), func(i int) bool { return int(m.Runs[i][0]) > statement }) - 1
	if i < 0 || m.Runs[i][2] == 0 {
		return "", 0, false
	}
	return m.Files[m.Runs[i][1]], int(m.Runs[i][2]), true
}

// Statements returns the first statement of each run on a line, for a
// breakpoint. If the line has no code it takes the next that has, and says which.
func (m *Map) Statements(file string, line int) (statements []int, actualLine int) {
	for _, run := range m.Runs {
		at := int(run[2])
		if at == 0 || at < line || m.Files[run[1]] != file || statements != nil && at > actualLine {
			continue
		}
		if at != actualLine {
			statements, actualLine = nil, at
		}
		statements = append(statements, int(run[0]))
	}
	return statements, actualLine
}

// Func returns what is known of the function of that number, which may be nothing.
func (m *Map) Func(number int) Func {
	if m == nil || number < 0 || number >= len(m.Funcs) {
		return Func{}
	}
	return m.Funcs[number]
}

// LocalsAt returns the locals that are in scope on a line.
func (f Func) LocalsAt(line int) []Var {
	var visible []Var
	for _, v := range f.Locals {
		if int(v.Line) <= line && (v.EndLine == 0 || line <= int(v.EndLine)) {
			visible = append(visible, v)
		}
	}
	return visible
}
