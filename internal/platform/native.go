//go:build !js

package platform

import (
	"errors"
	"fmt"
	"image"
	"log/slog"
	"math"
	"reflect"
	"unsafe"

	"github.com/gogpu/gogpu"
	"github.com/gogpu/gogpu/gpu/types"
	"github.com/gogpu/gpucontext"
)

// A desktop supplies what gogpu lacks on one window system.
// Its methods but wake are called on the main thread.
type desktop interface {
	// size returns the size of the main display in pixels, or zero if it is unknown.
	size() image.Point
	// capture takes the mouse, or gives it back.
	capture(on bool)
	// hidePointer is called with true and false in turn.
	hidePointer(hidden bool)
	// moved is told gogpu's idea of each movement of the captured mouse.
	moved(gpucontext.PointerEvent)
	// place returns the key that a US keyboard has where the player's has the one that gogpu names.
	place(Key) Key
	// settle is called after each batch of events.
	settle()
	// wake ends the main thread's wait for events, where gogpu's WakeUp does not.
	wake()
	close()
}

// plainDesktop leaves all to gogpu. Each system's desktop replaces parts of it.
type plainDesktop struct{ *nativeWindow }

func (d plainDesktop) capture(on bool) {
	if on {
		d.app.SetCursorMode(gpucontext.CursorModeLocked)
	} else {
		d.app.SetCursorMode(gpucontext.CursorModeNormal)
	}
}

func (d plainDesktop) hidePointer(hidden bool) {
	if hidden {
		d.app.SetCursor(gpucontext.CursorNone)
	} else {
		d.app.SetCursor(gpucontext.CursorDefault)
	}
}

func (d plainDesktop) moved(e gpucontext.PointerEvent) { d.addMotion(e.DeltaX, e.DeltaY) }
func (plainDesktop) size() image.Point                 { return image.Point{} }
func (plainDesktop) place(key Key) Key                 { return key }
func (plainDesktop) settle()                           {}
func (plainDesktop) wake()                             {}
func (plainDesktop) close()                            {}

// A nativeWindow is the main thread's side of a Window.
//
// gogpu makes the window and reads its events, but draws nothing: it would
// choose the adapter and vsync once and for all, and read no input while a
// frame was drawn. It gets the cheapest device, which it never uses, and we make
// our own surfaces from the window's handles.
type nativeWindow struct {
	window  *Window
	app     *gogpu.App
	desktop desktop
	input   input

	// Parts of gogpu.App that it does not export. Check them when upgrading it.
	platformWindow gogpuWindow
	manager        gogpuManager

	displaySize   image.Point
	pointerHidden bool
	granted       wishes        // what gogpu has been told
	calls         chan func()   // to be made on the main thread
	closing       chan struct{} // closed when the main thread handles no more events
}

type (
	gogpuWindow interface {
		GetHandle() (display, window uintptr)
	}
	gogpuManager interface{ WakeUp() }
)

func runNative(w *Window, run func(*Window) error) error {
	if err := checkDisplay(); err != nil {
		return fmt.Errorf("cannot open a window: %w", err)
	}
	slog.SetLogLoggerLevel(slog.LevelWarn) // gogpu would announce the device that it never uses
	o := w.wishes
	app := gogpu.NewApp(gogpu.DefaultConfig().WithTitle(o.Title).WithSize(o.Width, o.Height).
		WithGraphicsAPI(types.GraphicsAPISoftware).WithContinuousRender(false))
	n := &nativeWindow{window: w, app: app, calls: make(chan func(), 1), closing: make(chan struct{})}
	w.native = n
	n.listen()

	result := make(chan error, 1)
	var err error
	app.OnDraw(func(*gogpu.Context) {})
	app.OnUpdate(func(float64) { n.update() })
	app.OnSurfaceAvailable(func() {
		n.start()
		go func() {
			defer func() {
				if cause := recover(); cause != nil {
					panic(cause) // or the main goroutine could return first, and hide it
				}
				app.Quit()
				n.wake()
				close(result)
			}()
			result <- run(w)
		}()
	})
	// gogpu may end its loop of its own accord. The window must outlive whoever draws in it.
	app.OnClose(func() {
		close(n.closing)
		w.queue.add(Event{Kind: EventClose})
		err = <-result
		<-result
		n.desktop.close()
	})
	if err := app.Run(); err != nil {
		return fmt.Errorf("cannot open a window: %w", err)
	}
	return err
}

