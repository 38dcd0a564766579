package light

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/format/lightgrid"
	"github.com/temblor-engine/temblor/internal/format/lit"
	"github.com/temblor-engine/temblor/internal/format/qmap"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/mapc/diag"
	"github.com/temblor-engine/temblor/internal/testenv"
)

func TestHDRKeepsLightThatBytesCannot(t *testing.T) {
	b := bakeMap(t, "-hdr -bspxhdr", room("red", "", overhead("delay=3,light=2048")))
	file, err := lit.DecodeLump("a.bsp", lit.LumpHDR, b.Extension(lit.LumpHDR), len(b.Lighting))
	if err != nil || !bytes.Equal(file.Encode(), b.Lit) {
		t.Fatalf("the lump is not the file: %v", err)
	}
	if at := b.offset(geom.Vec3{}, 0); lit.Unpack(file.HDR[at]) != [3]float32{8, 8, 8} || b.Lighting[at] != 255 {
		t.Errorf("got %v and %d", lit.Unpack(file.HDR[at]), b.Lighting[at])
	}
}

func TestDirectionsPointAtTheLightInTheTexturesFrame(t *testing.T) {
	b := bakeMap(t, "-lux -bspx", room("red", "", overhead("_color=1 0 0")))
	if b.Lit != nil || !bytes.Equal(b.Lux[8:], b.Extension(lumpDirections)) || len(b.Extension(lit.LumpRGB)) != 3*len(b.Lighting) {
		t.Fatal("-bspx must put colours and directions in the level, and need no .lit")
	}
	// From (96, 0) the light is at (-0.6, 0, 0.8).
	if got := b.Lux[8+3*b.offset(geom.Vec3{96, 0, 0}, 0):][:3]; got[0] != 51 || got[1]/2 != 63 && got[1] != 128 || got[2] != 230 {
		t.Errorf("got %v", got)
	}
}

func TestTheGridHoldsTheLightInTheAir(t *testing.T) {
	b := bakeMap(t, "-lightgrid", room("red", "", entity("light", "origin=0 0 224,style=1"), entity("func_detail", "", shelf("red"))))
	grid, err := lightgrid.Decode("a.bsp", b.Extension(lightgrid.Lump))
	if err != nil {
		t.Fatal(err)
	}
	for z, want := range map[float32]float32{128: (300 - 96) / 2, 32: 0} {
		if got, ok := grid.Sample(geom.Vec3{0, 0, z}, []float32{0, 1}); !ok || got != grey(want) {
			t.Errorf("at height %v got %v, %v; want %v", z, got, ok, want)
		}
	}
	if _, ok := grid.Sample(geom.Vec3{0, 0, 64}, []float32{0, 1}); ok {
		t.Error("a point inside the shelf is open")
	}
}

// onDisk is a compiled level in a folder, for the command to work on.
type onDisk string

