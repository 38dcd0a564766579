package vis

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/format/prt"
	"github.com/temblor-engine/temblor/internal/format/wad"
)

// plan is a level drawn from above: each '.' is a cell 64 units wide, and one leaf.
type plan struct {
	leaf    map[[2]int]int32
	portals *prt.File
}

func newPlan(rows ...string) *plan {
	p := &plan{leaf: map[[2]int]int32{}, portals: &prt.File{}}
	for y, row := range rows {
		for x, c := range row {
			if c == '#' {
				continue
			}
			here := int32(len(p.leaf))
			p.leaf[[2]int{x, y}], p.portals.LeafCluster = here, append(p.portals.LeafCluster, here)
			x0, y0, x1, y1 := float64(64*x), float64(64*y), float64(64*x+64), float64(64*y+64)
			if west, ok := p.leaf[[2]int{x - 1, y}]; ok {
				p.join(here, west, [][3]float64{{x0, y0, 0}, {x0, y0, 64}, {x0, y1, 64}, {x0, y1, 0}})
			}
			if south, ok := p.leaf[[2]int{x, y - 1}]; ok {
				p.join(here, south, [][3]float64{{x1, y0, 0}, {x1, y0, 64}, {x0, y0, 64}, {x0, y0, 0}})
			}
		}
	}
	p.portals.Clusters = len(p.leaf)
	return p
}

func (p *plan) join(front, back int32, points [][3]float64) {
	p.portals.Portals = append(p.portals.Portals, prt.Portal{Clusters: [2]int32{front, back}, Points: points})
}

func (p *plan) level() *bsp.File {
	leaves := len(p.portals.LeafCluster)
	return &bsp.File{Leaves: slices.Repeat([]bsp.Leaf{{Contents: bsp.Empty}}, leaves+1), Models: []bsp.Model{{VisLeaves: int32(leaves)}}}
}

func (p *plan) compute(t *testing.T, opt Options) *bsp.File {
	t.Helper()
	level := p.level()
	if err := Compute(level, p.portals, opt, nil); err != nil {
		t.Fatal(err)
	}
	return level
}

func sees(level *bsp.File, from, to int32) bool {
	row := make([]byte, level.VisRowSize())
	level.VisibleLeaves(int(from)+1, row)
	return row[to/8]>>(to%8)&1 != 0
}

// draw marks what the first cell sees with 'o'.
func (p *plan) draw(level *bsp.File, rows []string) string {
	var out []byte
	for y, row := range rows {
		for x, c := range []byte(row) {
			if leaf, ok := p.leaf[[2]int{x, y}]; ok && sees(level, 0, leaf) {
				c = 'o'
			}
			out = append(out, c)
		}
		out = append(out, '/')
	}
	return string(out)
}

