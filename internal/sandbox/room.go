package sandbox

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/ent"
	"github.com/temblor-engine/temblor/internal/format/qmap"
	"github.com/temblor-engine/temblor/internal/mapc/qbsp"
)

// A Box is the least x, y and z of a brush, and then the greatest.
type Box [6]int

// A Thing is an entity of the room, or a part of its world.
type Thing struct {
	class   string // or "" for the world
	keys    []string
	brushes string
}

// Point returns an entity without brushes. Keys and values alternate.
func Point(class string, x, y, z int, keys ...string) Thing {
	return Thing{class: class, keys: append([]string{"origin", fmt.Sprint(x, y, z)}, keys...)}
}

// Brush returns an entity of one brush.
func Brush(class string, box Box, keys ...string) Thing {
	return Thing{class: class, keys: keys, brushes: box.brush("wall")}
}

// Block returns a part of the world. The texture says what it is: "wall", "sky1", "*water", "*slime" or "*lava".
func Block(texture string, box Box) Thing { return Thing{brushes: box.brush(texture)} }

// WorldKeys returns keys for worldspawn.
func WorldKeys(keys ...string) Thing { return Thing{keys: keys} }

func (b Box) brush(texture string) string {
	var s strings.Builder
	for side, at := range b {
		var p [3][3]int
		axis := side % 3
		u, v := (axis+1)%3, (axis+2)%3
		if side >= 3 {
			u, v = v, u
		}
		p[0][axis], p[1][axis], p[2][axis], p[1][u], p[2][v] = at, at, at, 64, 64
		for _, c := range p {
			fmt.Fprintf(&s, "( %d %d %d ) ", c[0], c[1], c[2])
		}
		fmt.Fprintf(&s, "%s 0 0 0 1 1\n", texture)
	}
	return "{\n" + s.String() + "}\n"
}

func (t Thing) text() string {
	s := fmt.Sprintf("{\n\"classname\" \"%s\"\n", t.class)
	for i := 0; i < len(t.keys); i += 2 {
		s += fmt.Sprintf("\"%s\" \"%s\"\n", t.keys[i], t.keys[i+1])
	}
	return s + t.brushes + "}\n"
}

// Room compiles a room 2400 units square and 900 high, with things in it. The floor is
// at height 0, and a lone player starts in the middle, looking along x.
func Room(things []Thing) ([]byte, error) {
	const half, height, thick = 1200, 900, 64
	world := Thing{class: "worldspawn"}
	for _, wall := range []Box{
		{-half, -half, -thick, half, half, 0}, {-half, -half, height, half, half, height + thick},
		{-half - thick, -half, 0, -half, half, height}, {half, -half, 0, half + thick, half, height},
		{-half, -half - thick, 0, half, -half, height}, {-half, half, 0, half, half + thick, height},
	} {
		world.brushes += wall.brush("wall")
	}
	text := Point("info_player_start", 0, 0, 24).text()
	for _, t := range things {
		if _, err := Pairs(t.keys); err != nil {
			return nil, fmt.Errorf("%s: %w", cmp.Or(t.class, "worldspawn"), err)
		}
		if t.class == "" {
			world.keys, world.brushes = append(world.keys, t.keys...), world.brushes+t.brushes
		} else {
			text += t.text()
		}
	}
	return compile("room.map", world.text()+text)
}

// Pairs takes keys and values that alternate.
func Pairs(keys []string) (pairs []ent.Pair, err error) {
	if len(keys)%2 != 0 {
		return nil, fmt.Errorf("the key %q has no value", keys[len(keys)-1])
	}
	for pair := range slices.Chunk(keys, 2) {
		if strings.ContainsAny(pair[0]+pair[1], "\"\n") {
			return nil, fmt.Errorf("the key %q holds a quote or a line break, which a map cannot", pair[0])
		}
		pairs = append(pairs, ent.Pair{Key: pair[0], Value: pair[1]})
	}
	return pairs, nil
}

// compile makes a level with no light, in which every place can see every other.
func compile(name, text string) ([]byte, error) {
	entities, err := qmap.Parse(name, text)
	if err != nil {
		return nil, err
	}
	options := qbsp.Defaults()
	options.Threads, options.NoTextures = 1, true
	result, err := qbsp.Compile(name, entities, options)
	if err != nil {
		return nil, err
	}
	return result.BSP.Encode()
}
