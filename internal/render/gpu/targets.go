package gpu

import (
	gt "github.com/gogpu/gputypes"
	"github.com/gogpu/wgpu"

	"github.com/temblor-engine/temblor/internal/gpudev"
)

// The render targets that come before the finished picture.
const (
	targetDepth     = iota
	targetScene     // before it is warped
	targetComposed  // scene and overlay, before gamma
	targetSum       // of the weighted translucent layers
	targetClearness // what they let through
	numTargets
)

func targetName(i int) string {
	return [numTargets]string{"depth", "scene", "composed", "translucent-sum", "translucent-clearness"}[i]
}

// targets makes each render target when a frame first needs it. Most frames need only depth.
type targets struct {
	owner         *gpudev.Owner
	pipelines     *pipelines
	width, height int
	textures      [numTargets]*gpudev.Texture
	groups        [numTargets]*wgpu.BindGroup
	used          [numTargets]bool // by this frame
	readDepth     bool             // which can cost a GPU its compression, so it is allowed only once it is needed
}

func (t *targets) beginFrame(width, height int) {
	if width != t.width || height != t.height {
		t.owner.Release()
		*t = targets{owner: t.owner, pipelines: t.pipelines, width: width, height: height, readDepth: t.readDepth}
	}
	t.used = [numTargets]bool{}
}

// allowReadingDepth has the next frame make its targets anew, and reports whether it must.
func (t *targets) allowReadingDepth() (remade bool) {
	if remade = !t.readDepth; remade {
		t.readDepth, t.width = true, 0
	}
	return remade
}

// view returns a target to draw to, or nil if the owner has an error.
func (t *targets) view(i int) *wgpu.TextureView {
	if t.textures[i] == nil {
		spec := gpudev.TextureSpec{
			Label: targetName(i), Width: t.width, Height: t.height, Usage: gt.TextureUsageRenderAttachment,
			Format: [numTargets]gt.TextureFormat{depthFormat, t.pipelines.format, t.pipelines.format, sumFormat, clearnessFormat}[i],
		}
		if i != targetDepth || t.readDepth {
			spec.Usage |= gt.TextureUsageTextureBinding
		}
		if t.textures[i] = t.owner.Texture(spec); t.textures[i] == nil {
			return nil
		}
	}
	t.used[i] = true
	return t.textures[i].View
}

// group returns the bind group through which screen.wgsl reads a target.
func (t *targets) group(i int) *wgpu.BindGroup {
	if t.groups[i] == nil {
		second := i
		if i == targetSum {
			second = targetClearness
		}
		t.groups[i] = t.owner.Group(targetName(i), t.pipelines.screenLayout,
			wgpu.BindGroupEntry{TextureView: t.view(i)}, wgpu.BindGroupEntry{TextureView: t.view(second)})
	}
	return t.groups[i]
}
