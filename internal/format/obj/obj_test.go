package obj

import (
	"io/fs"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/format/mesh"
	"github.com/temblor-engine/temblor/internal/testenv"
)

const square = "mtllib my lib.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0 # a corner\nv 0 1 0\nvt 0.25 1\nusemtl red\nf 1/1/1 2//1 \\\n -2 -1\n"

func library(name string) ([]byte, error) {
	if name != "my lib.mtl" {
		return nil, fs.ErrNotExist
	}
	return []byte("newmtl red\nKd 1 0 0\n"), nil
}

func TestAPolygonBecomesAFanHoweverItIsSaved(t *testing.T) {
	m, err := Decode("a.obj", []byte(square), library)
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(m.Triangles, [][3]int{{0, 1, 2}, {0, 2, 3}}) || m.Vertices[0] != (mesh.Vertex{U: 0.25}) ||
		m.Materials[0].Color != [3]float32{1, 0, 0} || m.Poses[0].Positions[2] != [3]float32{1, 1, 0} {
		t.Errorf("got %+v", m)
	}
	for _, end := range []string{" \r\n", "\r"} {
		other, err := Decode("a.obj", []byte("\ufeff"+strings.ReplaceAll(square, "\n", end)), library)
		if !reflect.DeepEqual(other, m) {
			t.Errorf("with lines that end in %q: %+v, %v", end, other, err)
		}
	}
}

func TestFaultsGiveTheirLine(t *testing.T) {
	for text, words := range map[string]string{
		"v 0 0 0\nf 1 1 2": `a.obj:2: "2" is not one of the 1 vertices`, "v 0 0,5 0": `a.obj:1: "0,5" is not a number`, "v 0 0 0": "has no faces",
	} {
		_, err := Decode("a.obj", []byte(text), library)
		testenv.WantError(t, err, words)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(square))
	f.Fuzz(func(t *testing.T, data []byte) {
		if m, err := Decode("a.obj", data, library); err == nil && len(m.Poses[0].Positions) != len(m.Vertices) {
			t.Error("some vertex has no position")
		}
	})
}
