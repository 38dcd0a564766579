package overlay

import (
	"fmt"

	"github.com/temblor-engine/temblor/internal/format/prt"
	"github.com/temblor-engine/temblor/sdk/draw3d"
)

// portals is a level's portal file. It is empty if that could not be read.
type portals struct {
	prt.File
	shown []bool // by cluster
}

func (o *Overlay) readPortals() (*portals, error) {
	name := o.sideFile(".prt")
	file, err := o.library.Files.Read(name)
	if err != nil {
		return new(portals), err
	}
	decoded, err := prt.Decode(name, file.Data)
	if err != nil {
		return new(portals), err
	}
	if leaves := int(o.view.world.BSP.Models[0].VisLeaves); len(decoded.LeafCluster) != leaves {
		return new(portals), fmt.Errorf("%s has %d leaves and the map %d: it is from another compile, or only for an editor", name, len(decoded.LeafCluster), leaves)
	}
	return &portals{*decoded, make([]bool, decoded.Clusters)}, nil
}

func (o *Overlay) drawPortals(c *draw3d.Context) {
	if o.level.portals == nil {
		var err error
		if o.level.portals, err = o.readPortals(); err != nil {
			o.console.Warnf("r_showportals: %v\n", err)
		}
	}
	v, p, all := &o.view, o.level.portals, o.showPortals.Int() > 1
	clear(p.shown)
	here := v.world.BSP.LeafAt(v.Camera.Origin)
	for i, cluster := range p.LeafCluster {
		if leaf := i + 1; leaf == here || all && v.leafShows(leaf) {
			p.shown[cluster] = true
		}
	}
	c.Depth.Test = true
	v.pullForward(c)
	opacity := float32(0.2)
	if all {
		opacity = 0.03 // there are many, one behind another
	}
	for i := range p.Portals {
		portal := &p.Portals[i]
		if !p.shown[portal.Clusters[0]] && !p.shown[portal.Clusters[1]] {
			continue
		}
		draw := func(primitive draw3d.Primitive, opacity float32) {
			c.Color(0.2, 0.9, 1, opacity)
			c.Begin(primitive)
			for _, point := range portal.Points {
				c.Vertex(float32(point[0]), float32(point[1]), float32(point[2]))
			}
			c.End()
		}
		draw(draw3d.TriangleFan, opacity)
		draw(draw3d.LineLoop, 1)
	}
}
