package platform

import (
	"runtime"
	"slices"
	"unsafe"

	"github.com/go-webgpu/goffi/ffi"
	"github.com/go-webgpu/goffi/types"
	"golang.org/x/sys/unix"
)

// An object is an Objective-C one, or nil, to which any message may be sent for a result of 0.
type object = uintptr

// objc sends Objective-C messages. It is for one goroutine at a time.
//
// On both of Apple's processors, words and floating-point numbers travel in
// separate registers, each kind in its order. So one signature with spare words
// serves every method that has the same floating-point arguments.
type objc struct {
	*cLibrary
	getClass, getSelector, push, pop *cFunction
	selectors                        map[string]uintptr

	msgSend                            unsafe.Pointer
	plain, toFloat, withFloat, withTwo types.CallInterface
	words                              [6]uintptr
	float                              float32
	doubles                            [2]float64
	arguments                          []unsafe.Pointer
	result                             uintptr
}

func newObjc() *objc {
	lib := loadC("/usr/lib/libobjc.A.dylib")
	o := &objc{
		cLibrary: lib, selectors: map[string]uintptr{}, msgSend: lib.symbol("objc_msgSend"),
		getClass: lib.function("objc_getClass", 1), getSelector: lib.function("sel_registerName", 1),
		push: lib.function("objc_autoreleasePoolPush", 0), pop: lib.function("objc_autoreleasePoolPop", 1),
	}
	word, float, double := types.PointerTypeDescriptor, types.FloatTypeDescriptor, types.DoubleTypeDescriptor
	prepare := func(signature *types.CallInterface, result *types.TypeDescriptor, more ...*types.TypeDescriptor) {
		if lib.err == nil {
			lib.err = ffi.PrepareCallInterface(signature, types.DefaultCall, result, append(slices.Repeat([]*types.TypeDescriptor{word}, len(o.words)), more...))
		}
	}
	prepare(&o.plain, word)
	prepare(&o.toFloat, float)
	prepare(&o.withFloat, word, float, double)
	prepare(&o.withTwo, word, double, double)
	for i := range o.words {
		o.arguments = append(o.arguments, unsafe.Pointer(&o.words[i]))
	}
	return o
}

// enter opens a pool for the objects that methods return, which belongs to a thread. leave empties it.
func (o *objc) enter() (pool uintptr) {
	runtime.LockOSThread()
	return o.push.quickCall()
}

func (o *objc) leave(pool uintptr) {
	o.pop.quickCall(pool)
	runtime.UnlockOSThread()
}

func (o *objc) class(name string) object { return o.getClass.call(uintptr(cString(name))) }

func (o *objc) selector(name string) uintptr {
	if o.selectors[name] == 0 {
		o.selectors[name] = o.getSelector.call(uintptr(cString(name)))
	}
	return o.selectors[name]
}

func (o *objc) call(signature *types.CallInterface, to object, message string, words []uintptr, more ...unsafe.Pointer) uintptr {
	o.words, o.result = [6]uintptr{to, o.selector(message)}, 0
	copy(o.words[2:], words)
	o.arguments = append(o.arguments[:len(o.words)], more...)
	// It fails only on a signature that PrepareCallInterface would have refused.
	_, _ = ffi.CallFunction(signature, o.msgSend, unsafe.Pointer(&o.result), o.arguments)
	return o.result
}

func (o *objc) send(to object, message string, words ...uintptr) object {
	return o.call(&o.plain, to, message, words)
}

// sendFloat is for a method whose other arguments are a float and perhaps then a double of 0.
func (o *objc) sendFloat(to object, message string, value float32, words ...uintptr) object {
	o.float, o.doubles[0] = value, 0
	return o.call(&o.withFloat, to, message, words, unsafe.Pointer(&o.float), unsafe.Pointer(&o.doubles[0]))
}

// sendTimes is for a method whose other arguments are one or two doubles.
func (o *objc) sendTimes(to object, message string, times [2]float64, words ...uintptr) object {
	o.doubles = times
	return o.call(&o.withTwo, to, message, words, unsafe.Pointer(&o.doubles[0]), unsafe.Pointer(&o.doubles[1]))
}

func (o *objc) askFloat(to object, message string) float32 {
	o.call(&o.toFloat, to, message, nil)
	return *(*float32)(unsafe.Pointer(&o.result))
}

func (o *objc) askBool(to object, message string, words ...uintptr) bool {
	return uint8(o.send(to, message, words...)) != 0
}

// optional returns a property that older systems, or some kinds of object, lack.
func (o *objc) optional(of object, property string) object {
	if !o.askBool(of, "respondsToSelector:", o.selector(property)) {
		return 0
	}
	return o.send(of, property)
}

func (o *objc) text(s object) string {
	return unix.BytePtrToString(cPointer[byte](o.send(s, "UTF8String")))
}

// constant returns the object that a library's global variable holds, or nil.
func (l *cLibrary) constant(name string) object {
	if address := l.symbol(name); l.err == nil {
		return *(*object)(address)
	}
	return 0
}
