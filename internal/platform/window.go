package platform

import (
	"image"
	"slices"
	"sync"

	"github.com/temblor-engine/temblor/internal/gpudev"
)

// WindowOptions say how a window starts.
type WindowOptions struct {
	Title         string
	Width, Height int // of the picture, in pixels, when not fullscreen
	Fullscreen    bool
	VSync         bool
}

// MouseMode says what the mouse does over the window.
type MouseMode uint8

// The mouse modes.
const (
	MouseFree     MouseMode = iota // the system's pointer is shown, and gives EventPointer
	MouseHidden                    // the same with no pointer shown
	MouseCaptured                  // there is no pointer, and the mouse gives EventMouseMotion while the window has the focus
)

// Limits on the size that a window may be asked to have.
const (
	MinWidth, MinHeight = 320, 200
	MaxWidth, MaxHeight = 8192, 8192 // the largest texture in WebGPU's default limits
)

// wishes are what the host has asked of a window.
type wishes struct {
	WindowOptions
	mouse      MouseMode
	borderless bool
	resizes    int // how often a size was asked for: the player may have dragged it away since
}

// A Window is the game's place on the desktop. Its methods are safe for
// concurrent use. The setters return at once, and those but SetSize cost nothing if
// nothing changes; the system then does as it sees fit, and events tell the result.
type Window struct {
	queue  queue
	native *nativeWindow

	mutex  sync.Mutex
	wishes wishes
	size   image.Point
	scale  float64
}

// RunWindow opens a window, calls run on a new goroutine, and closes the
// window when that returns. Call it from the main goroutine, where some systems
// insist that events be handled. If no window opens, run is not called.
// After an EventClose, run should close its GPU or Screen and return.
func RunWindow(o WindowOptions, run func(*Window) error) error {
	w := &Window{wishes: wishes{WindowOptions: o}}
	w.wishes.setSize(o.Width, o.Height)
	return runNative(w, run)
}

// Poll appends the events since the last call to events. It never waits, and
// allocates nothing once the slice has grown.
func (w *Window) Poll(events []Event) []Event { return w.queue.drain(events) }

// Size returns the size of the picture in pixels, which may be 0 by 0 while it is minimised.
func (w *Window) Size() (width, height int) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.size.X, w.size.Y
}

// Scale returns how many pixels the desktop counts as one: 2 on a typical high-DPI display.
func (w *Window) Scale() float64 {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.scale
}

// SetSize asks for a picture of that many pixels when not fullscreen.
func (w *Window) SetSize(width, height int) {
	w.wish(func(s wishes) wishes { s.setSize(width, height); return s })
}

// SetFullscreen covers the display, at the resolution that it has, or goes back to a window.
func (w *Window) SetFullscreen(on bool) {
	w.wish(func(s wishes) wishes { s.Fullscreen = on; return s })
}

// SetBorderless takes the window's frame away, or gives it back.
func (w *Window) SetBorderless(on bool) {
	w.wish(func(s wishes) wishes { s.borderless = on; return s })
}

// SetVSync says whether a GPU's frames wait for the display to refresh.
func (w *Window) SetVSync(on bool) { w.wish(func(s wishes) wishes { s.VSync = on; return s }) }

// SetTitle names the window.
func (w *Window) SetTitle(title string) { w.wish(func(s wishes) wishes { s.Title = title; return s }) }

// SetMouse frees, hides or captures the mouse.
func (w *Window) SetMouse(mode MouseMode) { w.wish(func(s wishes) wishes { s.mouse = mode; return s }) }

func (s *wishes) setSize(width, height int) {
	s.Width, s.Height = min(max(width, MinWidth), MaxWidth), min(max(height, MinHeight), MaxHeight)
	s.resizes++
}

func (w *Window) wish(change func(wishes) wishes) {
	w.mutex.Lock()
	before := w.wishes
	w.wishes = change(before)
	changed := w.wishes != before
	w.mutex.Unlock()
	if changed {
		w.native.wake()
	}
}

func (w *Window) wished() wishes {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.wishes
}

// measured records the size that the window really has, and reports whether it is new.
func (w *Window) measured(size image.Point, scale float64) bool {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if size == w.size && scale == w.scale {
		return false
	}
	w.size, w.scale = size, scale
	if size.X > 0 && size.Y > 0 {
		w.queue.add(Event{Kind: EventResize, X: float32(size.X), Y: float32(size.Y)})
	}
	return true
}

// Modes returns the sizes for a video menu to offer, smallest first: the usual
// ones that fit the desktop, and the desktop's own. Wayland does not say what fits.
func (w *Window) Modes() []image.Point { return modesWithin(w.native.desktopSize()) }

func modesWithin(desktop image.Point) []image.Point {
	modes := []image.Point{
		{640, 360}, {640, 480}, {800, 600}, {960, 540}, {1024, 768}, {1280, 720}, {1280, 800}, {1280, 960}, {1366, 768},
		{1440, 900}, {1600, 900}, {1600, 1200}, {1920, 1080}, {1920, 1200}, {2560, 1080}, {2560, 1440}, {2560, 1600},
		{3440, 1440}, {3840, 2160},
	}
	if desktop == (image.Point{}) {
		return modes
	}
	modes = slices.DeleteFunc(modes, func(m image.Point) bool { return m.X > desktop.X || m.Y > desktop.Y || m == desktop })
	return append(modes, desktop)
}

// Clipboard returns the text on the clipboard. It may wait for another program to answer.
func (w *Window) Clipboard() (string, error) { return w.native.clipboard() }

// SetClipboard puts text on the clipboard.
func (w *Window) SetClipboard(text string) error { return w.native.setClipboard(text) }

// OpenGPU opens a device, and a target that shows its frames in the window.
// Closing the device frees the window for another, or for a Screen. If there is
// no driver, the error is gpudev.ErrNoAdapter.
func (w *Window) OpenGPU(o gpudev.Options) (*gpudev.Device, gpudev.Target, error) {
	return w.native.openGPU(o)
}

// A Screen shows finished pictures in a window, with no graphics driver.
// It is for one goroutine at a time.
type Screen interface {
	// Present copies a picture to the window, whose size it should have. Alpha is ignored.
	Present(*image.RGBA) error
	// Close frees the window for another Screen or a GPU.
	Close()
}

// OpenScreen returns a Screen for the window.
func (w *Window) OpenScreen() (Screen, error) { return w.native.openScreen() }
