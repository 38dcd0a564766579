package platform

import (
	"math"
	"os"
	"path/filepath"
	"unsafe"

	"golang.org/x/sys/unix"
)

// The numbers and layouts of <linux/input.h>. The kernel's Documentation/input/gamepad.rst says what they mean on a pad.
const (
	btnSouth, btnEast, btnNorth, btnWest = 0x130, 0x131, 0x133, 0x134
	btnTL, btnTR, btnTL2, btnTR2         = 0x136, 0x137, 0x138, 0x139
	btnSelect, btnStart                  = 0x13a, 0x13b
	btnThumbL, btnThumbR                 = 0x13d, 0x13e
	btnDpadUp, btnTriggerHappy, keyCount = 0x220, 0x2c0, 0x300
	keyBack, keyRecord                   = 158, 167

	absX, absY, absZ, absRX, absRY, absRZ = 0, 1, 2, 3, 4, 5
	absGas, absBrake                      = 9, 10
	absHat0X, absHat0Y                    = 0x10, 0x11
	absHat2X, absHat2Y, absNone           = 0x14, 0x15, 0x3f

	ffRumble = 0x50

	eviocgid, eviocgname, eviocgkey, eviocgbit, eviocgabs, eviocsff = 0x02, 0x06, 0x18, 0x20, 0x40, 0x80
	iocWrite, iocRead                                               = 1, 2

	vendorSony, vendorNintendo = 0x054c, 0x057e
)

type (
	inputID struct{ _, vendor, _, _ uint16 }
	absInfo struct{ value, least, most, _, _, _ int32 }
	// ffEffect's last member is a union, whose size and alignment a periodic effect decides.
	ffEffect struct {
		kind         uint16
		id           int16
		_            [3]uint16
		length, _, _ uint16
		strong, weak uint16
		_            [5]uint32
		_            uintptr
	}
	inputEvent struct {
		_          unix.Timeval
		kind, code uint16
		value      int32
	}
	bitSet [keyCount / 8]byte
)

func (b *bitSet) has(bit int) bool { return b[bit/8]>>(bit%8)&1 != 0 }

// An eventDevice is an open /dev/input/event file.
type eventDevice interface {
	ioctl(request uintptr, data unsafe.Pointer) error
	write(*inputEvent)
	close()
}

type eventFile struct {
	descriptor int
	release    func()
}

func (f eventFile) ioctl(request uintptr, data unsafe.Pointer) error {
	if _, _, errno := unix.Syscall(unix.SYS_IOCTL, uintptr(f.descriptor), request, uintptr(data)); errno != 0 {
		return errno
	}
	return nil
}

func (f eventFile) write(e *inputEvent) {
	_, _ = unix.Write(f.descriptor, unsafe.Slice((*byte)(unsafe.Pointer(e)), unsafe.Sizeof(*e))) // Read notices a pad that has gone
}

func (f eventFile) close() {
	_ = unix.Close(f.descriptor)
	f.release()
}

func evdevCall[T any](device eventDevice, direction, number uintptr, data *T) error {
	return device.ioctl(direction<<30|unsafe.Sizeof(*data)<<16|'E'<<8|number, unsafe.Pointer(data))
}

func newPadScanner() func(found func(Pad)) {
	var claims padClaims
	others := map[string]os.FileInfo{} // keyboards and such, which are not worth waking again
	return func(found func(Pad)) {
		paths, _ := filepath.Glob("/dev/input/event*") // the pattern is valid
		for _, path := range paths {
			info, err := os.Stat(path)
			if err != nil || os.SameFile(info, others[path]) || !claims.claim(path) {
				continue
			}
			descriptor, err := unix.Open(path, unix.O_RDWR|unix.O_CLOEXEC, 0)
			if err != nil { // it will not rumble
				descriptor, err = unix.Open(path, unix.O_RDONLY|unix.O_CLOEXEC, 0)
			}
			if err != nil { // udev grants access a moment after it makes the file
				claims.release(path)
				continue
			}
			file := eventFile{descriptor, func() { claims.release(path) }}
			if pad := newEvdevPad(file); pad != nil {
				found(pad)
			} else {
				others[path] = info
				file.close()
			}
		}
	}
}

// An evdevPad asks the kernel for the device's state, and so cannot lose step as a reader of its events can.
type evdevPad struct {
	device   eventDevice
	name     string
	buttons  []evdevButton
	axes     bitSet
	right    [2]int // the axes of the right stick
	triggers [2]int

	// These are given to the kernel, and would otherwise be allocated for each call.
	keys   bitSet
	axis   absInfo
	effect ffEffect
	play   inputEvent
}

type evdevButton struct {
	code int
	key  Key
}

