package gpu

import (
	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// residents is the GPU's copy of the stream's resources.
type residents struct {
	level  level
	meshes meshPool
	atlas  atlas
	skybox skybox

	loaded, levelLoaded *stream.Resources
	none                stream.Resources
}

// capacity is the size of the device's largest storage buffer, and the side of its largest texture.
type capacity struct{ bytes, side int }

func newResidents(dev *gpudev.Device) residents {
	limits := dev.Limits()
	most := capacity{int(min(limits.MaxStorageBufferBindingSize, limits.MaxBufferSize)), int(limits.MaxTextureDimension2D)}
	return residents{
		level: level{owner: dev.NewOwner(), most: most}, meshes: meshPool{owner: dev.NewOwner(), mostBytes: most.bytes},
		atlas: atlas{owner: dev.NewOwner()}, skybox: skybox{owner: dev.NewOwner()},
	}
}

// update loads what the frame needs, and reports whether any buffer or texture was replaced.
func (r *residents) update(c *gpudev.Commands, f *stream.Frame, decline func(string)) (remade bool) {
	res := f.Resources
	if res == nil {
		res = &r.none
	}
	if res != r.loaded {
		r.loaded = res
		remade = r.atlas.update(c, res.Textures, decline)
		remade = r.meshes.update(c, res.Meshes, decline) || remade
	}
	// Frames with no scene may see a level arrive file by file: wait for all of it.
	scene, box := res, &f.Scene.Sky.Box
	if !f.HasScene {
		if r.levelLoaded != nil {
			return remade
		}
		scene = &r.none
	}
	if scene != r.levelLoaded {
		r.levelLoaded = scene
		remade = r.level.update(c, scene, decline) || remade
	}
	return r.skybox.update(c, scene, box) || remade
}

func (r *residents) release() {
	for _, o := range []*gpudev.Owner{r.level.owner, r.meshes.owner, r.atlas.owner, r.skybox.owner} {
		o.Release()
	}
}
