package platform

import (
	"image"
	"unsafe"

	"github.com/gogpu/gpucontext"
)

func checkDisplay() error { return nil }

func (*nativeWindow) presented() {}

func (n *nativeWindow) openScreen() (Screen, error) { return n.openBlitter() }

// A macDesktop captures the mouse through Quartz, since gogpu cannot on macOS.
type macDesktop struct {
	plainDesktop
	associate, hide, show, lastDelta, mainDisplay, width, height *cFunction
	wanted, frozen, hasMoved                                     bool
}

func newDesktop(n *nativeWindow) desktop {
	quartz := loadC("/System/Library/Frameworks/CoreGraphics.framework/CoreGraphics")
	d := &macDesktop{
		plainDesktop: plainDesktop{n},
		associate:    quartz.function("CGAssociateMouseAndMouseCursorPosition", 1),
		hide:         quartz.function("CGDisplayHideCursor", 1),
		show:         quartz.function("CGDisplayShowCursor", 1),
		lastDelta:    quartz.function("CGGetLastMouseDelta", 2),
		mainDisplay:  quartz.function("CGMainDisplayID", 0),
		width:        quartz.function("CGDisplayPixelsWide", 1),
		height:       quartz.function("CGDisplayPixelsHigh", 1),
	}
	if quartz.err != nil {
		return plainDesktop{n}
	}
	return d
}

func (d *macDesktop) size() image.Point {
	display, scale := d.mainDisplay.call(), d.app.ScaleFactor() // despite their names, they count points
	return image.Pt(int(float64(d.width.call(display))*scale), int(float64(d.height.call(display))*scale))
}

func (d *macDesktop) capture(on bool) {
	d.wanted = on
	d.settle()
}

// hidePointer does not use gogpu, which never shows the pointer again.
func (d *macDesktop) hidePointer(hidden bool) {
	if hidden {
		d.hide.call(d.mainDisplay.call())
	} else {
		d.show.call(d.mainDisplay.call())
	}
}

func (d *macDesktop) moved(gpucontext.PointerEvent) { d.hasMoved = true }

func (d *macDesktop) settle() {
	switch {
	case d.frozen && !d.wanted:
		d.close()
	case d.wanted && !d.frozen && d.input.inside: // frozen outside, it would click on other windows
		d.frozen = true
		d.associate.call(0)
		d.delta()
	case d.frozen && d.hasMoved:
		d.addMotion(d.delta())
	}
	d.hasMoved = false
}

func (d *macDesktop) delta() (float64, float64) {
	var x, y int32
	d.lastDelta.call(uintptr(unsafe.Pointer(&x)), uintptr(unsafe.Pointer(&y)))
	return float64(x), float64(y)
}

func (d *macDesktop) close() {
	d.frozen = false
	d.associate.call(1)
}
