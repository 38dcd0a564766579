package mdl

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/testenv"
)

func sample() *File {
	pose := func(name string, z uint8) Pose {
		return Pose{name, []Vertex{{[3]uint8{0, 0, z}, 5}, {[3]uint8{10, 0, z}, 5}, {[3]uint8{0, 20, z}, 5}}}
	}
	return &File{
		Scale: geom.Vec3{1, 2, 0.5}, Offset: geom.Vec3{-5, 0, 1}, Flags: Rotate | Holey, SkinWidth: 2, SkinHeight: 1,
		Skins:     [][][]byte{{{1, 2}}, {{3, 4}, {5, 6}}},
		TexCoords: make([]TexCoord, 3), Triangles: []Triangle{{1, [3]int32{0, 1, 2}}},
		Frames: []Frame{{0, 1, 0}, {1, 2, 0.25}}, Poses: []Pose{pose("stand", 0), pose("a", 4), pose("b", 8)},
	}
}

func TestGroupsAndBounds(t *testing.T) {
	got, err := Decode("m.mdl", append(sample().Encode(), "an editor's notes"...))
	if !reflect.DeepEqual(got, sample()) {
		t.Fatalf("got %+v, %v", got, err)
	}
	if want := (geom.Box{Min: geom.Vec3{-5, 0, 1}, Max: geom.Vec3{5, 40, 5}}); got.Bounds() != want {
		t.Errorf("bounds %v", got.Bounds())
	}
	if up := (geom.Vec3{0, 0, 1}); Direction(5) != up || NearestNormal(geom.Vec3{0.01, 0, 1}) != 5 {
		t.Errorf("normal 5 is %v", Direction(5))
	}
}

func TestDamageIsNamed(t *testing.T) {
	data := sample().Encode()
	for n := range len(data) {
		_, err := Decode("m.mdl", data[:n])
		testenv.WantError(t, err, "m.mdl: ")
	}
	bad := sample()
	bad.Triangles[0].Vertices[2] = 3
	_, err := Decode("m.mdl", bad.Encode())
	testenv.WantError(t, err, "triangle 0: uses vertex 3")
}

func TestLibreQuakesModels(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(testenv.LibreQuake(t), "id1/progs/*.mdl"))
	grouped := 0
	for _, path := range paths {
		data, _ := os.ReadFile(path)
		f, err := Decode(path, data)
		if err != nil {
			t.Fatal(err)
		}
		if len(f.Poses) > len(f.Frames) {
			grouped++
		}
	}
	if len(paths) != 82 || grouped != 4 {
		t.Errorf("%d models, of which %d have groups; want 82 and 4", len(paths), grouped)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(sample().Encode())
	f.Fuzz(func(t *testing.T, data []byte) {
		if model, err := Decode("f.mdl", data); err == nil {
			if _, err := Decode("f.mdl", model.Encode()); err != nil {
				t.Error(err)
			}
		}
	})
}
