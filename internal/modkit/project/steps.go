package project

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/atomicfile"
	"github.com/temblor-engine/temblor/internal/compile/build"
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
	for _, file := range p.files(p.path(assetsDir), isAsset) {
		all = append(all, p.assetStep(file))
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
// QuakeC may also have read files of other names, or from outside the project.
func (p *Project) logicFiles() []string {
	if p.Logic.File != "" {
		files := p.files(p.Dir, func(name string) bool { return slices.Contains([]string{".qc", ".qh", ".src", ".h"}, path.Ext(name)) })
		return slices.Compact(slices.Sorted(slices.Values(append(files, p.included...))))
	}
	return slices.DeleteFunc(p.files(p.Dir, func(name string) bool { return strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") }),
		func(file string) bool { return p.isProgram() && filepath.Dir(file) == p.path() })
}

// compileLogic returns the compiler's messages as its error, or else logs them.
func (p *Project) compileLogic(to target) (products, error) {
	programs, warnings, err := p.Logic.Programs(build.Options{Output: filepath.Join(to.dir, "progs.dat")})
	if err != nil {
		return nil, err
	}
	_, _ = fmt.Fprint(p.Log, warnings)
	made := products{}
	p.included = nil
	for _, program := range programs {
		p.included = append(p.included, program.Sources...)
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
