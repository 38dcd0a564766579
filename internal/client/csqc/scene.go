package csqc

import (
	"image"
	"math"

	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/move"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/ui/hud"
	"github.com/temblor-engine/temblor/internal/vm"
)

// The properties of a view. Each of the vectors is followed by a number for each of its components.
const (
	viewMin, viewSize, viewPort, viewFov, viewOrigin, viewAngles = 1, 4, 7, 8, 11, 15
	viewStockBar, viewCrosshair, viewPlayerAngles                = 20, 21, 33
	viewZoom, viewUnits, viewPixels                              = 203, 204, 205
)

const (
	maskEngine, maskWeapon = 1, 2
	// renderOutside is the flag of a player's own body, which its eyes must not see.
	renderOutside = 2
)

// scene is the view that CSQC_UpdateView is composing, or has composed.
type scene struct {
	shot                client.Shot
	corner, extent      geom.Vec3 // of the viewport, in the program's units
	fov                 geom.Vec3 // as last asked for or set
	stockBar, crosshair bool
	lights              int

	rendered image.Rectangle
	replaces hud.Parts
	quads    []stream.Quad
}

func (p *program) sceneBuiltins() []vm.Builtin {
	composing := func(act func(*vm.Machine)) func(*vm.Machine) {
		return func(m *vm.Machine) {
			if !p.composes || !p.drawing {
				m.Failf("only CSQC_UpdateView may compose the view")
			}
			act(m)
		}
	}
	return []vm.Builtin{
		{Name: "sound", Number: 8, Func: func(m *vm.Machine) {
			e := p.arg(0)
			p.Mixer.Start(protocol.MaxEntities+e.number, m.Int(1)&7, p.Mixer.Sound(m.Keep(vm.String(m.Word(2)))), p.f.origin.Vector(e.words), m.Float(3), m.Float(4))
		}},
		{Name: "precache_sound", Number: 19, Func: func(m *vm.Machine) {
			p.Mixer.Sound(m.Keep(vm.String(m.Word(0))))
			m.ReturnWord(m.Word(0))
		}},
		{Name: "particle", Number: 48, Func: func(m *vm.Machine) { p.Client.Effects().Puff(m.Vector(0), m.Vector(1), m.Int(2), min(m.Int(3), 255)) }},
		{Name: "localsound", Number: 177, Func: func(m *vm.Machine) { p.Mixer.PlayLocal(m.Keep(vm.String(m.Word(0)))) }},
		{Name: "clearscene", Number: 300, Func: composing(func(*vm.Machine) { p.clearScene() })},
		{Name: "addentities", Number: 301, Func: composing(p.addEntities)},
		{Name: "addentity", Number: 302, Func: composing(func(*vm.Machine) { p.show(p.arg(0)) })},
		{Name: "setproperty", Number: 303, Func: composing(func(m *vm.Machine) { m.ReturnBool(p.setProperty(m)) })},
		{Name: "renderscene", Number: 304, Func: composing(p.renderScene)},
		{Name: "dynamiclight_add", Number: 305, Func: composing(p.addLight)},
		{Name: "getproperty", Number: 309, Func: func(m *vm.Machine) { m.ReturnVector(p.property(m.Int(0))) }},
		{Name: "unproject", Number: 310, Func: p.unproject},
		{Name: "project", Number: 311, Func: p.project},
	}
}

func (p *program) compose() {
	s := &p.scene
	p.clearScene()
	s.rendered, s.replaces = image.Rectangle{}, hud.Bar|hud.Ranking|hud.Crosshair|hud.Border
	size := p.size()
	p.paint(p.entry.updateView, size[0], size[1], truth(!p.UI.MenuIsOpen()))
}

func (p *program) clearScene() {
	s := &p.scene
	s.shot, s.corner, s.extent, s.stockBar, s.crosshair, s.lights = p.Client.ClearShot(), geom.Vec3{}, p.size(), false, false, 0
}

func (p *program) addEntities(m *vm.Machine) {
	mask, shot := m.Int(0), &p.scene.shot
	shot.Entities, shot.Weapon = shot.Entities || mask&maskEngine != 0, shot.Weapon || mask&maskWeapon != 0
	for _, e := range p.entities[1:] {
		// predraw returns true if it has shown the entity itself, or does not want it shown.
		if !e.free && p.f.drawMask.Int(e.words)&mask != 0 && !p.callAs(e, vm.Func(p.f.predraw.Word(e.words))) && !e.free {
			p.show(e)
		}
	}
}

func (p *program) show(e *entity) {
	f, words := &p.f, e.words
	if f.renderFlags.Int(words)&renderOutside != 0 || e.number == 0 {
		return
	}
	p.Client.Show(&e.prop, e.number, p.look(f.modelIndex.Int(words)), protocol.EntityState{
		Origin: finite(f.origin.Vector(words)), Angles: finite(f.angles.Vector(words)), Frame: uint16(f.frame.Int(words)),
		Skin: uint8(f.skin.Int(words)), Colormap: uint8(f.colormap.Int(words)), Effects: uint8(f.effects.Int(words)),
		Alpha: protocol.EncodeAlpha(f.alpha.Float(words)), Scale: protocol.EncodeScale(f.scale.Float(words)),
	})
}

func (p *program) addLight(m *vm.Machine) {
	const firstKey = 2 * protocol.MaxEntities // past those of the server's entities and the program's
	if s := &p.scene; s.lights < stream.MaxLights && move.IsFinite(m.Float(1)) {
		p.Client.Effects().AddLight(firstKey+s.lights, finite(m.Vector(0)), m.Float(1), 0).Color = finite(m.Vector(2))
		s.lights++
	}
}

