package gpu

import (
	"reflect"
	"strings"
	"testing"

	"github.com/gogpu/naga"
	"github.com/gogpu/naga/ir"

	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/compile/shader/arb"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/gpudev/gputest"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/render/studio"
)

func TestShadersAreValidSPIRV(t *testing.T) {
	for _, name := range []string{"cull", "world", "model", "effects", "screen", "develop", "picture"} {
		t.Run(name, func(t *testing.T) {
			rich, plain := shaderSource(name), withConstant(withConstant(shaderSource(name), "RICH", false), "EMULATED", false)
			if gputest.CheckShader(t, rich); strings.Contains(rich, "RICH") && plain == rich {
				t.Error("there is no plain form")
			} else if plain != rich {
				gputest.CheckShader(t, plain)
			}
		})
	}
}

func TestRecordsAreLaidOutAsTheShadersExpect(t *testing.T) {
	structs := map[string]ir.StructType{}
	plain, err := arb.Translate(shader.Source{}, shader.Source{})
	if err != nil {
		t.Fatal(err)
	}
	stage, err := stageSource(&stream.Stage{Program: plain}, stream.OnMesh)
	if err != nil {
		t.Fatal(err)
	}
	for _, source := range []string{shaderSource("cull"), shaderSource("world"), stage} {
		ast, err := naga.Parse(source)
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
		"Material": reflect.TypeFor[materialRecord](), "Light": reflect.TypeFor[stream.Light](), "Wearer": reflect.TypeFor[wearerRecord](),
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

func TestOurCodeAllocatesNothingInASteadyFrame(t *testing.T) {
	r := newRenderer(t, gputest.Open(t))
	s := studio.New(t, r)
	s.LitWall(s.Paint(stream.KindSolid, studio.GreyIndex), studio.Even(51, 51, 51))
	s.Wall(s.Paint(stream.KindWater, studio.BlueIndex), 16, studio.LeftHalf)
	s.Brush().Alpha = 0.5
	s.Wall(0, 16, studio.RightHalf)
	scene := &s.Frame.Scene
	scene.Models, scene.Sprites, scene.Particles = []stream.Model{s.Card(0), s.Card(0)}, make([]stream.Sprite, 1), make([]stream.Particle, 1)
	scene.Lights = []stream.Light{{Origin: geom.Vec3{20}, Radius: 100}}
	s.Overlay(stream.Quad{})
	scene.Models[0].Alpha, scene.LiquidAlpha[0], scene.Warp, s.Frame.Settings.OrderIndependent, s.Frame.Settings.Gamma = 0.5, 0.5, true, true, 0.9
	s.Shoot()
	s.Frame.Capture, s.Frame.TracePasses = nil, nil
	r.pipelines.workers.Wait()

	gputest.CheckAllocations(t, func() {
		for i := range 10 {
			scene.VisibleKey = uint64(i)
			if err := r.Draw(&s.Frame); err != nil {
				t.Fatal(err)
			}
		}
	})
}
