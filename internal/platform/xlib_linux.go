package platform

import (
	"errors"
	"image"
	"os"
)

// xlib is a connection of our own to the X server, for one goroutine at a time.
type xlib struct {
	*cLibrary
	display, root       uintptr
	flush, closeDisplay *cFunction
}

func openXlib() (*xlib, error) {
	lib := loadC("libX11.so.6")
	x := &xlib{cLibrary: lib, flush: lib.function("XFlush", 1), closeDisplay: lib.function("XCloseDisplay", 1)}
	open, root := lib.function("XOpenDisplay", 1), lib.function("XDefaultRootWindow", 1)
	if lib.err != nil {
		return nil, lib.err
	}
	if x.display = open.call(uintptr(cString(os.Getenv("DISPLAY")))); x.display == 0 {
		return nil, errors.New("the X server refused a connection")
	}
	x.root = root.call(x.display)
	return x, nil
}

// size is that of the default screen, which spans all the monitors.
func (x *xlib) size() image.Point {
	screen := x.function("XDefaultScreen", 1).call(x.display)
	ask := func(name string) int { return int(int32(x.function(name, 2).call(x.display, screen))) }
	return image.Pt(ask("XDisplayWidth"), ask("XDisplayHeight"))
}

func (x *xlib) close() { x.closeDisplay.call(x.display) }

// An xEvent is Xlib's XEvent, with the fields of its XGenericEventCookie.
type xEvent struct {
	kind            int32
	serial          uintptr
	sent            int32
	display         uintptr
	extension, what int32
	cookie          uint32
	data            uintptr
	_               [17]uintptr
}
