package light

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/format/ent"
	"github.com/temblor-engine/temblor/internal/format/lit"
	"github.com/temblor-engine/temblor/internal/format/qmap"
	"github.com/temblor-engine/temblor/internal/format/wad"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/mapc/mapgen"
	"github.com/temblor-engine/temblor/internal/mapc/qbsp"
	"github.com/temblor-engine/temblor/internal/mapc/tool"
)

type xyz = [3]float64

// entity takes its keys as "key=value,key=value".
func entity(class, keys string, brushes ...qmap.Brush) qmap.Entity {
	e := qmap.Entity{Brushes: brushes}
	for pair := range strings.SplitSeq("classname="+class+","+keys, ",") {
		if key, value, ok := strings.Cut(pair, "="); ok {
			e.Pairs = append(e.Pairs, ent.Pair{Key: key, Value: value})
		}
	}
	return e
}

// overhead is a light 128 units above the samples in the middle of the floor.
func overhead(keys string) qmap.Entity { return entity("light", "origin=0 0 129,"+keys) }

// shelf hangs between overhead and the middle of the floor.
func shelf(texture string) qmap.Brush { return mapgen.Box(xyz{-24, -24, 60}, xyz{24, 24, 68}, texture) }

// room returns a map whose air is -192..192 across and 0..256 high, under a roof of some texture.
func room(roof, worldKeys string, others ...qmap.Entity) []qmap.Entity {
	box := mapgen.Box
	return append([]qmap.Entity{
		entity("worldspawn", worldKeys,
			box(xyz{-208, -208, -16}, xyz{208, 208, 0}, "floor"), box(xyz{-208, -208, 256}, xyz{208, 208, 272}, roof),
			box(xyz{-208, -208, 0}, xyz{-192, 208, 256}, "red"), box(xyz{192, -208, 0}, xyz{208, 208, 256}, "red"),
			box(xyz{-192, -208, 0}, xyz{192, -192, 256}, "red"), box(xyz{-192, 192, 0}, xyz{192, 208, 256}, "red")),
		entity("info_player_start", "origin=-100 -100 200"),
	}, others...)
}

// Palette indices.
const (
	pureRed   = 251
	pureWhite = 254
)

// striped is a texture whose left half is one colour and right half another.
func striped(name string, left, right byte) wad.MipTex {
	t := wad.MipTex{Name: name, Width: 64, Height: 64}
	for level := range t.Levels {
		half := 32 >> level
		t.Levels[level] = slices.Repeat(append(slices.Repeat([]byte{left}, half), slices.Repeat([]byte{right}, half)...), 2*half)
	}
	return t
}

func compile(t testing.TB, entities []qmap.Entity) *qbsp.Result {
	t.Helper()
	opt := qbsp.Defaults()
	opt.NoClip = true
	opt.Textures = []wad.MipTex{
		striped("floor", pureWhite, pureWhite), striped("red", pureRed, pureRed), striped("{bars", clearIndex, pureWhite),
		striped("sky1", 0, 0), striped("lamp", pureRed, pureWhite), striped("*water", 40, 40),
	}
	r, err := qbsp.Compile("a.map", entities, opt)
	if err != nil || r.Leak != nil {
		t.Fatal(err, r)
	}
	return r
}

// baked is a lit level as an engine would read it.
type baked struct {
	*bsp.File
	*Result
	colors []byte
	log    string
}

func bakeCompiled(t *testing.T, r *qbsp.Result, threads int, flags string) baked {
	t.Helper()
	var log strings.Builder
	result, err := Bake(r.BSP, Options{threads, strings.Fields(flags), Hints{r.TexInfos, r.IsFence}}, tool.NewLog(&log))
	if err != nil {
		t.Fatal(err)
	}
	data, err := r.BSP.Encode()
	if err != nil {
		t.Fatal(err)
	}
	b := baked{Result: result, log: log.String()}
	if b.File, err = bsp.Decode("a.bsp", data); err != nil {
		t.Fatal(err)
	}
	if result.Lit == nil {
		for _, level := range b.Lighting {
			b.colors = append(b.colors, level, level, level)
		}
		return b
	}
	file, err := lit.Decode("a.lit", result.Lit, len(b.Lighting))
	if err != nil {
		t.Fatal(err)
	}
	b.colors = file.Bytes()
	return b
}

func bakeMap(t *testing.T, flags string, entities []qmap.Entity) baked {
	t.Helper()
	return bakeCompiled(t, compile(t, entities), 2, flags)
}

// faceAt returns the index of a face that p is on.
func (b baked) faceAt(p geom.Vec3) int {
	for i := range b.Faces {
		f := &b.Faces[i]
		plane := b.FacePlane(f)
		on := math.Abs(float64(plane.Distance(p))) < 0.1
		for c := range int(f.NumEdges) {
			from, to := b.Corner(f, c), b.Corner(f, (c+1)%int(f.NumEdges))
			on = on && to.Sub(from).Cross(plane.Normal).Dot(p.Sub(from)) >= -0.1
		}
		if on {
			return i
		}
	}
	panic("no face is there")
}

// offset returns the place in the light lump of the luxel nearest to p, or -1 if the face lacks the style.
func (b baked) offset(p geom.Vec3, style byte) int {
	f := &b.Faces[b.faceAt(p)]
	slot := slices.Index(f.Styles[:], style)
	if slot < 0 {
		return -1
	}
	first, size := b.LightmapExtent(f)
	st := b.TexInfos[f.TexInfo].Project(p)
	s, t := int(math.Round(float64(st[0]/16)))-first[0], int(math.Round(float64(st[1]/16)))-first[1]
	return int(f.LightOffset) + (slot*size[1]+t)*size[0] + s
}

func (b baked) at(p geom.Vec3, style byte) (color [3]int) {
	for i, offset := 0, b.offset(p, style); i < 3 && offset >= 0; i++ {
		color[i] = int(b.colors[3*offset+i])
	}
	return color
}

// expect allows for light being rounded down to a byte.
func (b baked) expect(t *testing.T, p geom.Vec3, style byte, want [3]float64) {
	t.Helper()
	got := b.at(p, style)
	for i := range got {
		if d := want[i] - float64(got[i]); d < -0.25 || d > 1.25 {
			t.Errorf("the light at %v in style %d is %v, want %.1f", p, style, got, want)
			return
		}
	}
}

func white(v float64) [3]float64 { return [3]float64{v, v, v} }
