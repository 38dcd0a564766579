package shadertest

import (
	"embed"
	"slices"

	"golang.org/x/tools/txtar"

	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/compile/shader/files"
)

//go:embed *.txt
var archives embed.FS

// A Sample is one of our own programs.
type Sample struct {
	files.Pair
	Reference files.Pair // what OpenGL runs: the same source, or for WGSL, a twin in GLSL
}

// Samples returns programs that between them use all of each language.
func Samples() (samples []Sample) {
	for _, name := range []string{"glsl.txt", "arb.txt", "wgsl.txt"} {
		text, err := archives.ReadFile(name)
		if err != nil {
			panic(err)
		}
		for _, file := range txtar.Parse(text).Files {
			half, err := files.Classify(shader.Source{Name: file.Name, Text: string(file.Data)})
			if err != nil {
				panic(err)
			}
			i := slices.IndexFunc(samples, func(s Sample) bool { return s.Name == half.Name })
			switch {
			case i < 0:
				samples = append(samples, Sample{half, half})
			case samples[i].Reference.Language == shader.WGSL:
				samples[i].Reference = half
			default:
				samples[i].Join(half)
				samples[i].Reference.Join(half)
			}
		}
	}
	return samples
}
