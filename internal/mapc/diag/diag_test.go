package diag

import (
	"bytes"
	"encoding/json"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/format/wad"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/testenv"
)

// plain returns, written out by hand, a level that is solid below height, with
// one lit face of 64 by 32 there. Above it, a leaf for each side of x = 0.
func plain(height float32, light byte) *Level {
	up := func(z float32) bsp.Plane {
		return bsp.Plane{Plane: geom.Plane{Normal: geom.Vec3{0, 0, 1}, Dist: z}, Type: 2}
	}
	air := [2]int32{int32(bsp.Empty), int32(bsp.Solid)}
	return &Level{Name: "plain.bsp", File: &bsp.File{
		Format:   bsp.BSP29,
		Entities: []byte(`{"classname" "worldspawn" "message" "Plain"} {"classname" "info_player_start" "origin" "0 0 100"}` + "\x00"),
		Planes:   []bsp.Plane{up(height), up(height + 24), {Plane: geom.Plane{Normal: geom.Vec3{1, 0, 0}}}},
		Textures: []wad.MipTex{{Name: "grass", Width: 16, Height: 16}},
		Vertices: []geom.Vec3{{-32, 0, height}, {-32, 32, height}, {32, 32, height}, {32, 0, height}},
		Edges:    [][2]uint32{{}, {0, 1}, {1, 2}, {2, 3}, {3, 0}}, SurfEdges: []int32{1, 2, 3, 4},
		TexInfos: []bsp.TexInfo{{Vecs: [2][4]float32{{1, 0, 0, 0}, {0, 1, 0, 0}}}},
		Faces:    []bsp.Face{{NumEdges: 4, Styles: [4]byte{0, bsp.NoStyle, bsp.NoStyle, bsp.NoStyle}}},
		Lighting: bytes.Repeat([]byte{light}, 5*3), MarkSurfaces: []uint32{0},
		Nodes:      []bsp.Node{{Children: [2]int32{1, ^0}, NumFaces: 1}, {Plane: 2, Children: [2]int32{^1, ^2}}},
		Leaves:     []bsp.Leaf{{Contents: bsp.Solid}, {Contents: bsp.Empty, NumMarks: 1}, {Contents: bsp.Empty, VisOffset: 1, NumMarks: 1}},
		Visibility: []byte{3, 3},
		ClipNodes:  []bsp.ClipNode{{Plane: 1, Children: air}},
		Models:     []bsp.Model{{VisLeaves: 2, NumFaces: 1}},
	}}
}

func near(t *testing.T, what string, got, want, slack float64) {
	t.Helper()
	if math.Abs(got-want) > slack {
		t.Errorf("%s: got %g, want %g", what, got, want)
	}
}

func TestDiffMeasuresWhatMoved(t *testing.T) {
	same := Diff(plain(0, 100), plain(0, 107), 2000)
	for _, a := range slices.Concat(same.Contents[:], same.Traces[:], []Agreement{same.Surfaces}) {
		near(t, "agreement of equal levels", a.Percent(), 100, 0)
	}
	if *same.Light != (LightDiff{ByLuxel: true, Samples: 15, Mean: 7}) {
		t.Errorf("light: %+v", *same.Light)
	}
	// A slab from a ball's middle to h holds 3h/4r - (h/r)³/4 of it: 12.4% for 8 of 48.
	raised := Diff(plain(0, 100), plain(8, 100), 20000)
	near(t, "contents", raised.Contents[0].Percent(), 100-12.4, 1)
	near(t, "surfaces", raised.Surfaces.Percent(), 0, 0)
	if raised.Traces[0].Percent() > 60 {
		t.Errorf("traces agree at %.1f%%, though those that go down cannot", raised.Traces[0].Percent())
	}
}

func TestLightIsSampledWhereFacesDiffer(t *testing.T) {
	other := plain(0, 90)
	other.SurfEdges = []int32{2, 3, 4, 1}
	d := Diff(plain(0, 100), other, 100).Light
	if d.ByLuxel || d.Samples != 100 {
		t.Errorf("%+v", *d)
	}
	near(t, "mean", d.Mean, 10, 1e-6)
}

func TestALeafInPlainSightMustNotBeCulled(t *testing.T) {
	l := plain(0, 0)
	if v := l.VisStats(500); v.Culled != 0 || v.Lines == 0 || v.Average != 2 {
		t.Errorf("%+v", v)
	}
	l.Visibility[0] = 1
	if v := l.VisStats(500); v.Culled == 0 || v.Average != 1.5 || v.Least != 1 {
		t.Errorf("%+v", v)
	}
}

