package md3

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/format/raw"
	"github.com/temblor-engine/temblor/internal/testenv"
)

func sample() *File {
	s := Surface{Name: "body", Shaders: []string{"progs/body.tga"}, Triangles: [][3]int32{{0, 1, 2}}, UVs: [][2]float32{{0, 0}, {1, 0}, {0, 1}}}
	for i := range int16(6) {
		s.Vertices = append(s.Vertices, Vertex{[3]int16{i, -64 * i, 640}, [2]uint8{64, uint8(i)}})
	}
	return &File{NumFrames: 2, Surfaces: []Surface{s, s}}
}

// The sizes are those of Quake III's qfiles.h.
func TestRecordsHaveTheirSizesOnDisk(t *testing.T) {
	if got := [...]int{raw.Size[header](), raw.Size[surfaceHeader](), raw.Size[shader](), raw.Size[Vertex]()}; got != [...]int{108, 108, 68, 8} {
		t.Errorf("got %v", got)
	}
	if got, err := Decode("m.md3", sample().Encode()); !reflect.DeepEqual(got, sample()) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestDamageIsNamed(t *testing.T) {
	data := sample().Encode()
	for n := range len(data) {
		_, err := Decode("m.md3", data[:n])
		testenv.WantError(t, err, "m.md3: ")
	}
	bad := sample()
	bad.Surfaces[1].Triangles = [][3]int32{{0, 3, 1}}
	_, err := Decode("m.md3", bad.Encode())
	testenv.WantError(t, err, "m.md3: surface 1: triangle 0: uses vertices [0 3 1], but there are 3")
}

func TestSkinFilesAsPeopleTypeThem(t *testing.T) {
	text := "\ufeffBody, progs\\a.tga\r\n\r\n// a note\r\ntag_head,\r\nhead,progs/h\r\n body ,\"progs/b\""
	if got := SkinPictures([]byte(text), "body"); !slices.Equal(got, []string{`progs\a.tga`, "progs/b"}) {
		t.Errorf("got %q", got)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(sample().Encode())
	f.Fuzz(func(t *testing.T, data []byte) {
		SkinPictures(data, "body")
		model, err := Decode("f.md3", data)
		if err != nil {
			testenv.WantError(t, err, "f.md3")
			return
		}
		for _, s := range model.Surfaces {
			if len(s.Vertices) != model.NumFrames*len(s.UVs) {
				t.Errorf("%d vertices in %d frames of %d", len(s.Vertices), model.NumFrames, len(s.UVs))
			}
		}
	})
}

// Limits: md3.MaxVertices.
func TestASurfaceMayHave65536Vertices(t *testing.T) {
	for count, want := range map[int]string{65536: "<nil>", 65537: "at most 65536"} {
		f := File{NumFrames: 1, Surfaces: []Surface{{UVs: make([][2]float32, count), Vertices: make([]Vertex, count)}}}
		if _, err := Decode("m.md3", f.Encode()); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%d vertices: %v", count, err)
		}
	}
}
