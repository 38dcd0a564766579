package qbsp

import (
	"bytes"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/format/qmap"
	"github.com/temblor-engine/temblor/internal/mapc/diag"
	"github.com/temblor-engine/temblor/internal/mapc/mapgen"
	"github.com/temblor-engine/temblor/internal/mapc/winding"
	"github.com/temblor-engine/temblor/internal/testenv"
)

const seeds = 6

func randomVec(r *rand.Rand, reach float64) winding.Vec {
	return winding.Vec{X: r.Float64()*2 - 1, Y: r.Float64()*2 - 1, Z: r.Float64()*2 - 1}.Scale(reach)
}

// rubble returns tumbled boxes near the room's floor. Each has a near twin, a hair
// off in place and angle, which is what a mapper's rounded corners look like.
func rubble(r *rand.Rand, count int) (brushes []qmap.Brush) {
	for range count {
		size, angles, place := randomVec(r, 16).Abs().Add(winding.Vec{X: 2, Y: 2, Z: 2}), randomVec(r, 180), randomVec(r, 90)
		place.Z = 20 * r.Float64()
		for range 2 {
			b, m := box(xyz{-size.X, -size.Y, -size.Z}, xyz{size.X, size.Y, size.Z}, "rock"), newPlacement(size, angles, place)
			for i := range b.Faces {
				for j, p := range b.Faces[i].Points {
					v := place.AddScaled(p[0], m.axes[0]).AddScaled(p[1], m.axes[1]).AddScaled(p[2], m.axes[2])
					b.Faces[i].Points[j] = xyz{v.X, v.Y, v.Z}
				}
			}
			brushes = append(brushes, b)
			hair := math.Pow(10, -4*r.Float64())
			angles, place = angles.Add(randomVec(r, hair)), place.Add(randomVec(r, hair)).AddScaled(size.X, m.axes[0])
		}
	}
	return brushes
}

// overlaps is a slow oracle that knows nothing of bevels: a box meets a brush if their planes together enclose something.
func overlaps(brushes []qmap.Brush, b winding.Box) bool {
	s := shaper{epsilon: 1e-7}
	for _, source := range brushes {
		var sides []side
		for axis := range 3 {
			sides = append(sides, side{plane: winding.Plane{Normal: winding.Axis(axis), Dist: b.Max.At(axis)}},
				side{plane: winding.Plane{Normal: winding.Axis(axis).Neg(), Dist: -b.Min.At(axis)}})
		}
		for i := range source.Faces {
			plane, _ := facePlane(&source.Faces[i])
			sides = append(sides, side{plane: plane})
		}
		if s.shape(new(brush), sides) == nil {
			return true
		}
	}
	return false
}

// Neither through a brush, nor at a wall that is not there.
func TestEveryTraceStopsAtTheFirstBrush(t *testing.T) {
	for seed := range uint64(seeds) {
		r := rand.New(rand.NewPCG(seed, 0))
		structure, detail := rubble(r, 5), rubble(r, 5)
		entities := append(room(structure...), entity("func_detail", detail))
		b := compile(t, entities)
		brushes := append(entities[0].Brushes, detail...)
		for hull, size := range bsp.Hulls() {
			at := func(p winding.Vec, slack float64) winding.Box {
				grown := winding.Box{Min: p.Add(winding.FromVec3(size.Min)), Max: p.Add(winding.FromVec3(size.Max))}.Grow(slack)
				if hull == 0 && slack < 0 {
					return winding.Box{Min: p, Max: p}.Grow(1e-4)
				}
				return grown
			}
			for range 60 {
				from := randomVec(r, 60).With(2, 130)
				to := randomVec(r, 100).With(2, -10)
				stop := b.Trace(0, hull, from, to)
				if end := from.AddScaled(stop, to.Sub(from)); !overlaps(brushes, at(end, 0.06)) {
					t.Errorf("seed %d, hull %d: a trace stops in the open at %v", seed, hull, end)
				}
				if p := from.AddScaled(stop*(1-r.Float64()*r.Float64())*0.995, to.Sub(from)); overlaps(brushes, at(p, -0.06)) {
					t.Errorf("seed %d, hull %d: a trace passes through a brush at %v", seed, hull, p)
				}
			}
		}
	}
}

