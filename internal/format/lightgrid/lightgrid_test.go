package lightgrid

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/geom"
)

// row is a lump written out by hand: three points along x, the last of them solid.
const row = "\x00\x00\x00\x42\x00\x00\x00\x42\x00\x00\x00\x42" + // spacing 32
	"\x03\x00\x00\x00\x01\x00\x00\x00\x01\x00\x00\x00" + // size
	"\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00" + // origin
	"\x02" + "\x00\x00\x00\x80" + "\x00\x00\x00\x00" + "\x01\x00\x00\x00" + // styles, root, nodes, leaves
	"\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00" + "\x03\x00\x00\x00\x01\x00\x00\x00\x01\x00\x00\x00" +
	"\x01\x00\x64\x00\x00" + "\x02\x00\xc8\x00\x00\x01\x00\x28\x00" + "\xff"

func TestSampleBlendsOpenPointsAndTheirStyles(t *testing.T) {
	g, err := Decode("a.bsp", []byte(row))
	if err != nil || string(g.Encode()) != row {
		t.Fatalf("the lump did not come back the same: %v", err)
	}
	for x, want := range map[float32]geom.Vec3{0: {100}, 8: {125, 5}, 48: {200, 20}, -16: {100}} {
		if got, ok := g.Sample(geom.Vec3{x}, []float32{1, 0.5}); !ok || got != want {
			t.Errorf("at x = %v got %v, %v; want %v", x, got, ok, want)
		}
	}
	for _, x := range []float32{64, -33, 1e30} {
		if got, ok := g.Sample(geom.Vec3{x}, []float32{1}); ok {
			t.Errorf("at x = %v, with no open point near, got %v", x, got)
		}
	}
}

func TestTheOctreeKeepsEveryPointAndDropsSolidSpace(t *testing.T) {
	layout := Layout{Spacing: geom.Vec3{32, 32, 32}, Size: [3]int32{61, 50, 9}}
	index := func(i int) [3]int32 { return [3]int32{int32(i % 61), int32(i / 61 % 50), int32(i / 61 / 50)} }
	points := make([]Point, 61*50*9)
	for i := range points {
		if at := index(i); at[0]+at[1] < 9 {
			points[i] = Point{true, 1, [MaxStyles]Light{{3, [3]byte{byte(at[0]), byte(at[1]), byte(at[2])}}}}
		}
	}
	lump := New(layout, points).Encode()
	g, err := Decode("a.bsp", lump)
	if err != nil || len(lump) > len(points)/4 {
		t.Fatalf("%d bytes, %v", len(lump), err)
	}
	for i, want := range points {
		if got := g.At(index(i)); got != want {
			t.Fatalf("point %v is %v, want %v", index(i), got, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(row))
	f.Fuzz(func(t *testing.T, data []byte) {
		g, err := Decode("a.bsp", data)
		if err != nil {
			return
		}
		g.Sample(g.Origin, []float32{1})
		if again, err := Decode("b.bsp", g.Encode()); err != nil || !bytes.Equal(again.Encode(), g.Encode()) {
			t.Errorf("the lump changed when written and read again: %v", err)
		}
	})
}

// Limits: lightgrid.maxDepth.
func TestATreeMayBe32Deep(t *testing.T) {
	for depth, want := range map[int]string{32: "<nil>", 33: "more than 32 deep"} {
		g := Grid{Layout: Layout{Spacing: geom.Vec3{1, 1, 1}}, root: refSolid}
		for i := range depth {
			n := node{Children: [8]uint32(slices.Repeat([]uint32{refSolid}, 8))}
			n.Children[0] = g.root
			g.nodes, g.root = append(g.nodes, n), uint32(i)
		}
		if _, err := Decode("m.bsp", g.Encode()); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%d deep: %v", depth, err)
		}
	}
}
