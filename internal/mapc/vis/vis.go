// Package vis works out which leaves of a level can see each other, so that the
// engine need not draw or send the rest.
//
// qbsp cuts open space into convex cells and lists the portals between them. One
// cell sees another if a straight line passes through a chain of portals from
// the first to the second. vis answers that for each side of each portal, twice:
//
//   - The base pass (base.go) floods outwards through every portal that faces
//     the right way. It is quick and generous, and is all that -fast does.
//   - The full pass (flow.go) follows each chain, narrowing the view at each
//     portal, until nothing is left of it.
//
// Chains multiply without bound, so the art is in leaving them early. Its
// counterpart in id's tools is vis.c and flow.c.
package vis

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/format/prt"
	"github.com/temblor-engine/temblor/internal/format/texinfo"
	"github.com/temblor-engine/temblor/internal/mapc/tool"
)

// FullLevel is the Level that uses every test.
const FullLevel = 4

// Options is how to vis a level.
type Options struct {
	Threads  int
	Fast     bool    // stop after the base pass
	Level    int     // 0 to FullLevel: how many of the four ways to narrow a view are used
	Distance float64 // if positive, portals farther apart than this do not see each other

	NoAmbientSky, NoAmbientWater, NoAmbientSlime, NoAmbientLava bool

	TexInfos []texinfo.Flags // may be nil
}

// Compute fills in a level's visibility lump and its leaves' ambient sounds.
// The result does not depend on the number of threads.
func Compute(level *bsp.File, portals *prt.File, opt Options, log *tool.Log) error {
	leaves := int(level.Models[0].VisLeaves)
	if len(portals.LeafCluster) != leaves || leaves >= len(level.Leaves) {
		return fmt.Errorf("the portals are for %d leaves and the level has %d: they are from different compiles, or from qbsp -forceprt1",
			len(portals.LeafCluster), leaves)
	}
	opt.Threads = max(opt.Threads, 1)
	log.Printf("%d leaves, %d clusters, %d portals", leaves, portals.Clusters, len(portals.Portals))
	g := newGraph(portals)
	g.flood(opt, log)
	if !opt.Fast {
		g.flow(opt, log)
	}
	store(level, portals, g, opt, log)
	return nil
}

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

// simplestFirst returns the portals' indices in order of how much they might see.
func (g *graph) simplestFirst() []int32 {
	order, counts := make([]int32, len(g.portals)), make([]int, len(g.portals))
	for i := range order {
		order[i], counts[i] = int32(i), g.portals[i].might.count()
	}
	slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(counts[a], counts[b]) })
	return order
}
