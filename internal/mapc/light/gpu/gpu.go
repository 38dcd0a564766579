// Package gpu casts light's rays in WebGPU compute shaders, against the trees of package ray.
//
// A GPU rounds differently from a processor, and a ray that grazes an edge could
// go either way. So the shaders answer only where rounding cannot matter, and
// otherwise say that they are unsure; the caller casts those few rays itself.
package gpu

import (
	_ "embed"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"sync"

	gt "github.com/gogpu/gputypes"
	"github.com/gogpu/wgpu"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/mapc/light/ray"
)

//go:embed cast.wgsl
var shader string

// Scene is what rays are cast against.
type Scene struct {
	Opaque  *ray.Tree
	Sky     *ray.Tree   // the part of Opaque that suns shine through
	Special *ray.Tree   // any ray that meets it is unsure
	SkyGap  float32     // how far short of the sky a sun's ray stops
	Fan     []geom.Vec3 // the rays that measure clearance, with the normal as z
}

// Kind is what a job's rays look for.
type Kind uint32

// The kinds of job.
const (
	ToPoint Kind = iota // a clear way to Target
	ToSky               // a clear way to the sky, along Target
	Decline             // nothing: every ray is unsure
)

// Job is a ray from each of a run of at most 64 points.
type Job struct {
	Target       geom.Vec3
	First, Count uint32
	Kind         Kind
}

// Result is a job's answer. A ray in neither set is blocked.
type Result struct{ Clear, Unsure ray.Mask }

// Batch is the questions of one visit to the GPU, and after Cast their answers.
type Batch struct {
	Points  []geom.Vec3
	Normals []geom.Vec3 // of the first points; the Fan is cast around each that is not zero
	Jobs    []Job

	Results   []Result
	Clearance []float32 // for each normal, the total of the clear fractions of its rays; negative if unsure
}

// Opening is a device that is starting in the background.
type Opening struct {
	ready  sync.WaitGroup
	caster Caster
	err    error
}

// Open starts the best GPU and compiles the shaders.
func Open() *Opening {
	o := &Opening{}
	o.ready.Go(func() {
		var device *gpudev.Device
		if device, o.err = gpudev.Open(gpudev.Options{}); o.err == nil {
			o.err = o.caster.open(device)
		}
	})
	return o
}

// Load waits for the device and gives it a scene.
func (o *Opening) Load(scene Scene) (*Caster, error) {
	if o.ready.Wait(); o.err == nil {
		o.err = o.caster.load(scene)
	}
	if o.err != nil {
		return nil, o.err
	}
	return &o.caster, nil
}

// Close releases the device, and with it the Caster.
func (o *Opening) Close() {
	if o.ready.Wait(); o.caster.device != nil {
		o.caster.release()
		o.caster.device.Close()
	}
}

// Caster is a GPU with a scene. Any goroutine may use it, and they take turns.
type Caster struct {
	mu     sync.Mutex
	device *gpudev.Device
	fixed  *gpudev.Owner // the pipelines and the scene
	sized  *gpudev.Owner // the buffers of a batch

	sceneLayout, batchLayout *wgpu.BindGroupLayout
	sceneGroup, batchGroup   *wgpu.BindGroup
	sight, clearance         *wgpu.ComputePipeline

	header                 header
	headerBuffer           *wgpu.Buffer
	fan                    int // its number of rays
	room                   int // how many points the buffers hold
	points, normals        *wgpu.Buffer
	jobs, results, cleared *wgpu.Buffer
}

// header is the shader's Header.
type header struct {
	Opaque, Sky, Special int32 // root nodes
	SkyGap               float32
	Jobs, Normals        uint32
	_                    [2]uint32
	Directions           [maxFan][4]float32
}

const (
	maxFan        = 64
	groupSize     = 64
	jobsInRow     = 256     // of a dispatch, which has at most maxGroups each way
	whole         = 1 << 24 // 1 in the fixed point of clearance
	maxGroups     = 65535
	jobsAtOnce    = 1 << 17
	jobSize       = 24
	resultSize    = 16
	vectorSize    = 12
	clearanceSize = 4
)