func TestSightGoesOnlyInStraightLines(t *testing.T) {
	rows := []string{
		".....",
		"####.",
		"####.",
		"####......",
	}
	p := newPlan(rows...)
	for name, c := range map[string]struct {
		opt  Options
		want string
	}{
		// The steepest line from the first cell falls one unit in three, and so meets the wall in the second row.
		"full":    {Options{Level: FullLevel}, "ooooo/####o/####./####....../"},
		"level 2": {Options{Level: 2}, "ooooo/####o/####./####....../"},
		"level 0": {Options{}, "ooooo/####o/####o/####oooooo/"},
		"fast":    {Options{Fast: true, Level: FullLevel}, "ooooo/####o/####o/####oooooo/"},
		"near":    {Options{Level: FullLevel, Distance: 130}, "oooo./####./####./####....../"},
	} {
		if got := p.draw(p.compute(t, c.opt), rows); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func randomPlan(r *rand.Rand, size int) *plan {
	rows := make([]string, size)
	for y := range rows {
		for range size {
			rows[y] += string(".#.."[r.IntN(4)])
		}
	}
	return newPlan(rows...)
}

// Random lines find nearly every pair of cells that a line joins, so they bound the answer from both sides.
func TestNoClearLineIsCulledAndLittleElseIsKept(t *testing.T) {
	const size = 14
	r := rand.New(rand.NewPCG(1, 2))
	p := randomPlan(r, size)
	level := p.compute(t, Options{Level: FullLevel, Threads: 2})
	joined := map[[2]int32]bool{}
	for range 300_000 {
		x, y, dx, dy := r.Float64()*size, r.Float64()*size, r.NormFloat64(), r.NormFloat64()
		cell := [2]int{int(x), int(y)}
		from, open := p.leaf[cell]
		for to := from; open; to, open = p.leaf[cell] {
			joined[[2]int32{from, to}] = true
			nextX, nextY := max((float64(cell[0])-x)/dx, (float64(cell[0]+1)-x)/dx), max((float64(cell[1])-y)/dy, (float64(cell[1]+1)-y)/dy)
			axis, move := 0, dx
			if nextY < nextX {
				axis, move = 1, dy
			}
			if cell[axis]++; move < 0 {
				cell[axis] -= 2
			}
		}
	}
	kept := 0
	for from := range int32(len(p.leaf)) {
		for to := range int32(len(p.leaf)) {
			if sees(level, from, to) {
				kept++
			} else if joined[[2]int32{from, to}] {
				t.Errorf("a line joins leaves %d and %d", from, to)
			}
		}
	}
	if kept*100 > len(joined)*110 {
		t.Errorf("%d pairs were kept, and lines join only %d", kept, len(joined))
	}
}

func TestThreadsDoNotChangeTheResult(t *testing.T) {
	p := randomPlan(rand.New(rand.NewPCG(3, 4)), 20)
	one, many := p.compute(t, Options{Level: FullLevel, Threads: 1}), p.compute(t, Options{Level: FullLevel, Threads: 200})
	if !bytes.Equal(one.Visibility, many.Visibility) || !slices.Equal(one.Leaves, many.Leaves) {
		t.Error("1 thread and 200 disagree")
	}
}

func TestLeavesOfAClusterShareItsSight(t *testing.T) {
	p := newPlan("..#.")
	p.portals.LeafCluster = []int32{2, 0, 1, 2, 1}
	row := make([]byte, 1)
	level := p.compute(t, Options{Level: FullLevel})
	for leaf, want := range []byte{0b01001, 0b10110, 0b10110, 0b01001, 0b10110} {
		if level.VisibleLeaves(leaf+1, row); row[0] != want {
			t.Errorf("leaf %d sees %05b, want %05b", leaf+1, row[0], want)
		}
	}
}

func TestASoundIsHeardWhereItsSourceIsSeen(t *testing.T) {
	for _, c := range []struct {
		texture string
		opt     Options
		want    [4]byte
	}{
		{"*WATER1", Options{}, [4]byte{255, 0, 0, 0}},
		{"*slime", Options{NoAmbientWater: true}, [4]byte{255, 0, 0, 0}},
		{"sky4", Options{}, [4]byte{0, 255, 0, 0}},
		{"*lava1", Options{}, [4]byte{0, 0, 0, 255}},
		{"*teleport", Options{}, [4]byte{}},
		{"sky4", Options{NoAmbientSky: true}, [4]byte{}},
		{"*lava1", Options{NoAmbientLava: true}, [4]byte{}},
	} {
		p := newPlan("..#.")
		level := p.level()
		level.Textures, level.TexInfos, level.Faces = []wad.MipTex{{Name: c.texture}}, make([]bsp.TexInfo, 1), make([]bsp.Face, 1)
		level.MarkSurfaces, level.Leaves[1].NumMarks = []uint32{0}, 1
		if err := Compute(level, p.portals, c.opt, nil); err != nil || level.Leaves[2].Ambient != c.want || level.Leaves[3].Ambient != [4]byte{} {
			t.Errorf("%s, %+v: next door %v, walled off %v, %v", c.texture, c.opt, level.Leaves[2].Ambient, level.Leaves[3].Ambient, err)
		}
	}
}

func TestAFailedRunNamesTheCauseAndKeepsTheLevel(t *testing.T) {
	level := newPlan("..").level()
	level.Format, level.Models[0].HeadNodes = bsp.BSP29, [4]int32{-1, -1, -1, -1}
	before, err := level.Encode()
	if err != nil {
		t.Fatal(err)
	}
	for portals, want := range map[string]string{
		"":                                      "no leak",
		"PRT1\n2\n1\n4 0 1 (0 0":                "a.prt:4",
		string(newPlan("...").portals.Encode()): "different compiles",
		string(newPlan("..").portals.Encode()):  "average leaves visible: 2",
	} {
		name := filepath.Join(t.TempDir(), "a")
		if err := os.WriteFile(name+".bsp", before, 0o666); err != nil {
			t.Fatal(err)
		}
		if portals != "" {
			if err := os.WriteFile(name+".prt", []byte(portals), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		var out strings.Builder
		status := Main([]string{"-level", "4", name + ".map"}, &out, &out)
		after, _ := os.ReadFile(name + ".bsp")
		if !strings.Contains(out.String(), want) || bytes.Equal(before, after) != (status == 1) {
			t.Errorf("status %d and %q, want %q; the level changed: %v", status, out.String(), want, !bytes.Equal(before, after))
		}
	}
}

func TestPortalsCannotDeclareMoreClustersThanTheLevelHasRoomFor(t *testing.T) {
	p := newPlan("..")
	p.portals.Clusters = prt.MaxLeaves
	if err := Compute(p.level(), p.portals, Options{}, nil); !strings.Contains(fmt.Sprint(err), "4194304 clusters, and the level has room for 2") {
		t.Error(err)
	}
}
