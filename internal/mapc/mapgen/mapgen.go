// Package mapgen makes a very large map from a seed, to test the tools and the
// engine at the size of the biggest released levels.
//
// The map is a square of rooms. Each has doors to its neighbours, set at random
// along the walls so that one sees only a few rooms at once, and is furnished
// with pillars, beams, crates, lights and things to fight or pick up. It uses the
// classnames of the standard game, and has no counterpart in id's tools.
package mapgen

import (
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"

	"github.com/temblor-engine/temblor/internal/atomicfile"
	"github.com/temblor-engine/temblor/internal/format/ent"
	"github.com/temblor-engine/temblor/internal/format/qmap"
	"github.com/temblor-engine/temblor/internal/format/wad"
)

// Spec says what map to make. The same Spec always gives the same map.
type Spec struct {
	Seed     uint64
	Side     int // rooms along each side; up to 21 stay within every protocol's coordinates
	Models   int // counting the world; fewer if there are not that many doorways
	Textures int // at least 3
	Entities int // more if the rooms' doors and lights need more
	Glowing  int // items in the rooms nearest the start that each carry a dynamic light
}

// Huge returns the Spec of a map that compiles to a little over 90,000 faces.
func Huge(seed uint64) Spec {
	return Spec{Seed: seed, Side: 20, Models: 750, Textures: 400, Entities: 2000, Glowing: 64}
}

// Map is a generated map, and the textures that it uses.
type Map struct {
	Entities []qmap.Entity
	Textures []wad.MipTex
}

const (
	pitch      = 384 // from one room to the next
	wall       = 16  // the part of each wall that belongs to one room
	roof       = 320
	doorWidth  = 80
	doorHeight = 112
)

type generator struct {
	*rand.Rand
	Spec
	Map
	painted int // how many times a texture has been picked
	doors   int
}

// Generate makes a sealed map.
func Generate(spec Spec) *Map {
	g := &generator{Rand: rand.New(rand.NewPCG(spec.Seed, 0)), Spec: spec}
	g.makeTextures(max(spec.Textures, 3))
	g.add(nil, "classname", "worldspawn", "message", fmt.Sprint("Generated from seed ", spec.Seed), "_minlight", "8", "_sunlight", "120", "_sunlight_mangle", "30 -65 0")
	g.add(nil, "classname", "info_player_start", "origin", g.corner(0, 0).plus(point{120, 120, 24}).String(), "angle", "45")
	// doorways[axis][i] is where the door is in the wall at the low end of room i along that axis.
	var doorways [2][]float64
	for axis := range doorways {
		for range (spec.Side + 1) * (spec.Side + 1) {
			doorways[axis] = append(doorways[axis], float64(96+16*g.IntN(8)))
		}
	}
	var details [][]qmap.Brush
	for y := range spec.Side {
		for x := range spec.Side {
			details = append(details, g.room(x, y, doorways))
		}
	}
	for i := range spec.Glowing {
		g.addGlowing(i)
	}
	for i := 1; len(g.Map.Entities) < spec.Entities; i++ {
		g.addThing(i)
	}
	// These come last because the compiler melts them into the world, so they do not count.
	for _, brushes := range details {
		g.add(brushes, "classname", "func_detail")
	}
	return &g.Map
}

func (g *generator) add(brushes []qmap.Brush, keysAndValues ...string) {
	e := qmap.Entity{Brushes: brushes}
	for i := 0; i < len(keysAndValues); i += 2 {
		e.Pairs = append(e.Pairs, ent.Pair{Key: keysAndValues[i], Value: keysAndValues[i+1]})
	}
	g.Map.Entities = append(g.Map.Entities, e)
}

func (g *generator) addToWorld(brushes ...qmap.Brush) {
	g.Map.Entities[0].Brushes = append(g.Map.Entities[0].Brushes, brushes...)
}

func (g *generator) corner(x, y int) point {
	return point{float64(x*pitch - g.Side*pitch/2), float64(y*pitch - g.Side*pitch/2), 0}
}

