package qbsp

import (
	"math"
	"testing"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/format/qmap"
	"github.com/temblor-engine/temblor/internal/mapc/mapgen"
)

func TestARegionIsWalledInAndTheRestLeftOut(t *testing.T) {
	// Both reach through the floor and hold the player's start.
	for floorArea, region := range map[float64]qmap.Brush{
		90 * 90:       box(xyz{-90, -90, -8}, xyz{0, 0, 180}, "region"),
		180 * 180 / 2: mapgen.Prism([][2]float64{{-90, -90}, {90, -90}, {-90, 90}}, -8, 180, "common/Region"),
	} {
		b := compile(t, append(room(region), entity("light", nil, "origin=50 50 50"), entity("light", nil, "origin=900 0 0")))
		expect(t, "leak", b.Leak, nil)
		expect(t, "entities", len(b.entities(t)), 2)
		expect(t, "floor", math.Round(b.area("floor")), floorArea)
		expect(t, "in the region", b.at(0, xyz{-50, -50, 50}), bsp.Empty)
		expect(t, "in the rest of the room", b.at(0, xyz{50, 50, 50}), bsp.Solid)
		expectText(t, b.log, "only what is in this region brush is compiled")
	}
}

func TestAMapHasOneRegion(t *testing.T) {
	d := newDesk(t, room(append(block("region"), block("region")...)...))
	expectText(t, d.qbsp("a", 1), "the map has another region brush already")
}

func TestAnAntiregionIsSolidAndLosesItsEntities(t *testing.T) {
	b := compile(t, append(room(block("antiregion")...), entity("light", nil, "origin=0 0 20"), entity("light", nil, "origin=0 0 60")))
	expect(t, "contents", b.at(0, xyz{0, 0, 20}), bsp.Solid)
	expect(t, "the first light left", b.entities(t)[2].Get("origin"), "0 0 60")
}
