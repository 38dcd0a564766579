// Package stream is the only seam between the game and a renderer.
//
// The game describes each frame as plain data: a camera, what stands where,
// and what is written over it. Everything is decided by the time it is
// recorded, so the game never asks a renderer a question, and a renderer needs
// nothing but the frame to draw it. Frames pass through a small ring, so that
// the next is simulated while the last is drawn. The C engine has no
// counterpart: there the game calls OpenGL directly.
package stream

import "image"

// A Consumer draws frames. Its methods are called from one goroutine.
type Consumer interface {
	// Draw draws and presents a frame. It keeps none of the frame's slices,
	// though it may keep Resources and all that they point to.
	Draw(*Frame) error
	// Finish returns once every frame given so far has really been drawn.
	Finish() error
	// Close releases the consumer.
	Close() error
}

// Frame is all that one picture needs. It does not change once submitted.
type Frame struct {
	Sequence      uint64
	Width, Height int // of the picture, in pixels
	Resources     *Resources
	Settings      Settings
	Shading       *Shading           // nil if there are no materials or effects
	Cvars         map[string]float32 // those that its expressions read

	HasScene  bool // if not, the overlay is drawn on black
	Scene     Scene
	Immediate Immediate
	Overlay   Overlay

	// Capture, if set, is given the finished picture before Draw returns.
	Capture func(*image.RGBA)
	// CaptureTargets, if set, is given each intermediate render target.
	CaptureTargets func(name string, picture image.Image)
	// TracePasses and TraceWater, if set, are told line by line how the frame,
	// or the liquids in it, were drawn.
	TracePasses, TraceWater func(line string)
}

// Reset empties the frame but keeps its memory, so that recording allocates nothing.
func (f *Frame) Reset() {
	s := &f.Scene
	*f = Frame{
		Cvars: f.Cvars,
		Scene: Scene{
			Visible: s.Visible[:0], Lights: s.Lights[:0], Brushes: s.Brushes[:0], Models: s.Models[:0],
			Sprites: s.Sprites[:0], Particles: s.Particles[:0], Decals: s.Decals[:0],
			Projectors: s.Projectors[:0], EntityParms: s.EntityParms[:0],
		},
		Immediate: f.Immediate.emptied(),
		Overlay:   f.Overlay.emptied(),
	}
}

// Filter says how the scene's textures are sampled.
type Filter struct {
	Linear     bool // between texels
	Mipmaps    bool
	LinearMips bool // between mipmap levels
	Anisotropy int  // 1 is off
	// Bias is added to a wall's mipmap level, which is then at least Finest.
	Bias   float32
	Finest int
}

// Settings are the player's choices about the picture.
type Settings struct {
	Filter           Filter
	Gamma, Contrast  float32 // the output is (colour x Contrast)^Gamma, overlay included
	Fullbrights      bool    // glowing texels ignore the light (gl_fullbrights)
	OverbrightModels bool    // models may be lit to twice their skin's colour (gl_overbright_models)
	NoLightmaps      bool    // r_fullbright
	OnlyLightmaps    bool    // r_lightmap
	LitLiquids       bool    // r_litwater
	OrderIndependent bool    // weighted-blended transparency; otherwise sorted (r_oit)
	SquareParticles  bool    // r_particles 2
	Dither           float32 // the strength of the noise that hides banding (r_dither)
	ClearColor       Color   // where the scene covers nothing
	FlushBrushes     bool    // a brush in a wall's plane is not moved behind it (gl_zfix 0)
	Sampling         Sampling
	Retro            Retro
}

// Color is red, green, blue and opacity, not premultiplied.
type Color [4]uint8
