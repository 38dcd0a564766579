package menu

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/console"
)

func optionsHeading() heading { return heading{"gfx/p_option", "OPTIONS"} }

func (m *Menu) pushOptions(subtitle string, rows ...row) {
	m.push(m.newForm(optionsHeading(), subtitle, rows...))
}

func (m *Menu) openOptions() {
	v := m.Console.Var
	m.pushOptions("",
		m.link("Key Setup", m.openKeys),
		m.link("Display", m.openDisplay),
		m.link("Graphics", m.openGraphics),
		m.link("Interface", m.openInterface),
		m.link("Game", m.openGame),
		row{},
		m.slider("Brightness", v("gamma"), span{1, 0.5, 0.05, percentOfWay}),
		m.slider("Contrast", v("contrast"), span{1, 2, 0.1, percentOfWay}),
		m.slider("Mouse Speed", v("sensitivity"), span{0.5, 11, 0.5, tenths}),
		m.slider("Sound Volume", v("volume"), span{0, 1, 0.05, percent}),
		m.slider("Music Volume", v("bgmvolume"), span{0, 1, 0.05, percent}),
		row{},
		m.link("Mods", m.openMods),
		m.button("Console", func() { m.run("toggleconsole") }),
		m.button("Reset All", func() {
			m.ask("Reset all keys and settings?", func() { m.run("resetcfg", "exec default.cfg") })
		}),
	)
}

// derived returns a draft that starts as text and passes each change on, or nil if a variable that it needs is nil.
func derived(text func() string, apply func(*console.Var), needs ...*console.Var) *console.Var {
	if slices.Contains(needs, nil) {
		return nil
	}
	v := draft(text())
	v.OnChange(func() { apply(v) })
	return v
}

// resolutions returns the sizes on offer, smallest first. A window may have a size that no display has.
func (m *Menu) resolutions(current image.Point) (options []option) {
	sizes := append(slices.Clone(m.DisplayModes()), current)
	slices.SortFunc(sizes, func(a, b image.Point) int { return cmp.Or(a.X-b.X, a.Y-b.Y) })
	for _, size := range slices.Compact(sizes) {
		options = append(options, option{resolution(size), resolution(size)})
	}
	return options
}

func resolution(size image.Point) string { return fmt.Sprintf("%dx%d", size.X, size.Y) }

// openDisplay changes the window only when asked to, so that the player can go through the sizes.
func (m *Menu) openDisplay() {
	width, height := m.Console.Var("vid_width"), m.Console.Var("vid_height")
	fullscreen, vsync := m.draftOf("vid_fullscreen"), m.draftOf("vid_vsync")
	var size *console.Var
	var sizes []option
	if width != nil && height != nil {
		current := image.Pt(width.Int(), height.Int())
		size, sizes = draft(resolution(current)), m.resolutions(current)
	}
	apply := m.button("Apply Changes", func() {
		if size != nil {
			w, h, _ := strings.Cut(size.String(), "x")
			m.run("vid_width "+w, "vid_height "+h)
		}
		if fullscreen != nil {
			m.run("vid_fullscreen " + console.Quote(fullscreen.String()))
		}
		if vsync != nil {
			m.run("vid_vsync " + console.Quote(vsync.String()))
		}
		m.run("vid_restart")
	})
	apply.absent = m.Console.Command("vid_restart") == nil
	var limits []option
	for _, rate := range strings.Fields("60 72 100 120 144 165 240 250 360 500") {
		limits = append(limits, option{rate, rate})
	}
	m.pushOptions("Display",
		m.choice("Resolution", size, sizes...),
		m.toggle("Fullscreen", fullscreen),
		m.toggle("Vertical Sync", vsync),
		apply,
		row{},
		m.choice("Frame Limit", m.Console.Var("host_maxfps"), append(limits, option{"0", "Off"})...),
	)
}

