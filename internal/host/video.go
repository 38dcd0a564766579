package host

import (
	"image"
	"strings"

	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/platform"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// The sizes that a picture can have.
const (
	minWidth, minHeight = platform.MinWidth, platform.MinHeight
	maxSide             = platform.MaxWidth
)

// video is the window, or with -headless the lack of one, and the renderer that draws into it.
type video struct {
	console  *console.Console
	window   *platform.Window
	renderer renderer
	mode     mode
	modeSettings
	// locked is set while a game's first scripts run: they must not undo the flags, or the player's last choice.
	locked bool
	title  caption
	game   string // whose name ends the title
	filter stream.Filter
	trace  func(string)

	width, height, fullscreen, vsync         *console.Var
	gamma, contrast, textureMode, anisotropy *console.Var
	framesAhead, tracePasses, traceWater     *console.Var
}

type mode struct {
	size       image.Point // when not fullscreen
	fullscreen bool
}

func newVideo(con *console.Console) *video {
	const keep = console.Archive
	v := &video{
		console: con, locked: true, trace: func(line string) { con.Print(line + "\n") },
		width:       con.AddVar("vid_width", "1280", keep, "Width of the window, after vid_restart."),
		height:      con.AddVar("vid_height", "720", keep, "Height of the window, after vid_restart."),
		fullscreen:  con.AddVar("vid_fullscreen", "0", keep, "Cover the display, after vid_restart."),
		vsync:       con.AddVar("vid_vsync", "0", keep, "Show frames only as the display refreshes."),
		framesAhead: con.AddVar("vid_framesahead", "1", keep, "Frames that the game may run ahead of the renderer: 0 for the least delay, up to 2."),
		gamma:       con.AddVar("gamma", "1", keep, "Darkness of the middle tones; less is brighter."),
		contrast:    con.AddVar("contrast", "1", keep, "Multiplies the picture's brightness, from 1 to 2."),
		textureMode: con.AddVar("gl_texturemode", "GL_NEAREST_MIPMAP_LINEAR", keep, "How textures are filtered: GL_NEAREST or GL_LINEAR, perhaps with _MIPMAP_NEAREST or _MIPMAP_LINEAR."),
		anisotropy:  con.AddVar("gl_texture_anisotropy", "8", keep, "Sharpen textures seen at a slant, from 1 (off) to 16. In software, all above 1 are the same."),
		tracePasses: con.AddVar("r_debug_passes", "0", 0, "Print the passes of this many frames."),
		traceWater:  con.AddVar("r_debug_water", "0", 0, "Print how the liquids of this many frames are drawn."),
	}
	v.textureMode.OnChange(v.readTextureMode)
	v.readTextureMode()
	con.AddCommand("vid_restart", "Apply vid_width, vid_height, vid_fullscreen and vid_adapter.", func(console.Args) { v.apply() })
	return v
}

func (v *video) readTextureMode() {
	// In the order in which other engines let a number from 1 to 6 stand for them.
	for i, name := range []string{
		"GL_NEAREST", "GL_NEAREST_MIPMAP_NEAREST", "GL_NEAREST_MIPMAP_LINEAR",
		"GL_LINEAR", "GL_LINEAR_MIPMAP_NEAREST", "GL_LINEAR_MIPMAP_LINEAR",
	} {
		if strings.EqualFold(v.textureMode.String(), name) || v.textureMode.Int() == i+1 {
			v.filter = stream.Filter{Linear: i >= 3, Mipmaps: i%3 > 0, LinearMips: i%3 == 2}
			v.textureMode.Set(name)
			return
		}
	}
	v.console.Printf("\"%s\" is not a texture mode\n", v.textureMode)
	v.textureMode.Set(v.textureMode.Default)
}

func (v *video) wanted() mode {
	return mode{image.Pt(geom.Clamp(v.width.Int(), minWidth, maxSide), geom.Clamp(v.height.Int(), minHeight, maxSide)), v.fullscreen.Bool()}
}

// preset chooses the first mode. One side given alone makes a 4:3 picture, as in other engines.
func (v *video) preset(o *Options) {
	v.mode = v.wanted()
	switch {
	case o.Width != 0 && o.Height != 0:
		v.mode.size = image.Pt(o.Width, o.Height)
	case o.Width != 0:
		v.mode.size = image.Pt(o.Width, o.Width*3/4)
	case o.Height != 0:
		v.mode.size = image.Pt(min(max(o.Height*4/3, minWidth), maxSide), o.Height)
	}
	v.mode.fullscreen = o.Fullscreen || v.mode.fullscreen && !o.Window
}

func (v *video) windowOptions() platform.WindowOptions {
	return platform.WindowOptions{Title: v.game, Width: v.mode.size.X, Height: v.mode.size.Y, Fullscreen: v.mode.fullscreen, VSync: v.vsync.Bool()}
}

func (v *video) open(window *platform.Window, o *Options) {
	v.window = window
	v.renderer.start(v.console, window, o, v.adapter.Int())
}

func (v *video) close() { v.renderer.stop() }

// unlock makes the cvars describe the mode in use, once the first scripts have had their say.
func (v *video) unlock() {
	if v.locked {
		v.locked = false
		v.publish()
	}
}

func (v *video) publish() {
	v.width.SetFloat(float32(v.mode.size.X))
	v.height.SetFloat(float32(v.mode.size.Y))
	if v.fullscreen.Set("0"); v.mode.fullscreen {
		v.fullscreen.Set("1")
	}
}

func (v *video) apply() {
	if v.locked {
		return
	}
	v.renderer.choose(v.adapter.Int())
	if v.mode = v.wanted(); v.window != nil {
		v.window.SetFullscreen(v.mode.fullscreen)
		v.window.SetSize(v.mode.size.X, v.mode.size.Y)
	}
}

// resized remembers the size that the player has dragged the window to.
func (v *video) resized(size image.Point) {
	if v.saveResize.Bool() && !v.mode.fullscreen && size.X >= minWidth && size.Y >= minHeight && max(size.X, size.Y) <= maxSide {
		v.mode.size = size
		v.publish()
	}
}

func (v *video) size() (width, height int) {
	if v.window != nil {
		return v.window.Size()
	}
	return v.mode.size.X, v.mode.size.Y
}

func (v *video) minimised() bool {
	width, height := v.size()
	return width == 0 || height == 0
}

func (v *video) modes() []image.Point {
	if v.window == nil {
		return []image.Point{v.mode.size}
	}
	return v.window.Modes()
}

func (v *video) clipboard() (text string) {
	if v.window != nil {
		text, _ = v.window.Clipboard() // with nothing to paste, nothing is pasted
	}
	return text
}

// update keeps the window in step with the game.
func (v *video) update(playing bool, status *client.Status) {
	if v.window == nil {
		return
	}
	v.window.SetVSync(v.vsync.Bool())
	v.window.SetBorderless(v.borderless.Bool())
	if playing {
		v.window.SetMouse(platform.MouseCaptured)
	} else {
		v.window.SetMouse(platform.MouseFree)
	}
	if title := v.captionOf(status); title != v.title {
		v.title = title
		v.window.SetTitle(title.before(v.game))
	}
}

// begin returns a frame to record, or nil if there is nowhere to show one.
func (v *video) begin() (*stream.Frame, error) {
	if v.minimised() {
		return nil, nil
	}
	f, err := v.renderer.begin()
	if f == nil {
		return nil, err
	}
	f.Width, f.Height = v.size()
	v.applySettings(&f.Settings)
	f.TracePasses, f.TraceWater = v.countDown(v.tracePasses), v.countDown(v.traceWater)
	return f, nil
}

func (v *video) applySettings(s *stream.Settings) {
	s.Gamma, s.Contrast = geom.Clamp(v.gamma.Float(), 0.1, 4), geom.Clamp(v.contrast.Float(), 1, 2)
	s.Filter = v.filter
	s.Filter.Anisotropy = geom.Clamp(v.anisotropy.Int(), 1, 16)
}

func (v *video) countDown(frames *console.Var) func(string) {
	if frames.Int() <= 0 {
		return nil
	}
	frames.SetFloat(float32(frames.Int() - 1))
	return v.trace
}

func (v *video) submit(f *stream.Frame) { v.renderer.submit(f) }

func (v *video) keepPace() { v.renderer.keepPace(geom.Clamp(v.framesAhead.Int(), 0, stream.Slots-1)) }
