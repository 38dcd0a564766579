package gpu

import (
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/format/mtr"
	"github.com/temblor-engine/temblor/internal/gpudev/gputest"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/render/studio"
)

// The last wardrobe has them all, so that none is really compiled.
//
// Limits: gpu.MaxPipelines.
func TestAWardrobeHasAtMost512Pipelines(t *testing.T) {
	stage := &stream.Stage{Stage: &mtr.Stage{}, Program: &shader.Program{}}
	key := func(i int) pipelineKey {
		return pipelineKey{moduleKey: moduleKey{program: stage.Program, inputs: "map[]"}, offset: float32(i)}
	}
	tailor := tailor{worn: &wardrobe{pipelines: map[pipelineKey]*stagePipeline{}}}
	w := &wardrobe{pipelines: map[pipelineKey]*stagePipeline{}}
	for i := range MaxPipelines + 1 {
		tailor.worn.pipelines[key(i)] = &stagePipeline{}
		if p := tailor.pipeline(w, stage, key(i)); (p == tailor.worn.pipelines[key(i)]) != (i < MaxPipelines) {
			t.Fatalf("pipeline %d: %q", i, p.fault)
		}
	}
	if tailor.pipeline(w, stage, key(0)).fault != "" || !strings.Contains(tailor.pipeline(w, stage, key(MaxPipelines)).fault, "more than 512") {
		t.Error("a full wardrobe must still share the pipelines that it has, and say why there are no more")
	}
}

type skipLog []string

func (*skipLog) Drew(int)                { panic("the stage was drawn") }
func (l *skipLog) Skipped(reason string) { *l = append(*l, reason) }

func TestAProgramThatTheGPURefusesIsSkipped(t *testing.T) {
	s := studio.New(t, newRenderer(t, gputest.Open(t)))
	s.Wall(s.Paint(stream.KindSolid, studio.GreyIndex), 32, studio.Everything)
	var skips skipLog
	stage := &stream.Stage{Stage: &mtr.Stage{}, Tally: &skips, Program: &shader.Program{UniformSize: 16, Code: "fn ("}}
	s.Frame.Shading = &stream.Shading{Effects: []*stream.Effect{{Effect: &mtr.Effect{}, Stages: []*stream.Stage{stage}}}}
	s.Shoot()
	if s.Expect(9, 9, studio.RGB{100, 100, 100}); len(skips) != 1 || !strings.HasPrefix(skips[0], "the GPU does not take it") {
		t.Errorf("skips: %q", skips)
	}
}
