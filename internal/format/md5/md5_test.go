package md5

import (
	_ "embed"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/testenv"
)

//go:embed testdata/arm.md5mesh
var armMesh string

//go:embed testdata/arm.md5anim
var armAnimation string

func decode(mesh, animation string) (*Model, [][]Placement, error) {
	m, err := DecodeMesh("arm.md5mesh", []byte(mesh))
	if err != nil {
		return nil, nil, err
	}
	frames, err := m.DecodeAnimation("arm.md5anim", []byte(animation))
	return m, frames, err
}

// In frame 1 the shoulder rises to 20 and turns a quarter about z, which takes
// x to y and y to -x. The elbow turns a quarter about its own y, which takes
// its x to straight down. The wrist keeps its base: a quarter about its own z.
func TestJointsArePosedAsCalculatedByHand(t *testing.T) {
	_, frames, err := decode(armMesh, armAnimation)
	if err != nil {
		t.Fatal(err)
	}
	type joint struct{ position, x, y geom.Vec3 }
	east, north, west, down := geom.Vec3{1, 0, 0}, geom.Vec3{0, 1, 0}, geom.Vec3{-1, 0, 0}, geom.Vec3{0, 0, -1}
	for frame, joints := range [][]joint{
		{{geom.Vec3{0, 0, 10}, east, north}, {geom.Vec3{4, 0, 10}, east, north}, {geom.Vec3{7, 0, 10}, north, west}},
		{{geom.Vec3{0, 0, 20}, north, west}, {geom.Vec3{0, 4, 20}, down, west}, {geom.Vec3{0, 4, 17}, west, down.Neg()}},
	} {
		for i, want := range joints {
			p := frames[frame][i]
			got := joint{p.Position, p.Turn.Apply(east), p.Turn.Apply(north)}
			if got.position.Sub(want.position).Length()+got.x.Sub(want.x).Length()+got.y.Sub(want.y).Length() > 1e-4 {
				t.Errorf("frame %d, joint %d: got %v, want %v", frame, i, got, want)
			}
		}
	}
}

func TestTextAsEditorsSaveIt(t *testing.T) {
	want, wantFrames, _ := decode(armMesh, armAnimation)
	mess := func(text string) string {
		return "\ufeff/* by hand */" + strings.NewReplacer("\n", "\r\n\r", "( ", "(", " )", ")", "numverts", "numVerts").Replace(text)
	}
	if got, frames, err := decode(mess(armMesh), mess(armAnimation)); err != nil || !reflect.DeepEqual(got, want) || !reflect.DeepEqual(frames, wantFrames) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestDamageIsNamedWithItsLine(t *testing.T) {
	for _, c := range [][3]string{
		{"Version 10", "Version 11", `arm.md5mesh:1: wanted "10"`},
		{`"elbow"	0 (`, `"elbow"	2 (`, "arm.md5mesh:9: wanted parent joint, from -1 to 0"},
		{"tri 0 0 2 1", "tri 0 0 3 1", "arm.md5mesh:22: wanted vertex, from 0 to 2"},
		{"( 0.5 1 ) 3 1", "( 0.5 1 ) 3 2", "vert 2 uses 2 weights from 3, but there are 4"},
		{"vert 1 (", "vert 0 (", "arm.md5mesh:18: has vert 0 twice"},
		{"numtris 1", "numtris 2000000000", "numtris is 2000000000, but"},
		{"0.25", "nan", `arm.md5mesh:26: wanted a number, but found "nan"`},
		{`"wrist"	1 0 0`, `"hand"	1 0 0`, `arm.md5anim:12: joint 2 is "hand" under 1, but in its mesh it is "wrist"`},
		{"0 16 2", "0 48 2", `joint "elbow" uses 2 components from 2, but there are 3`},
		{"numFrames 2", "numFrames 3", `wanted "frame", but the file ends`},
	} {
		_, _, err := decode(strings.Replace(armMesh, c[0], c[1], 1), strings.Replace(armAnimation, c[0], c[1], 1))
		testenv.WantError(t, err, c[2])
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(armMesh, armAnimation)
	f.Fuzz(func(t *testing.T, mesh, animation string) {
		m, frames, err := decode(mesh, animation)
		if err != nil {
			testenv.WantError(t, err, "arm.md5")
			return
		}
		for _, frame := range frames {
			if len(frame) != len(m.Joints) {
				t.Errorf("a frame has %d of %d joints", len(frame), len(m.Joints))
			}
		}
	})
}

// Limits: md5.MaxJoints, md5.MaxVertices, md5.MaxVertexWeights, md5.MaxPlacements.
func TestCountsPastTheLimitsAreRefusedByName(t *testing.T) {
	const mesh = `MD5Version 10 numJoints 1 numMeshes 1 joints { "a" -1 ( 0 0 0 ) ( 0 0 0 ) } mesh { shader "a" `
	for text, want := range map[string]string{
		"MD5Version 10 numJoints 4097":          "numJoints, from 1 to 4096",
		mesh + "numverts 65537":                 "numverts, from 0 to 65536",
		mesh + "numverts 1 vert 0 ( 0 0 ) 0 65": "number of weights, from 0 to 64",
	} {
		if _, err := DecodeMesh("m.md5mesh", []byte(text)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: %v", text, err)
		}
	}
	m := Model{Joints: make([]Joint, 4096)}
	if _, err := m.DecodeAnimation("m.md5anim", []byte("MD5Version 10 numFrames 513")); !strings.Contains(fmt.Sprint(err), "numFrames, from 1 to 512") {
		t.Errorf("513 frames of 4096 joints: %v", err)
	}
}