// room builds one room's structure, doors and lights, and returns its detail.
func (g *generator) room(x, y int, doorways [2][]float64) []qmap.Brush {
	at, height := g.corner(x, y), float64(192+32*g.IntN(4))
	ceiling := g.texture()
	if g.IntN(6) == 0 {
		ceiling = skyName
	}
	g.addToWorld(at.box(point{0, 0, -32}, point{pitch, pitch, 0}, g.texture()), at.box(point{0, 0, height}, point{pitch, pitch, roof}, ceiling))
	walls := g.texture()
	for axis, index := range [2]int{x, y} {
		for far := range 2 {
			from := float64(far * (pitch - wall))
			part := func(depth, start, end, bottom, top float64, texture string) qmap.Brush {
				lo, hi := point{2: bottom}, point{2: top}
				lo[axis], hi[axis], lo[1-axis], hi[1-axis] = from+depth, from+wall+min(depth, 0), start, end
				return at.box(lo, hi, texture)
			}
			if index+far == 0 || index+far == g.Side {
				g.addToWorld(part(0, 0, pitch, 0, height, walls))
				continue
			}
			door := doorways[axis][(y+far*axis)*(g.Side+1)+x+far*(1-axis)]
			g.addToWorld(part(0, 0, door, 0, height, walls), part(0, door+doorWidth, pitch, 0, height, walls), part(0, door, door+doorWidth, doorHeight, height, walls))
			if far == 0 && g.doors+1 < g.Models {
				g.doors++
				g.add([]qmap.Brush{part(-8, door, door+doorWidth, 0, doorHeight, g.texture())}, "classname", "func_door", "angle", "-1", "speed", "300", "sounds", "1")
			}
		}
	}
	for _, place := range []point{{112, 272, height - 64}, {272, 112, 96}} {
		color := point{float64(160 + g.IntN(96)), float64(160 + g.IntN(96)), float64(160 + g.IntN(96))}
		g.add(nil, "classname", "light", "origin", at.plus(place).String(), "light", "260", "_color", color.String())
	}
	return g.furniture(at, height)
}

func (g *generator) furniture(at point, height float64) (brushes []qmap.Brush) {
	stone, wood := g.texture(), g.texture()
	for corner := range 4 {
		foot := at.plus(point{float64(56 + corner%2*272), float64(56 + corner/2*272), 0})
		brushes = append(brushes, foot.prism(4, 30, 0, 0, 16, stone), foot.prism(6, 18, 0, 16, height-16, stone), foot.prism(4, 30, 0, height-16, height, stone))
	}
	for _, across := range []float64{120, 248} {
		brushes = append(brushes, at.box(point{wall, across, height - 16}, point{pitch - wall, across + 16, height}, wood))
	}
	middle := at.plus(point{pitch / 2, pitch / 2, 0})
	brushes = append(brushes, middle.prism(6, 44, 0, 0, 8, stone))
	if g.IntN(5) == 0 {
		return append(brushes, middle.prism(6, 32, 0, 8, 16, waterName))
	}
	for level := range 2 {
		brushes = append(brushes, middle.prism(4, float64(30-8*level), g.Float64()*math.Pi, float64(8+32*level), float64(40+32*level), wood))
	}
	return brushes
}

// addThing puts a monster or an item into a room, going through them in turn and leaving out the player's.
func (g *generator) addThing(i int) {
	classes := []string{"monster_army", "monster_dog", "monster_knight", "item_health", "item_shells", "item_armor1", "info_player_deathmatch", "weapon_nailgun"}
	places := []point{{112, 112, 32}, {272, 272, 32}, {112, 272, 32}, {272, 112, 32}}
	rooms := max(g.Side*g.Side-1, 1)
	room := min(1+i%rooms, g.Side*g.Side-1)
	place := g.corner(room%g.Side, room/g.Side).plus(places[i/rooms%len(places)])
	g.add(nil, "classname", classes[g.IntN(len(classes))], "origin", place.String(), "angle", fmt.Sprint(45*g.IntN(8)))
}

// addGlowing puts four to a room, in the square of rooms that the player faces at the start.
func (g *generator) addGlowing(i int) {
	const dimLight = "8"
	places := []point{{192, 64, 32}, {64, 192, 32}, {320, 192, 32}, {192, 320, 32}}
	room, side := i/len(places), min(int(math.Ceil(math.Sqrt(float64(g.Glowing)/4))), g.Side)
	place := g.corner(room%side, room/side%side).plus(places[i%len(places)])
	g.add(nil, "classname", "item_artifact_envirosuit", "origin", place.String(), "effects", dimLight)
}

// Write stores the map as NAME.map in dir, with its textures in NAME.wad, and returns the map's path.
func (m *Map) Write(dir, name string) (string, error) {
	var archive wad.File
	for _, t := range m.Textures {
		archive.Lumps = append(archive.Lumps, wad.Lump{Name: t.Name, Type: wad.TypeMipTex, Data: t.Append(nil)})
	}
	data, err := archive.Encode()
	if err == nil {
		err = atomicfile.Write(filepath.Join(dir, name+".wad"), data)
	}
	if err != nil {
		return "", err
	}
	m.Entities[0].Set("wad", name+".wad")
	path := filepath.Join(dir, name+".map")
	return path, atomicfile.Write(path, qmap.Encode(m.Entities))
}
