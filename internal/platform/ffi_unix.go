//go:build linux || darwin

package platform

import (
	"slices"
	"unsafe"

	"github.com/go-webgpu/goffi/ffi"
	"github.com/go-webgpu/goffi/types"
)

// A cLibrary is a shared library, called without cgo. It keeps its first
// error, so that a run of look-ups needs one check. It is never unloaded.
type cLibrary struct {
	handle unsafe.Pointer
	err    error
}

func loadC(name string) *cLibrary {
	handle, err := ffi.LoadLibrary(name)
	return &cLibrary{handle, err}
}

func (l *cLibrary) symbol(name string) (address unsafe.Pointer) {
	if l.err == nil {
		address, l.err = ffi.GetSymbol(l.handle, name)
	}
	return address
}

// A cFunction takes and returns only integers and pointers, each of which
// travels as one word. It has at most 15 arguments, and is for one goroutine at a time.
type cFunction struct {
	address   unsafe.Pointer
	signature types.CallInterface
	words     []uintptr
	pointers  []unsafe.Pointer // to words
	result    uintptr
}

func (l *cLibrary) function(name string, arguments int) *cFunction {
	f := &cFunction{address: l.symbol(name), words: make([]uintptr, arguments)}
	for i := range f.words {
		f.pointers = append(f.pointers, unsafe.Pointer(&f.words[i]))
	}
	if word := types.PointerTypeDescriptor; l.err == nil {
		l.err = ffi.PrepareCallInterface(&f.signature, types.DefaultCall, word, slices.Repeat([]*types.TypeDescriptor{word}, arguments))
	}
	return f
}

// call returns a whole word: convert a C int to int32. As with syscall.Syscall,
// a Go pointer must become a uintptr in the call expression itself.
//
//go:uintptrescapes
func (f *cFunction) call(arguments ...uintptr) uintptr { return f.quickCall(arguments...) }

// quickCall allocates nothing. Any Go pointer among its arguments must be to
// something that is on the heap, and in use after the call.
func (f *cFunction) quickCall(arguments ...uintptr) uintptr {
	copy(f.words, arguments)
	// It fails only on a signature that PrepareCallInterface would have refused.
	_, _ = ffi.CallFunction(&f.signature, f.address, unsafe.Pointer(&f.result), f.pointers)
	return f.result
}

// cPointer returns an address in memory that C owns as a pointer.
func cPointer[T any](address uintptr) *T { return *(**T)(unsafe.Pointer(&address)) }

func cString(text string) unsafe.Pointer { return unsafe.Pointer(unsafe.StringData(text + "\x00")) }
