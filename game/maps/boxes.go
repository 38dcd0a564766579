package maps

import "github.com/temblor-engine/temblor/game/maps/kit"

// Boxes returns the supplies that Quake keeps as tiny levels: health, ammunition and powder kegs.
func Boxes() (boxes []*kit.Level) {
	for _, b := range []struct {
		name, texture string
		width, height int
	}{
		{"bh10", "health", 20, 16}, {"bh25", "health", 28, 24}, {"bh100", "mega", 32, 32},
		{"shell0", "shells", 22, 20}, {"shell1", "shells", 30, 26},
		{"nail0", "nails", 22, 20}, {"nail1", "nails", 30, 26},
		{"rock0", "rockets", 22, 20}, {"rock1", "rockets", 30, 26},
		{"batt0", "cells", 22, 20}, {"batt1", "cells", 30, 26},
		{"explob", "powder", 32, 64}, {"exbox2", "powder", 32, 32},
	} {
		level, origin := kit.New("b_"+b.name, tiled("iron"), "wad", WAD, "_minlight", "110")
		half := b.width / 2
		origin.Build(kit.Structure, look{Wall: stretched("box_" + b.texture)}, box(16-half, 16-half, 0, 16+half, 16+half, b.height))
		boxes = append(boxes, level)
	}
	return boxes
}
