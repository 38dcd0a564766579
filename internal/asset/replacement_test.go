package asset

import (
	"slices"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/format/md3"
	"github.com/temblor-engine/temblor/internal/format/md5"
	"github.com/temblor-engine/temblor/internal/format/mdl"
	"github.com/temblor-engine/temblor/internal/format/picture"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

func (r *rig) putArm(game string) {
	for _, ending := range []string{".md5mesh", ".md5anim"} {
		r.put(game+"/progs/player"+ending, r.read("../format/md5/testdata/arm"+ending))
	}
	r.put(game+"/progs/arm_00_00.lmp", picture.EncodeLMP(picture.Picture{Width: 1, Height: 1, Indexed: []byte{16}}))
}

func (r *rig) putMD3(game string) {
	surface := func(name string) md3.Surface {
		return md3.Surface{
			Name: name, Shaders: []string{`models\` + name + ".tga"}, Triangles: [][3]int32{{0, 1, 2}}, UVs: make([][2]float32, 3),
			Vertices: []md3.Vertex{{}, {Position: [3]int16{-64, 0, 0}}, {Position: [3]int16{0, 128, 6400}}},
		}
	}
	r.put(game+"/progs/player.md3", (&md3.File{NumFrames: 1, Surfaces: []md3.Surface{surface("head"), surface("legs")}}).Encode())
	r.paint(game+"/models/head.jpg", 1, 0)
	r.paint(game+"/models/legs.png", 1, 0)
}

func (r *rig) mesh() *stream.Mesh { return r.resources.Meshes[r.Looks[2].Animated.Parts[0].Mesh] }

// The joints are those that package md5's test calculates. In frame 1 the middle
// vertex is a quarter 6 north of the shoulder, and three quarters 2 below the elbow.
func TestAnMD5PoseIsAsCalculatedByHand(t *testing.T) {
	r := newRig(t)
	r.putArm("mod")
	r.load()
	var shape stream.Shape
	for blend, want := range map[float32][]geom.Vec3{
		0:   {{0, 0, 10}, {6, 0, 10}, {7, 2, 10}},
		1:   {{0, 0, 20}, {0, 4.5, 18.5}, {-2, 4, 17}},
		0.5: {{0, 0, 15}, {3, 2.25, 14.25}, {2.5, 3, 13.5}},
	} {
		shape.Set(r.mesh(), [2]int32{0, 1}, blend)
		for i, p := range shape.Positions {
			margin := geom.Vec3{0.001, 0.001, 0.001}
			if p.Sub(want[i]).Length() > 0.001 || !r.Looks[2].Bounds.Touches(geom.Box{Min: p.Sub(margin), Max: p.Add(margin)}) {
				t.Errorf("at %g, vertex %d is at %v, want %v within %v", blend, i, p, want[i], r.Looks[2].Bounds)
			}
		}
	}
	// The triangle faces up at rest, and the wrist turns up to north.
	if shape.Set(r.mesh(), [2]int32{1, 1}, 0); shape.Normals[2].Sub(geom.Vec3{0, 1, 0}).Length() > 0.001 {
		t.Errorf("the last normal is %v", shape.Normals[2])
	}
	if shirt := r.PlayerSkin(&r.Looks[2].Animated.Parts[0], 0, 0, 4<<4); r.library.Registry.Snapshot().Textures[shirt].Indexed[0] != 4*16 {
		t.Error("the player's colours are not on the replacement's skin")
	}
	file, _ := mdl.Decode("player.mdl", r.files["id1/progs/player.mdl"].Data)
	if original, _ := r.library.Model("progs/player.mdl"); original.Bounds != file.Bounds() {
		t.Error("game logic sees the replacement's size")
	}
}

func TestTheFourHeaviestWeightsAreKept(t *testing.T) {
	var weights []md5.Weight
	for joint, share := range []float32{0.1, 0.4, 0.05, 0.25, 0.2} {
		weights = append(weights, md5.Weight{Joint: joint, Share: share, Position: geom.Vec3{20}})
	}
	v := restVertex(make([]md5.Joint, 5), weights)
	if want := [4]uint16{27595, 17246, 13796, 6898}; v.Joints != [4]uint16{1, 3, 4, 0} || v.Weights != want || v.Position != (geom.Vec3{20}) {
		t.Errorf("got %+v", v) // the weights are 65535 x share / 0.95
	}
}

func TestWhichModelIsShown(t *testing.T) {
	r := newRig(t)
	r.putArm("id1")
	r.putMD3("id1")
	for command, want := range map[string]string{
		"":                                  "progs/player.md3:head",
		"r_enhancedmodels_priority md5,md3": "progs/player.md5mesh:arm",
		"r_enhancedmodels 0":                "progs/player.mdl",
	} {
		if r.load(command); r.mesh().Name != want {
			t.Errorf("after %q, got %s", command, r.mesh().Name)
		}
	}

	r.put("id1/progs/player.md3", []byte("IDP3"))
	if r.load(); r.mesh().NumJoints != 3 {
		t.Errorf("a broken MD3 gave way to %s", r.mesh().Name)
	}
	r.wantSaid("progs/player.md3: header", "progs/player.mdl is not replaced")
	for missing, cause := range map[string]string{"player.md5anim": "progs/player.md5anim: file does not exist", "arm_00_00.lmp": "with a skin"} {
		r.putArm("id1")
		delete(r.files, "id1/progs/"+missing)
		if r.load(); r.mesh().Name != "progs/player.mdl" {
			t.Errorf("without %s, got %s", missing, r.mesh().Name)
		}
		r.wantSaid(cause)
	}

	r.putArm("id1")
	r.files["mod/progs/player.mdl"] = r.files["id1/progs/player.mdl"]
	if r.load(); r.mesh().Name != "progs/player.mdl" {
		t.Errorf("a mod's own model was replaced by the base game's %s", r.mesh().Name)
	}
}

func TestWhereAnMD3sSkinsAreFound(t *testing.T) {
	r := newRig(t)
	r.putMD3("id1")
	want := func(part, skin int, pictures ...string) {
		t.Helper()
		r.load()
		var got []string
		for _, s := range r.Looks[2].Animated.Parts[part].skins[skin] {
			got = append(got, s.texture.Name)
		}
		if !slices.Equal(got, pictures) {
			t.Errorf("part %d, skin %d: got %q, want %q", part, skin, got, pictures)
		}
	}
	want(1, 0, `models\legs`)
	if got := r.Looks[2].Bounds; got != (geom.Box{Min: geom.Vec3{-1}, Max: geom.Vec3{0, 2, 100}}) || len(r.Looks[2].Animated.Frames) != 1 {
		t.Errorf("the bounds are %v", got)
	}
	for _, name := range strings.Fields("textures/legs.png progs/legs_1_0.png progs/legs_1_1.png progs/Red.png progs/red_luma.png") {
		r.paint("id1/"+name, 1, 9)
	}
	want(1, 0, "textures/legs")
	want(1, 1, "progs/legs_1_0", "progs/legs_1_1")
	r.put("id1/progs/player.md3_0.skin", []byte("legs,progs/red.tga\r\nlegs,progs/red_luma.tga\r\n"))
	want(1, 0, "progs/red")
	if r.Looks[2].Animated.Parts[1].skins[0][0].texture.Glow == nil {
		t.Error("the skin has no glow map")
	}
	want(0, 0, `models\head`)
}

func TestAModelIsDressedAgainAfterItsFileWasLetGo(t *testing.T) {
	r := newRig(t)
	r.load()
	if r.Looks[2].Alias.whole.Load() != nil {
		t.Error("the file is still held")
	}
	names := []string{"", r.Looks[1].Name, r.Looks[2].Name}
	again, err := r.library.Load(names)
	if err != nil {
		t.Fatal(err)
	}
	if mesh := r.library.Registry.Snapshot().Meshes[again.Looks[2].Animated.Parts[0].Mesh]; mesh == r.mesh() || !slices.Equal(mesh.Poses, r.mesh().Poses) {
		t.Error("the second mesh is not a copy of the first")
	}
	r.files["id1/progs/player.mdl"].Data = []byte("IDPO")
	if _, err := r.library.Load(names); err == nil || !strings.Contains(err.Error(), "progs/player.mdl") {
		t.Errorf("a file that broke meanwhile gave %v", err)
	}
}
