package main

import (
	"errors"
	"os"
	"slices"
	"syscall"
	"unsafe"

	"github.com/go-webgpu/goffi/ffi"
	"github.com/go-webgpu/goffi/types"
)

// shareOneArena starts this program afresh with one arena for malloc, unless it has been told how many to have.
// With one for each thread, their free ends stay resident, and would pass for a leak.
func shareOneArena() error {
	if os.Getenv("MALLOC_ARENA_MAX") != "" {
		return nil
	}
	return syscall.Exec("/proc/self/exe", os.Args, append(os.Environ(), "MALLOC_ARENA_MAX=1"))
}

// trimMalloc has the C heap, which is the driver's, give back its free pages, and returns the bytes in use. It needs glibc 2.33.
func trimMalloc() (int, error) {
	const mapped, inUse = 4, 7 // hblkhd and uordblks
	info, word := new([10]int64), types.SInt64TypeDescriptor
	infoType := &types.TypeDescriptor{Kind: types.StructType, Members: slices.Repeat([]*types.TypeDescriptor{word}, len(info))}
	err := errors.Join(callLibc("malloc_trim", word, new([10]int64), 0), callLibc("mallinfo2", infoType, info))
	return int(info[mapped] + info[inUse]), err
}

func callLibc(name string, returns *types.TypeDescriptor, result *[10]int64, words ...int64) error {
	libc, err := ffi.LoadLibrary("libc.so.6")
	if err != nil {
		return err
	}
	function, err := ffi.GetSymbol(libc, name)
	if err != nil {
		return err
	}
	arguments := make([]unsafe.Pointer, len(words))
	for i := range words {
		arguments[i] = unsafe.Pointer(&words[i])
	}
	var signature types.CallInterface
	if err := ffi.PrepareCallInterface(&signature, types.DefaultCall, returns, slices.Repeat([]*types.TypeDescriptor{types.SInt64TypeDescriptor}, len(words))); err != nil {
		return err
	}
	_, err = ffi.CallFunction(&signature, function, unsafe.Pointer(result), arguments)
	return err
}
