package platform

import (
	"errors"
	"image"
	"math"
	"syscall/js"
)

// softPixels is the most pixels in a picture drawn in software, which here has one core and no SIMD. The browser enlarges it.
const softPixels = 640 * 400

// A nativeWindow is an element of a web page, which names it as temblorPage.screen.
// A canvas goes inside it, since a canvas that has had a GPU can never be drawn on in software.
type nativeWindow struct {
	window            *Window
	page, screen, doc js.Value
	applied           wishes
	gpu               *gpuCanvas // nil in software
	inSoftware        bool
	pasted            string
	listening         js.Value // an AbortController
	frames            chan struct{}
	onFrame, ignore   js.Func
}

func runNative(w *Window, run func(*Window) error) error {
	page := js.Global().Get("temblorPage")
	if !page.Truthy() {
		return errors.New("there is no page to play in")
	}
	n := &nativeWindow{
		window: w, page: page, screen: page.Get("screen"), doc: js.Global().Get("document"),
		listening: js.Global().Get("AbortController").New(), frames: make(chan struct{}, 1), ignore: callback(func(js.Value) {}),
	}
	n.onFrame = callback(func(js.Value) { n.frames <- struct{}{} })
	w.native = n
	n.listen()
	sizes := js.Global().Get("ResizeObserver").New(callback(func(js.Value) { n.measure() }))
	sizes.Call("observe", n.screen)
	n.on(js.Global(), "resize", func(js.Value) { n.measure() }) // zooming changes only the pixels' density
	n.measure()
	n.applied.resizes = w.wished().resizes
	n.wake()
	defer func() {
		w.SetMouse(MouseFree)
		sizes.Call("disconnect")
		n.listening.Call("abort")
	}()
	return run(w)
}

// callback makes a function that JavaScript can call. It must not wait for anything.
func callback(f func(argument js.Value)) js.Func {
	return js.FuncOf(func(_ js.Value, arguments []js.Value) any {
		f(append(arguments, js.Undefined())[0])
		return nil
	})
}

func (n *nativeWindow) on(target js.Value, event string, handle func(js.Value)) {
	target.Call("addEventListener", event, callback(handle), map[string]any{"signal": n.listening.Get("signal"), "passive": false})
}

// request calls a method that the browser may lack or refuse, as it does unless the player has just pressed something.
func (n *nativeWindow) request(target js.Value, method string, arguments ...any) {
	if target.Truthy() && target.Get(method).Truthy() {
		if promise := target.Call(method, arguments...); promise.Truthy() {
			promise.Call("catch", n.ignore)
		}
	}
}

func (n *nativeWindow) measure() {
	width, height := n.screen.Get("clientWidth").Float(), n.screen.Get("clientHeight").Float()
	if width == 0 || height == 0 {
		n.window.measured(image.Point{}, 1)
		return
	}
	scale := min(js.Global().Get("devicePixelRatio").Float(), MaxWidth/width, MaxHeight/height)
	if n.inSoftware {
		scale = min(scale, math.Sqrt(softPixels/(width*height)))
	}
	scale = max(scale, MinWidth/width, MinHeight/height)
	n.window.measured(image.Pt(min(int(math.Round(width*scale)), MaxWidth), min(int(math.Round(height*scale)), MaxHeight)), scale)
}

func (n *nativeWindow) locked() bool { return n.doc.Get("pointerLockElement").Equal(n.screen) }

func (n *nativeWindow) wake() {
	was, want := n.applied, n.window.wished()
	n.applied = want
	if want.Title != was.Title {
		n.doc.Set("title", want.Title)
	}
	if want.resizes != was.resizes { // the page's layout decides, so say again what it is
		size := n.desktopSize()
		n.window.queue.add(Event{Kind: EventResize, X: float32(size.X), Y: float32(size.Y)})
	}
	if want.Fullscreen && !was.Fullscreen && js.Global().Get("navigator").Get("userActivation").Get("isActive").Bool() {
		n.request(n.screen.Get("parentElement"), "requestFullscreen") // which has the page's notices too
	} else if !want.Fullscreen && was.Fullscreen && n.doc.Get("fullscreenElement").Truthy() {
		n.request(n.doc, "exitFullscreen")
	}
	if want.mouse == was.mouse {
		return
	}
	n.screen.Get("dataset").Set("mouse", [...]string{MouseFree: "free", MouseHidden: "hidden", MouseCaptured: "captured"}[want.mouse])
	if want.mouse == MouseCaptured && n.doc.Get("activeElement").Equal(n.screen) {
		n.request(n.screen, "requestPointerLock")
	} else if n.locked() {
		n.doc.Call("exitPointerLock")
	}
}

func (n *nativeWindow) desktopSize() image.Point { return image.Pt(n.window.Size()) }

// clipboard returns what came with the last paste key. A page may not look at other times.
func (n *nativeWindow) clipboard() (string, error) { return n.pasted, nil }

func (n *nativeWindow) setClipboard(text string) error {
	n.request(js.Global().Get("navigator").Get("clipboard"), "writeText", text)
	return nil
}

// Refresh returns a channel that says, once, when the browser wants a frame. A hidden page wants none.
func (w *Window) Refresh() <-chan struct{} {
	js.Global().Call("requestAnimationFrame", w.native.onFrame)
	return w.native.frames
}

// OnHide has a function called as the page is hidden, which may be the last that it hears. The function must not wait.
func (w *Window) OnHide(f func()) {
	n := w.native
	n.on(n.doc, "visibilitychange", func(js.Value) {
		if n.doc.Get("hidden").Bool() {
			f()
		}
	})
}
