package platform

import (
	"errors"
	"image"
	"image/color"
	"image/draw"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	gt "github.com/gogpu/gputypes"
	"github.com/gogpu/wgpu"

	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/testenv"
)

// A player is a test's view of a real window.
type player struct {
	*Window
	*testenv.Display
	t      *testing.T
	events []Event
}

const title = "Temblor test"

func openWindow(t *testing.T, d *testenv.Display) *player {
	t.Helper()
	opened, finished, failed := make(chan *Window), make(chan struct{}), make(chan error)
	go func() {
		failed <- RunWindow(WindowOptions{Title: title, Width: 400, Height: 300}, func(w *Window) error {
			opened <- w
			<-finished
			return errFinished
		})
	}()
	select {
	case err := <-failed:
		t.Fatal(err)
		return nil
	case w := <-opened:
		t.Cleanup(func() {
			close(finished)
			if err := <-failed; !errors.Is(err, errFinished) {
				t.Errorf("RunWindow returned %v, not the error of the function that it ran", err)
			}
		})
		return &player{Window: w, Display: d, t: t}
	}
}

var errFinished = errors.New("finished")

// until returns the events up to and including the first that equals last.
func (p *player) until(last Event) (events []Event) {
	p.t.Helper()
	defer func() {
		if events == nil {
			p.t.Logf("wanted %+v, got %+v", last, p.events)
		}
	}()
	testenv.Await(p.t, "an event", func() bool { p.events = p.Poll(p.events); return slices.Contains(p.events, last) })
	n := slices.Index(p.events, last) + 1
	events, p.events = p.events[:n:n], p.events[n:]
	return events
}

// sync returns when the main thread has granted all that has been asked.
func (p *player) sync() {
	for range 2 { // the first may be answered by a round that began earlier
		if err := p.native.onMainThread(func() error { return nil }); err != nil {
			p.t.Fatal(err)
		}
	}
}

// keys describes presses, repeats, releases and characters as +w *w -w 'w'.
func keys(events []Event) string {
	var words []string
	for _, e := range events {
		switch {
		case e.Kind == EventChar:
			words = append(words, "'"+string(e.Char)+"'")
		case e.Repeat:
			words = append(words, "*"+e.Key.String())
		case e.Kind == EventKeyDown:
			words = append(words, "+"+e.Key.String())
		case e.Kind == EventKeyUp:
			words = append(words, "-"+e.Key.String())
		}
	}
	return strings.Join(words, " ")
}

func up(key Key) Event { return Event{Kind: EventKeyUp, Key: key} }

func resize(width, height float32) Event { return Event{Kind: EventResize, X: width, Y: height} }

// pointAt is for a window in the display's corner. With no window manager, keys go where the pointer is.
func (p *player) pointAt(x, y int) {
	p.t.Helper()
	p.Do("search", "--sync", "--onlyvisible", "--name", title)
	p.Do("mousemove", strconv.Itoa(x), strconv.Itoa(y))
	p.until(Event{Kind: EventPointer, X: float32(x), Y: float32(y)})
}

func (p *player) checkKeysAndButtons() {
	p.t.Helper()
	p.Do("key", "w", "w", "keydown", "Shift_L", "key", "a", "keyup", "Shift_L", "key", "grave", "Up", "KP_Multiply", "F12", "Escape")
	want := "+w 'w' -w +w 'w' -w +SHIFT +a 'A' -a -SHIFT +` '`' -` +UPARROW -UPARROW +KP_STAR '*' -KP_STAR +F12 -F12 +ESCAPE -ESCAPE"
	if got := keys(p.until(up(KeyEscape))); got != want {
		p.t.Errorf("typing gave\n%s, want\n%s", got, want)
	}
	p.Do("key", "--delay", "0", "q", "KP_Enter", "Return", "keydown", "KP_Enter", "key", "Return", "keyup", "KP_Enter", "key", "e")
	want = "+q 'q' -q +KP_ENTER -KP_ENTER +ENTER -ENTER +KP_ENTER +ENTER -ENTER -KP_ENTER +e 'e' -e"
	if got := keys(p.until(up('e'))); got != want {
		p.t.Errorf("the two Enter keys gave\n%s, want\n%s", got, want)
	}
	p.Do("key", "Print")
	if got := keys(p.until(up(KeyPrintScreen))); got != "+PRINTSCREEN -PRINTSCREEN" {
		p.t.Errorf("Print Screen gave %s", got)
	}
	p.Do("click", "1", "click", "2", "click", "4", "click", "5", "click", "3")
	want = "+MOUSE1 -MOUSE1 +MOUSE3 -MOUSE3 +MWHEELUP -MWHEELUP +MWHEELDOWN -MWHEELDOWN +MOUSE2 -MOUSE2"
	if got := keys(p.until(up(Mouse2))); got != want {
		p.t.Errorf("clicking gave\n%s, want\n%s", got, want)
	}
}