func (m *Menu) openGraphics() {
	v := m.Console.Var
	m.pushOptions("Graphics",
		m.choice("Textures", v("gl_texturemode"), option{"GL_NEAREST_MIPMAP_LINEAR", "Classic"}, option{"GL_LINEAR_MIPMAP_LINEAR", "Smooth"}),
		m.choice("Anisotropy", v("gl_texture_anisotropy"), option{"1", "Off"}, option{"2", "2x"}, option{"4", "4x"}, option{"8", "8x"}, option{"16", "16x"}),
		m.choice("Animations", v("r_lerpmodels"), numbered("Classic", "Smooth")...),
		m.choice("Monster Steps", v("r_lerpmove"), numbered("Classic", "Smooth")...),
		m.choice("Particles", v("r_particles"), numbered("Off", "Circle", "Square")...),
		m.toggle("Impact Marks", v("r_decals")),
		row{},
		m.choice("Transparency", v("r_oit"), numbered("Sorted", "Blended")...),
		m.slider("Water Opacity", v("r_wateralpha"), span{0.1, 1, 0.1, percent}),
		m.choice("Under Water", v("r_waterwarp"), numbered("Still", "Ripple", "Squeeze")...),
	)
}

func (m *Menu) openInterface() {
	v := m.Console.Var
	scale := derived(v("scr_menuscale").String, func(scale *console.Var) {
		for _, name := range []string{"scr_menuscale", "scr_sbarscale", "scr_conscale", "scr_crosshairscale"} {
			v(name).Set(scale.String())
		}
	})
	largest := max(math.Floor(10*min(float64(m.Width)/320, float64(m.Height)/200))/10, 2)
	m.pushOptions("Interface",
		m.slider("Scale", scale, span{1, largest, 0.1, tenths}),
		m.choice("Crosshair", v("crosshair"), numbered("Off", "Cross", "Dot")...),
		row{},
		m.choice("Status Bar", v("hudstyle"), numbered("Classic", "Modern 1", "Modern 2", "QuakeWorld")...),
		m.slider("View Size", v("viewsize"), span{30, 130, 10, whole}),
		m.slider("Bar Opacity", v("scr_sbaralpha"), span{0, 1, 0.05, percent}),
		m.toggle("Show FPS", v("scr_showfps")),
		m.toggle("Show Time", v("scr_clock")),
		row{},
		m.slider("Menu Shade", v("scr_menubgalpha"), span{0, 1, 0.05, percent}),
		m.slider("Console Opacity", v("scr_conalpha"), span{0, 1, 0.05, percent}),
		m.choice("Message Backing", v("scr_centerprintbg"), numbered("Off", "Box", "Shadow", "Strip")...),
	)
}

func (m *Menu) openGame() {
	v := m.Console.Var
	pitch := v("m_pitch")
	inverted := derived(func() string {
		if pitch.Float() < 0 {
			return "1"
		}
		return "0"
	}, func(*console.Var) { pitch.SetFloat(-pitch.Float()) }, pitch)
	m.pushOptions("Game",
		m.toggle("Always Run", v("cl_alwaysrun")),
		m.toggle("Mouse Look", v("freelook")),
		m.toggle("Invert Mouse", inverted),
		m.toggle("Lookspring", v("lookspring")),
		m.toggle("Lookstrafe", v("lookstrafe")),
		row{},
		m.slider("Field of View", v("fov"), span{60, 130, 5, whole}),
		m.toggle("Show Weapon", v("r_drawviewmodel")),
		m.choice("View Bob", v("cl_bob"), option{"0", "Off"}, option{"0.01", "Subtle"}, option{"0.02", "On"}),
		m.choice("View Roll", v("cl_rollangle"), option{"0", "Off"}, option{"1", "Subtle"}, option{"2", "On"}),
		m.slider("Screen Flashes", v("gl_cshiftpercent"), span{0, 100, 10, percentOfWay}),
		row{},
		m.toggle("Startup Demos", v("cl_startdemos")),
	)
}
