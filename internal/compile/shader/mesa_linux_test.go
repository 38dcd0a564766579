package shader_test

import (
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/compile/shader/shadertest"
	"github.com/temblor-engine/temblor/internal/gpudev/gputest"
)

// Package material draws every sample on a wall that faces the eye. These are
// the ones that show more on a slanted sheet, of which no two corners are alike.
func TestSamplesDrawAsTheirSourceDoesInOpenGL(t *testing.T) {
	dev := gputest.Open(t)
	scene, worst := shadertest.Standard(), 0
	samples := strings.Fields(`fixed_vertex fixed_fragment attributes matrices moved window facing depth refraction
		varyings position fog matrix_state doom3_attributes environment stages`)
	for _, name := range samples {
		t.Run(name, func(t *testing.T) {
			sample := sample(name)
			want := shadertest.Reference(t, sample.Reference, scene)
			d := shadertest.Compare(draw(t, newRig(t, dev, translate(t, sample.Pair)), scene), want)
			if worst = max(worst, d.Worst); d.Pixels > 0 {
				t.Errorf("%d pixels differ, by up to %d", d.Pixels, d.Worst)
			}
		})
	}
	t.Logf("%d programs on %s are within %d levels of OpenGL", len(samples), dev.Name(), worst)
}

// So the table of invalid programs is not merely our own opinion.
func TestOpenGLRejectsWhatWeCallInvalid(t *testing.T) {
	gl := shadertest.NeedOpenGL(t)
	err := gl.InContext(1, 1, func() {
		for _, f := range faults(t, "invalid.txt") {
			if f.Language != shader.WGSL && gl.Accepts(f.Pair, true) == nil {
				t.Errorf("OpenGL accepts %q", f.line)
			}
		}
	})
	if err != nil {
		t.Fatal(err)
	}
}
