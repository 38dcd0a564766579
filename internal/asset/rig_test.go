package asset

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/format/wad"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/testenv"
	"github.com/temblor-engine/temblor/internal/vfs"
)

// A rig is a base game and a mod in memory, and what was last loaded from them.
type rig struct {
	*testing.T
	*Set
	files     fstest.MapFS
	said      strings.Builder
	resources *stream.Resources
}

func newRig(t *testing.T) *rig {
	r := &rig{T: t, files: fstest.MapFS{"mod/readme.txt": {}}}
	for _, name := range []string{"gfx/palette.lmp", "gfx/colormap.lmp", "progs/player.mdl"} {
		r.put("id1/"+name, r.read("../../conformance/testdata/game/"+name))
	}
	r.putMap("id1", floorMap())
	return r
}

func (r *rig) read(path string) []byte {
	data, err := os.ReadFile(path)
	if err != nil {
		r.Fatal(err)
	}
	return data
}

func (r *rig) put(name string, data []byte) { r.files[name] = &fstest.MapFile{Data: data} }

// paint puts a PNG of one colour, whatever its name says.
func (r *rig) paint(name string, side int, red uint8) {
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	draw.Draw(picture, picture.Rect, image.NewUniform(color.NRGBA{R: red, A: 255}), image.Point{}, draw.Src)
	var data bytes.Buffer
	if err := png.Encode(&data, picture); err != nil {
		r.Fatal(err)
	}
	r.put(name, data.Bytes())
}

func (r *rig) putMap(game string, f *bsp.File) []byte {
	data, err := f.Encode()
	if err != nil {
		r.Fatal(err)
	}
	r.put(game+"/maps/floor.bsp", data)
	return data
}

// load dresses the map and the player after some commands.
func (r *rig) load(commands ...string) {
	r.Helper()
	files, err := vfs.Mount(vfs.Options{Base: r.files, Mods: []string{"mod"}})
	if err != nil {
		r.Fatal(err)
	}
	r.said.Reset()
	con := console.New(&r.said)
	library := NewLibrary(files, con)
	for _, line := range commands {
		con.Run(line)
	}
	if r.Set, err = library.Load([]string{"", "maps/floor.bsp", "progs/player.mdl"}); err != nil {
		r.Fatal(err)
	}
	r.resources = library.Registry.Snapshot()
}

func (r *rig) wantSaid(words ...string) {
	r.Helper()
	testenv.WantError(r.T, complaint(r.said.String()), words...)
}

type complaint string

func (c complaint) Error() string { return string(c) }

func (r *rig) wall(i int) *stream.Texture {
	return r.resources.Textures[r.World().Materials[i].Texture]
}

func (r *rig) lightAt(x, y float32) geom.Vec3 {
	return r.World().LightAt(geom.Vec3{x, y, 10}, 0, &[stream.MaxStyles]float32{1, 1}, &Floor{})
}

// floorMap is open above z = 0, with one face from 0,0 to 32,32, whose 3x3 luxels are 10, 20 ... 90.
func floorMap() *bsp.File {
	f := &bsp.File{
		Format: bsp.BSP29, Entities: []byte("{}\x00"), Visibility: []byte{1}, Lighting: []byte{10, 20, 30, 40, 50, 60, 70, 80, 90},
		Planes:   []bsp.Plane{{Plane: geom.Plane{Normal: geom.Vec3{0, 0, 1}}, Type: 2}},
		Vertices: []geom.Vec3{{0, 0, 0}, {0, 32, 0}, {32, 32, 0}, {32, 0, 0}},
		Edges:    [][2]uint32{{}, {0, 1}, {1, 2}, {2, 3}, {3, 0}}, SurfEdges: []int32{1, 2, 3, 4},
		TexInfos: []bsp.TexInfo{{Vecs: [2][4]float32{{1}, {0, 1}}}},
		Faces:    []bsp.Face{{NumEdges: 4, Styles: [4]byte{0, bsp.NoStyle, bsp.NoStyle, bsp.NoStyle}}},
		Nodes:    []bsp.Node{{Children: [2]int32{^1, ^0}, NumFaces: 1}}, MarkSurfaces: []uint32{0},
		Leaves: []bsp.Leaf{{Contents: bsp.Solid}, {Contents: bsp.Empty, NumMarks: 1}, {Contents: bsp.Water}},
		Models: []bsp.Model{{VisLeaves: 2, NumFaces: 1}},
	}
	for _, name := range []string{"Stone", "*water", "{fence", "sky1"} {
		t := wad.MipTex{Name: name, Width: 16, Height: 16}
		for level := range t.Levels {
			t.Levels[level] = bytes.Repeat([]byte{7}, 256>>(2*level))
		}
		f.Textures = append(f.Textures, t)
	}
	return f
}
