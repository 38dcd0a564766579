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
	"fmt"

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
	// Each is a leaf or a fork of the level's tree. Time and memory go by the square of their number.
	if most := leaves + len(level.Nodes); portals.Clusters > most {
		return fmt.Errorf("the portals are for %d clusters, and the level has room for %d: they are from different compiles", portals.Clusters, most)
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
