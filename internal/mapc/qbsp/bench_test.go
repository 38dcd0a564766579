package qbsp

import (
	"testing"

	"github.com/temblor-engine/temblor/internal/mapc/mapgen"
)

// BenchmarkHugeMap is for profiling. bench/mapc measures the commands beside ericw-tools.
func BenchmarkHugeMap(b *testing.B) {
	m := mapgen.Generate(mapgen.Huge(1))
	opt := Defaults()
	opt.Textures = m.Textures
	b.ReportAllocs()
	for b.Loop() {
		r, err := Compile("huge.map", m.Entities, opt)
		if err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(float64(len(r.BSP.Faces)), "faces")
	}
}