// newEvdevPad returns nil if the device is not a gamepad.
func newEvdevPad(device eventDevice) *evdevPad {
	p := &evdevPad{device: device, effect: ffEffect{id: -1, length: uint16(rumbleLasts.Milliseconds())}}
	var (
		effects bitSet
		id      inputID
		name    [128]byte
	)
	// What the device will not tell, it does not have.
	_ = evdevCall(device, iocRead, eviocgbit+unix.EV_KEY, &p.keys)
	_ = evdevCall(device, iocRead, eviocgbit+unix.EV_ABS, &p.axes)
	_ = evdevCall(device, iocRead, eviocgbit+unix.EV_FF, &effects)
	_ = evdevCall(device, iocRead, eviocgid, &id)
	_ = evdevCall(device, iocRead, eviocgname, &name)
	if !p.keys.has(btnSouth) || !p.axes.has(absX) || !p.axes.has(absY) {
		return nil
	}
	if p.name = unix.ByteSliceToString(name[:]); effects.has(ffRumble) {
		p.effect.kind = ffRumble
	}

	// Sony's and Nintendo's drivers name these two by place. The rest use their older names, BTN_X and BTN_Y, by label.
	x, y := btnNorth, btnWest
	if id.vendor == vendorSony || id.vendor == vendorNintendo {
		x, y = y, x
	}
	p.buttons = []evdevButton{
		{btnSouth, PadA}, {btnEast, PadB}, {x, PadX}, {y, PadY}, {btnTL, PadLeftShoulder}, {btnTR, PadRightShoulder},
		{btnStart, PadStart}, {btnSelect, PadBack}, {keyBack, PadBack}, {keyRecord, PadMisc1},
		{btnThumbL, PadLeftThumb}, {btnThumbR, PadRightThumb},
	}
	for i := range 4 {
		p.buttons = append(p.buttons, evdevButton{btnDpadUp + i, PadUp + Key(i)}, evdevButton{btnTriggerHappy + 4 + i, PadPaddle1 + Key(i)})
	}

	// Over Bluetooth many pads, the Xbox's among them, put the right stick where the triggers would be.
	p.right, p.triggers = [2]int{absRX, absRY}, [2]int{absZ, absRZ}
	if !p.axes.has(absRX) {
		p.right, p.triggers = p.triggers, [2]int{absNone, absNone}
	}
	if p.axes.has(absBrake) {
		p.triggers = [2]int{absBrake, absGas}
	} else if p.axes.has(absHat2Y) {
		p.triggers = [2]int{absHat2Y, absHat2X}
	}
	return p
}

func (p *evdevPad) Name() string { return p.name }

// travel returns how far along its range an axis is, from 0 to 1, or rest if there is no such axis.
func (p *evdevPad) travel(axis int, rest float32) float32 {
	a := &p.axis
	if !p.axes.has(axis) || evdevCall(p.device, iocRead, eviocgabs+uintptr(axis), a) != nil || a.most <= a.least {
		return rest
	}
	return min(max((float32(a.value)-float32(a.least))/(float32(a.most)-float32(a.least)), 0), 1)
}

func (p *evdevPad) tilt(axis int) float32 { return 2*p.travel(axis, 0.5) - 1 }

func (p *evdevPad) Read() (s PadState, ok bool) {
	if evdevCall(p.device, iocRead, eviocgkey, &p.keys) != nil {
		return s, false
	}
	for _, b := range p.buttons {
		s.Hold(b.key, p.keys.has(b.code))
	}
	hatX, hatY := p.tilt(absHat0X), p.tilt(absHat0Y)
	s.Hold(PadLeft, hatX < -0.5)
	s.Hold(PadRight, hatX > 0.5)
	s.Hold(PadUp, hatY < -0.5)
	s.Hold(PadDown, hatY > 0.5)
	s.Sticks = [2][2]float32{{p.tilt(absX), p.tilt(absY)}, {p.tilt(p.right[0]), p.tilt(p.right[1])}}
	for side, button := range [2]int{btnTL2, btnTR2} {
		digital := float32(0)
		if p.keys.has(button) {
			digital = 1
		}
		s.Triggers[side] = p.travel(p.triggers[side], digital)
	}
	return s, true
}

func (p *evdevPad) Rumble(heavy, light float32) {
	e := &p.effect
	e.strong, e.weak = uint16(heavy*math.MaxUint16), uint16(light*math.MaxUint16)
	if e.kind == ffRumble && evdevCall(p.device, iocWrite, eviocsff, e) == nil { // the first call gives it an id
		p.play = inputEvent{kind: unix.EV_FF, code: uint16(e.id), value: 1}
		p.device.write(&p.play)
	}
}

func (p *evdevPad) Close() { p.device.close() }