func (p *program) renderScene(*vm.Machine) {
	s := &p.scene
	s.shot.Eye.Origin, s.shot.Eye.Angles = finite(s.shot.Eye.Origin), finite(s.shot.Eye.Angles)
	p.Client.Direct(s.shot)
	if s.rendered = p.viewport(); s.stockBar {
		s.replaces &^= hud.Bar | hud.Ranking
	}
	if s.crosshair {
		s.replaces &^= hud.Crosshair
	}
}

// viewport returns the view's, in pixels.
func (p *program) viewport() image.Rectangle {
	s := &p.scene
	pixel := func(v geom.Vec3) image.Point {
		return image.Pt(int(geom.ToInt(v[0]*p.scale()+0.5)), int(geom.ToInt(v[1]*p.scale()+0.5)))
	}
	return image.Rectangle{pixel(s.corner), pixel(s.corner.Add(s.extent))}.Intersect(image.Rect(0, 0, p.screen.Width, p.screen.Height))
}

func (p *program) camera() stream.Camera {
	size := p.viewport().Size()
	return p.Client.Camera(p.scene.shot, image.Pt(max(p.screen.Width, 1), max(p.screen.Height, 1)), image.Pt(max(size.X, 1), max(size.Y, 1)))
}

// vectorOf returns the vector that a property is, and -1, or that it is a component of.
func (p *program) vectorOf(property int) (v *geom.Vec3, component int) {
	s := &p.scene
	for _, known := range [...]struct {
		first, components int
		v                 *geom.Vec3
	}{
		{viewMin, 2, &s.corner}, {viewSize, 2, &s.extent}, {viewFov, 2, &s.fov},
		{viewOrigin, 3, &s.shot.Eye.Origin}, {viewAngles, 3, &s.shot.Eye.Angles}, {viewPlayerAngles, 3, &p.Client.Controls.Angles},
	} {
		if property >= known.first && property <= known.first+known.components {
			if known.first == viewFov {
				camera := p.camera()
				s.fov = geom.Vec3{camera.FovX, camera.FovY}
			}
			return known.v, property - known.first - 1
		}
	}
	return nil, 0
}

func (p *program) setProperty(m *vm.Machine) (known bool) {
	s, property := &p.scene, m.Int(0)
	switch v, component := p.vectorOf(property); {
	case v != nil:
		value := m.Vector(1)
		if component >= 0 {
			value = *v
			value[component] = m.Float(1)
		}
		if *v = finite(value); v == &s.fov {
			s.shot.FovX, s.shot.FovY = s.fov[0], s.fov[1]
		}
	case property == viewPort:
		s.corner, s.extent = finite(m.Vector(1)), finite(m.Vector(2))
	case property == viewStockBar:
		s.stockBar = m.Float(1) != 0
	case property == viewCrosshair:
		s.crosshair = m.Float(1) != 0
	case property == viewZoom: // as the cvar fov is meant: across a view of 4 by 3
		degrees := func(tanHalf float32) float32 { return float32(math.Atan(float64(tanHalf)) * 360 / math.Pi) }
		up := 0.75 * stream.TanHalf(geom.Clamp(m.Float(1), 1, 179))
		s.shot.FovX, s.shot.FovY = degrees(up*s.extent[0]/s.extent[1]), degrees(up)
	default:
		return false
	}
	return true
}

// property returns a vector, or a number as its first component.
func (p *program) property(property int) geom.Vec3 {
	switch v, component := p.vectorOf(property); {
	case v != nil && component < 0:
		return *v
	case v != nil:
		return geom.Vec3{v[component]}
	case property == viewStockBar:
		return geom.Vec3{truth(p.scene.stockBar)}
	case property == viewCrosshair:
		return geom.Vec3{truth(p.scene.crosshair)}
	case property == viewZoom:
		return geom.Vec3{float32(math.Atan(float64(stream.TanHalf(p.camera().FovY))/0.75) * 360 / math.Pi)}
	case property == viewUnits:
		return p.size()
	case property == viewPixels:
		return geom.Vec3{float32(p.screen.Width), float32(p.screen.Height)}
	}
	return geom.Vec3{}
}

// project returns where a point is seen, in the program's units, and how far ahead it is: less than 0 if it is behind.
func (p *program) project(m *vm.Machine) {
	s, camera := &p.scene, p.camera()
	forward, right, up := geom.Basis(camera.Angles)
	to := m.Vector(0).Sub(camera.Origin)
	depth := to.Dot(forward)
	x, y := to.Dot(right)/depth/stream.TanHalf(camera.FovX), to.Dot(up)/depth/stream.TanHalf(camera.FovY)
	m.ReturnVector(geom.Vec3{s.corner[0] + (1+x)/2*s.extent[0], s.corner[1] + (1-y)/2*s.extent[1], depth})
}

// unproject is the inverse of project.
func (p *program) unproject(m *vm.Machine) {
	s, camera, at := &p.scene, p.camera(), m.Vector(0)
	forward, right, up := geom.Basis(camera.Angles)
	x, y := 2*(at[0]-s.corner[0])/s.extent[0]-1, 1-2*(at[1]-s.corner[1])/s.extent[1]
	ray := forward.AddScaled(x*stream.TanHalf(camera.FovX), right).AddScaled(y*stream.TanHalf(camera.FovY), up)
	m.ReturnVector(camera.Origin.AddScaled(at[2], ray))
}
