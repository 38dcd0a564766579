package kit

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/format/qmap"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/mapc/qbsp"
)

func volume(pieces ...solid) (sum float64) {
	for _, piece := range pieces {
		for _, face := range piece.sides {
			sum += face.polygon.Area() * face.plane.Dist / 3
		}
	}
	return sum
}

func TestSubtractTakesAwayJustWhatOverlaps(t *testing.T) {
	cube := newSolid(Box(0, 0, 0, 60, 60, 60))
	for name, c := range map[string]struct {
		hollow Shape
		want   float64
	}{
		"corner":   {Box(30, 30, 30, 99, 99, 99), 216000 - 27000},
		"inside":   {Join(Square(15, 10), Shape{{0, 0, 40}}).Move(30, 30, 0), 216000 - 30*30*30/3},
		"touching": {Box(60, 0, 0, 99, 60, 60), 216000},
		"all":      {Box(0, 0, 0, 60, 60, 60), 0},
	} {
		if got := volume(subtract([]solid{cube}, newSolid(c.hollow))...); math.Abs(got-c.want) > 0.1 {
			t.Errorf("%s: %v is left, not %v", name, got, c.want)
		}
	}
}

func TestPiecesAreJoinedOnlyIntoConvexSolids(t *testing.T) {
	pieces := merge(nil, newSolid(Box(0, 0, 0, 10, 10, 10)))
	pieces = merge(pieces, newSolid(Box(10, 0, 0, 20, 10, 5)))
	if len(pieces) != 2 {
		t.Errorf("a step became %d pieces", len(pieces))
	}
	if pieces = merge(pieces, newSolid(Box(10, 0, 5, 20, 10, 10))); len(pieces) != 1 || math.Abs(volume(pieces...)-2000) > 0.1 {
		t.Errorf("a box became %d pieces, of volume %v", len(pieces), volume(pieces...))
	}
}

func compile(t *testing.T, l *Level) *bsp.File {
	t.Helper()
	entities, err := qmap.Parse(l.Name, string(qmap.Encode(l.Map())))
	if err != nil {
		t.Fatal(err)
	}
	result, err := qbsp.Compile(l.Name, entities, qbsp.Defaults())
	if err != nil || result.Leak != nil {
		t.Fatal(err, result.Leak)
	}
	return result.BSP
}

func TestCarvedLevelsNeverLeak(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 4 {
		level, origin := New("random", Material{Texture: "rock"})
		var middles []P
		for range 5 {
			s := origin.At(random.IntN(300), random.IntN(300), random.IntN(100), 90*random.IntN(4))
			s.Carve(Plain("slate"), Join(Arch(64+random.IntN(64), 64, 96), Shape{{0, -64, -64}, {0, 64, -64}}).Along(-64, 200))
			s.Entity("info_null")
			middles = append(middles, s.World(P{}))
		}
		compiled := compile(t, level)
		for _, p := range middles {
			if compiled.LeafAt(geom.Vec3{float32(p[0]), float32(p[1]), float32(p[2])}) == 0 {
				t.Errorf("%v is solid", p)
			}
		}
	}
}

func TestRoomsThatShareAFloorEachKeepTheirOwn(t *testing.T) {
	level, s := New("rooms", Material{Texture: "rock"})
	s.Carve(Plain("flags"), Box(-128, -64, 0, 8, 64, 128))
	s.Carve(Plain("tiles"), Box(0, -64, 0, 128, 64, 128)) // where they overlap, the later wins
	s.At(0, 0, 64, 0).Entity("info_null")
	compiled := compile(t, level)
	for i := range compiled.Faces {
		face := &compiled.Faces[i]
		for corner := range int(face.NumEdges) {
			if x, name := compiled.Corner(face, corner)[0], compiled.TextureName(face); x < 0 && name != "flags" || x > 0 && name != "tiles" {
				t.Errorf("%s at x = %v", name, x)
			}
		}
	}
}
