package gpu

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"testing"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/gpudev/gputest"
	"github.com/temblor-engine/temblor/internal/mapc/light/ray"
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

func TestTheShaderIsValidSPIRV(t *testing.T) { gputest.CheckShader(t, source()) }

func newCaster(t *testing.T, scene Scene) *Caster {
	c := &Caster{}
	if err := c.open(gputest.Open(t)); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.release)
	if err := c.load(scene); err != nil {
		t.Fatal(err)
	}
	return c
}

func treeOf(polygons ...winding.Winding) *ray.Tree {
	var b ray.Builder
	for _, w := range polygons {
		b.Add(w, 0)
	}
	return b.Build()
}

func ceiling(x0, x1, z float64) winding.Winding {
	return winding.Winding{{X: x0, Y: -64, Z: z}, {X: x0, Y: 64, Z: z}, {X: x1, Y: 64, Z: z}, {X: x1, Y: -64, Z: z}}
}

func TestEachKindOfRayGetsItsAnswer(t *testing.T) {
	// From left to right: sky under a roof, sky over a roof, sky over a fence, nothing.
	sky := ceiling(0, 300, 50)
	c := newCaster(t, Scene{
		Opaque: treeOf(sky, ceiling(0, 100, 80), ceiling(100, 200, 25)), Sky: treeOf(sky), Special: treeOf(ceiling(200, 300, 25)),
		SkyGap: 0.125, Fan: []geom.Vec3{{0, 0, 40}, {0, 0, -40}},
	})
	up := geom.Vec3{0, 0, 1}
	b := &Batch{
		Points:  []geom.Vec3{{50, 0, 0}, {150, 0, 0}, {250, 0, 0}, {350, 0, 0}},
		Normals: []geom.Vec3{up, up, up, {}},
		Jobs:    []Job{{geom.Vec3{0, 0, 100}, 0, 4, ToSky}, {geom.Vec3{50, 0, 30}, 0, 2, ToPoint}, {geom.Vec3{50, 0, 60}, 0, 1, ToPoint}, {up, 1, 3, Decline}},
	}
	if err := c.Cast(b); err != nil {
		t.Fatal(err)
	}
	for i, want := range []Result{{0b0001, 0b0100}, {0b11, 0}, {0, 0}, {0, 0b111}} {
		if b.Results[i] != want {
			t.Errorf("job %d gave %b, want %b", i, b.Results[i], want)
		}
	}
	for i, want := range []float32{2, 1 + 25.0/40, -1, -1} {
		if math.Abs(float64(max(b.Clearance[i], -1)-want)) > 1e-5 {
			t.Errorf("point %d has clearance %v, want %v", i, b.Clearance[i], want)
		}
	}
}

func TestSureAnswersAreTheProcessors(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	onGrid := func(size int) winding.Vec {
		v := func() float64 { return float64(16 * (r.IntN(size) - size/2)) }
		return winding.Vec{X: v(), Y: v(), Z: v()}
	}
	var polygons []winding.Winding
	for range 400 {
		at, u, v := onGrid(120), onGrid(20), onGrid(20)
		polygons = append(polygons, winding.Winding{at, at.Add(u), at.Add(u).Add(v), at.Add(v)})
	}
	scene := Scene{Opaque: treeOf(polygons...), Sky: treeOf(), Special: treeOf()}
	b := &Batch{}
	for range 301 {
		job := Job{Target: onGrid(120).Vec3(), First: uint32(len(b.Points)), Count: uint32(1 + r.IntN(ray.MaxRays))}
		for range job.Count {
			b.Points = append(b.Points, onGrid(120).Vec3())
		}
		b.Jobs = append(b.Jobs, job)
	}
	if err := newCaster(t, scene).Cast(b); err != nil {
		t.Fatal(err)
	}
	var beam ray.Beam
	unsure := 0
	for i, job := range b.Jobs {
		beam.Start(b.Points[job.First:][:job.Count])
		beam.Toward(job.Target)
		sure := ray.All(int(job.Count)) &^ b.Results[i].Unsure
		if want := sure &^ beam.Blocked(scene.Opaque, sure); b.Results[i].Clear != want {
			t.Fatalf("job %d: clear rays %x, want %x", i, b.Results[i].Clear, want)
		}
		unsure += bits.OnesCount64(uint64(b.Results[i].Unsure))
	}
	if unsure > len(b.Points)/100 {
		t.Errorf("%d of %d rays are unsure", unsure, len(b.Points))
	}
}
