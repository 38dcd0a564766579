package gpu

import (
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/gogpu/naga"
	"github.com/gogpu/naga/ir"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/gpudev/gputest"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

func TestShadersAreValidSPIRV(t *testing.T) {
	for _, name := range []string{"cull", "world", "model", "effects", "overlay", "screen"} {
		t.Run(name, func(t *testing.T) { gputest.CheckShader(t, shaderSource(name)) })
	}
}

func TestRecordsAreLaidOutAsTheShadersExpect(t *testing.T) {
	structs := map[string]ir.StructType{}
	for _, name := range []string{"cull", "world"} {
		ast, err := naga.Parse(shaderSource(name))
		if err != nil {
			t.Fatal(err)
		}
		module, err := naga.Lower(ast)
		if err != nil {
			t.Fatal(err)
		}
		for _, typ := range module.Types {
			if s, ok := typ.Inner.(ir.StructType); ok {
				structs[typ.Name] = s
			}
		}
	}
	for name, record := range map[string]reflect.Type{
		"Frame": reflect.TypeFor[frameRecord](), "Instance": reflect.TypeFor[instanceRecord](), "Job": reflect.TypeFor[jobRecord](),
		"Draw": reflect.TypeFor[drawRecord](), "Face": reflect.TypeFor[faceRecord](), "Vertex": reflect.TypeFor[vertexRecord](),
		"Material": reflect.TypeFor[materialRecord](), "Light": reflect.TypeFor[stream.Light](),
	} {
		if uintptr(structs[name].Span) != record.Size() {
			t.Errorf("%s has %d bytes in WGSL and %d in Go", name, structs[name].Span, record.Size())
		}
		for _, member := range structs[name].Members {
			field, ok := record.FieldByNameFunc(func(f string) bool { return strings.EqualFold(f, strings.ReplaceAll(member.Name, "_", "")) })
			if !ok || field.Offset != uintptr(member.Offset) {
				t.Errorf("%s.%s is at %d in WGSL and %d in Go", name, member.Name, member.Offset, field.Offset)
			}
		}
	}
}

// wgpu allocates on every call, so allocations are told apart by who made them.
func TestOurCodeAllocatesNothingInASteadyFrame(t *testing.T) {
	s := newStudio(t, newRenderer(t, gputest.Open(t)))
	s.litWall(s.paint(stream.KindSolid, greyIndex), even(51, 51, 51))
	s.wall(s.paint(stream.KindWater, blueIndex), 16, leftHalf)
	s.brush().Alpha = 0.5
	s.wall(0, 16, rightHalf)
	scene := &s.frame.Scene
	scene.Models, scene.Sprites, scene.Particles = []stream.Model{s.card(0), s.card(0)}, make([]stream.Sprite, 1), make([]stream.Particle, 1)
	scene.Lights, s.frame.Overlay.Quads = []stream.Light{{Origin: geom.Vec3{20}, Radius: 100}}, make([]stream.Quad, 1)
	scene.Models[0].Alpha, scene.LiquidAlpha[0], scene.Warp, s.frame.Settings.OrderIndependent, s.frame.Settings.Gamma = 0.5, 0.5, true, true, 0.9
	s.shoot()
	s.frame.Capture, s.frame.TracePasses = nil, nil
	s.renderer.pipelines.workers.Wait()

	defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)
	runtime.MemProfileRate = 1
	before := allocationsByFunction()
	for i := range 10 {
		scene.VisibleKey = uint64(i)
		if err := s.renderer.Draw(&s.frame); err != nil {
			t.Fatal(err)
		}
	}
	theirs := int64(0)
	for function, count := range allocationsByFunction() {
		if count -= before[function]; strings.Contains(function, "gogpu") {
			theirs += count
		} else if count > 0 && strings.Contains(function, "temblor") && !strings.Contains(function, "allocationsByFunction") {
			t.Errorf("%s allocated %d times", function, count)
		}
	}
	if theirs == 0 {
		t.Error("the profile missed wgpu's allocations, so it would miss ours")
	}
}

// allocationsByFunction charges each allocation to its innermost caller outside the standard library.
func allocationsByFunction() map[string]int64 {
	runtime.GC()
	runtime.GC()
	records := make([]runtime.MemProfileRecord, 1<<14)
	n, _ := runtime.MemProfile(records, true)
	counts := map[string]int64{}
	for _, r := range records[:n] {
		for frames, more := runtime.CallersFrames(r.Stack()), true; more; {
			var frame runtime.Frame
			if frame, more = frames.Next(); strings.HasPrefix(frame.Function, "github.com/") {
				counts[frame.Function] += r.AllocObjects
				break
			}
		}
	}
	return counts
}
