package emit

import (
	"cmp"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/ir"
	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/format/srcmap"
)

// sourceMap is the part of an emitter that builds the side-car.
type sourceMap struct {
	source    *srcmap.Map
	fileIndex map[string]int32
	lastLine  diag.Pos
}

func (e *emitter) startMap() {
	e.source = &srcmap.Map{
		Version: srcmap.Version, Language: e.program.Language, Targets: e.program.Targets,
		Files: []string{""}, Funcs: make([]srcmap.Func, 1, len(e.program.Funcs)+1),
	}
	e.fileIndex = map[string]int32{"": 0}
	for i, v := range e.program.Globals {
		if v.Name != "" || v.SourceName != "" {
			e.source.Globals = append(e.source.Globals, e.describe(v, e.globalAt[i]))
		}
	}
	for _, f := range e.program.Fields {
		v := ir.Var{Name: f.Name, Type: f.Type, Len: f.Len, Pos: f.Pos, SourceName: f.SourceName, SourceType: f.SourceType}
		e.source.Fields = append(e.source.Fields, e.describe(&v, f.Offset))
	}
}

func (m *sourceMap) fileOf(pos diag.Pos) int32 {
	name := pos.FileName()
	i, ok := m.fileIndex[name]
	if !ok {
		i = int32(len(m.source.Files))
		m.source.Files = append(m.source.Files, name)
		m.fileIndex[name] = i
	}
	return i
}

func (m *sourceMap) describe(v *ir.Var, offset int) srcmap.Var {
	return srcmap.Var{
		Name: cmp.Or(v.SourceName, v.Name), Type: progs.Type(v.Type), SourceType: v.SourceType,
		Offset: int32(offset), Len: int32(v.Len), File: m.fileOf(v.Pos), Line: v.Pos.Line, EndLine: v.ScopeEnd,
	}
}

func (m *sourceMap) mapFunction(f *ir.Func, fr *frame) {
	entry := srcmap.Func{Name: f.SourceName, File: m.fileOf(f.Pos), Line: f.Pos.Line, EndLine: f.End.Line, Result: progs.Type(f.Result)}
	for i, offset := range fr.locals {
		if v := f.Locals[i]; v.Name != "" {
			entry.Locals = append(entry.Locals, m.describe(v, fr.base+int(offset)))
		}
	}
	m.source.Funcs = append(m.source.Funcs, entry)
	m.lastLine.Line = -1 // the next function starts a run, even on the same line
}

func (m *sourceMap) mapStatement(statement int, pos diag.Pos) {
	if pos.Col = 0; pos != m.lastLine {
		m.lastLine = pos
		m.source.Runs = append(m.source.Runs, srcmap.Run{int32(statement), m.fileOf(pos), pos.Line})
	}
}
