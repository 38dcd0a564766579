// Package files translates a program's sources, whatever their language. For tools
// that have no material to tell them, it works out what programs a list of files holds.
package files

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/compile/shader/arb"
	"github.com/temblor-engine/temblor/internal/compile/shader/glsl"
	"github.com/temblor-engine/temblor/internal/compile/shader/scan"
	"github.com/temblor-engine/temblor/internal/compile/shader/wgsl"
	"github.com/temblor-engine/temblor/internal/inputfile"
)

// A Pair is the sources of one program. WGSL has only the fragment one.
type Pair struct {
	Name     string // the files' path, less what tells the stages apart
	Language shader.Language
	Sources  [2]shader.Source // by stage
}

// Translate translates the program.
func (p Pair) Translate() (*shader.Program, error) {
	switch vertex, fragment := p.Sources[shader.Vertex], p.Sources[shader.Fragment]; p.Language {
	case shader.GLSL:
		return glsl.Translate(vertex, fragment)
	case shader.ARB:
		return arb.Translate(vertex, fragment)
	default:
		return wgsl.Translate(fragment)
	}
}

// endings are those of each stage's files, without the dot.
var endings = [2]string{"vert vs vsh vp glslv glslvp", "frag fs fsh fp glslf glslfp"}

// Classify returns the half, or the whole, of a program that a source holds. ARB
// is known by its headers, and the rest by the name: a.wgsl, a.vert, a.fp.glsl.
func Classify(source shader.Source) (Pair, error) {
	p := Pair{Name: source.Name}
	cut := func() string {
		ending := filepath.Ext(p.Name)
		p.Name = strings.TrimSuffix(p.Name, ending)
		return strings.ToLower(strings.TrimPrefix(ending, "."))
	}
	ending := cut()
	if ending == "wgsl" {
		p.Language, p.Sources[shader.Fragment] = shader.WGSL, source
		return p, nil
	}
	for stage := range p.Sources {
		if arb.Find(source.Text, shader.Stage(stage)) >= 0 {
			p.Language, p.Sources[stage] = shader.ARB, source
		}
	}
	if p.Language == shader.ARB {
		return p, nil
	}
	if ending == "glsl" {
		ending = cut()
	}
	for stage, list := range endings {
		if scan.Among(ending, list) {
			p.Sources[stage] = source
			return p, nil
		}
	}
	if _, err := source.Clean(); err != nil {
		return p, err
	}
	return p, fmt.Errorf("%s: has no %s or %s line, and its name does not end in .vert, .frag or .wgsl",
		source.Name, arb.Header(shader.Vertex), arb.Header(shader.Fragment))
}

func readSource(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > shader.MaxSource {
		return nil, fmt.Errorf("%s: the source has %d bytes, and the limit is %d", path, info.Size(), shader.MaxSource)
	}
	return inputfile.Read(path)
}

// Read reads files, and joins halves that have one name and language. It goes on after an error, and returns them all.
func Read(paths ...string) ([]Pair, error) {
	type key struct {
		name     string
		language shader.Language
	}
	var pairs []Pair
	var errs []error
	latest := map[key]int{}
	for _, path := range paths {
		text, err := readSource(path)
		var p Pair
		if err == nil {
			p, err = Classify(shader.Source{Name: path, Text: string(text)})
		}
		if err != nil {
			errs = append(errs, err)
		} else if i, ok := latest[key{p.Name, p.Language}]; !ok || !pairs[i].Join(p) {
			latest[key{p.Name, p.Language}], pairs = len(pairs), append(pairs, p)
		}
	}
	return pairs, errors.Join(errs...)
}

// Join gives p the other's half, and reports whether that is the one it lacked.
func (p *Pair) Join(other Pair) bool {
	for stage := range p.Sources {
		if p.Language == other.Language && p.Sources[stage].Missing() && other.Sources[1-stage].Missing() {
			p.Sources[stage] = other.Sources[stage]
			return true
		}
	}
	return false
}
