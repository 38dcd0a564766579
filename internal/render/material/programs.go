package material

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/compile/shader/files"
	"github.com/temblor-engine/temblor/internal/format/mtr"
)

// program returns the version that a program's files hold now.
func (b *build) program(p mtr.Program) *version {
	if v := b.programs[p]; v != nil {
		return v
	}
	v := &version{all: b.versions, stock: true, language: map[mtr.Language]shader.Language{mtr.ARB: shader.ARB, mtr.GLSL: shader.GLSL, mtr.WGSL: shader.WGSL}[p.Language]}
	v.name = cmp.Or(p.Vertex, p.Fragment)
	if p.Fragment != "" && p.Fragment != v.name {
		v.name += "+" + p.Fragment
	}
	vertex, vertexErr := b.source(p, shader.Vertex)
	fragment, fragmentErr := b.source(p, shader.Fragment)
	err := cmp.Or(vertexErr, fragmentErr)
	v.hash = sha256.Sum256(fmt.Appendf(nil, "%v %q %v %d %s %s", v.language, v.name, err, len(vertex.Text), vertex, fragment))
	if known := b.versions.find(v.hash); known != nil {
		b.programs[p] = known
		return known
	}
	for _, source := range []shader.Source{vertex, fragment} {
		own, ok := b.stockFile(source.Name)
		v.stock = v.stock && err == nil && (source.Missing() || ok && sameText(source, string(own)))
	}
	if err == nil {
		v.program, err = b.translate(files.Pair{Language: v.language, Sources: [2]shader.Source{vertex, fragment}})
	}
	if err != nil {
		const mostText = 1000
		v.program, v.fault = nil, fmt.Sprintf("%.*s", mostText, err)
	}
	b.versions.keep(v)
	b.programs[p] = v
	return v
}

// sameText ignores line endings, which change as a file is copied about.
func sameText(source shader.Source, text string) bool {
	a, _ := source.Clean()
	b, _ := shader.Source{Text: text}.Clean()
	return a == b
}

// source reads one half of a program. A GLSL pair that is named once is two files, which differ in their endings.
func (b *build) source(p mtr.Program, half shader.Stage) (shader.Source, error) {
	name := [2]string{p.Vertex, p.Fragment}[half]
	if name == "" || p.Language == mtr.WGSL && half == shader.Vertex { // its one file counts as the other half
		return shader.Source{}, nil
	}
	if !strings.HasPrefix(strings.ToLower(name), "glprogs/") {
		name = "glprogs/" + name
	}
	names := []string{name}
	if p.Language == mtr.GLSL && p.Vertex == p.Fragment {
		names = nil
		for _, endings := range [][2]string{{".vert", ".frag"}, {".glslvp", ".glslfp"}, {".vs", ".fs"}} {
			names = append(names, strings.TrimSuffix(name, path.Ext(name))+endings[half])
		}
	}
	for _, name := range names {
		if data, err := b.file(name, shader.MaxSource); !errors.Is(err, fs.ErrNotExist) {
			if len(data) > shader.MaxSource {
				err = fmt.Errorf("%s: is larger than the limit of %d bytes", name, shader.MaxSource)
			}
			return shader.Source{Name: name, Text: string(data)}, err
		}
	}
	return shader.Source{}, errors.New("there is no file " + strings.Join(names, " or "))
}