// Name describes the GPU.
func (c *Caster) Name() string { return c.device.Name() }

func (c *Caster) open(device *gpudev.Device) error {
	c.device, c.fixed, c.sized = device, device.NewOwner(), device.NewOwner()
	slot := func(kind gt.BufferBindingType) gt.BindGroupLayoutEntry {
		return gpudev.BufferSlot(gt.ShaderStageCompute, kind)
	}
	in, out := slot(gt.BufferBindingTypeReadOnlyStorage), slot(gt.BufferBindingTypeStorage)
	c.sceneLayout = c.fixed.Layout("scene", slot(gt.BufferBindingTypeUniform), in, in)
	c.batchLayout = c.fixed.Layout("batch", in, in, in, out, out)
	layout := c.fixed.PipelineLayout(c.sceneLayout, c.batchLayout)
	module := c.fixed.Shader("cast", source())
	c.sight, c.clearance = c.fixed.ComputePipeline(layout, module, "sight"), c.fixed.ComputePipeline(layout, module, "clearance")
	return c.fixed.Err()
}

func (c *Caster) release() {
	c.sized.Release()
	c.fixed.Release()
}

func source() string {
	return fmt.Sprintf("const STACK: u32 = %du;\nconst JOBS_IN_ROW: u32 = %du;\nconst WHOLE: u32 = %du;\n%s", ray.MaxStack, jobsInRow, whole, shader)
}

func (c *Caster) load(scene Scene) error {
	if len(scene.Fan) > maxFan {
		return fmt.Errorf("a fan of %d rays is more than %d", len(scene.Fan), maxFan)
	}
	// The three trees go end to end in one pair of buffers.
	var nodes []ray.Node
	quads := make([]ray.Quad, 1) // a buffer cannot be empty
	add := func(tree *ray.Tree) (root int32) {
		root = int32(len(nodes))
		for _, n := range tree.Nodes {
			for slot, child := range n.Children {
				if child > 0 {
					n.Children[slot] += root
				} else if child < 0 {
					n.Children[slot] -= int32(len(quads))
				}
			}
			nodes = append(nodes, n)
		}
		quads = append(quads, tree.Quads...)
		return root
	}
	c.header = header{Opaque: add(scene.Opaque), Sky: add(scene.Sky), Special: add(scene.Special), SkyGap: scene.SkyGap}
	c.fan = len(scene.Fan)
	for i, direction := range scene.Fan {
		copy(c.header.Directions[i][:], direction[:])
	}
	c.headerBuffer = c.fixed.Buffer("header", len(gpudev.BytesOf(&c.header)), gt.BufferUsageUniform)
	nodeBuffer := c.fixed.Buffer("nodes", len(gpudev.Bytes(nodes)), gt.BufferUsageStorage)
	quadBuffer := c.fixed.Buffer("quads", len(gpudev.Bytes(quads)), gt.BufferUsageStorage)
	c.sceneGroup = c.fixed.Group("scene", c.sceneLayout, entries(c.headerBuffer, nodeBuffer, quadBuffer)...)
	if err := c.fixed.Err(); err != nil {
		return err
	}
	commands, err := c.device.Begin()
	if err != nil {
		return err
	}
	commands.WriteBuffer(nodeBuffer, 0, gpudev.Bytes(nodes))
	commands.WriteBuffer(quadBuffer, 0, gpudev.Bytes(quads))
	return commands.Submit()
}

func entries(buffers ...*wgpu.Buffer) (list []wgpu.BindGroupEntry) {
	for _, buffer := range buffers {
		list = append(list, wgpu.BindGroupEntry{Buffer: buffer})
	}
	return list
}

