// Package overlay draws the lines that mappers lay over the view: entities'
// boxes, the triangles being drawn, the trail of a leak, and vis's portals.
//
// It reads the frame that the client has just recorded and adds to it through
// sdk/draw3d, as a mod would, so no renderer knows of any of them. The C
// counterparts are R_ShowTris, R_ShowBoundingBoxes and R_ShowPointFile in gl_rmain.c.
package overlay

import (
	"weak"

	"github.com/temblor-engine/temblor/internal/asset"
	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/server"
	"github.com/temblor-engine/temblor/sdk/draw3d"
)

// Overlay adds immediate-mode drawing to each frame.
type Overlay struct {
	console  *console.Console
	library  *asset.Library
	status   *client.Status
	entities Entities

	showBoxes, showTriangles, showPortals, showFields *console.Var
	filter                                            filter

	context draw3d.Context
	layers  []layer
	view    view
	level   level
	wires   wires
	boxes   []server.Outline
	fields  [][2]string
}

// A layer draws from the default state.
type layer struct {
	name   string
	draw   func(*draw3d.Context)
	failed bool // last frame, so its error is not printed again
}

// level is what is dropped when the level changes.
type level struct {
	world   weak.Pointer[stream.World] // zero until a frame has shown it
	trail   []geom.Vec3
	portals *portals
}

// view is the frame being recorded.
type view struct {
	*stream.Scene
	resources *stream.Resources
	world     *stream.World
	frustum   [4]geom.Plane
}

// New registers the overlay's commands.
func New(con *console.Console, library *asset.Library, status *client.Status, entities Entities) *Overlay {
	o := &Overlay{
		console: con, library: library, status: status, entities: entities,
		showFields:    con.AddVar("r_showfields", "0", 0, "In single player, show the fields of the entity under the crosshair."),
		showBoxes:     con.AddVar("r_showbboxes", "0", 0, "In single player, outline entities: 1 all, 2 those that may be in sight; negative for white."),
		showTriangles: con.AddVar("r_showtris", "0", 0, "In single player, outline the triangles drawn: 1 through walls, 2 not."),
		showPortals:   con.AddVar("r_showportals", "0", 0, "Show the portals in the map's .prt file: 1 those of the cell that you are in, 2 all that may be in sight."),
	}
	o.filter.register(con)
	con.AddCommand("pointfile", "Show the trail in the map's .pts file, which leads through a leak.", func(console.Args) { o.readTrail() })
	inLevel := func(name string, draw func(*draw3d.Context), wanted func() bool) {
		o.Add(name, func(c *draw3d.Context) {
			if wanted() && o.view.world != nil && c.UseGameCamera() {
				c.Blend = draw3d.Blend{Source: draw3d.SourceAlpha, Destination: draw3d.OneMinusSourceAlpha}
				c.Depth.Write = false
				draw(c)
			}
		})
	}
	inLevel("r_showtris", o.drawTriangles, func() bool { return o.showTriangles.Int() > 0 && len(status.Players) <= 1 })
	showSkeletons := con.AddVar("r_showskel", "0", 0, "In single player, show the skeletons of MD5 models.")
	inLevel("r_showskel", o.drawSkeletons, func() bool { return showSkeletons.Bool() && len(status.Players) <= 1 })
	inLevel("r_showportals", o.drawPortals, func() bool { return o.showPortals.Int() > 0 })
	inLevel("r_showbboxes", o.drawBoxes, func() bool { return o.showBoxes.Int() != 0 || o.showFields.Bool() })
	inLevel("ex_draw", o.drawStrokes, func() bool { return len(entities.Strokes()) > 0 })
	inLevel("pointfile", o.drawTrail, func() bool { return len(o.level.trail) > 0 })
	return o
}

// Add has a function draw in every frame, after those added before. Its name is for messages.
func (o *Overlay) Add(name string, draw func(*draw3d.Context)) {
	o.layers = append(o.layers, layer{name: name, draw: draw})
}

// Record adds to a frame whose scene, if it has one, is complete.
func (o *Overlay) Record(f *stream.Frame) {
	if s := &f.Scene; f.HasScene {
		resources := o.library.Registry.Snapshot()
		o.view = view{s, resources, lookUp(resources.Worlds, s.World), s.Camera.Frustum()}
		o.enter(o.view.world)
	}
	c := &o.context
	o.fields = o.fields[:0]
	stream.Connect(c, f)
	for i := range o.layers {
		l := &o.layers[i]
		c.Reset()
		l.draw(c)
		c.Begin(draw3d.Points) // which fails if the layer left out an End
		if c.Err() != nil && !l.failed {
			o.console.Warnf("%s: %v\n", l.name, c.Err())
		}
		l.failed = c.Err() != nil
	}
	stream.Connect(c, nil)
	o.view = view{}
}

// enter notices a change of level, even to the same map compiled anew.
func (o *Overlay) enter(world *stream.World) {
	if world == nil || o.level.world.Value() == world {
		return
	}
	if o.level.world != (weak.Pointer[stream.World]{}) {
		o.level = level{}
	}
	o.level.world = weak.Make(world)
	if _, found := o.library.Files.Find(o.sideFile(".pts")); found && len(world.BSP.Visibility) == 0 && o.checksMaps() {
		o.console.Warnf("the map seems to leak\n")
		o.readTrail()
	}
}

func (o *Overlay) checksMaps() bool {
	v := o.console.Var("map_checks")
	return v != nil && v.Bool() || o.console.Developer() > 0
}

func (o *Overlay) sideFile(extension string) string { return "maps/" + o.status.MapName + extension }

func lookUp[T any, ID ~uint32](items []*T, id ID) *T {
	if int(id) < len(items) {
		return items[id]
	}
	return nil
}

// leafShows reports whether a leaf is in the set that may be in sight.
func (v *view) leafShows(leaf int) bool {
	bit := leaf - 1
	return bit >= 0 && bit/8 < len(v.Visible) && v.Visible[bit/8]>>(bit%8)&1 != 0
}

func (v *view) frames(b geom.Box) bool {
	for _, plane := range &v.frustum {
		if front, _ := plane.Sides(b); !front {
			return false
		}
	}
	return true
}

// pullForward moves all that is drawn next a little towards the eye, so that a line on a wall wins.
func (v *view) pullForward(c *draw3d.Context) {
	const nearer = 0.99
	eye := v.Camera.Origin.Scale(1 - nearer)
	c.ModelView().Translate(eye[0], eye[1], eye[2])
	c.ModelView().Scale(nearer, nearer, nearer)
}

func emit(c *draw3d.Context, points ...geom.Vec3) {
	for _, p := range points {
		c.Vertex(p[0], p[1], p[2])
	}
}

// arrow emits a line with a head half way along, which faces the eye.
func (v *view) arrow(c *draw3d.Context, from, to geom.Vec3) {
	along, length := to.Sub(from).Normalize()
	tip, size := from.Lerp(to, 0.5), min(8, length/2)
	side, _ := along.Cross(tip.Sub(v.Camera.Origin)).Normalize()
	back := tip.AddScaled(-size, along)
	emit(c, from, to, tip, back.AddScaled(size/2, side), tip, back.AddScaled(-size/2, side))
}