// A closed surface's area, taken with direction, sums to nothing; a missing or doubled face would show.
func TestTheFacesOfASealedRoomHaveNoHoles(t *testing.T) {
	for seed := range uint64(seeds) {
		r := rand.New(rand.NewPCG(seed, 1))
		b := compile(t, append(room(rubble(r, 5)...), entity("func_detail", rubble(r, 5))))
		var sum winding.Vec
		for i := range b.Faces {
			w := b.polygon(&b.Faces[i])
			sum = sum.AddScaled(w.Area(), w.Plane().Normal)
		}
		if sum.Length() > 5 { // strips under hairWidth may be lost; the smallest whole side is 16
			t.Errorf("seed %d: the faces leave %.2f square units open", seed, sum.Length())
		}
	}
}

func TestEveryEdgeMeetsItsTwinUnlessJunctionsAreLeft(t *testing.T) {
	lonelyEdges := func(b built) (lonely int) {
		uses := map[int32]int{}
		for _, edge := range b.SurfEdges {
			uses[max(edge, -edge)]++
		}
		for _, n := range uses {
			lonely += 2 - n
		}
		return lonely
	}
	entities := room(block("stone")[0], mapgen.Prism([][2]float64{{30, 30}, {70, 41}, {43, 77}}, 0, 33, "wedge"))
	expect(t, "repaired", lonelyEdges(compile(t, entities)), 0)
	expect(t, "-notjunc leaves some", lonelyEdges(compile(t, entities, func(o *Options) { o.NoTJunctions = true })) > 0, true)
}

func TestAnyNumberOfThreadsGivesTheSameBytes(t *testing.T) {
	m := mapgen.Generate(mapgen.Spec{Seed: 3, Side: 5, Models: 20, Textures: 30, Entities: 100})
	var first []byte
	for _, threads := range []int{1, 2, 9} {
		b := compile(t, m.Entities, func(o *Options) { o.Threads, o.Textures = threads, m.Textures })
		expect(t, "leak", b.Leak, nil)
		expect(t, "models, textures and entities", [3]int{len(b.Models), len(b.Textures), len(b.entities(t))}, [3]int{20, 30, 100})
		data, _ := b.BSP.Encode()
		if data = append(data, b.Portals.Encode()...); first == nil {
			first = data
		}
		expect(t, "the same", bytes.Equal(data, first), true)
	}
}

// LibreQuake's levels were compiled from these sources by ericw-tools. lqdm3's walls have cracks a sixth of a unit wide.
func TestRealMapsAgreeWithEricwTools(t *testing.T) {
	sources, levels := testenv.MapSources(t), filepath.Join(testenv.LibreQuake(t), "id1", "maps")
	for _, name := range []string{"misc/start", "e0/lq_e0m1", "dm/lqdm3"} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(sources, "lq1", "maps", "src", name+".map")
			entities, err := readMap(path)
			if err != nil {
				t.Fatal(err)
			}
			b := compile(t, entities, func(o *Options) { o.WadPaths = []string{filepath.Dir(path)} })
			expect(t, "leak", b.Leak, nil)
			theirs, err := diag.Open(filepath.Join(levels, filepath.Base(name)+".bsp"))
			if err != nil {
				t.Fatal(err)
			}
			d := diag.Diff(theirs, b.Level, 20000)
			for _, a := range append(append(d.Contents[:], d.Traces[:]...), d.Surfaces) {
				if a.Percent() < 99.9 {
					t.Errorf("%+v", a)
				}
			}
			if len(b.Faces) > len(theirs.Faces) || len(b.Leaves) > len(theirs.Leaves) || len(b.ClipNodes) > len(theirs.ClipNodes) {
				t.Errorf("ours is larger: %+v", d.Levels)
			}
			pixels := map[string][]byte{}
			for _, texture := range theirs.Textures {
				pixels[texture.Name] = texture.Levels[0]
			}
			for _, texture := range b.Textures {
				expect(t, texture.Name+" has the same pixels", bytes.Equal(texture.Levels[0], pixels[texture.Name]), true)
			}
		})
	}
}

func FuzzCompile(f *testing.F) {
	f.Add(qmap.Encode(append(room(block("*water")...), entity("rotate_door", block("a"), "_lmscale=2"))))
	f.Fuzz(func(t *testing.T, text []byte) {
		entities, err := qmap.Parse("a.map", string(text))
		if err != nil || bytes.Contains(text, []byte("wad")) || bytes.Contains(text, []byte("_external_map")) {
			return // those keys would have it open any file
		}
		if r, err := Compile(filepath.Join(os.TempDir(), "none", "a.map"), entities, Defaults()); err == nil {
			if _, err := r.BSP.Encode(); err != nil {
				t.Error(err)
			}
		}
	})
}
