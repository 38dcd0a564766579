package opengl

import (
	"errors"
	"fmt"
	"image"
	"runtime"
	"slices"
	"unsafe"

	"github.com/go-webgpu/goffi/ffi"
	"github.com/go-webgpu/goffi/types"
	"golang.org/x/sys/unix"
)

// Library calls EGL and OpenGL by name. It keeps its first error.
type Library struct {
	handles []unsafe.Pointer
	err     error
}

// An Argument is one C value.
type Argument struct {
	kind  *types.TypeDescriptor
	value unsafe.Pointer
}

// Word passes an integer or an enumerant.
func Word[N ~int | ~int32 | ~uint8 | ~uint32 | ~uintptr](n N) Argument {
	w := uintptr(n)
	return Argument{types.PointerTypeDescriptor, unsafe.Pointer(&w)}
}

// Pointer passes an address.
func Pointer[T any](p *T) Argument { return Argument{types.PointerTypeDescriptor, unsafe.Pointer(&p)} }

// Float passes a float.
func Float(f float32) Argument { return Argument{types.FloatTypeDescriptor, unsafe.Pointer(&f)} }

// Double passes a double.
func Double(f float32) Argument {
	d := float64(f)
	return Argument{types.DoubleTypeDescriptor, unsafe.Pointer(&d)}
}

// Each passes several values in one way.
func Each[T any](as func(T) Argument, values ...T) (arguments []Argument) {
	for _, v := range values {
		arguments = append(arguments, as(v))
	}
	return arguments
}

// Words passes several integers.
func Words(values ...int) []Argument { return Each(Word[int], values...) }

// Call returns a whole Word, of which a C int is the low half.
func (l *Library) Call(name string, arguments ...Argument) (result uintptr) {
	var address unsafe.Pointer
	for _, handle := range l.handles {
		if address == nil {
			address, _ = ffi.GetSymbol(handle, name) // it is in one of the others
		}
	}
	if l.err == nil && address == nil {
		l.err = fmt.Errorf("no library has %s", name)
	}
	var kinds []*types.TypeDescriptor
	var values []unsafe.Pointer
	for _, a := range arguments {
		kinds, values = append(kinds, a.kind), append(values, a.value)
	}
	var signature types.CallInterface
	if l.err == nil {
		l.err = ffi.PrepareCallInterface(&signature, types.DefaultCall, types.PointerTypeDescriptor, kinds)
	}
	if l.err == nil {
		_, l.err = ffi.CallFunction(&signature, address, unsafe.Pointer(&result), values)
	}
	return result
}

// Open loads EGL, OpenGL and any further libraries.
func Open(more ...string) (*Library, error) {
	l := new(Library)
	for _, name := range append([]string{"libEGL.so.1", "libGL.so.1"}, more...) {
		handle, err := ffi.LoadLibrary(name)
		if err != nil {
			return nil, err
		}
		l.handles = append(l.handles, handle)
	}
	return l, nil
}

// InContext runs a job in a new context, so that it starts from OpenGL's own defaults.
func (l *Library) InContext(pixelsWide, pixelsHigh int, job func()) error {
	runtime.LockOSThread() // a context belongs to a thread
	defer runtime.UnlockOSThread()
	const (
		surfaceless, desktopGL                 = 0x31dd, 0x30a2
		surfaceType, pbuffer, renderable, isGL = 0x3033, 1, 0x3040, 8
		red, depth, width, height, none        = 0x3024, 0x3025, 0x3057, 0x3056, 0x3038
	)
	display := Word(l.Call("eglGetPlatformDisplay", Words(surfaceless, 0, 0)...))
	l.Call("eglInitialize", display, Word(0), Word(0))
	l.Call("eglBindAPI", Word(desktopGL))
	var config uintptr
	wanted := [...]int32{surfaceType, pbuffer, renderable, isGL, red, 8, depth, 24, none}
	configs, count := make([]uintptr, 256), new(int32)
	l.Call("eglChooseConfig", display, Pointer(&wanted), Pointer(&configs[0]), Word(len(configs)), Pointer(count))
	for _, config = range configs[:*count] { // the deepest colours come first
		bits := new(int32)
		if l.Call("eglGetConfigAttrib", display, Word(config), Word(red), Pointer(bits)); *bits == 8 {
			break
		}
	}
	surface := Word(l.Call("eglCreatePbufferSurface", display, Word(config), Pointer(&[...]int32{width, int32(pixelsWide), height, int32(pixelsHigh), none})))
	context := Word(l.Call("eglCreateContext", display, Word(config), Word(0), Word(0)))
	if made := l.Call("eglMakeCurrent", display, surface, surface, context); uint32(made) == 0 {
		return errors.Join(l.err, errors.New("EGL gave no OpenGL context"))
	}
	job()
	code := uint32(l.Call("glGetError"))
	l.Call("eglMakeCurrent", display, Word(0), Word(0), Word(0))
	l.Call("eglDestroyContext", display, context)
	l.Call("eglDestroySurface", display, surface)
	if code != 0 {
		return fmt.Errorf("OpenGL error %#x", code)
	}
	return l.err
}

// String returns what glGetString does.
func (l *Library) String(which int) string {
	address := l.Call("glGetString", Word(which))
	return unix.BytePtrToString(*(**byte)(unsafe.Pointer(&address)))
}

// Name returns the renderer and its version.
func (l *Library) Name() (name string) {
	const renderer, version = 0x1f01, 0x1f02
	if err := l.InContext(1, 1, func() { name = l.String(renderer) + ", " + l.String(version) }); err != nil {
		return err.Error()
	}
	return name
}

// Read returns the picture in the current context, made opaque.
func (l *Library) Read(width, height int) *image.RGBA {
	const rgba, unsignedByte = 0x1908, 0x1401
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		row := picture.Pix[y*picture.Stride:][:picture.Stride]
		l.Call("glReadPixels", append(Words(0, height-1-y, width, 1, rgba, unsignedByte), Pointer(&row[0]))...)
		for pixel := range slices.Chunk(row, 4) {
			pixel[3] = 255
		}
	}
	return picture
}