// checkLook moves the mouse five times at once, and then further than the screen is wide.
func (p *player) checkLook(times int) {
	p.t.Helper()
	p.SetMouse(MouseCaptured)
	p.sync()
	time.Sleep(50 * time.Millisecond) // for the server to act on it
	p.events = p.Poll(nil)[:0]
	p.Do(slices.Repeat([]string{"mousemove_relative", "--", "10", "-3"}, times)...)
	var x, y float32
	defer func() {
		if p.t.Failed() {
			p.t.Logf("it moved %v, %v", x, y)
		}
	}()
	testenv.Await(p.t, "the mouse's exact movement", func() bool {
		for _, e := range p.Poll(nil) {
			if e.Kind == EventMouseMotion {
				x, y = x+e.X, y+e.Y
			}
		}
		return x == float32(10*times) && y == float32(-3*times)
	})
}

func TestKeysButtonsAndThePointerArriveInOrder(t *testing.T) {
	p := openWindow(t, testenv.Xvfb(t, 800, 600))
	p.until(resize(400, 300))
	p.pointAt(30, 40)
	p.checkKeysAndButtons()
}

func TestKeysKeepTheirPlacesAndCharactersFollowTheLayout(t *testing.T) {
	d := testenv.Xvfb(t, 800, 600)
	d.Do("key", "Shift_L") // the server has no layout for xdotool's keyboard until it is used
	run(t, testenv.Program(t, "setxkbmap", "x11-xkb-utils"), "fr")
	p := openWindow(t, d)
	p.pointAt(30, 40)
	p.Do("key", "25", "11") // by their codes
	if got, want := keys(p.until(up('2'))), "+w 'z' -w +2 'é' -2"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAHeldKeyRepeatsWithoutBeingReleased(t *testing.T) {
	p := openWindow(t, testenv.Xvfb(t, 800, 600))
	p.pointAt(30, 40)
	for name, key := range map[string]Key{"Up": KeyUp, "KP_Enter": KeypadEnter, "Print": KeyPrintScreen} {
		p.Do("keydown", name)
		if got, want := keys(p.until(Event{Kind: EventKeyDown, Key: key, Repeat: true})), "+"+key.String()+" *"+key.String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		p.Do("keyup", name)
		p.until(up(key))
	}
}

func TestAHeldKeyGoesOnRepeatingAfterAModifier(t *testing.T) {
	p := openWindow(t, testenv.Xvfb(t, 800, 600))
	p.pointAt(30, 40)
	p.Do("keydown", "F7")
	p.until(Event{Kind: EventKeyDown, Key: KeyF7, Repeat: true})
	p.Do("key", "Shift_L", "sleep", "0.3", "keyup", "F7", "key", "F8")
	if got, want := keys(p.until(up(KeyF8))), "+SHIFT -SHIFT -F7 +F8 -F8"; strings.NewReplacer("*F7 ", "").Replace(got) != want {
		t.Errorf("got %s, want %s among repeats", got, want)
	}
}

// Its first repeats come too soon after it to be told from quick taps, but the later ones must not.
func TestAHeldKeyThatIsReadLateComesToRepeat(t *testing.T) {
	p := openWindow(t, testenv.Xvfb(t, 800, 600))
	p.pointAt(30, 40)
	_ = p.native.onMainThread(func() error { p.Do("keydown", "F7", "sleep", "0.8"); return nil })
	p.until(Event{Kind: EventKeyDown, Key: KeyF7, Repeat: true})
}

// A busy machine may read a release and the next press together, which is how a repeat looks.
func TestAKeyPressedAgainAtOnceIsNotARepeat(t *testing.T) {
	p := openWindow(t, testenv.Xvfb(t, 800, 600))
	p.pointAt(30, 40)
	p.Do("keydown", "F7", "sleep", "0.2", "keyup", "--delay", "0", "F7", "key", "--delay", "0", "F7", "F8")
	if got, want := keys(p.until(up(KeyF8))), "+F7 -F7 +F7 -F7 +F8 -F8"; strings.ReplaceAll(got, " *F7", "") != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTheCapturedMouseGivesItsOwnCountsPastTheEdge(t *testing.T) {
	p := openWindow(t, testenv.Xvfb(t, 800, 600))
	p.pointAt(200, 150)
	p.checkLook(5)
	p.checkLook(100)
	if where := p.Do("getmouselocation"); !strings.HasPrefix(where, "x:399 y:0 ") {
		t.Errorf("the pointer is at %s, not held in the window's corner", where)
	}
	p.SetMouse(MouseFree)
	testenv.Await(t, "the pointer to be let go", func() bool {
		return strings.HasPrefix(p.Do("mousemove", "700", "500", "getmouselocation"), "x:700 y:500 ")
	})
}

func TestWithoutXInputABatchOfMovementsIsNotOverCounted(t *testing.T) {
	p := openWindow(t, testenv.Xvfb(t, 800, 600))
	p.pointAt(200, 150)
	onMainThread := func(call func()) { _ = p.native.onMainThread(func() error { call(); return nil }) }
	onMainThread(func() { d := p.native.desktop.(*x11Desktop); d.raw.close(); d.raw = nil })
	p.SetMouse(MouseCaptured)
	p.sync()
	onMainThread(func() { // so that gogpu reads them all at once
		p.Do(slices.Repeat([]string{"mousemove_relative", "10", "0"}, 5)...)
		time.Sleep(100 * time.Millisecond)
	})
	p.until(Event{Kind: EventMouseMotion, X: 50})
}

func TestAnAbsoluteMouseGivesDifferences(t *testing.T) {
	axis := mouseAxis{absolute: true, pixels: 0.5}
	if got := []float64{axis.movement(1000), axis.movement(1010), axis.movement(1004)}; !slices.Equal(got, []float64{0, 5, -3}) {
		t.Errorf("got %v", got)
	}
}

func run(t *testing.T, program string, arguments ...string) string {
	t.Helper()
	out, err := exec.Command(program, arguments...).Output()
	if err != nil {
		t.Fatalf("%s: %v", program, err)
	}
	return string(out)
}

func TestWindowManagerResizesUnfocusesAndCloses(t *testing.T) {
	d := testenv.Xvfb(t, 800, 600)
	testenv.Serve(t, exec.Command(testenv.Program(t, "openbox", "openbox"), "--sm-disable"))
	testenv.Await(t, "openbox", func() bool { return exec.Command("xdotool", "get_desktop").Run() == nil })
	p := openWindow(t, d)
	id := p.Do("search", "--sync", "--onlyvisible", "--name", title)
	if got, want := p.Modes(), []image.Point{{640, 360}, {640, 480}, {800, 600}}; !slices.Equal(got, want) {
		t.Errorf("modes are %v, want %v", got, want)
	}

	p.SetSize(640, 360)
	p.until(resize(640, 360))
	p.Do("windowsize", id, "500", "400")
	p.until(resize(500, 400))
	p.SetFullscreen(true)
	p.until(resize(800, 600))
	p.SetSize(640, 480)
	p.SetFullscreen(false)
	p.until(resize(640, 480))

	p.Do("windowactivate", "--sync", id, "keydown", "Control_L")
	p.until(Event{Kind: EventKeyDown, Key: KeyCtrl})
	p.Do("windowminimize", id)
	if got := keys(p.until(Event{Kind: EventFocusLost})); !strings.HasSuffix(got, "-CTRL") {
		t.Errorf("losing the focus gave %q, and left a key down", got)
	}
	p.Do("keyup", "Control_L", "windowactivate", "--sync", id)
	p.until(Event{Kind: EventFocusGained})
	_ = p.native.onMainThread(func() error {
		desktop := p.native.desktop.(*x11Desktop)
		if desktop.readKeys(); slices.Contains(desktop.keys.held[:], true) {
			t.Error("a key that was let go elsewhere is still held, so its next press would pass for a repeat")
		}
		return nil
	})

	p.Do("key", "alt+F4")
	p.until(Event{Kind: EventClose})
}

func TestSizesAndThePointerAreInPixelsOnAHighDPIDisplay(t *testing.T) {
	t.Setenv("GDK_SCALE", "2")
	p := openWindow(t, testenv.Xvfb(t, 1000, 800))
	p.until(resize(400, 300))
	p.pointAt(301, 201)
	if p.Scale() != 2 {
		t.Errorf("the scale is %v", p.Scale())
	}
	p.checkLook(5)
}

func TestClipboardIsSharedWithOtherPrograms(t *testing.T) {
	p, xclip := openWindow(t, testenv.Xvfb(t, 800, 600)), testenv.Program(t, "xclip", "xclip")
	if err := p.SetClipboard("map é1m1"); err != nil {
		t.Fatal(err)
	}
	if got := run(t, xclip, "-selection", "clipboard", "-out"); got != "map é1m1" {
		t.Errorf("xclip pasted %q", got)
	}
	owner := exec.Command(xclip, "-selection", "clipboard", "-in", "-quiet")
	owner.Stdin = strings.NewReader("god")
	testenv.Serve(t, owner)
	testenv.Await(t, "xclip's text", func() bool { text, _ := p.Clipboard(); return text == "god" })
}

var (
	orange = color.RGBA{255, 128, 0, 255}
	teal   = color.RGBA{0, 102, 153, 255}
)

// awaitPixels draws until exactly so many pixels on the display have a colour.
func (p *player) awaitPixels(c color.RGBA, want int, draw func()) {
	p.t.Helper()
	got := 0
	defer func() {
		if got != want {
			p.t.Logf("%d pixels are %v, want %d", got, c, want)
		}
	}()
	testenv.Await(p.t, "the picture", func() bool {
		draw()
		got = 0
		for pixel := range slices.Chunk(p.Screenshot().Pix, 4) {
			if [4]byte(pixel) == [4]byte{c.R, c.G, c.B, c.A} {
				got++
			}
		}
		return got == want
	})
}

// showPixels paints all but the first row, in a picture with gaps between its rows.
func (p *player) showPixels(screen Screen) {
	width, height := p.Size()
	picture := image.NewRGBA(image.Rect(0, 0, width+7, height)).SubImage(image.Rect(0, 0, width, height)).(*image.RGBA)
	draw.Draw(picture, image.Rect(0, 1, width, height), image.NewUniform(orange), image.Point{}, draw.Src)
	if err := screen.Present(picture); err != nil {
		p.t.Fatal(err)
	}
}

func (p *player) screen(open func() (Screen, error)) Screen {
	p.t.Helper()
	screen, err := open()
	if err != nil {
		p.t.Fatal(err)
	}
	return screen
}

func TestAScreenShowsPixelsAtEverySize(t *testing.T) {
	p := openWindow(t, testenv.Xvfb(t, 800, 600))
	shared := p.screen(p.OpenScreen)
	if _, ok := shared.(*sharedScreen); !ok {
		t.Errorf("a local X server got a %T", shared)
	}
	for _, screen := range []Screen{shared, p.screen(p.native.openBlitter)} {
		for _, size := range []image.Point{{400, 300}, {641, 361}, {321, 201}} {
			p.SetSize(size.X, size.Y)
			p.awaitPixels(orange, size.X*(size.Y-1), func() { p.showPixels(screen) })
		}
		screen.Close()
	}
}

func TestThePointerIsSeenOnlyWhileTheMouseIsFree(t *testing.T) {
	p := openWindow(t, testenv.Xvfb(t, 800, 600))
	screen := p.screen(p.OpenScreen)
	defer screen.Close()
	p.pointAt(200, 150)
	for _, mode := range []MouseMode{MouseCaptured, MouseHidden} {
		p.SetMouse(MouseFree)
		testenv.Await(t, "the pointer", func() bool {
			p.showPixels(screen)
			picture := p.Screenshot()
			return picture.At(300, 150) == orange && picture.At(201, 151) != orange
		})
		for _, mode := range []MouseMode{mode, MouseHidden} {
			p.SetMouse(mode)
			p.sync()
			p.awaitPixels(orange, 400*299, func() { p.showPixels(screen) })
		}
	}
}

func TestShowingPixelsAllocatesNothing(t *testing.T) {
	p := openWindow(t, testenv.Xvfb(t, 800, 600))
	screen, picture := p.screen(p.OpenScreen), image.NewRGBA(image.Rect(0, 0, 40, 30))
	defer screen.Close()
	if allocations := testing.AllocsPerRun(1000, func() { _ = screen.Present(picture) }); allocations != 0 {
		t.Errorf("%v allocations a frame", allocations)
	}
}

// gpu returns a function that shows a teal frame and reports whether it could, and one that closes the device.
func (p *player) gpu() (show func() bool, closeDevice func()) {
	t := p.t
	device, target, err := p.OpenGPU(gpudev.Options{Validate: true, Warn: func(message string) { t.Error(message) }})
	if errors.Is(err, gpudev.ErrNoAdapter) {
		testenv.Missing(t, "a Vulkan driver (Debian package mesa-vulkan-drivers)")
	} else if err != nil {
		t.Fatal(err)
	}
	closeDevice = sync.OnceFunc(device.Close)
	t.Cleanup(closeDevice)
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	return func() bool {
		view, err := target.Acquire(p.Size())
		if check(err); view == nil {
			return false
		}
		commands, err := device.Begin()
		check(err)
		pass, err := commands.BeginRenderPass(&wgpu.RenderPassDescriptor{ColorAttachments: []wgpu.RenderPassColorAttachment{{
			View: view, LoadOp: gt.LoadOpClear, StoreOp: gt.StoreOpStore, ClearValue: gt.Color{G: 0.4, B: 0.6, A: 1},
		}}})
		check(err)
		check(errors.Join(pass.End(), commands.Submit(), target.Present()))
		return true
	}, closeDevice
}

func TestAGPUShowsFramesAndThenGivesWayToAScreen(t *testing.T) {
	p := openWindow(t, testenv.Xvfb(t, 800, 600))
	show, closeDevice := p.gpu()
	for i, size := range []image.Point{{400, 300}, {641, 361}, {321, 201}} {
		p.SetVSync(i%2 == 1)
		p.SetSize(size.X, size.Y)
		p.awaitPixels(teal, size.X*size.Y, func() { show() })
	}
	closeDevice()
	screen := p.screen(p.OpenScreen)
	defer screen.Close()
	p.awaitPixels(orange, 321*200, func() { p.showPixels(screen) })
}

func TestWaylandShowsPicturesAndGivesInput(t *testing.T) {
	d := testenv.Xvfb(t, 800, 600)
	d.Weston()
	p := openWindow(t, d)
	screen := p.screen(p.OpenScreen)
	p.awaitPixels(orange, 400*299, func() { p.showPixels(screen) })
	screen.Close()

	show, _ := p.gpu()
	p.SetFullscreen(true)
	p.awaitPixels(teal, 800*600, func() { show() })
	// Weston takes in movements, not places, and loses the first.
	testenv.Await(t, "the pointer", func() bool {
		p.Do("mousemove", "200", "200", "mousemove", "300", "400")
		return slices.ContainsFunc(p.Poll(nil), func(e Event) bool { return e.Kind == EventPointer && e.X > 0 })
	})
	p.checkKeysAndButtons()
	p.checkLook(5)
}

func TestNoDisplayIsAClearError(t *testing.T) {
	t.Setenv("DISPLAY", "")
	t.Setenv("WAYLAND_DISPLAY", "")
	err := RunWindow(WindowOptions{}, func(*Window) error { return errFinished })
	if err == nil || !strings.Contains(err.Error(), "DISPLAY") {
		t.Errorf("got %v", err)
	}
}

func BenchmarkScreenAt720p(b *testing.B) {
	testenv.Xvfb(b, 1280, 720)
	picture := image.NewRGBA(image.Rect(0, 0, 1280, 720))
	err := RunWindow(WindowOptions{Width: 1280, Height: 720}, func(w *Window) error {
		for name, open := range map[string]func() (Screen, error){"shared": w.OpenScreen, "blitter": w.native.openBlitter} {
			screen, err := open()
			if err != nil {
				return err
			}
			b.Run(name, func(b *testing.B) {
				for b.Loop() {
					if err := screen.Present(picture); err != nil {
						b.Fatal(err)
					}
				}
			})
			screen.Close()
		}
		return nil
	})
	if err != nil {
		b.Fatal(err)
	}
}