func TestCheckNamesEachFault(t *testing.T) {
	if got := plain(0, 0).Check(); len(got) > 0 {
		t.Errorf("a sound level has %+v", got)
	}
	for want, spoil := range map[string]func(*Level){
		"off its plane":         func(l *Level) { l.Vertices[0][2] = 1 },
		"wound backwards":       func(l *Level) { l.Faces[0].Side = 1 },
		"past the end":          func(l *Level) { l.Faces[0].LightOffset = 1 },
		"over 256 texels":       func(l *Level) { l.TexInfos[0].Vecs[0][0] = 5 },
		"never drawn":           func(l *Level) { l.MarkSurfaces = nil },
		"texture is missing":    func(l *Level) { l.Textures = nil },
		"outside the lump":      func(l *Level) { l.Leaves[1].VisOffset = 2 },
		"start inside a wall":   func(l *Level) { l.Planes[1].Dist = 102 },
		"outside is not solid":  func(l *Level) { l.Models[0].Bounds.Min[2] = 20 },
		"cannot be read":        func(l *Level) { l.Entities = []byte("{") },
		"model that is not the": func(l *Level) { l.Entities = []byte(`{"classname" "worldspawn"} {"model" "*1"}`) },
	} {
		l := plain(0, 0)
		spoil(l)
		if got := l.Check(); !slices.ContainsFunc(got, func(p Problem) bool { return strings.Contains(p.What, want) }) {
			t.Errorf("%q is not among %+v", want, got)
		}
	}
}

func bspdiag(t *testing.T, status int, args ...string) string {
	t.Helper()
	var out strings.Builder
	if got := Main(args, &out, &out); got != status {
		t.Fatalf("%v: status %d, want %d:\n%s", args, got, status, out.String())
	}
	return out.String()
}

func save(t *testing.T, l *Level) {
	t.Helper()
	data, err := l.Encode()
	if err == nil {
		err = os.WriteFile(l.Name, data, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestEveryCommandAnswersInTextAndJSON(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, plain(0, 100))
	for line, want := range map[string]string{
		"info plain": `"Plain"`, "check plain": "no problems", "lumps plain": "vertices 4 48", "entities plain": `"origin" "0 0 100"`,
		"textures plain": "grass 16x16 false 1", "at plain -5 5 10": `"grass" at height 0.00, with light [100 100 100]`, "pvs plain": "average 2.0",
		"liquids plain": "alpha", "lightmaps plain": "plain-lightmaps-0.png", "overview plain top.png 64": "top.png", "diff plain plain 10": "100.000% of 10",
	} {
		if got := bspdiag(t, 0, strings.Fields(line)...); !strings.Contains(strings.Join(strings.Fields(got), " "), want) {
			t.Errorf("%s: %q is missing from:\n%s", line, want, got)
		}
		if got := bspdiag(t, 0, strings.Fields("-json "+line)...); !json.Valid([]byte(got)) {
			t.Errorf("%s: not JSON:\n%s", line, got)
		}
	}
	data, _ := os.ReadFile("top.png")
	if config, err := png.DecodeConfig(bytes.NewReader(data)); err != nil || config.Width != 64 || config.Height != 32 {
		t.Errorf("the overview is %dx%d, %v", config.Width, config.Height, err)
	}
}

func TestExitStatus(t *testing.T) {
	t.Chdir(t.TempDir())
	broken := plain(0, 0)
	broken.Faces[0].Side = 1
	save(t, broken)
	for line, status := range map[string]int{
		"check plain": 1, "info gone": 1, "": 2, "info": 2, "frob plain": 2, "at plain 1 2": 2, "at plain 1 2 x": 2, "overview plain plain.bsp": 2, "info plain -x": 2, "-help": 0,
	} {
		bspdiag(t, status, strings.Fields(line)...)
	}
}

// The figures are those that ericw-tools printed, and those in the data set's notes.
func TestFiguresOfARealLevel(t *testing.T) {
	l, err := Open(filepath.Join(testenv.LibreQuake(t), "id1", "maps", "lq_e1m2.bsp"))
	if err != nil {
		t.Fatal(err)
	}
	if i := l.Info(); i.Faces != 11728 || i.Leaves != 3708 || i.Entities != 396 || !i.Coloured {
		t.Errorf("%+v", i)
	}
	near(t, "average visible leaves", l.VisStats(0).Average, 573, 1)
	if all := l.liquids(); !slices.ContainsFunc(all, func(u liquidUse) bool {
		return u.Kind == "water" && u.SeeThrough && u.LitFaces == u.Faces && u.Alpha != ""
	}) {
		t.Errorf("%+v", all)
	}
}

func TestBoundsThatAreNotNumbersAreAFaultAndStillGiveJSON(t *testing.T) {
	l := plain(0, 100)
	l.Models[0].Bounds.Max[2] = float32(math.NaN())
	if want := (Problem{true, "a model's bounds are not numbers", 1, "model 0"}); !slices.Contains(l.Check(), want) {
		t.Errorf("got %+v", l.Check())
	}
	if text, err := json.Marshal(l.Info()); !bytes.Contains(text, []byte(`"max":[0,0,0]`)) {
		t.Errorf("got %s, %v", text, err)
	}
}

func TestALightmapThatTheEngineDrawsIsNoError(t *testing.T) {
	l := plain(0, 100)
	l.TexInfos[0].Vecs[0][0] = 500 // so 64 units are 2,000 luxels
	l.Lighting = bytes.Repeat([]byte{100}, 2001*3)
	if problems := l.Check(); problems.HasErrors() {
		t.Error(problems)
	}
	if pages := l.LightmapPages(); len(pages) != 1 || pages[0].RGBAAt(2000, 2).R != 100 {
		t.Error("its last luxel is on no page")
	}
}
