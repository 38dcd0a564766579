package platform

import (
	"errors"
	"image"

	"github.com/temblor-engine/temblor/internal/gpudev"
)

var errNoWindow = errors.New("a browser has no windows to open: run with -headless")

// A nativeWindow never exists in a browser, since runNative always fails.
type nativeWindow struct{}

func runNative(*Window, func(*Window) error) error { return errNoWindow }

func (*nativeWindow) wake()                       {}
func (*nativeWindow) desktopSize() image.Point    { return image.Point{} }
func (*nativeWindow) clipboard() (string, error)  { return "", errNoWindow }
func (*nativeWindow) setClipboard(string) error   { return errNoWindow }
func (*nativeWindow) openScreen() (Screen, error) { return nil, errNoWindow }
func (*nativeWindow) openGPU(gpudev.Options) (*gpudev.Device, gpudev.Target, error) {
	return nil, nil, errNoWindow
}
