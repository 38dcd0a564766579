package inspect

import (
	"cmp"
	"errors"

	"github.com/temblor-engine/temblor/internal/collide"
	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/server/world"
	"github.com/temblor-engine/temblor/internal/vm"
)

// The slice of the level around the player: its cells along a side, and the units of each.
const sliceCells, cellSize = 96, 8

// PhysicsState is the player as the server has it, and what is around.
type PhysicsState struct {
	Time     float64
	Entities int
	Player   Body
	Traces   []Trace
	// Slice is the level cut at the player's middle, in rows from the south. A cell is # in a wall,
	// + where only the player's hull is solid, ~ in a liquid and . in the open.
	Slice       []string
	SliceCorner geom.Vec3
	CellSize    float32
	Near        []Body
}

// Body is an entity's place and motion.
type Body struct {
	Number           int
	Class            string
	Origin, Velocity geom.Vec3
	Box              geom.Box
	OnGround         bool
}

// Trace is how far something of one size gets from the player, straight ahead.
type Trace struct {
	Name, Hit   string
	Distance    float32
	End, Normal geom.Vec3
	Size        geom.Box
	Stuck       bool
}

// ErrNoLevel is the answer of the server's layers when there is no server.
var ErrNoLevel = errors.New("this needs a level that is running here, not a demo or another machine's game")

func (in *Inspector) player() (*world.World, *world.Edict, error) {
	if w := in.World(); w != nil && len(w.Edicts) > 1 && w.Edicts[1].Connected {
		return w, w.Edicts[1], nil
	}
	return nil, nil, ErrNoLevel
}

func describeBody(w *world.World, b *collide.Body) Body {
	v := b.V
	return Body{int(b.Number), plain(w.VM.Keep(v.ClassName)), v.Origin, v.Velocity, v.AbsBox, v.Has(vm.FlagOnGround)}
}

// DescribePhysics asks the very traces that the game does.
func (in *Inspector) DescribePhysics() (s PhysicsState, err error) {
	w, player, err := in.player()
	if err != nil {
		return s, err
	}
	const half = sliceCells * cellSize / 2
	from := player.V.Origin
	s = PhysicsState{Time: w.Time(), Player: describeBody(w, &player.Body), CellSize: cellSize, SliceCorner: from.Sub(geom.Vec3{half, half})}
	around := geom.Box{Min: from.Sub(geom.Vec3{half, half, 24}), Max: from.Add(geom.Vec3{half, half, 32})}
	for _, e := range w.Edicts[1:] {
		if e.Free {
			continue
		}
		if s.Entities++; e != player && e.V.Solid >= vm.SolidBox && e.V.AbsBox.Touches(around) {
			s.Near = append(s.Near, describeBody(w, &e.Body))
		}
	}
	ahead, _, _ := geom.Basis(geom.Vec3{0, player.V.ViewAngles[geom.Yaw], 0})
	to := from.AddScaled(half, ahead)
	err = w.VM.Protect(func() {
		for _, t := range []Trace{
			{Name: "point"}, {Name: "player", Size: player.V.Box}, {Name: "large monster", Size: geom.Box{Min: geom.Vec3{-32, -32, -24}, Max: geom.Vec3{32, 32, 64}}},
		} {
			var result collide.Trace
			if w.Space.Sweep(&result, &from, &to, &t.Size, collide.Everything, &player.Body); result.Hit != nil {
				t.Hit = cmp.Or(describeBody(w, result.Hit).Class, "something")
			}
			t.Distance, t.End, t.Normal, t.Stuck = result.Fraction*half, result.End, result.Plane.Normal, result.StartSolid
			s.Traces = append(s.Traces, t)
		}
	})
	s.Slice = slice(w.BSP, s.SliceCorner)
	return s, err
}

func slice(level *bsp.File, corner geom.Vec3) (rows []string) {
	var row [sliceCells]byte
	for y := range sliceCells {
		for x := range row {
			p := corner.AddScaled(cellSize, geom.Vec3{float32(x) + 0.5, float32(y) + 0.5})
			switch contents := level.Leaves[level.LeafAt(p)].Contents; {
			case contents == bsp.Solid || contents == bsp.Sky:
				row[x] = '#'
			case stopsPlayer(level, p):
				row[x] = '+'
			case contents != bsp.Empty:
				row[x] = '~'
			default:
				row[x] = '.'
			}
		}
		rows = append(rows, string(row[:]))
	}
	return rows
}

func stopsPlayer(level *bsp.File, p geom.Vec3) bool {
	const playerHull = 1
	at := level.Models[0].HeadNodes[playerHull]
	for at >= 0 && int(at) < len(level.ClipNodes) {
		node := &level.ClipNodes[at]
		if at = node.Children[0]; level.Planes[node.Plane].Distance(p) < 0 {
			at = node.Children[1]
		}
	}
	return bsp.Contents(at) == bsp.Solid
}