func (n *nativeWindow) start() {
	n.platformWindow = unexported(reflect.ValueOf(n.app), "platWindow").Interface().(gogpuWindow)
	n.manager = unexported(reflect.ValueOf(n.app), "manager").Interface().(gogpuManager)
	n.app.PrimaryWindow().SetOnClose(func() bool { n.window.queue.add(Event{Kind: EventClose}); return false })
	n.desktop = newDesktop(n)
	n.displaySize = n.desktop.size()
	n.granted = n.window.wished()
	n.granted.Fullscreen, n.granted.borderless = false, false // on X11 it can be asked for only once the window is shown
	if width, height := n.app.PhysicalSize(); width != n.granted.Width || height != n.granted.Height {
		n.granted.resizes = 0 // gogpu took our pixels for the desktop's larger ones
	}
	n.update()
}

// unexported follows fields of gogpu's, each in the struct that the last points to.
func unexported(v reflect.Value, path ...string) reflect.Value {
	for _, name := range path {
		field := v.Elem().FieldByName(name)
		v = reflect.NewAt(field.Type(), unsafe.Pointer(field.UnsafeAddr())).Elem()
	}
	return v
}

// update runs on the main thread after each batch of events, and after each wake.
func (n *nativeWindow) update() {
	n.settleInput()
	n.grant(n.window.wished())
	select {
	case call := <-n.calls:
		call()
	default:
	}
	if n.window.measured(image.Pt(n.app.PhysicalSize()), n.app.ScaleFactor()) {
		// This tells Wayland how our pixels map to the desktop's. Its result's type is unexported.
		reflect.ValueOf(n.platformWindow).MethodByName("PrepareFrame").Call(nil)
	}
}

func (n *nativeWindow) grant(want wishes) {
	had := n.granted
	n.granted = want
	if want.Title != had.Title {
		n.app.SetTitle(want.Title)
	}
	if want.borderless != had.borderless {
		n.app.SetFrameless(want.borderless)
	}
	if want.Fullscreen != had.Fullscreen {
		n.app.SetFullscreen(want.Fullscreen)
	}
	if want.resizes != had.resizes && want.Fullscreen {
		n.granted.resizes = had.resizes // it must wait
	} else if want.resizes != had.resizes {
		scale := n.app.ScaleFactor()
		n.app.RequestSize(int(math.Round(float64(want.Width)/scale)), int(math.Round(float64(want.Height)/scale)))
	}
	captured := want.mouse == MouseCaptured && !n.input.unfocused
	if n.input.captured.Swap(captured) != captured {
		n.desktop.capture(captured)
	}
	if hidden := want.mouse != MouseFree && !n.input.unfocused; hidden != n.pointerHidden {
		n.pointerHidden = hidden
		n.desktop.hidePointer(hidden)
	}
}

// wake makes the main thread call update soon. Any goroutine may call it.
func (n *nativeWindow) wake() {
	n.manager.WakeUp()
	n.desktop.wake()
}

func (n *nativeWindow) desktopSize() image.Point { return n.displaySize }

var errClosing = errors.New("the window is closing")

func (n *nativeWindow) onMainThread(call func() error) error {
	done := make(chan error, 1)
	select {
	case n.calls <- func() { done <- call() }:
		n.wake()
	case <-n.closing:
	}
	select {
	case err := <-done:
		return err
	case <-n.closing:
		return errClosing
	}
}

func (n *nativeWindow) clipboard() (text string, err error) {
	err = n.onMainThread(func() (err error) { text, err = n.app.ClipboardRead(); return err })
	return text, err
}

func (n *nativeWindow) setClipboard(text string) error {
	return n.onMainThread(func() error { return n.app.ClipboardWrite(text) })
}
