package gpu

import (
	gt "github.com/gogpu/gputypes"
	"github.com/gogpu/wgpu"

	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

const (
	maxImages      = 1024 // in one frame
	maxImageTexels = 1 << 27
	tooManyImages  = "some draw3d textures, as a frame has more than 1024 or 512 MB of them"

	// Freeing waits for the GPU, so unused images go together, once in so many frames.
	sweepInterval = 256
)

// imageCache is the GPU's copy of the images that recent frames have used.
type imageCache struct {
	dev    *gpudev.Device
	layout *wgpu.BindGroupLayout
	images map[*stream.Image]*residentImage
	most   int // images
	texels int
	frame  uint64
	white  *stream.Image

	samplers     map[stream.Sampler]*wgpu.Sampler
	samplerOwner *gpudev.Owner
}

type residentImage struct {
	owner   *gpudev.Owner
	texture *gpudev.Texture
	groups  map[stream.Sampler]*wgpu.BindGroup
	used    uint64 // the last frame in which it was
}

func newImageCache(dev *gpudev.Device) imageCache {
	return imageCache{
		dev: dev, most: maxImages, images: map[*stream.Image]*residentImage{}, samplers: map[stream.Sampler]*wgpu.Sampler{}, samplerOwner: dev.NewOwner(),
		white: &stream.Image{Levels: []stream.ImageLevel{{Width: 1, Height: 1, Texels: []uint32{0xffffffff}}}},
	}
}

// beginFrame marks the images that a frame uses, so that making room spares them.
func (ic *imageCache) beginFrame(draws []stream.Draw) {
	ic.frame++
	for i := range draws {
		for u := range draws[i].Units {
			if r := ic.images[ic.imageOf(&draws[i].Units[u])]; r != nil {
				r.used = ic.frame
			}
		}
	}
	if ic.frame%sweepInterval == 0 {
		ic.dropOlderThan(ic.frame - sweepInterval + 1)
	}
}

func (ic *imageCache) imageOf(u *stream.Unit) *stream.Image {
	if u.Image == nil {
		return ic.white
	}
	return u.Image
}

func (ic *imageCache) dropOlderThan(frame uint64) {
	for image, r := range ic.images {
		if r.used < frame {
			r.owner.Release()
			ic.texels -= len(image.Levels[0].Texels)
			delete(ic.images, image)
		}
	}
}

// group returns the bind group for a unit, or nil if there is no room for its image or c has an error.
func (ic *imageCache) group(c *gpudev.Commands, u *stream.Unit) *wgpu.BindGroup {
	image := ic.imageOf(u)
	r := ic.images[image]
	if r == nil {
		if !ic.hasRoom(image) {
			ic.dropOlderThan(ic.frame)
		}
		if !ic.hasRoom(image) {
			return nil
		}
		r = ic.load(c, image)
	}
	if r.groups[u.Sampler] == nil {
		sampler := ic.sampler(u.Sampler)
		if c.Check(ic.samplerOwner.Err()); c.Err() == nil {
			r.groups[u.Sampler] = r.owner.Group("immediate", ic.layout, wgpu.BindGroupEntry{TextureView: r.texture.View}, wgpu.BindGroupEntry{Sampler: sampler})
			c.Check(r.owner.Err())
		}
	}
	return r.groups[u.Sampler]
}

// hasRoom does not count white, without which nothing could be drawn.
func (ic *imageCache) hasRoom(image *stream.Image) bool {
	count, texels := len(ic.images), ic.texels+len(image.Levels[0].Texels)
	if ic.images[ic.white] != nil {
		count, texels = count-1, texels-1
	}
	return image == ic.white || count < ic.most && texels <= maxImageTexels
}

func (ic *imageCache) load(c *gpudev.Commands, image *stream.Image) *residentImage {
	r := &residentImage{owner: ic.dev.NewOwner(), groups: map[stream.Sampler]*wgpu.BindGroup{}, used: ic.frame}
	ic.images[image], ic.texels = r, ic.texels+len(image.Levels[0].Texels)
	r.texture = r.owner.Texture(gpudev.TextureSpec{
		Label: "immediate", Width: image.Levels[0].Width, Height: image.Levels[0].Height, Levels: len(image.Levels),
		Format: gt.TextureFormatRGBA8Unorm, Usage: gt.TextureUsageTextureBinding | gt.TextureUsageCopyDst,
	})
	c.Check(r.owner.Err())
	for n, level := range image.Levels {
		c.WriteTexture(r.texture, gpudev.Region{Width: level.Width, Height: level.Height, Level: n}, gpudev.Bytes(level.Texels))
	}
	return r
}

func (ic *imageCache) sampler(s stream.Sampler) *wgpu.Sampler {
	if ic.samplers[s] == nil {
		d := sampler(stream.Filter{Linear: s.LinearMinify, Mipmaps: s.Mipmaps, LinearMips: s.LinearMips}, gt.AddressModeRepeat)
		if d.MagFilter = gt.FilterModeNearest; s.LinearMagnify {
			d.MagFilter = gt.FilterModeLinear
		}
		if s.Clamp[0] {
			d.AddressModeU = gt.AddressModeClampToEdge
		}
		if s.Clamp[1] {
			d.AddressModeV = gt.AddressModeClampToEdge
		}
		ic.samplers[s] = ic.samplerOwner.Sampler(d)
	}
	return ic.samplers[s]
}

func (ic *imageCache) release() {
	ic.dropOlderThan(ic.frame + 1)
	ic.samplerOwner.Release()
}
