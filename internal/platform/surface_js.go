package platform

import (
	"fmt"
	"image"
	"syscall/js"

	gt "github.com/gogpu/gputypes"
	"github.com/gogpu/wgpu"

	"github.com/temblor-engine/temblor/internal/gpudev"
)

// newCanvas replaces the one that was there.
func (n *nativeWindow) newCanvas(inSoftware bool) js.Value {
	canvas := n.doc.Call("createElement", "canvas")
	n.screen.Call("replaceChildren", canvas)
	n.inSoftware, n.gpu = inSoftware, nil
	n.measure()
	return canvas
}

// A gpuCanvas is the gpudev.Target of a page. The browser shows what was drawn when the frame's callback returns.
type gpuCanvas struct {
	page   js.Value
	device *gpudev.Device
	format gt.TextureFormat
	size   image.Point
	lost   error

	queue      js.Value
	unfinished int // frames
	finished   js.Func
}

func (n *nativeWindow) openGPU(o gpudev.Options) (*gpudev.Device, gpudev.Target, error) {
	canvas := n.newCanvas(false)
	o.Surface = func(instance *wgpu.Instance) (*wgpu.Surface, error) { return instance.CreateSurfaceFromCanvas(canvas) }
	device, err := gpudev.Open(o)
	if err != nil {
		return nil, nil, err
	}
	c := &gpuCanvas{page: n.page, device: device, format: device.Adapter.GetSurfaceCapabilities(device.Surface).Formats[0]}
	if err := c.resize(image.Pt(1, 1)); err != nil {
		device.Close()
		return nil, nil, err
	}
	// wgpu hides the browser's device, and with it the only news of a failure.
	own := canvas.Call("getContext", "webgpu").Call("getConfiguration").Get("device")
	own.Get("lost").Call("then", callback(func(loss js.Value) {
		c.lost = fmt.Errorf("the GPU was lost: %s", loss.Get("message").String())
	}))
	c.queue, c.finished = own.Get("queue"), callback(func(js.Value) { c.unfinished-- })
	n.gpu = c
	n.page.Call("drawing", own)
	return device, c, nil
}

func (c *gpuCanvas) resize(size image.Point) error {
	c.size = size
	return c.device.Surface.Configure(c.device.Device, &wgpu.SurfaceConfiguration{
		Width: uint32(size.X), Height: uint32(size.Y), Format: c.format, Usage: gt.TextureUsageRenderAttachment, AlphaMode: gt.CompositeAlphaModeOpaque,
	})
}

func (c *gpuCanvas) Format() gt.TextureFormat { return c.format }

func (c *gpuCanvas) Present() error {
	c.unfinished++
	c.queue.Call("onSubmittedWorkDone").Call("then", c.finished, c.finished)
	return nil
}

// Behind reports whether the GPU has frames enough. A browser goes on asking for more, which would only add to the delay.
func (w *Window) Behind() bool {
	const most = 3
	c := w.native.gpu
	return c != nil && c.lost == nil && c.unfinished >= most
}

func (c *gpuCanvas) Acquire(width, height int) (*wgpu.TextureView, error) {
	if c.lost != nil { // the page is told only now: a device that we have closed is lost too
		c.page.Call("lost", c.lost.Error())
		return nil, c.lost
	}
	if size := image.Pt(width, height); size != c.size {
		if err := c.resize(size); err != nil {
			return nil, err
		}
	}
	texture, _, err := c.device.Surface.GetCurrentTexture()
	if err != nil {
		return nil, err
	}
	return texture.CreateView(nil)
}

// A plainCanvas is the Screen of a page.
type plainCanvas struct {
	canvas, context, image js.Value
	size                   image.Point
	opaque                 []byte
}

func (n *nativeWindow) openScreen() (Screen, error) {
	canvas := n.newCanvas(true)
	n.page.Call("drawing", nil)
	return &plainCanvas{canvas: canvas, context: canvas.Call("getContext", "2d", map[string]any{"alpha": false})}, nil
}

func (c *plainCanvas) Present(picture *image.RGBA) error {
	size := picture.Rect.Size()
	if picture.Rect.Empty() {
		return nil
	} else if size != c.size {
		c.canvas.Set("width", size.X)
		c.canvas.Set("height", size.Y)
		c.size, c.image, c.opaque = size, c.context.Call("createImageData", size.X, size.Y), make([]byte, 4*size.X*size.Y)
	}
	for y := range size.Y {
		copy(c.opaque[4*y*size.X:][:4*size.X], picture.Pix[y*picture.Stride:])
	}
	for i := 3; i < len(c.opaque); i += 4 {
		c.opaque[i] = 255
	}
	js.CopyBytesToJS(c.image.Get("data"), c.opaque)
	c.context.Call("putImageData", c.image, 0, 0)
	return nil
}

func (*plainCanvas) Close() {}
