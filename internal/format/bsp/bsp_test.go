package bsp

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/format/raw"
	"github.com/temblor-engine/temblor/internal/format/wad"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/testenv"
)

// floor is open above z = 0, with one triangle on the ground.
func floor(format Format) *File {
	return &File{
		Format: format, Entities: []byte("{}\x00"), Visibility: []byte{1}, Lighting: make([]byte, 16),
		Planes:   []Plane{{geom.Plane{Normal: geom.Vec3{0, 0, 1}}, 2}},
		Textures: []wad.MipTex{{}, {Name: "stub", Width: 16, Height: 16}},
		Vertices: []geom.Vec3{{-1, 0, 0}, {-1, 33, 0}, {32, 0, 0}},
		Edges:    [][2]uint32{{}, {0, 1}, {2, 1}, {2, 0}}, SurfEdges: []int32{1, -2, 3},
		TexInfos: []TexInfo{{Vecs: [2][4]float32{{1}, {0, 1}}, Texture: 1}},
		Faces:    []Face{{NumEdges: 3, Styles: [4]byte{0, NoStyle, NoStyle, NoStyle}}},
		Nodes:    []Node{{Children: [2]int32{^1, ^0}, NumFaces: 1}}, MarkSurfaces: []uint32{0},
		Leaves:     []Leaf{{Contents: Solid}, {Contents: Empty, NumMarks: 1}},
		ClipNodes:  []ClipNode{{Children: [2]int32{int32(Empty), int32(Solid)}}},
		Models:     []Model{{VisLeaves: 1, NumFaces: 1}},
		Extensions: []Extension{{"RGBLIGHTING", []byte{1, 2, 3}}},
	}
}

