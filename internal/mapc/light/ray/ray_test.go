package ray

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

func bothTwins(t *testing.T, test func(t *testing.T, b *Beam)) {
	t.Run("native", func(t *testing.T) { test(t, &Beam{}) })
	t.Run("portable", func(t *testing.T) { test(t, &Beam{Portable: true}) })
}

func floor(x0, x1, z float64) winding.Winding {
	return winding.Winding{{X: x0, Z: z}, {X: x0, Y: 32, Z: z}, {X: x0, Y: 64, Z: z}, {X: x1, Y: 64, Z: z}, {X: x1, Z: z}}
}

func TestRaysStopAtTheNearestPolygonAndNeverSlipThroughASeam(t *testing.T) {
	var builder Builder
	builder.Add(floor(0, 64, 75), 10)
	builder.Add(floor(64, 128, 75), 11)
	builder.Add(floor(0, 32, 25), 12)
	tree := builder.Build()
	bothTwins(t, func(t *testing.T, b *Beam) {
		b.Start([]geom.Vec3{{16, 8, 0}, {64, 8, 0}, {100, 8, 0}, {128.1, 8, 0}, {16, 8, 80}})
		b.Along(geom.Vec3{0, 0, 100})
		if got := b.Blocked(tree, All(5)); got != 0b00111 {
			t.Errorf("blocked rays %05b", got)
		}
		if got := b.Nearest(tree, 0b11101); got != 0b00101 {
			t.Errorf("rays with a nearest hit %05b", got)
		}
		if id, at := b.Hit(tree, 0); id != 12 || at != 0.25 {
			t.Errorf("the first ray hit %d at %v", id, at)
		}
		b.Shorten(2, 0.7)
		if got := b.Blocked(tree, All(5)); got != 0b00011 {
			t.Errorf("with the third ray shortened, blocked rays %05b", got)
		}
	})
}

// randomPoint is often on a grid, as levels are, so that rays graze edges and run along planes.
func randomPoint(r *rand.Rand, size float64) winding.Vec {
	v := func() float64 { return (r.Float64() - 0.5) * size }
	p := winding.Vec{X: v(), Y: v(), Z: v()}
	if r.IntN(2) == 0 {
		return winding.Vec{X: 16 * math.Round(p.X/16), Y: 16 * math.Round(p.Y/16), Z: 16 * math.Round(p.Z/16)}
	}
	return p
}

func TestTheTreeAgreesWithTestingEveryPolygon(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var builder Builder
	for id := range int32(1500) {
		at, u, v := randomPoint(r, 2000), randomPoint(r, 300), randomPoint(r, 300)
		builder.Add(winding.Winding{at, at.Add(u), at.Add(u).Add(v), at.Add(v)}[:3+id%2], id)
	}
	tree := builder.Build()
	bothTwins(t, func(t *testing.T, b *Beam) {
		r := rand.New(rand.NewPCG(3, 4))
		for round := range 300 {
			center, aim := randomPoint(r, 2000), randomPoint(r, 1500)
			starts, offsets := make([]geom.Vec3, 1+r.IntN(MaxRays)), []geom.Vec3{}
			for i := range starts {
				starts[i], offsets = center.Add(randomPoint(r, 100)).Vec3(), append(offsets, aim.Add(randomPoint(r, 200)).Vec3())
			}
			b.Start(starts)
			[]func(){func() { b.Toward(aim.Vec3()) }, func() { b.Along(aim.Vec3()) }, func() { b.AlongEach(offsets) }}[round%3]()
			asked := All(len(starts)) &^ Mask(r.Uint64()&r.Uint64())
			blocked, hits := b.Blocked(tree, asked), b.Nearest(tree, asked)
			for i := range starts {
				nearest, crossed, walked := float32(1), 0, 0
				for q := range tree.Quads {
					if at, ok := b.meet(&tree.Quads[q], i, 1); ok {
						nearest, crossed = min(nearest, at), crossed+1
					}
				}
				b.Walk(tree, i, func(int32, float32) bool { walked++; return true })
				want := crossed > 0 && asked>>i&1 != 0
				if _, at := b.Hit(tree, i); blocked>>i&1 != 0 != want || hits != blocked || want && at != nearest || walked != crossed {
					t.Fatalf("round %d, ray %d: masks %x and %x, hit at %v, walked through %d; want %v, %v, %d", round, i, blocked, hits, at, walked, want, nearest, crossed)
				}
			}
		}
	})
}
