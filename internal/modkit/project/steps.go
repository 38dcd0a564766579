package project

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/atomicfile"
	"github.com/temblor-engine/temblor/internal/compile/build"
	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/format/spr"
	"github.com/temblor-engine/temblor/internal/format/srcmap"
	"github.com/temblor-engine/temblor/internal/inputfile"
	"github.com/temblor-engine/temblor/internal/modkit/art"
)

// products are the files that a step makes, by their names in the game.
type products = map[string][]byte

// A step makes some of a game's files.
type step struct {
	name   string // its source, from the project's folder
	inputs []string
	output string // a file that it writes among the sources, and so must write again if that is lost
	// fingerprint, if not nil, stands in for the contents of the inputs.
	fingerprint func() []byte
	run         func(to target) (products, error)
}

// A target is where products go.
type target struct {
	dir   string
	draft bool // speed matters more than polish
}

const logicStep = "logic"

// steps lists the work that the sources call for now, in order.
func (p *Project) steps() (all []step) {
	if p.Logic.Dir != "" {
		all = append(all, step{name: logicStep, inputs: p.logicFiles(), run: p.compileLogic})
	}
	if pictures := p.files(p.path(texturesDir), art.IsPicture); pictures != nil {
		all = append(all, step{name: texturesDir, inputs: append(pictures, p.Palette()), output: p.path(mapsDir, WAD), run: func(target) (products, error) {
			return nil, p.writeWAD(pictures)
		}})
	}
	if file := p.path(paletteFile); p.has(paletteFile) { // for the game, and for level editors
		all = append(all, step{name: paletteFile, inputs: []string{file}, run: func(target) (products, error) {
			colors, err := inputfile.Read(file)
			return products{"gfx/" + paletteFile: colors}, err
		}})
	}
	assets := p.files(p.path(assetsDir), func(name string) bool { return !strings.HasSuffix(name, ".blend") })
	for _, file := range assets {
		if s, ok := p.assetStep(file, assets); ok {
			all = append(all, s)
		}
	}
	for _, file := range p.levels() {
		all = append(all, p.mapStep(file))
	}
	return all
}

func nameFrom(dir, file string) string {
	name, _ := filepath.Rel(dir, file) // it is under the folder
	return filepath.ToSlash(name)
}

// logicFiles lists all that the logic could include or import, which is any of the project's source but the program's.
func (p *Project) logicFiles() []string {
	if p.Logic.File != "" {
		return p.files(p.Dir, func(name string) bool { return slices.Contains([]string{".qc", ".qh", ".src", ".h"}, path.Ext(name)) })
	}
	return slices.DeleteFunc(p.files(p.Dir, func(name string) bool { return strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") }),
		func(file string) bool { return p.isProgram() && filepath.Dir(file) == p.path() })
}

// compileLogic returns the compiler's messages as its error, or else logs them.
func (p *Project) compileLogic(to target) (products, error) {
	var messages diag.List
	var report strings.Builder
	programs := p.Logic.Compile(build.Options{Output: filepath.Join(to.dir, "progs.dat")}, &messages)
	if p.Logic.Report(&report, &messages, programs != nil) != nil {
		return nil, errors.New(strings.TrimSpace(report.String()))
	}
	_, _ = fmt.Fprint(p.Log, &report)
	made := products{}
	for _, program := range programs {
		name := filepath.Base(program.Path)
		made[name], made[name+srcmap.Suffix] = program.Data, program.Map.Encode()
	}
	return made, nil
}

func (p *Project) studio() (*art.Studio, error) { return art.NewStudio(p.Palette(), p.warnf) }

func (p *Project) writeWAD(pictures []string) error {
	studio, err := p.studio()
	if err != nil {
		return err
	}
	f, err := studio.WAD(pictures, art.MipTex)
	if err != nil {
		return err
	}
	data, err := f.Encode()
	if err != nil {
		return err
	}
	return writeIfChanged(p.path(mapsDir, WAD), data)
}

func writeIfChanged(file string, data []byte) error {
	if old, err := inputfile.Read(file); err == nil && bytes.Equal(old, data) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		return err
	}
	return atomicfile.Write(file, data)
}

// assetStep reports false for a file that is only a part of a mesh.
func (p *Project) assetStep(file string, assets []string) (step, bool) {
	name := nameFrom(p.path(assetsDir), file)
	stem, kind := strings.TrimSuffix(name, path.Ext(name)), strings.ToLower(path.Ext(name))
	s := step{name: nameFrom(p.Dir, file), inputs: []string{file, p.Palette()}}
	convert := func(output string, run func(*art.Studio) ([]byte, error)) {
		s.run = func(target) (products, error) {
			studio, err := p.studio()
			if err != nil {
				return nil, err
			}
			data, err := run(studio)
			return products{output: data}, err
		}
	}
	switch inner := strings.ToLower(path.Ext(stem)); {
	case art.IsMesh(file):
		s.inputs = append(s.inputs, slices.DeleteFunc(slices.Clone(assets), func(other string) bool {
			return filepath.Dir(other) != filepath.Dir(file) || !isMeshPart(other) && !art.IsPicture(other)
		})...)
		convert(stem+".mdl", func(studio *art.Studio) ([]byte, error) {
			return encoded(studio.Model([]string{file}, art.ModelOptions{}))
		})
	case isMeshPart(kind):
		return s, false
	case art.IsPicture(file) && inner == ".spr":
		convert(stem, func(studio *art.Studio) ([]byte, error) { return encoded(studio.Sprite([]string{file}, spr.Parallel)) })
	case art.IsPicture(file) && inner == ".lmp":
		convert(stem, func(studio *art.Studio) ([]byte, error) {
			from, err := studio.Read(file)
			if err != nil {
				return nil, err
			}
			return studio.LMP(from), nil
		})
	default:
		s.inputs, s.run = s.inputs[:1], func(target) (products, error) {
			data, err := inputfile.Read(file)
			return products{name: data}, err
		}
	}
	return s, true
}

func isMeshPart(name string) bool {
	return slices.Contains([]string{".mtl", ".bin"}, strings.ToLower(path.Ext(name)))
}

func encoded[F interface{ Encode() []byte }](file F, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	return file.Encode(), nil
}

func (s step) lostOutput() bool { return s.output != "" && stampOf(s.output) == "" }

// stamp is a quick sign that a step's inputs may have changed.
func (s step) stamp() string { return stampOf(s.inputs...) }

func stampOf(files ...string) string {
	var text strings.Builder
	for _, file := range files {
		if info, err := os.Stat(file); err == nil {
			fmt.Fprintln(&text, file, info.Size(), info.ModTime().UnixNano())
		}
	}
	return text.String()
}

// sum is the sure one.
func (s step) sum() string {
	if s.fingerprint != nil {
		return fmt.Sprintf("%x", s.fingerprint())
	}
	sum := sha256.New()
	for _, file := range s.inputs {
		data, _ := inputfile.Read(file) // the step will say what is wrong
		sum.Write(fmt.Appendf(nil, "%s %x\n", filepath.Base(file), sha256.Sum256(data)))
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}
