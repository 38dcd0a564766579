//go:build linux

package main

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"unsafe"

	"github.com/go-webgpu/goffi/ffi"
	"github.com/go-webgpu/goffi/types"

	"github.com/temblor-engine/temblor/internal/render/specimen"
)

// library calls EGL, GLU and OpenGL by name. It keeps its first error.
type library struct {
	handles []unsafe.Pointer
	err     error
}

// An argument is one C value.
type argument struct {
	kind  *types.TypeDescriptor
	value unsafe.Pointer
}

func word[N ~int | ~uint8 | ~uint32 | ~uintptr](n N) argument {
	w := uintptr(n)
	return argument{types.PointerTypeDescriptor, unsafe.Pointer(&w)}
}

func pointer[T any](p *T) argument { return argument{types.PointerTypeDescriptor, unsafe.Pointer(&p)} }

func float(f float32) argument { return argument{types.FloatTypeDescriptor, unsafe.Pointer(&f)} }

func double(f float32) argument {
	d := float64(f)
	return argument{types.DoubleTypeDescriptor, unsafe.Pointer(&d)}
}

func each[T any](as func(T) argument, values ...T) (arguments []argument) {
	for _, v := range values {
		arguments = append(arguments, as(v))
	}
	return arguments
}

func words(values ...int) []argument { return each(word[int], values...) }

// call returns a whole word, of which a C int is the low half.
func (l *library) call(name string, arguments ...argument) (result uintptr) {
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

func openGL() (*library, error) {
	l := new(library)
	for _, name := range []string{"libEGL.so.1", "libGL.so.1", "libGLU.so.1"} {
		handle, err := ffi.LoadLibrary(name)
		if err != nil {
			return nil, err
		}
		l.handles = append(l.handles, handle)
	}
	return l, nil
}

// inContext runs a job in a new context, so that it starts from OpenGL's own defaults.
func (l *library) inContext(job func()) error {
	const (
		surfaceless, desktopGL                 = 0x31dd, 0x30a2
		surfaceType, pbuffer, renderable, isGL = 0x3033, 1, 0x3040, 8
		red, depth, width, height, none        = 0x3024, 0x3025, 0x3057, 0x3056, 0x3038
	)
	display := word(l.call("eglGetPlatformDisplay", words(surfaceless, 0, 0)...))
	l.call("eglInitialize", display, word(0), word(0))
	l.call("eglBindAPI", word(desktopGL))
	var config uintptr
	wanted := [...]int32{surfaceType, pbuffer, renderable, isGL, red, 8, depth, 24, none}
	configs, count := make([]uintptr, 256), new(int32)
	l.call("eglChooseConfig", display, pointer(&wanted), pointer(&configs[0]), word(len(configs)), pointer(count))
	for _, config = range configs[:*count] { // the deepest colours come first
		bits := new(int32)
		if l.call("eglGetConfigAttrib", display, word(config), word(red), pointer(bits)); *bits == 8 {
			break
		}
	}
	surface := word(l.call("eglCreatePbufferSurface", display, word(config), pointer(&[...]int32{width, specimen.Width, height, specimen.Height, none})))
	context := word(l.call("eglCreateContext", display, word(config), word(0), word(0)))
	if made := l.call("eglMakeCurrent", display, surface, surface, context); uint32(made) == 0 {
		return errors.Join(l.err, errors.New("EGL gave no OpenGL context"))
	}
	job()
	if code := uint32(l.call("glGetError")); code != 0 {
		return fmt.Errorf("OpenGL error %#x", code)
	}
	l.call("eglMakeCurrent", display, word(0), word(0), word(0))
	l.call("eglDestroyContext", display, context)
	l.call("eglDestroySurface", display, surface)
	return l.err
}

func (l *library) name() (name string) {
	text := func(which int) (text []byte) {
		address := l.call("glGetString", word(which))
		for p := *(*unsafe.Pointer)(unsafe.Pointer(&address)); p != nil && *(*byte)(p) != 0; p = unsafe.Add(p, 1) {
			text = append(text, *(*byte)(p))
		}
		return text
	}
	if err := l.inContext(func() { name = fmt.Sprintf("%s, %s", text(glRenderer), text(glVersion)) }); err != nil {
		return err.Error()
	}
	return name
}

// picture has OpenGL draw a scene.
func (l *library) picture(scene specimen.Scene) (*image.RGBA, error) {
	picture := image.NewRGBA(image.Rect(0, 0, specimen.Width, specimen.Height))
	err := l.inContext(func() {
		l.call("glClear", word(glColorBufferBit|glDepthBufferBit))
		scene.Draw(newStage(l))
		for y := range specimen.Height {
			row := picture.Pix[y*picture.Stride:][:picture.Stride]
			l.call("glReadPixels", append(words(0, specimen.Height-1-y, specimen.Width, 1, glRGBA, glUnsignedByte), pointer(&row[0]))...)
			for pixel := range slices.Chunk(row, 4) {
				pixel[3] = 255
			}
		}
	})
	return picture, err
}
