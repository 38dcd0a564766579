package platform

import (
	"errors"
	"image"
	"os"
	"sync"
	"unsafe"

	"github.com/gogpu/gpucontext"
)

// onWayland makes the choice that gogpu and wgpu make.
func onWayland() bool { return os.Getenv("WAYLAND_DISPLAY") != "" }

func checkDisplay() error {
	if !onWayland() && os.Getenv("DISPLAY") == "" {
		return errors.New("neither DISPLAY nor WAYLAND_DISPLAY is set; -headless and -dedicated need no display")
	}
	return nil
}

func newDesktop(n *nativeWindow) desktop {
	codes := newKeyCodes(&n.window.queue)
	if onWayland() {
		codes.watchWayland(n)
		return waylandDesktop{plainDesktop{n}, codes}
	}
	x, err := openXlib()
	if err != nil { // nothing can be drawn either, and OpenGPU and OpenScreen will say why
		return plainDesktop{n}
	}
	d := &x11Desktop{plainDesktop: plainDesktop{n}, x: x, codes: codes}
	_, d.id = n.platformWindow.GetHandle()
	d.keys, n.input.repeater = newXKeyReader(x, d.id), d
	d.raw, _ = listenToRawMouse(n.addMotion) // without it, moved does the job
	return d
}

// presented follows each frame. On Wayland, presenting reads the socket, and
// may take events that the main thread is waiting to see arrive there.
func (n *nativeWindow) presented() {
	if _, wayland := n.desktop.(waylandDesktop); wayland {
		n.wake()
	}
}

func (n *nativeWindow) openScreen() (Screen, error) {
	if d, ok := n.desktop.(*x11Desktop); ok {
		if screen, err := openSharedScreen(d.id); err == nil {
			return screen, nil
		}
	}
	return n.openBlitter()
}

type waylandDesktop struct {
	plainDesktop
	codes *keyCodes
}

func (d waylandDesktop) place(key Key) Key {
	if key != KeyEnter {
		return key
	}
	return d.codes.whichEnter()
}

type x11Desktop struct {
	plainDesktop
	id           uintptr
	raw          *rawMouse // nil without the XInput 2 extension
	lastX, lastY float64
	codes        *keyCodes

	mutex sync.Mutex
	x     *xlib // nil once closed
	keys  *xKeyReader
	send  *cFunction
}

func (d *x11Desktop) size() image.Point { return d.x.size() }

func (d *x11Desktop) capture(on bool) {
	if on && d.raw != nil {
		d.app.SetCursorMode(gpucontext.CursorModeConfined)
	} else {
		d.plainDesktop.capture(on)
	}
	if !on && d.window.wished().mouse == MouseHidden {
		// Letting go also resets the cursor. Any question to the server waits until it has.
		d.app.FontSmoothing()
		d.hidePointer(true)
	}
}

// hidePointer gives the window a cursor with no pixels, which gogpu does not do when asked for none.
func (d *x11Desktop) hidePointer(hidden bool) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	x, cursor := d.x, uintptr(0) // the desktop's own
	if hidden {
		zeros := new([16]byte) // as one clear bit, and as a black XColor
		bitmap := x.function("XCreateBitmapFromData", 5).call(x.display, x.root, uintptr(unsafe.Pointer(zeros)), 1, 1)
		cursor = x.function("XCreatePixmapCursor", 7).call(x.display, bitmap, bitmap, uintptr(unsafe.Pointer(zeros)), uintptr(unsafe.Pointer(zeros)), 0, 0)
		// The server keeps both for as long as the window uses them.
		defer x.function("XFreePixmap", 2).call(x.display, bitmap)
		defer x.function("XFreeCursor", 2).call(x.display, cursor)
	}
	x.function("XDefineCursor", 3).call(x.display, d.id, cursor)
	x.flush.call(x.display)
}

// moved keeps only the last of a batch. gogpu measures each from the window's
// centre, to which the pointer is not put back until the batch has been read.
func (d *x11Desktop) moved(e gpucontext.PointerEvent) { d.lastX, d.lastY = e.DeltaX, e.DeltaY }

func (d *x11Desktop) place(key Key) Key {
	if key != KeyEnter {
		return key
	}
	d.readKeys()
	return d.codes.whichEnter()
}

func (d *x11Desktop) takeRepeat() bool {
	if d.readKeys(); d.keys.repeats == 0 {
		return false
	}
	d.keys.repeats--
	return true
}

func (d *x11Desktop) forgetRepeats() { d.keys.repeats = 0 }

func (d *x11Desktop) settle() {
	d.addMotion(d.lastX, d.lastY)
	d.lastX, d.lastY = 0, 0
	d.readKeys()
}

func (d *x11Desktop) readKeys() {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.keys.read(d.codes)
}

// wake sends the window an event that means nothing, since gogpu notices its
// own WakeUp only ten times a second.
func (d *x11Desktop) wake() {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.x == nil {
		return
	}
	if d.send == nil {
		d.send = d.x.function("XSendEvent", 5)
	}
	const visibilityNotify = 15
	d.send.call(d.x.display, d.id, 0, 0, uintptr(unsafe.Pointer(&xEvent{kind: visibilityNotify})))
	d.x.flush.call(d.x.display)
}

func (d *x11Desktop) close() {
	if d.raw != nil {
		d.raw.close()
	}
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.x.close()
	d.x = nil
}
