// Package maps holds the levels of the built-in game: a mountain abbey whose
// great bell woke something under it.
//
// Each level is a function that carves it with the [kit], in the words of this
// package: halls, doorways, stairs, torches. The .map files beside the source
// are written from those functions by "go generate ./game".
package maps

import (
	"fmt"

	"github.com/temblor-engine/temblor/game/art/textures"
	"github.com/temblor-engine/temblor/game/maps/kit"
)

// WAD is the name of the textures' archive, which lies beside the .map files.
const WAD = "temblor.wad"

// Levels returns the levels, in the order that they are played.
func Levels() []*kit.Level {
	return []*kit.Level{start(), brokenCloister(), sunkenBell(), pilgrimsCourt()}
}

type (
	p     = kit.P
	shape = kit.Shape
	look  = kit.Look
)

func box(x0, y0, z0, x1, y1, z1 int) shape { return kit.Box(x0, y0, z0, x1, y1, z1) }

// A site can build the abbey's parts. Things that go on a wall face out of it;
// rooms and passages begin at the site and run forward.
type site struct{ kit.Site }

func (s site) at(x, y, z, yaw int) site { return site{s.At(x, y, z, yaw)} }

// sides calls build for the left (1) and the right (-1).
func sides(build func(side int)) { build(1); build(-1) }

// quarters calls build with the site turned each of four ways.
func (s site) quarters(build func(site)) {
	for yaw := 0; yaw < 360; yaw += 90 {
		build(s.at(0, 0, 0, yaw))
	}
}

// newLevel returns solid rock under the evening sky. Keys are the world's.
func newLevel(name, title string, keys ...string) (*kit.Level, site) {
	level, origin := kit.New(name, rock().Wall, append([]string{
		"message", title, "wad", WAD, "worldtype", "0", "sky", textures.Skybox, "skyfog", "0.1", "wateralpha", "0.5",
		"_sunlight", "290", "_sunlight_color", "255 176 112", "_sunlight_penumbra", "2", "_sunsamples", "48",
		"_sunlight_mangle", fmt.Sprint(textures.SunYaw-180, " -27 0"),
		"_sunlight2", "230", "_sunlight2_color", "150 160 255",
		"_minlight", "28", "_minlight_color", "190 195 255", "_addmin", "1",
		"_dirt", "1", "_dirtdepth", "64", "_dirtscale", "0.75", "_gate", "0.5",
	}, keys...)...)
	return level, site{origin}
}

func tiled(texture string) kit.Material { return kit.Material{Texture: texture} }

func stretched(texture string) kit.Material {
	return kit.Material{Texture: texture, Fit: kit.Stretched}
}

func room(floor, wall, ceiling string) look {
	return look{Floor: tiled(floor), Wall: tiled(wall), Ceiling: tiled(ceiling)}
}

// band is a strip of ornament on a stone.
func band(texture, stone string) look {
	return look{Wall: kit.Material{Texture: texture, Fit: kit.Banded}, Floor: tiled(stone), Ceiling: tiled(stone)}
}

func rock() look { return look{Wall: kit.Material{Texture: "rock", Scale: 2.5}} }

// A style is the materials of a part of the abbey.
type style struct {
	look
	stone, trim look // of ribs and pillars, and of capitals and cornices
}

// warm is the sandstone of the abbey above ground.
func warm(floor, ceiling string) style {
	return style{room(floor, "ashlar", ceiling), kit.Plain("dressed"), band("moulding", "dressed")}
}

// cold is the slate of what lies under it.
func cold(floor string) style {
	return style{room(floor, "slate", "slate_moss"), kit.Plain("dressed_dark"), band("runes", "dressed_dark")}
}

// sooty is the brick of the foundry.
func sooty() style {
	return style{room("flags", "brick", "brick"), kit.Plain("iron"), band("moulding", "iron")}
}
