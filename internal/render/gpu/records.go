package gpu

import (
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// These records are laid out as the shaders' structs of the same names, which
// explain their fields. A test compares the two.

type vec4 = [4]float32

const clusters = 32 // across, down and into the view

type frameRecord struct {
	project               [4]vec4 // columns
	frustum               [4]vec4
	viewport, fog, tint   vec4
	nothing               vec4
	texelScale, texelBias vec4
	clusterScale          vec4
	wind                  geom.Vec3
	windPhase             float32
	size, luxelSize       [2]float32
	particleSize          [2]float32
	time, dither          float32
	skyFog, skyAlpha      float32
	gamma, contrast       float32
	modelBrightness       float32
	noLightmaps           uint32
	litLiquids            uint32
	lightCount            uint32
	paletteTint           vec4
	sceneSize             [2]float32
	pixelSize, samples    uint32
	paletteDither, grain  float32
	fogDither, pixelSpan  float32
	blockyLight           uint32
	bandedLight           uint32
	affineSkins           uint32
	wallsGlow             uint32
	mipBias               float32
	ceiling               float32
	_                     [2]uint32
	lateTint              vec4
	styles                [stream.MaxStyles]float32
	clusters              [3 * clusters][4]uint32
	lights                [stream.MaxLights]stream.Light
}

type instanceRecord struct {
	x, y, z                vec4
	light                  vec4
	sun                    geom.Vec3
	blend                  float32
	skin                   vec4
	poses                  [2]uint32
	uvs, skinLayer         uint32
	holes                  float32
	depthFloor, depthNudge float32
	form                   uint32
	rest, lastLevel        uint32
	glow                   float32
	_                      uint32
}

// The forms of a mesh's poses.
const (
	formBytes = iota
	formFine
	formJoints
)

type jobRecord struct {
	first, count, instance, material uint32
	draw, firstIndex, firstVertex    uint32
	alpha                            float32
}

// The special values of jobRecord.draw.
const (
	jobStaged  = 0xfffffffd
	jobInOrder = 0xfffffffe
	jobMesh    = 0xffffffff
)

const (
	jobSize = 64        // faces in a job
	maxJobs = 1<<16 - 1 // a job's number, or an instance's, is half of an index
	maxHalf = 1 << 16   // and so is a vertex's
)

type drawRecord struct{ indexCount, instanceCount, firstIndex, baseVertex, firstInstance uint32 }

type faceRecord struct {
	plane                   geom.Plane
	center                  geom.Vec3
	firstLeaf               uint32
	extent                  geom.Vec3
	leaves                  uint32
	s, t                    vec4
	lightS, lightT          vec4
	lightWidth              float32
	styles                  [4]uint8
	firstVertex, firstIndex uint32
	corners, unlit          uint32
	_                       [2]uint32
}

type vertexRecord struct {
	position geom.Vec3
	face     uint32
}

type materialRecord struct {
	scale       [2]float32
	layer, kind uint32
	glow, _     uint32
}

// spriteRecord is vertex attributes, as stream.Particle and stream.Decal are unchanged.
type spriteRecord struct {
	corner, across, down geom.Vec3
	place                vec4
	layer                uint32
	onSurface            float32
}

func flag[N uint32 | float32](set bool) N {
	if set {
		return 1
	}
	return 0
}
