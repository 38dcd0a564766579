package lanes

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/temblor-engine/temblor/internal/testenv"
)

const stride, rows = 16 * Width, 4

// A bench is a batch, and all that the stages read and write.
type bench struct {
	Batch
	planes  Planes
	groups  []Group
	picture Picture
	mapping Mapping
	fog     Fog
	tint    Tint
	table   [256]uint8
	light   [3]float32
	share   uint32
	colors  []uint32
	depths  []float32
	sums    []Sum
}

// newBench makes one from a seed. A wild one has numbers that no real frame should.
func newBench(seed uint64, wild bool) *bench {
	r := rand.New(rand.NewPCG(seed, 1))
	number := func(scale float32) float32 {
		if wild && r.IntN(12) == 0 {
			return []float32{0, 1e30, -1e30, 1e-30, float32(math.Inf(1)), float32(math.NaN())}[r.IntN(6)]
		}
		return scale * (2*r.Float32() - 1)
	}
	plane := func(slope, c float32) Plane { return Plane{number(slope), number(slope), c + number(c/2)} }
	b := &bench{
		planes: Planes{
			Q: plane(1e-5, 0.01), U: plane(0.03, 0.1), V: plane(0.03, 0.1), T: plane(0.03, 0.01), DepthScale: 1, DepthBias: number(1e-3),
			Density: 1, Slant: 0.25, Finest: 1, Coarsest: []float32{1, 4, 64}[r.IntN(3)], Steepness: 1 << r.IntN(10), HasT: true, Tested: r.IntN(2) == 0,
		},
		mapping: Mapping{number(0.05), number(0.05), number(1), number(1), -r.Int32N(2), -r.Int32N(2), r.IntN(2) == 0},
		fog:     Fog{number(0.01), number(1), number(0.01), number(1), abs(number(1e-4)), r.Uint32()},
		light:   [3]float32{number(2), number(2), number(2)}, share: r.Uint32N(257), sums: make([]Sum, stride*rows/Width),
	}
	b.tint.Keep = int16(r.IntN(129))
	for lane := range Width {
		b.tint.RedBlue[lane], b.tint.GreenAlpha[lane] = [2]int16{int16(r.Uint32()), int16(r.Uint32())}, [2]int16{int16(r.Uint32())}
	}
	for level := range MaxLevels {
		width, height := 1+r.IntN(40), 1+r.IntN(40)
		b.picture.SetLevel(level, len(b.picture.Texels), width, width, height)
		for range width * height {
			b.picture.Texels = append(b.picture.Texels, r.Uint32())
		}
	}
	for i := range int32(Capacity) {
		b.groups = append(b.groups, Group{i * Width % stride, i * Width / stride, i * Width, r.Uint32N(256)})
	}
	for i := range stride * rows {
		b.colors, b.depths, b.table[i%256] = append(b.colors, r.Uint32()), append(b.depths, 0.02*r.Float32()), uint8(r.Uint32())
	}
	b.Portable = true
	b.Locate(&b.planes, b.groups, b.depths)
	for i := range b.N * Width {
		b.Color[i], b.Extra[i] = r.Uint32(), r.Uint32()
	}
	return b
}

func (b *bench) sample() { b.Sample(&b.Color, &b.picture, &b.mapping) }

// stages has each one followed by what turns its result into bytes.
func stages() map[string]func(*bench) {
	return map[string]func(*bench){
		"Locate": func(b *bench) {
			b.N = 0
			b.Locate(&b.planes, b.groups, b.depths)
			b.Shade(&b.light, 255)
			b.sample()
		},
		"Ripple":    func(b *bench) { b.Ripple(0.3); b.sample() },
		"Normalize": func(b *bench) { b.Normalize(); b.Shade(&b.light, 127.5); b.sample() },
		"Cube":      func(b *bench) { b.Cube(); b.sample() },
		"Sample":    (*bench).sample,
		"Cut":       func(b *bench) { b.Cut() },
		"LightRow":  func(b *bench) { b.LightRow(b.colors[:400], b.Color[:], b.Extra[:], b.share) },
		"Over":      func(b *bench) { b.Over(b.share) },
		"Fog":       func(b *bench) { b.Fog(&b.fog) },
		"TintRow":   func(b *bench) { b.TintRow(b.colors, &b.tint) },
		"GradeRow":  func(b *bench) { b.GradeRow(b.colors, &b.table) },
		"Store":     func(b *bench) { b.Store(b.colors, b.depths, b.mapping.Repeat) },
		"Blend":     func(b *bench) { b.Blend(b.colors, b.share) },
		"Weigh":     func(b *bench) { b.Weigh(b.sums, 0, 0.5); b.Weigh(b.sums, 0, 0.25); b.Resolve(b.sums, 0) },
		"DrawWall": func(b *bench) {
			w := Wall{Planes: b.planes, Fog: b.fog, Last: 15 | 7<<16, Texels: b.Extra[:]}
			for level := range 4 {
				w.Levels[level] = WallLevel{uint32(level * 100), [2]int16{1, 16 >> level}}
			}
			if b.share%3 == 0 {
				w.Fog.Density = 0
			}
			b.DrawWall(&w, []Run{{8, 1, stride + 8, uint64(b.Color[0])<<32 | 1<<(b.share%64)}, {0, 2, 2 * stride, math.MaxUint64}}, b.colors, b.depths)
		},
		"AllNearer": func(b *bench) {
			if b.AllNearer(b.depths, 2, 2, stride, float32(b.share)*1e-5) {
				b.colors[0]++
			}
		},
	}
}

func TestAssemblyAndGoGiveTheSameBytes(t *testing.T) {
	if !Accelerated() {
		testenv.Missing(t, "a processor with AVX2")
	}
	for name, stage := range stages() {
		for seed := range uint64(150) {
			wild := seed%3 == 0
			slow, fast := newBench(seed, wild), newBench(seed, wild)
			fast.Portable = false
			stage(slow)
			stage(fast)
			n := slow.N * Width
			if !slices.Equal(slow.Groups[:slow.N], fast.Groups[:fast.N]) || !slices.Equal(slow.Color[:n], fast.Color[:n]) ||
				!slices.Equal(slow.Extra[:n], fast.Extra[:n]) || !slices.Equal(slow.colors, fast.colors) ||
				!wild && !slices.Equal(slow.depths, fast.depths) || !slices.Equal(slow.sums, fast.sums) {
				t.Errorf("%s differs with seed %d", name, seed)
				break
			}
		}
	}
}

func TestRippleIsASine(t *testing.T) {
	b := Batch{N: Capacity}
	for i := range b.V {
		b.V[i] = float32(i - 200)
	}
	b.Ripple(0.125)
	for i, got := range b.U {
		if want := 8 * math.Sin(float64(i-200)*math.Pi/64+math.Pi/4); math.Abs(float64(got)-want) > 0.02 {
			t.Fatalf("at %d the sway is %g, want %g", i-200, got, want)
		}
	}
}

func TestFogFallsOffWithTheSquareOfDistance(t *testing.T) {
	f := Fog{ScaleX: 0.01, Density: 1e-5}
	for w := float32(0); w < 3000; w += 25 {
		want := 255 * math.Exp(-1e-5*2*float64(w*w)) // pixel 100 is 45 degrees off the line of sight
		if got := f.Apply(255, 100, 0, w); math.Abs(float64(got)-want) > 1.5 {
			t.Fatalf("at %g units %d is left, want %.1f", w, got, want)
		}
	}
}
