// Package gpu draws the render stream with WebGPU.
//
// Everything that a level can show is uploaded once: its faces and meshes into
// a few buffers, its textures into a few arrays. A frame is then one submission:
//
//	plan     the processor lists jobs, each 64 faces or part of a mesh   plan.go
//	cull     a compute pass tests each face against the visible set, the
//	         frustum and the eye, and writes indices and indirect draws   cull.wgsl
//	scene    a draw for each size of texture and kind of surface, one for
//	         all meshes, and one each for sprites and particles           passes.go
//	stages   only if a material or an effect is in view, the scene goes to a
//	         target of floats, where mods' programs draw over it          authored.go
//	overlay  the 2D layer, which is package flat
//
// So the number of draws does not depend on how many plain faces, models or
// textures are in view. The C counterparts are Ironwail's gl_rmain.c, r_world.c and gl_shaders.h.
package gpu

import (
	"fmt"
	"unsafe"

	gt "github.com/gogpu/gputypes"

	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/render/gpu/flat"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// Renderer is a stream.Consumer.
type Renderer struct {
	// Declined, if set, is told once of each thing that is past a limit and so is not drawn.
	Declined func(what string)

	dev          *gpudev.Device
	target       gpudev.Target
	sheet        *gpudev.Offscreen // for captures
	ownsDevice   bool
	pipelines    *pipelines
	residents    residents
	buffers      [numBuffers]frameBuffer
	bindings     bindings
	targets      targets // of the scene's size
	fullSize     targets // of the picture's, in frames where that differs
	scaled       stream.Frame
	colorMap     colorMap
	multisampler multisampler
	immediate    *immediate
	overlay      *flat.Renderer
	authored     *authored

	view     view
	plan     plan
	recorder recorder

	declined map[string]bool
	err      error // after which the GPU's copy of the resources cannot be trusted
}

// New returns a renderer that draws to a target. Its shaders compile in the background.
func New(dev *gpudev.Device, target gpudev.Target) (*Renderer, error) {
	p := newPipelines(dev, target.Format())
	if err := p.owner.Err(); err != nil {
		p.release()
		return nil, fmt.Errorf("GPU renderer: %w", err)
	}
	r := &Renderer{
		dev: dev, target: target, sheet: dev.NewOffscreen(target.Format()), pipelines: p, residents: newResidents(dev), buffers: newFrameBuffers(dev),
		bindings: bindings{owner: dev.NewOwner()}, targets: targets{owner: dev.NewOwner(), pipelines: p}, declined: map[string]bool{},
	}
	r.fullSize = targets{owner: dev.NewOwner(), pipelines: p}
	r.colorMap = colorMap{owner: dev.NewOwner(), groupOwner: dev.NewOwner(), layout: p.screenLayout}
	r.multisampler.owner = dev.NewOwner()
	r.immediate = newImmediate(dev, target.Format())
	r.overlay = flat.New(dev, target.Format(), depthFormat)
	r.authored = newAuthored(r)
	r.plan = plan{res: &r.residents, view: &r.view, outfits: &r.authored.outfits}
	r.recorder = recorder{pipelines: p, bindings: &r.bindings, buffers: &r.buffers}
	return r, nil
}

// NewHeadless returns a renderer that draws offscreen, with a device of its own.
func NewHeadless(options gpudev.Options) (*Renderer, error) {
	dev, err := gpudev.Open(options)
	if err != nil {
		return nil, err
	}
	r, err := New(dev, dev.NewOffscreen(gt.TextureFormatRGBA8Unorm))
	if err != nil {
		dev.Close()
		return nil, err
	}
	r.ownsDevice = true
	return r, nil
}

// Device returns the device that the renderer draws with.
func (r *Renderer) Device() *gpudev.Device { return r.dev }

// Draw implements stream.Consumer. After an error, every later frame gives the same one.
func (r *Renderer) Draw(f *stream.Frame) error {
	if r.err == nil && f.Width > 0 && f.Height > 0 {
		if err := r.draw(r.smoothEdges(f)); err != nil {
			r.err = fmt.Errorf("GPU renderer: %w", err)
		}
	}
	return r.err
}

func (r *Renderer) draw(f *stream.Frame) error {
	c, err := r.dev.Begin()
	if err != nil {
		return err
	}
	if r.prepare(c, f); c.Err() != nil {
		return c.Submit()
	}
	r.cull(c, f)
	r.overlay.Compute(c, f.TracePasses)
	output, err := r.target.Acquire(f.Width, f.Height)
	if c.Check(err); output != nil {
		r.compose(c, f, output, f.TracePasses)
	}
	if err := c.Submit(); err != nil {
		return err
	}
	if output != nil {
		if err := r.target.Present(); err != nil {
			return err
		}
	}
	if f.Capture != nil || f.CaptureTargets != nil {
		return r.capture(f)
	}
	return nil
}

// prepare plans the frame and records all its writes.
func (r *Renderer) prepare(c *gpudev.Commands, f *stream.Frame) {
	remade := r.residents.update(c, f, r.decline)
	if c.Err() != nil {
		return
	}
	r.immediate.prepare(c, f, r.decline)
	r.overlay.Prepare(c, f, &r.residents.atlas, r.decline)
	r.colorMap.update(c, f.Settings.Retro.Colors)
	r.view.setPicture(f)
	picture := f
	f = r.scaleScene(f)
	r.view.set(f, &r.residents.level)
	var data [numBuffers][]byte
	if !r.view.viewport.Empty() {
		r.residents.level.look(c, &f.Scene)
		data[bufferParticles], data[bufferDecals] = gpudev.Bytes(f.Scene.Particles), gpudev.Bytes(f.Scene.Decals)
	}
	p := &r.plan
	r.authored.update(c, f, picture)
	p.build(f)
	if r.authored.prepare(c, f, picture); p.truncated {
		r.decline("some models, as too many are in view at once")
	}
	if r.authored.hdr {
		r.recorder.multisampler = nil // for this one frame, edges are not smoothed
	}
	data[bufferFrame], data[bufferSprites] = r.view.bytes(), gpudev.Bytes(p.sprites)
	data[bufferInstances], data[bufferJobs], data[bufferDraws] = gpudev.Bytes(p.instances), gpudev.Bytes(p.jobs), gpudev.Bytes(p.draws)
	room := [numBuffers]int{
		bufferFrame: int(unsafe.Sizeof(frameRecord{})), bufferIndices: 4 * int(p.indices), bufferFaceLights: len(p.jobs) * jobSize * stream.MaxLights / 8,
	}
	for i := range r.buffers {
		remade = r.buffers[i].reserve(c, max(room[i], len(data[i]))) || remade
		c.WriteBuffer(r.buffers[i].Buffer, 0, data[i])
	}
	if c.Err() == nil && (remade || f.Settings.Filter != r.bindings.filter) {
		c.Check(r.bindings.remake(r.pipelines, &r.residents, &r.buffers, f.Settings.Filter))
	}
}

func (r *Renderer) decline(what string) {
	if !r.declined[what] && r.Declined != nil {
		r.Declined(what)
	}
	r.declined[what] = true
}

// Finish implements stream.Consumer.
func (r *Renderer) Finish() error { return r.dev.Finish() }

// Close implements stream.Consumer. The device and target given to New stay open.
func (r *Renderer) Close() error {
	r.authored.release()
	r.bindings.owner.Release()
	r.colorMap.release()
	r.multisampler.release()
	r.fullSize.owner.Release()
	r.targets.owner.Release()
	for i := range r.buffers {
		r.buffers[i].owner.Release()
	}
	r.immediate.release()
	r.overlay.Release()
	r.residents.release()
	r.pipelines.release()
	if r.ownsDevice {
		r.dev.Close()
	}
	return nil
}
