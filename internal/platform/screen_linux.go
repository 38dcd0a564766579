package platform

import (
	"errors"
	"fmt"
	"image"
	"os"
	"strings"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A sharedScreen gives pictures to a local X server through memory that both
// can see (the MIT-SHM extension), where the blitter would push them down a socket.
//
// It speaks through XCB, since Xlib ends the process when a request fails, and
// that is the only way to learn whether the server can see our memory.
type sharedScreen struct {
	connection, window, context       uintptr
	attach, detach, send              *cFunction
	check, newID, flush, free, hangUp *cFunction

	segment uintptr // 0 if there is none
	memory  []byte
	showing bool    // the server may still be reading memory
	request uintptr // the one that has it read

	// xcb_shm_put_image has more arguments than goffi can pass, so we build its request.
	put     shmPutImage
	putKind xcbProtocolRequest
	pieces  [3]unix.Iovec // XCB uses the two before ours
}

// The layouts of <xcb/shm.h> and <xcb/xcbext.h>.
type (
	shmPutImage struct {
		_, window, context  uint32
		whole, _, part, _   [2]uint16
		depth, format, _, _ uint8
		segment, _          uint32
	}
	xcbProtocolRequest struct {
		pieces, extension uintptr
		opcode, noReply   uint8
	}
)

func openSharedScreen(window uintptr) (Screen, error) {
	if !strings.HasPrefix(os.Getenv("DISPLAY"), ":") {
		return nil, errors.New("the X server is not local")
	}
	xcb, shm := loadC("libxcb.so.1"), loadC("libxcb-shm.so.0")
	s := &sharedScreen{
		window: window,
		attach: shm.function("xcb_shm_attach_fd_checked", 4), detach: shm.function("xcb_shm_detach", 2),
		send:  xcb.function("xcb_send_request", 4),
		check: xcb.function("xcb_request_check", 2), newID: xcb.function("xcb_generate_id", 1),
		flush: xcb.function("xcb_flush", 1), free: xcb.function("free", 1), hangUp: xcb.function("xcb_disconnect", 1),
	}
	connect, createContext := xcb.function("xcb_connect", 2), xcb.function("xcb_create_gc", 5)
	broken := xcb.function("xcb_connection_has_error", 1)
	s.putKind = xcbProtocolRequest{pieces: 1, extension: uintptr(shm.symbol("xcb_shm_id")), opcode: 3, noReply: 1}
	if err := errors.Join(xcb.err, shm.err); err != nil {
		return nil, err
	}
	s.connection = connect.call(uintptr(cString(os.Getenv("DISPLAY"))), 0)
	s.context = s.newID.call(s.connection)
	createContext.call(s.connection, s.context, window, 0, 0)

	// Try it with one black pixel. Using an extension that is not there breaks the connection.
	err := errors.Join(s.Present(image.NewRGBA(image.Rect(0, 0, 1, 1))), s.wait())
	if err == nil && int32(broken.call(s.connection)) != 0 {
		err = errors.New("the X server lacks MIT-SHM")
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *sharedScreen) Present(picture *image.RGBA) error {
	size := picture.Rect.Size()
	if err := s.wait(); err != nil || picture.Rect.Empty() {
		return err
	}
	if need := 4 * size.X * size.Y; need > len(s.memory) {
		if err := s.share(need); err != nil {
			return fmt.Errorf("showing a frame: %w", err)
		}
	}
	for y := range size.Y {
		swapRedAndBlue(s.memory[4*size.X*y:][:4*size.X], picture.Pix[y*picture.Stride:])
	}
	const depth, zPixmap, checked = 24, 2, 1
	extent := [2]uint16{uint16(size.X), uint16(size.Y)}
	s.put = shmPutImage{
		window: uint32(s.window), context: uint32(s.context), whole: extent, part: extent,
		depth: depth, format: zPixmap, segment: uint32(s.segment),
	}
	s.pieces[2] = unix.Iovec{Base: (*byte)(unsafe.Pointer(&s.put))}
	s.pieces[2].SetLen(int(unsafe.Sizeof(s.put)))
	s.request = s.send.quickCall(s.connection, checked, uintptr(unsafe.Pointer(&s.pieces[2])), uintptr(unsafe.Pointer(&s.putKind)))
	s.showing = true
	s.flush.quickCall(s.connection)
	return nil
}

// wait returns when the server has finished with the last picture.
func (s *sharedScreen) wait() error {
	if !s.showing {
		return nil
	}
	s.showing = false
	return s.await(s.request)
}

func (s *sharedScreen) await(request uintptr) error {
	failure := s.check.quickCall(s.connection, request)
	if failure == 0 {
		return nil
	}
	defer s.free.call(failure)
	return fmt.Errorf("the X server refused a picture in shared memory, with error %d", cPointer[[2]uint8](failure)[1])
}

func (s *sharedScreen) share(size int) error {
	s.unshare()
	file, err := unix.MemfdCreate("picture", unix.MFD_CLOEXEC)
	if err != nil {
		return err
	}
	if err = unix.Ftruncate(file, int64(size)); err == nil {
		s.memory, err = unix.Mmap(file, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
	}
	if err != nil {
		return errors.Join(err, unix.Close(file))
	}
	s.segment = s.newID.call(s.connection)
	const readOnly = 1
	return s.await(s.attach.call(s.connection, s.segment, uintptr(file), readOnly)) // which closes file
}

func (s *sharedScreen) unshare() {
	if s.memory != nil {
		s.detach.call(s.connection, s.segment)
		_ = unix.Munmap(s.memory)
		s.memory = nil
	}
}

func (s *sharedScreen) Close() {
	s.unshare()
	s.hangUp.call(s.connection)
}

// swapRedAndBlue fills to from the start of from, two pixels at a time.
func swapRedAndBlue(to, from []byte) {
	from = from[:len(to)]
	pairs := len(to) / 8
	in := unsafe.Slice((*uint64)(unsafe.Pointer(unsafe.SliceData(from))), pairs)
	out := unsafe.Slice((*uint64)(unsafe.Pointer(unsafe.SliceData(to))), pairs)
	const red, others = 0x000000ff_000000ff, 0xff00ff00_ff00ff00
	for i, pair := range in {
		out[i] = pair&others | pair&red<<16 | pair>>16&red
	}
	if last := 8 * pairs; last < len(to) {
		to[last], to[last+1], to[last+2] = from[last+2], from[last+1], from[last]
	}
}
