package menu

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/format/loc"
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
		m.link("Gamepad", m.openGamepad),
		m.link("Comfort", m.openComfort),
		row{},
		live(m.slider("Brightness", v("gamma"), span{1, 0.5, 0.05, percentOfWay})),
		live(m.slider("Contrast", v("contrast"), span{1, 2, 0.1, percentOfWay})),
		m.slider("Mouse Speed", v("sensitivity"), span{0.5, 11, 0.5, tenths}),
		m.slider("Sound Volume", v("volume"), span{0, 1, 0.05, percent}),
		m.slider("Music Volume", v("bgmvolume"), span{0, 1, 0.05, percent}),
		row{},
		m.link("Mods", m.openMods),
		m.button("Console", func() { m.run("toggleconsole") }),
		m.button("Reset All", func() {
			m.Ask("Reset all keys and settings?", func() { m.run("resetcfg", "exec default.cfg") })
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
	v := m.Console.Var
	width, height := v("vid_width"), v("vid_height")
	var size *console.Var
	var sizes []option
	if width != nil && height != nil {
		current := image.Pt(width.Int(), height.Int())
		size, sizes = draft(resolution(current)), m.resolutions(current)
	}
	names, drafts := []string{"vid_fullscreen", "vid_borderless", "vid_vsync", "vid_adapter"}, map[string]*console.Var{}
	for _, name := range names {
		drafts[name] = m.draftOf(name)
	}
	apply := m.button("Apply Changes", func() {
		if size != nil {
			w, h, _ := strings.Cut(size.String(), "x")
			m.run("vid_width "+w, "vid_height "+h)
		}
		for _, name := range names {
			if drafts[name] != nil {
				m.run(name + " " + console.Quote(drafts[name].String()))
			}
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
		m.toggle("Fullscreen", drafts["vid_fullscreen"]),
		m.toggle("Borderless", drafts["vid_borderless"]),
		m.toggle("Vertical Sync", drafts["vid_vsync"]),
		m.choice("Draw With", drafts["vid_adapter"], numbered("Fastest GPU", "Frugal GPU", "Software")...),
		apply,
		row{},
		m.choice("Frame Limit", v("host_maxfps"), append(limits, option{"0", "Off"})...),
		live(m.choice("Render Scale", v("r_scale"), option{"4", "Quarter"}, option{"3", "Third"}, option{"2", "Half"}, option{"1", "Full"})),
	)
}

func (m *Menu) openGraphics() {
	v, strength := m.Console.Var, span{0, 1, 0.1, percent}
	m.pushOptions("Graphics",
		live(m.choice("Palette Look", v("r_softemu"), numbered("Off", "Fine Dither", "Rough Dither", "Banded")...)),
		live(m.choice("Anti-Aliasing", v("vid_fsaa"), option{"0", "Off"}, option{"4", "4x"}, option{"9", "9x"}, option{"16", "16x"})),
		live(m.choice("Textures", v("gl_texturemode"), option{"GL_NEAREST_MIPMAP_LINEAR", "Classic"}, option{"GL_LINEAR_MIPMAP_LINEAR", "Smooth"})),
		live(m.choice("Anisotropy", v("gl_texture_anisotropy"), option{"1", "Off"}, option{"2", "2x"}, option{"4", "4x"}, option{"8", "8x"}, option{"16", "16x"})),
		live(m.slider("Bloom", v("r_bloom"), strength)),
		live(m.slider("Corner Shade", v("r_ssao"), strength)),
		live(m.slider("CRT Look", v("r_crt"), strength)),
		live(m.toggle("Mod Materials", v("r_materials"))),
		row{},
		m.choice("Models", v("r_enhancedmodels"), numbered("Classic", "Enhanced")...),
		m.choice("Animations", v("r_lerpmodels"), numbered("Classic", "Smooth")...),
		m.choice("Monster Steps", v("r_lerpmove"), numbered("Classic", "Smooth")...),
		live(m.choice("Particles", v("r_particles"), numbered("Off", "Circle", "Square")...)),
		m.toggle("Impact Marks", v("r_decals")),
		row{},
		live(m.choice("Transparency", v("r_oit"), numbered("Sorted", "Blended")...)),
		live(m.slider("Water Opacity", v("r_wateralpha"), span{0.1, 1, 0.1, percent})),
	)
}

func (m *Menu) openInterface() {
	v := m.Console.Var
	scale := derived(v("scr_menuscale").String, func(scale *console.Var) {
		for _, name := range []string{"scr_menuscale", "scr_sbarscale", "scr_conscale", "scr_crosshairscale"} {
			v(name).Set(scale.String())
		}
	})
	scales := span{1, max(math.Floor(10*min(float64(m.Width)/320, float64(m.Height)/200))/10, 2), 0.1, tenths}
	m.pushOptions("Interface",
		m.slider("Scale", scale, scales),
		live(m.choice("Crosshair", v("crosshair"), numbered("Off", "Cross", "Dot")...)),
		live(m.slider("Crosshair Scale", v("scr_crosshairscale"), scales)),
		row{},
		live(m.choice("Status Bar", v("hudstyle"), numbered("Classic", "Modern 1", "Modern 2", "QuakeWorld")...)),
		live(m.slider("Bar Scale", v("scr_sbarscale"), scales)),
		live(m.slider("View Size", v("viewsize"), span{30, 130, 10, whole})),
		live(m.slider("Bar Opacity", v("scr_sbaralpha"), span{0, 1, 0.05, percent})),
		m.toggle("Show FPS", v("scr_showfps")),
		m.toggle("Show Time", v("scr_clock")),
		live(m.toggle("Show Speed", v("scr_showspeed"))),
		row{},
		m.slider("Menu Shade", v("scr_menubgalpha"), span{0, 1, 0.05, percent}),
		m.slider("Console Opacity", v("scr_conalpha"), span{0, 1, 0.05, percent}),
		m.choice("Message Backing", v("scr_centerprintbg"), numbered("Off", "Box", "Shadow", "Strip")...),
		m.toggle("Live Preview", v("ui_live_preview")),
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
		live(m.slider("Field of View", v("fov"), span{60, 130, 5, whole})),
		m.slider("Zoomed View", v("zoom_fov"), span{10, 80, 5, whole}),
		live(m.toggle("Show Weapon", v("r_drawviewmodel"))),
		row{},
		m.toggle("Autosave", v("sv_autosave")),
		m.choice("After Death", v("sv_autoload"), option{"0", "Restart"}, option{"2", "Last Save"}),
		m.toggle("Startup Demos", v("cl_startdemos")),
	)
}

func (m *Menu) openGamepad() {
	v, zone, curve := m.Console.Var, span{0, 0.5, 0.025, percent}, span{1, 5, 0.5, tenths}
	var devices []option
	for _, o := range numbered(m.Gamepads()...) {
		devices = append(devices, option{o.value, loc.ToFont(o.label)})
	}
	if len(devices) == 0 {
		devices = append(devices, option{"0", "None found"})
	}
	if !m.byGamepad { // which could not undo it
		devices = append(devices, option{"-1", "Off"})
	}
	m.pushOptions("Gamepad",
		m.choice("Device", v("joy_device"), devices...),
		m.link("Buttons", func() { m.openBinds(true) }),
		row{},
		m.slider("Turn Speed", v("joy_sensitivity_yaw"), span{60, 720, 20, whole}),
		m.slider("Look Speed", v("joy_sensitivity_pitch"), span{30, 430, 20, whole}),
		m.toggle("Invert Look", v("joy_invert")),
		m.choice("Look Stick", v("joy_swapmovelook"), numbered("Right", "Left")...),
		m.slider("Aim Assist", v("joy_aimassist"), span{0, 1, 0.1, percent}),
		m.slider("Rumble", v("joy_rumble"), span{0, 1, 0.1, percent}),
		row{},
		m.slider("Look Curve", v("joy_exponent"), curve),
		m.slider("Move Curve", v("joy_exponent_move"), curve),
		m.slider("Look Dead Zone", v("joy_deadzone_look"), zone),
		m.slider("Move Dead Zone", v("joy_deadzone_move"), zone),
		m.slider("Trigger Zone", v("joy_deadzone_trigger"), zone),
	)
}

func (m *Menu) openComfort() {
	v := m.Console.Var
	m.pushOptions("Comfort",
		m.reduction("Flashing", map[string]string{"gl_cshiftpercent": "30", "r_flatlightstyles": "1", "r_dynamic": "0"}),
		m.slider("Screen Flashes", v("gl_cshiftpercent"), span{0, 100, 10, percentOfWay}),
		live(m.choice("Flickering", v("r_flatlightstyles"), numbered("On", "Steady", "Bright")...)),
		live(m.toggle("Moving Lights", v("r_dynamic"))),
		row{},
		m.reduction("View Motion", map[string]string{"cl_bob": "0", "cl_rollangle": "0", "v_gunkick": "0", "v_kickroll": "0", "v_kickpitch": "0", "r_waterwarp": "0"}),
		m.choice("View Bob", v("cl_bob"), option{"0", "Off"}, option{"0.01", "Subtle"}, option{"0.02", "On"}),
		m.choice("View Roll", v("cl_rollangle"), option{"0", "Off"}, option{"1", "Subtle"}, option{"2", "On"}),
		m.choice("Recoil", v("v_gunkick"), numbered("Off", "Sudden", "Smooth")...),
		live(m.choice("Under Water", v("r_waterwarp"), numbered("Still", "Ripple", "Squeeze")...)),
	)
}
