package platform

import (
	"errors"
	"image"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A rawMouse reads the mouse's own counts from XInput 2, before the X server
// accelerates them or stops the pointer at an edge. The layouts and numbers
// are those of <X11/extensions/XInput2.h>.
type rawMouse struct {
	x                                                              *xlib
	pending, nextEvent, getData, freeData, queryDevice, freeDevice *cFunction
	screen                                                         image.Point
	axes                                                           map[int32]*[2]mouseAxis // by device
	stop                                                           int                     // an eventfd
	event                                                          xEvent
	stopped                                                        chan struct{}
}

// A mouseAxis that is absolute, as in a tablet or a virtual machine, gives places and not movements.
type mouseAxis struct {
	absolute, seen bool
	pixels, last   float64 // per unit; the last place
}

type xiEventMask struct {
	device, length int32
	mask           *[4]byte
}

type xiRawEvent struct {
	_                [6]uintptr
	_, source, _, _  int32 // device, source, detail, flags
	maskLength       int32
	mask             *byte
	_, unaccelerated *[2]float64 // one for each bit of mask
}

type xiDeviceInfo struct {
	id             int32
	_              uintptr
	_, _, _, count int32
	classes        **xiValuatorClass
}

type xiValuatorClass struct {
	kind, _, number int32
	_               uintptr
	min, max, _     float64
	_, mode         int32
}

const (
	xGenericEvent      = 35
	xiAllMasterDevices = 1
	xiHierarchyChanged = 11
	xiRawMotion        = 17
	xiValuatorKind     = 2
	xiModeAbsolute     = 1
)

// listenToRawMouse calls moved from a new goroutine, whichever window has the focus.
func listenToRawMouse(moved func(x, y float64)) (*rawMouse, error) {
	x, err := openXlib()
	if err != nil {
		return nil, err
	}
	xi := loadC("libXi.so.6")
	m := &rawMouse{
		x: x, screen: x.size(), axes: map[int32]*[2]mouseAxis{}, stopped: make(chan struct{}),
		pending: x.function("XPending", 1), nextEvent: x.function("XNextEvent", 2),
		getData: x.function("XGetEventData", 2), freeData: x.function("XFreeEventData", 2),
		queryDevice: xi.function("XIQueryDevice", 3), freeDevice: xi.function("XIFreeDeviceInfo", 1),
	}
	version, selectEvents, socket := xi.function("XIQueryVersion", 3), xi.function("XISelectEvents", 4), x.function("XConnectionNumber", 1)

	// From version 2.1, raw events come even while another client has grabbed the pointer, as gogpu is.
	major, minor := int32(2), int32(1)
	err = errors.Join(x.err, xi.err)
	if err == nil && (int32(version.call(x.display, uintptr(unsafe.Pointer(&major)), uintptr(unsafe.Pointer(&minor)))) != 0 || minor < 1) {
		err = errors.New("the X server lacks XInput 2.1")
	}
	if err == nil {
		m.stop, err = unix.Eventfd(0, unix.EFD_CLOEXEC)
	}
	if err != nil {
		x.close()
		return nil, err
	}
	masks := []xiEventMask{
		{xiAllMasterDevices, 4, &[4]byte{xiRawMotion / 8: 1 << (xiRawMotion % 8)}},
		{0, 4, &[4]byte{xiHierarchyChanged / 8: 1 << (xiHierarchyChanged % 8)}},
	}
	selectEvents.call(x.display, x.root, uintptr(unsafe.Pointer(&masks[0])), uintptr(len(masks)))
	m.readDevices()
	go m.run(int32(socket.call(x.display)), moved)
	return m, nil
}

func (m *rawMouse) run(socket int32, moved func(x, y float64)) {
	defer close(m.stopped)
	event := &m.event
	waits := []unix.PollFd{{Fd: socket, Events: unix.POLLIN}, {Fd: int32(m.stop), Events: unix.POLLIN}}
	for waits[1].Revents == 0 && waits[0].Revents&^unix.POLLIN == 0 {
		for int32(m.pending.quickCall(m.x.display)) > 0 {
			m.nextEvent.quickCall(m.x.display, uintptr(unsafe.Pointer(event)))
			if event.kind != xGenericEvent || int32(m.getData.quickCall(m.x.display, uintptr(unsafe.Pointer(event)))) == 0 {
				continue
			}
			if event.what == xiRawMotion {
				moved(m.movement(cPointer[xiRawEvent](event.data)))
			} else {
				m.readDevices()
			}
			m.freeData.quickCall(m.x.display, uintptr(unsafe.Pointer(event)))
		}
		_, _ = unix.Poll(waits, -1) // if interrupted, go round again
	}
}

func (m *rawMouse) movement(e *xiRawEvent) (x, y float64) {
	axes := m.axes[e.source]
	if axes == nil || e.maskLength == 0 {
		return 0, 0
	}
	var moved [2]float64
	for i, next := 0, 0; i < len(axes); i++ {
		if *e.mask>>i&1 != 0 {
			moved[i] = axes[i].movement(e.unaccelerated[next])
			next++
		}
	}
	return moved[0], moved[1]
}

func (a *mouseAxis) movement(value float64) (moved float64) {
	if !a.absolute {
		return value
	}
	if a.seen {
		moved = (value - a.last) * a.pixels
	}
	a.last, a.seen = value, true
	return moved
}

func (m *rawMouse) readDevices() {
	var count int32
	list := m.queryDevice.call(m.x.display, 0, uintptr(unsafe.Pointer(&count)))
	defer m.freeDevice.call(list)
	clear(m.axes)
	for _, device := range unsafe.Slice(cPointer[xiDeviceInfo](list), max(count, 0)) {
		axes := new([2]mouseAxis)
		for _, c := range unsafe.Slice(device.classes, device.count) {
			if c.kind == xiValuatorKind && c.number < 2 && c.mode == xiModeAbsolute && c.max > c.min {
				axes[c.number] = mouseAxis{absolute: true, pixels: float64([]int{m.screen.X, m.screen.Y}[c.number]) / (c.max - c.min)}
			}
		}
		m.axes[device.id] = axes
	}
}

func (m *rawMouse) close() {
	_, _ = unix.Write(m.stop, []byte{1, 0, 0, 0, 0, 0, 0, 0})
	<-m.stopped
	_ = unix.Close(m.stop)
	m.x.close()
}