// reserve makes the buffers of a batch large enough for n points.
func (c *Caster) reserve(n int) error {
	if n <= c.room {
		return nil
	}
	if n > maxGroups*groupSize {
		return errors.New("too many points in a batch")
	}
	c.sized.Release()
	room := 1 << bits.Len(uint(max(n, 1<<16)))
	const in, out = gt.BufferUsageStorage, gt.BufferUsageStorage | gt.BufferUsageCopySrc
	c.points, c.normals = c.sized.Buffer("points", room*vectorSize, in), c.sized.Buffer("normals", room*vectorSize, in)
	c.jobs, c.results = c.sized.Buffer("jobs", jobsAtOnce*jobSize, in), c.sized.Buffer("results", jobsAtOnce*resultSize, out)
	c.cleared = c.sized.Buffer("clearance", room*clearanceSize, out)
	c.batchGroup = c.sized.Group("batch", c.batchLayout, entries(c.points, c.normals, c.jobs, c.results, c.cleared)...)
	if c.room = 0; c.sized.Err() == nil {
		c.room = room
	}
	return c.sized.Err()
}

// Cast answers a batch that has at least one point.
func (c *Caster) Cast(b *Batch) error {
	b.Results = slices.Grow(b.Results[:0], len(b.Jobs))[:len(b.Jobs)]
	b.Clearance = slices.Grow(b.Clearance[:0], len(b.Normals))[:len(b.Normals)]
	c.mu.Lock()
	defer c.mu.Unlock()
	err := c.reserve(len(b.Points))
	for first := 0; err == nil && (first == 0 || first < len(b.Jobs)); first += jobsAtOnce {
		end := min(first+jobsAtOnce, len(b.Jobs))
		part := Batch{Jobs: b.Jobs[first:end], Results: b.Results[first:end]}
		if first == 0 {
			part.Points, part.Normals, part.Clearance = b.Points, b.Normals, b.Clearance
		}
		err = c.dispatch(&part)
	}
	return err
}

func (c *Caster) dispatch(b *Batch) error {
	commands, err := c.device.Begin()
	if err != nil {
		return err
	}
	c.header.Jobs, c.header.Normals = uint32(len(b.Jobs)), uint32(len(b.Normals))
	write := func(to *wgpu.Buffer, data []byte) {
		if len(data) > 0 {
			commands.WriteBuffer(to, 0, data)
		}
	}
	write(c.headerBuffer, gpudev.BytesOf(&c.header))
	write(c.points, gpudev.Bytes(b.Points))
	write(c.normals, gpudev.Bytes(b.Normals))
	write(c.jobs, gpudev.Bytes(b.Jobs))
	c.compute(commands, c.sight, jobsInRow, (len(b.Jobs)+jobsInRow-1)/jobsInRow, c.results, len(b.Jobs)*resultSize)
	c.compute(commands, c.clearance, (len(b.Normals)+groupSize-1)/groupSize, c.fan, c.cleared, len(b.Normals)*clearanceSize)
	if err = commands.Submit(); err == nil && len(b.Jobs) > 0 {
		err = c.device.ReadBuffer(c.results, gpudev.Bytes(b.Results))
	}
	if err == nil && len(b.Normals) > 0 {
		err = c.device.ReadBuffer(c.cleared, gpudev.Bytes(b.Clearance))
	}
	for i, v := range b.Clearance {
		b.Clearance[i] = float32(int32(math.Float32bits(v))) / whole // the unsure bit is the sign
	}
	return err
}

// compute runs a shader, which adds its answers to the first size bytes of out.
func (c *Caster) compute(commands *gpudev.Commands, pipeline *wgpu.ComputePipeline, x, y int, out *wgpu.Buffer, size int) {
	if size == 0 {
		return
	}
	commands.Barrier()
	commands.ClearBuffer(out, 0, uint64(size))
	commands.Barrier()
	pass, err := commands.BeginComputePass(nil)
	if err != nil {
		commands.Check(err)
		return
	}
	pass.SetPipeline(pipeline)
	pass.SetBindGroup(0, c.sceneGroup, nil)
	pass.SetBindGroup(1, c.batchGroup, nil)
	pass.Dispatch(uint32(x), uint32(y), 1)
	commands.Check(pass.End())
}
