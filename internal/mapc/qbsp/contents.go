package qbsp

import (
	"strings"

	"github.com/temblor-engine/temblor/internal/format/bsp"
)

// contents is what fills a brush (one bit) or a point (a bit for each brush
// that holds it). A lower bit is stronger: where two meet, its face is drawn.
type contents uint16

const (
	solid       contents = 1 << iota
	detailSolid          // func_detail: neither seals the level nor blocks vis
	sky
	detailWall // func_detail_wall: solid, but leaves the faces behind it whole
	fence      // func_detail_fence: solid, but can be seen into
	visBlocker // func_illusionary_visblocker
	lava
	slime
	water
	mist // func_detail_illusionary: only faces
	hint // only planes for the tree
	clip // only in the collision hulls
	pivot

	empty   contents = 0
	liquid           = lava | slime | water
	sealing          = solid | sky
	opaque           = solid | detailSolid | sky
)

// textureContents returns what a texture makes of a brush.
func textureContents(name string) contents {
	switch name = strings.ToLower(name); {
	case name == "origin":
		return pivot
	case name == "hint" || name == "hintskip":
		return hint
	case name == "clip":
		return clip
	case strings.HasPrefix(name, "*lava"):
		return lava
	case strings.HasPrefix(name, "*slime"):
		return slime
	case strings.HasPrefix(name, "*"):
		return water
	case strings.HasPrefix(name, "sky"):
		return sky
	}
	return solid
}

// isInvisible reports whether faces with the texture are left out of the level.
func isInvisible(name string) bool {
	switch strings.ToLower(name) {
	case "skip", "*waterskip", "*slimeskip", "*lavaskip", "null", "bevel":
		return true
	}
	return false
}

// inLeaf reduces c to what a finished leaf must remember of it.
func (c contents) inLeaf() contents {
	if c&(solid|detailSolid|detailWall) != 0 {
		return solid
	}
	if c&fence != 0 {
		return fence
	}
	return c & (sky | liquid)
}

// stored returns a leaf's contents as the engine knows them.
func (c contents) stored() bsp.Contents {
	switch c = c.inLeaf(); {
	case c&(solid|fence) != 0:
		return bsp.Solid
	case c&sky != 0:
		return bsp.Sky
	case c&lava != 0:
		return bsp.Lava
	case c&slime != 0:
		return bsp.Slime
	case c&water != 0:
		return bsp.Water
	}
	return bsp.Empty
}