func save(t *testing.T, entities []qmap.Entity) onDisk {
	data, err := compile(t, entities).BSP.Encode()
	name := filepath.Join(t.TempDir(), "a")
	if err == nil {
		err = os.WriteFile(name+".bsp", data, 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
	return onDisk(name)
}

func (d onDisk) run(flags string) (status int, output string) {
	var out strings.Builder
	return Main(append(strings.Fields(flags), string(d)), &out, &out), out.String()
}

func (d onDisk) read(ext string) []byte {
	data, _ := os.ReadFile(string(d) + ext)
	return data
}

func TestEachRunLeavesJustTheFilesThatFitTheLevel(t *testing.T) {
	d := save(t, room("red", "", overhead("_color=1 0 0")))
	d.run("-lux")
	level, colors := d.read(".bsp"), d.read(".lit")
	if colors == nil || d.read(".lux") == nil {
		t.Fatal("a coloured light and -lux wrote no files")
	}
	if d.run("-onlyents"); !bytes.Equal(d.read(".bsp"), level) || !bytes.Equal(d.read(".lit"), colors) {
		t.Error("-onlyents changed the light")
	}
	if d.run("-litonly -range 1"); !bytes.Equal(d.read(".bsp"), level) || bytes.Equal(d.read(".lit"), colors) || len(d.read(".lit")) != len(colors) {
		t.Error("-litonly must change the .lit file alone")
	}
	if d.run("-nolights -minlight 20"); d.read(".lit") != nil || d.read(".lux") != nil {
		t.Error("files of an earlier run were left")
	}
}

func TestBadInputIsNamedAndLosesNothing(t *testing.T) {
	var many []qmap.Entity
	for i := range 33 {
		many = append(many, overhead(fmt.Sprint("targetname=t", i)))
	}
	for _, c := range []struct {
		flags    string
		entities []qmap.Entity
		status   int
		want     string
	}{
		{"", many, 1, "more than 32 names switch lights"},
		{"-litonly", nil, 1, "already lit"},
		{"-lightgrid -lightgrid_dist 0 8 8", nil, 1, "lightgrid_dist must be"},
		{"-sunlight_color 1 1", nil, 2, "needs three numbers"},
		{"-dirtdebug", nil, 0, "WARNING: -dirtdebug is not supported"},
		{"", []qmap.Entity{overhead("wait=0;5")}, 0, `light at (0 0 129): wait needs a number, not "0;5"`},
		{"", []qmap.Entity{overhead("delay=9")}, 0, "delay needs a number from 0 to 5"},
		{"", []qmap.Entity{overhead("_surface=lmap")}, 0, "_surface names lmap, which is on no face"},
		{"", []qmap.Entity{overhead("_surface_radiosity=1")}, 0, "_surface_radiosity is not supported"},
	} {
		d := save(t, room("red", "", c.entities...))
		before := d.read(".bsp")
		if status, out := d.run(c.flags); status != c.status || !strings.Contains(out, c.want) || bytes.Equal(before, d.read(".bsp")) != (status != 0) {
			t.Errorf("status %d and %q; want %d and %q, and the level changed only on success", status, out, c.status, c.want)
		}
	}
}

// LibreQuake's start was lit by ericw-tools with these flags. The side files of its qbsp are not at hand, which costs some likeness.
func TestLightIsWithinThreeLevelsOfEricwTools(t *testing.T) {
	theirs, err := diag.Open(filepath.Join(testenv.LibreQuake(t), "id1", "maps", "start.bsp"))
	if err != nil {
		t.Fatal(err)
	}
	ours := *theirs.File
	ours.Faces = slices.Clone(ours.Faces)
	if _, err := Bake(&ours, Options{Threads: 2, Flags: []string{"-bounce", "-dirt", "-extra4"}}, nil); err != nil {
		t.Fatal(err)
	}
	if d := diag.DiffLight(&diag.Level{File: &ours}, &diag.Level{File: theirs.File}); !d.ByLuxel || d.Mean > 3 {
		t.Errorf("the difference is %+v", d)
	}
}

// FuzzBake gives light whatever the level decoder accepts, such as corners that are not numbers.
func FuzzBake(f *testing.F) {
	data, err := compile(f, room("sky1", "_sunlight=9,_bounce=1", overhead("_surface=red"), entity("func_wall", "_shadow=1,_phong=1", shelf("{bars")))).BSP.Encode()
	if err != nil {
		f.Fatal(err)
	}
	f.Add(uint32(0), uint32(bsp.BSP29))
	f.Fuzz(func(t *testing.T, at, word uint32) {
		level, err := bsp.Decode("a.bsp", damage(data, at, word))
		if err != nil {
			return
		}
		if _, err := Bake(level, Options{}, nil); err == nil && level.Check() != nil {
			t.Error(level.Check())
		}
	})
}

func damage(data []byte, at, word uint32) []byte {
	data = slices.Clone(data)
	binary.LittleEndian.PutUint32(data[int(at)%(len(data)/4)*4:], word)
	return data
}
