package project

import (
	"path"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/spr"
	"github.com/temblor-engine/temblor/internal/inputfile"
	"github.com/temblor-engine/temblor/internal/modkit/art"
)

// isAsset is false for what only a mesh, or the program that made it, reads.
func isAsset(name string) bool {
	return !slices.Contains([]string{".blend", ".mtl", ".bin"}, path.Ext(name))
}

func (p *Project) assetStep(file string) step {
	name := nameFrom(p.path(assetsDir), file)
	stem := strings.TrimSuffix(name, path.Ext(name))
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
		s.inputs = append(s.inputs, p.partsOf(file)...)
		convert(stem+".mdl", func(studio *art.Studio) ([]byte, error) {
			return encoded(studio.Model([]string{file}, art.ModelOptions{}))
		})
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
	return s
}

// meshParts is the files that a mesh names, kept so that a look at what has changed need not read every mesh.
type meshParts struct {
	stamp string // of those and the mesh
	files []string
}

func (p *Project) partsOf(mesh string) []string {
	if known := p.meshes[mesh]; known.stamp != stampOf(mesh)+stampOf(known.files...) {
		stamp, files := stampOf(mesh), art.MeshParts(mesh)
		p.meshes[mesh] = meshParts{stamp + stampOf(files...), files}
	}
	return p.meshes[mesh].files
}

func encoded[F interface{ Encode() []byte }](file F, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	return file.Encode(), nil
}
