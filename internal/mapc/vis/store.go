package vis

import (
	"math/bits"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/format/prt"
	"github.com/temblor-engine/temblor/internal/mapc/tool"
)

// store gives each leaf its cluster's row and sounds.
func store(level *bsp.File, portals *prt.File, g *graph, opt Options, log *tool.Log) {
	members := make([][]int, portals.Clusters)
	sources := make([][4]byte, portals.Clusters)
	for leaf, cluster := range portals.LeafCluster {
		members[cluster] = append(members[cluster], leaf)
		markSounds(&sources[cluster], level, &level.Leaves[leaf+1], &opt)
	}
	level.Visibility = nil
	offsets := map[string]int32{} // neighbours often see just the same
	seen, row := newSet(portals.Clusters), make([]byte, level.VisRowSize())
	var packed []byte
	total := 0
	for cluster, leaves := range members {
		g.visibleFrom(int32(cluster), seen)
		clear(row)
		var sounds [4]byte
		for word, rest := range seen {
			for ; rest != 0; rest &= rest - 1 {
				other := word*64 + bits.TrailingZeros64(rest)
				for _, leaf := range members[other] {
					row[leaf/8] |= 1 << (leaf % 8)
				}
				for channel, volume := range sources[other] {
					sounds[channel] |= volume
				}
				total += len(leaves) * len(members[other])
			}
		}
		packed = bsp.AppendVisRow(packed[:0], row)
		offset, ok := offsets[string(packed)]
		if !ok {
			offset = int32(len(level.Visibility))
			offsets[string(packed)] = offset
			level.Visibility = append(level.Visibility, packed...)
		}
		for _, leaf := range leaves {
			level.Leaves[leaf+1].VisOffset, level.Leaves[leaf+1].Ambient = offset, sounds
		}
	}
	log.Printf("average leaves visible: %d; %d bytes", total/max(len(portals.LeafCluster), 1), len(level.Visibility))
}

// The channels of bsp.Leaf.Ambient. Engines have no sound for slime's own, so slime is heard as water.
const (
	waterSound = 0
	skySound   = 1
	lavaSound  = 3
)

// markSounds turns on the sounds of a leaf's faces. A sound is at full volume wherever its source may be seen.
func markSounds(sounds *[4]byte, level *bsp.File, leaf *bsp.Leaf, opt *Options) {
	for _, index := range level.MarkSurfaces[leaf.FirstMark:][:leaf.NumMarks] {
		face := &level.Faces[index]
		name := strings.ToLower(level.TextureName(face))
		switch {
		case opt.TexInfos != nil && opt.TexInfos[face.TexInfo].NoAmbient:
		case strings.HasPrefix(name, "sky") && !opt.NoAmbientSky:
			sounds[skySound] = 255
		case (strings.HasPrefix(name, "*water") || strings.HasPrefix(name, "*04water")) && !opt.NoAmbientWater,
			strings.HasPrefix(name, "*slime") && !opt.NoAmbientSlime:
			sounds[waterSound] = 255
		case strings.HasPrefix(name, "*lava") && !opt.NoAmbientLava:
			sounds[lavaSound] = 255
		}
	}
}
