package platform

import (
	"image"
	"runtime"
	"sync/atomic"
	"unsafe"

	"github.com/gogpu/gpucontext"
	"golang.org/x/sys/windows"
)

func checkDisplay() error { return nil }

func (*nativeWindow) presented() {}

func (n *nativeWindow) openScreen() (Screen, error) { return n.openBlitter() }

// A windowsDesktop reads the mouse's own counts from Raw Input, on a thread
// with a hidden window, since gogpu's window procedure passes none of it on.
type windowsDesktop struct {
	plainDesktop
	user32 *windows.LazyDLL
	thread uint32
	// Until a relative movement has come, gogpu's are used. None comes from a
	// tablet or a remote desktop, which give places.
	hasRaw atomic.Bool
}

// The layouts and numbers of <winuser.h>.
type (
	message struct {
		window         uintptr
		kind           uint32
		wParam, lParam uintptr
		_              [4]uint32
	}
	rawInputDevice struct {
		page, usage uint16
		flags       uint32
		target      uintptr
	}
	rawMouseInput struct {
		kind, size     uint32
		device, wParam uintptr
		flags          uint16
		_, _           uint32
		x, y           int32
		_              uint32
	}
)

const (
	wmQuit, wmInput          = 0x12, 0xff
	messageOnlyParent        = ^uintptr(2) // HWND_MESSAGE
	genericPage, mouseUsage  = 1, 2
	ridevInputSink, ridInput = 0x100, 0x10000003
	rimTypeMouse             = 0
	mouseMoveAbsolute        = 1
)

func newDesktop(n *nativeWindow) desktop {
	d := &windowsDesktop{plainDesktop: plainDesktop{n}, user32: windows.NewLazySystemDLL("user32.dll")}
	started := make(chan struct{})
	go d.readRawInput(started)
	<-started
	return d
}

func (d *windowsDesktop) readRawInput(started chan<- struct{}) {
	runtime.LockOSThread() // and never unlocked: the window goes with the thread
	d.thread = windows.GetCurrentThreadId()
	class := windows.StringToUTF16Ptr("STATIC")
	window, _, _ := d.user32.NewProc("CreateWindowExW").Call(0, uintptr(unsafe.Pointer(class)), 0, 0, 0, 0, 0, 0, messageOnlyParent, 0, 0, 0)
	device := rawInputDevice{genericPage, mouseUsage, ridevInputSink, window}
	// If this fails, no WM_INPUT comes.
	_, _, _ = d.user32.NewProc("RegisterRawInputDevices").Call(uintptr(unsafe.Pointer(&device)), 1, unsafe.Sizeof(device))
	close(started)

	getMessage, dispatch, getData := d.user32.NewProc("GetMessageW"), d.user32.NewProc("DispatchMessageW"), d.user32.NewProc("GetRawInputData")
	var (
		m    message
		in   rawMouseInput
		size uint32
	)
	for {
		if more, _, _ := getMessage.Call(uintptr(unsafe.Pointer(&m)), 0, 0, 0); int32(more) <= 0 {
			return
		}
		if m.kind == wmInput {
			size = uint32(unsafe.Sizeof(in))
			got, _, _ := getData.Call(m.lParam, ridInput, uintptr(unsafe.Pointer(&in)), uintptr(unsafe.Pointer(&size)), unsafe.Offsetof(in.flags))
			if int32(got) > 0 && in.kind == rimTypeMouse && (in.x != 0 || in.y != 0) {
				relative := in.flags&mouseMoveAbsolute == 0
				if d.hasRaw.Store(relative); relative {
					d.addMotion(float64(in.x), float64(in.y))
				}
			}
		}
		_, _, _ = dispatch.Call(uintptr(unsafe.Pointer(&m))) // which frees the input
	}
}

func (d *windowsDesktop) moved(e gpucontext.PointerEvent) {
	if !d.hasRaw.Load() {
		d.plainDesktop.moved(e)
	}
}

func (d *windowsDesktop) size() image.Point {
	const screenWidth, screenHeight = 0, 1
	metrics := d.user32.NewProc("GetSystemMetrics")
	width, _, _ := metrics.Call(screenWidth)
	height, _, _ := metrics.Call(screenHeight)
	return image.Pt(int(int32(width)), int(int32(height)))
}

func (d *windowsDesktop) close() {
	_, _, _ = d.user32.NewProc("PostThreadMessageW").Call(uintptr(d.thread), wmQuit, 0, 0)
}
