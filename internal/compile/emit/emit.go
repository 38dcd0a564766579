// Package emit turns the intermediate form into a version 6 progs.dat and its
// source map. The same program always gives the same bytes.
//
// Everything a statement can name is one of 65,536 words, laid out thus:
//
//	reserved    the result and the eight arguments
//	globals     in the order declared
//	scratch     temporaries that no call interrupts, shared by all functions
//	frame       locals and the other temporaries, shared by all functions
//	own frames  of the functions that read a local before they write it
//	constants   each once, and only if it is used
//
// Sharing one frame is safe because the machine saves a function's locals on
// entry and restores them on return. The counterpart in id's qcc is WriteData.
package emit

import (
	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/ir"
	"github.com/temblor-engine/temblor/internal/compile/opt"
	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/format/srcmap"
)

// Limits of the format and of the engines that run it.
const (
	MaxGlobalWords = 1 << 16
	MaxFieldWords  = 1 << 16
	MaxFrameWords  = 2048 // all that QuakeSpasm can save, for every call in progress
	MaxJump        = 1<<15 - 1
	MaxIndexedLen  = 1 << 13 // half its elements, at four statements each, must be within a jump
)

// Options adjust a build. The zero value is the usual one.
type Options struct {
	NoOptimize bool // emit each instruction as it is, to test the optimiser against
}

// Output is a finished build.
type Output struct {
	Progs *progs.File
	Data  []byte // Progs, encoded
	Map   *srcmap.Map
}

type emitter struct {
	program *ir.Program
	file    *progs.File
	errs    diag.List

	frames   []frame // for each function
	globalAt []int
	scratch  int // the first word of that area

	cells     map[ir.Value]int // constants, and the arguments and results that do not fit the reserved words
	strings   map[string]int32
	fieldName map[int]string
	accessors map[accessor]int // the cell that holds each
	pending   []accessor

	sourceMap
}

// Emit checks, optimises and lays out p, whose functions it changes. The error is for diag.List.AddError.
func Emit(p *ir.Program, options Options) (*Output, error) {
	if err := p.Check(); err != nil {
		return nil, err
	}
	e := &emitter{
		program:   p,
		file:      &progs.File{HeaderCRC: p.HeaderCRC, EntityFields: int32(p.FieldWords), Strings: []byte{0}},
		cells:     make(map[ir.Value]int, 2*len(p.Funcs)),
		strings:   make(map[string]int32, 2*len(p.Funcs)),
		fieldName: map[int]string{},
		accessors: map[accessor]int{},
	}
	instructions := e.planFrames(options)
	if e.layOut(); e.errs.Count(diag.Error) > 0 {
		return nil, e.errs.Err()
	}
	e.startMap()
	e.defineFields()
	e.defineGlobals()

	// Statement 0 and function 0 stand for none.
	e.file.Statements = make([]progs.Statement, 1, instructions+1)
	e.file.Functions = make([]progs.Function, 1, len(p.Funcs)+1)
	for i, f := range p.Funcs {
		e.function(f, &e.frames[i])
	}
	for _, a := range e.pending {
		e.accessorFunction(a)
	}
	e.reserve(2, diag.Pos{}) // RETURN reads three words, even of the last float
	if err := e.errs.Err(); err != nil {
		return nil, err
	}
	data := e.file.Encode()
	e.source.SHA256 = srcmap.Hash(data)
	return &Output{e.file, data, e.source}, nil
}

// planFrames optimises each function and places its variables. It returns the number of instructions.
func (e *emitter) planFrames(options Options) (instructions int) {
	optimizer := opt.New(e.program)
	var planner planner
	e.frames = make([]frame, len(e.program.Funcs))
	for i, f := range e.program.Funcs {
		if f.IsBuiltin {
			continue
		}
		words := 0
		for _, v := range f.Locals {
			words += v.Words()
		}
		if words <= MaxFrameWords { // or analysing them would be long work for nothing
			if opt.Terminate(f); !options.NoOptimize {
				optimizer.Optimize(f)
			}
			e.frames[i] = planner.plan(f, optimizer.Lifetimes(f))
			words = e.frames[i].words
		}
		if words > MaxFrameWords {
			e.errs.Errorf(f.Pos, "the locals of %s take %d words, and engines can save %d; make its arrays global", f.Name, words, MaxFrameWords)
		}
		instructions += len(f.Code)
	}
	return instructions
}

func (e *emitter) layOut() {
	e.reserve(progs.ReservedWords, diag.Pos{})
	e.globalAt = make([]int, len(e.program.Globals))
	for i, v := range e.program.Globals {
		e.globalAt[i] = e.reserve(v.Words(), v.Pos)
	}
	scratchWords, sharedWords := 0, 0
	for _, fr := range e.frames {
		if scratchWords = max(scratchWords, fr.scratchWords); !fr.isOwn {
			sharedWords = max(sharedWords, fr.words)
		}
	}
	e.scratch = e.reserve(scratchWords, diag.Pos{})
	shared := e.reserve(sharedWords, diag.Pos{})
	for i := range e.frames {
		fr := &e.frames[i]
		if fr.base = shared; fr.isOwn {
			fr.base = e.reserve(fr.words, e.program.Funcs[i].Pos)
		}
	}
	for _, f := range e.program.Fields {
		if f.Offset+max(f.Len, 1)*f.Type.Words() > MaxFieldWords {
			e.errs.Errorf(f.Pos, "too many fields: an entity has at most %d words, and these need %d", MaxFieldWords, e.program.FieldWords)
			break
		}
	}
}

// reserve returns the first of n new words. Past the limit it reports that once and returns any.
func (e *emitter) reserve(n int, pos diag.Pos) int {
	first := len(e.file.Globals)
	if first+n > MaxGlobalWords {
		if e.errs.Count(diag.Error) == 0 {
			e.errs.Errorf(pos, "too many globals: variables and constants together may take at most %d words", MaxGlobalWords)
		}
		return 0
	}
	e.file.Globals = append(e.file.Globals, make([]uint32, n)...)
	return first
}

// text returns the offset of s in the string table. That is never 0, which is the null string.
func (e *emitter) text(s string) int32 {
	offset, ok := e.strings[s]
	if !ok {
		offset = int32(len(e.file.Strings))
		e.file.Strings = append(append(e.file.Strings, s...), 0)
		e.strings[s] = offset
	}
	return offset
}