func encode(t testing.TB, f *File) []byte {
	data, err := f.Encode()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// The sizes are those of bspfile.h.
func TestRecordsHaveTheirSizesOnDisk(t *testing.T) {
	got := [...]int{
		raw.Size[header](), raw.Size[Plane](), raw.Size[TexInfo](), raw.Size[Model](),
		raw.Size[node29](), raw.Size[node2PSB](), raw.Size[Node](), raw.Size[leaf29](), raw.Size[leaf2PSB](), raw.Size[Leaf](),
		raw.Size[face29](), raw.Size[Face](), raw.Size[clipNode29](), raw.Size[ClipNode](),
	}
	if want := [...]int{124, 20, 40, 64, 24, 32, 44, 28, 32, 44, 20, 28, 8, 12}; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEveryLayoutHoldsTheSameLevel(t *testing.T) {
	for _, format := range []Format{BSP29, BSP2PSB, BSP2} {
		if got, err := Decode("m.bsp", encode(t, floor(format))); !reflect.DeepEqual(got, floor(format)) {
			t.Errorf("%v: got %+v, %v", format, got, err)
		}
	}
}

func TestSharingGivesTheSameLevelAtAnyAlignment(t *testing.T) {
	for shift := range 4 {
		data := append(make([]byte, shift), encode(t, floor(BSP2))...)[shift:]
		got, err := DecodeShared("m.bsp", data)
		if !reflect.DeepEqual(got, floor(BSP2)) {
			t.Fatalf("shifted by %d: got %+v, %v", shift, got, err)
		}
		clear(data)
		if shared := got.Vertices[1][1] == 0; shared != (shift == 0) {
			t.Errorf("shifted by %d: the vertices are shared: %t", shift, shared)
		}
	}
}

func TestQueries(t *testing.T) {
	f := floor(BSP29)
	// s runs from -1 to 32, so luxels -1 to 2; t from 0 to 33, so 0 to 3.
	if origin, size := f.LightmapExtent(&f.Faces[0]); origin != [2]int{-1, 0} || size != [2]int{4, 4} {
		t.Errorf("lightmap at %v, size %v", origin, size)
	}
	if above, on := f.LeafAt(geom.Vec3{0, 0, 1}), f.LeafAt(geom.Vec3{}); above != 1 || on != 0 {
		t.Errorf("leaves %d and %d", above, on)
	}
}

// In single precision 0.1 x 160 rounds to 16, which leaves 0 and a luxel
// fewer than the compiler made. In double it leaves 0.00000024.
func TestLightmapSizesAreRoundedAsCompilersDo(t *testing.T) {
	f := floor(BSP29)
	f.Vertices, f.TexInfos[0].Vecs[0] = []geom.Vec3{{0, 0, 0}, {0, 33, 0}, {160, 0, 0}}, [4]float32{0.1, 0, 0, -16}
	if origin, size := f.LightmapExtent(&f.Faces[0]); origin[0] != -1 || size[0] != 3 {
		t.Errorf("lightmap at %v, size %v", origin, size)
	}
}

func TestVisibilityRunsOfZeros(t *testing.T) {
	row := append(append([]byte{5}, make([]byte, 300)...), 9)
	f := &File{Leaves: make([]Leaf, 2), Models: []Model{{VisLeaves: 302 * 8}}, Visibility: AppendVisRow(nil, row)}
	got := bytes.Repeat([]byte{0xaa}, f.VisRowSize())
	if f.VisibleLeaves(1, got); !bytes.Equal(f.Visibility, []byte{5, 0, 255, 0, 45, 9}) || !bytes.Equal(got, row) {
		t.Errorf("packed %v, unpacked %v", f.Visibility, got)
	}
}

func TestBrokenLevelsAreRefusedByName(t *testing.T) {
	for cause, damage := range map[string]func(*File){
		"face 0: uses plane 9":    func(f *File) { f.Faces[0].Plane = 9 },
		"uses vertex 3":           func(f *File) { f.Edges[1][0] = 3 },
		"node 0: uses leaf 5":     func(f *File) { f.Nodes[0].Children[0] = ^5 },
		"node 0: its tree loops":  func(f *File) { f.Nodes[0].Children[0] = 0 },
		"clipnode 0: its tree":    func(f *File) { f.ClipNodes[0].Children[1] = 0 },
		"leaf 1: uses 2 marksurf": func(f *File) { f.Leaves[1].NumMarks = 2 },
		"no world model":          func(f *File) { f.Models = nil },
		"version 30":              func(f *File) { f.Format = 30 },
	} {
		f := floor(BSP2)
		damage(f)
		_, err := Decode("maps/m.bsp", encode(t, f))
		testenv.WantError(t, err, "maps/m.bsp", cause)
	}
	_, err := Decode("maps/m.bsp", encode(t, floor(BSP29))[:200])
	testenv.WantError(t, err, "maps/m.bsp", "vertices")
}

// The counts are those that ericw-tools reported when it compiled the levels.
func TestLibreQuakesLevels(t *testing.T) {
	for name, want := range map[string][4]int{"start": {1105, 524, 1264, 44}, "e0m8": {5662, 1731, 4909, 98}, "lq_e1m5": {23180, 7038, 30368, 376}} {
		f, err := Decode(name, testenv.ReadLibreQuake(t, "maps/"+name+".bsp"))
		if err != nil {
			t.Fatal(err)
		}
		if got := [4]int{len(f.Faces), len(f.Leaves), len(f.ClipNodes), len(f.Models)}; got != want {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(encode(f, floor(BSP29)))
	f.Add(encode(f, floor(BSP2)))
	f.Add(append([]byte(" 46Q"), encode(f, floor(BSP29))[4:]...))
	f.Fuzz(func(t *testing.T, data []byte) {
		level, err := Decode("f.bsp", data)
		if err != nil {
			testenv.WantError(t, err, "f.bsp")
			return
		}
		level.VisibleLeaves(level.LeafAt(geom.Vec3{1, 2, 3}), make([]byte, level.VisRowSize()))
		for i := range level.Faces {
			level.LightmapExtent(&level.Faces[i])
		}
		if lightmaps, _, _ := level.CustomLightmaps(); lightmaps != nil && len(lightmaps) != len(level.Faces) {
			t.Errorf("%d lightmaps for %d faces", len(lightmaps), len(level.Faces))
		}
	})
}

func FuzzPatchVisibility(f *testing.F) {
	leaves := raw.Bytes([]leaf29{{Contents: Solid}, {Contents: Water}})
	f.Add(slices.Concat([]byte("m.bsp"), make([]byte, 27), raw.Bytes([]int32{68, 4, 1, 56}), leaves))
	f.Fuzz(func(t *testing.T, data []byte) {
		level := floor(BSP29)
		if err := level.PatchVisibility("m.vis", data, "m.bsp"); err != nil && !reflect.DeepEqual(level, floor(BSP29)) {
			t.Errorf("the level changed, despite %v", err)
		}
		if err := level.Check(); err != nil {
			t.Error(err)
		}
	})
}

// Limits: bsp.maxSharedTexels.
func TestTexturesCannotMultiplyTheFileBySharingPixels(t *testing.T) {
	const side = 1024
	texture := wad.MipTex{Name: "a", Width: side, Height: side, Levels: [4][]byte{make([]byte, side*side)}}
	for count, refused := range map[int32]bool{65: false, 66: true} { // one has the pixels, and 64 may share them
		table := append([]int32{count}, slices.Repeat([]int32{4 + 4*count}, int(count))...)
		err := new(File).decodeTextures("m.bsp", texture.Append(raw.Bytes(table)))
		if refused != strings.Contains(fmt.Sprint(err), "m.bsp: they overlap by more than 67108864 texels") || refused != (err != nil) {
			t.Errorf("%d textures: %v", count, err)
		}
	}
}
