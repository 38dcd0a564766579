package soft

import (
	"image"
	"slices"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/render/soft/lanes"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// A painter draws one band at a time. It changes nothing of the renderer's
// but its band's pixels, and what it makes ready for all under a lock.
type painter struct {
	*Renderer
	raster
	band image.Rectangle // whole rows of the picture; clip is the part being drawn
	own  target          // for a band that is begun and finished in one go

	planes lanes.Planes
	paint  paint
	batch  lanes.Batch

	sides        [4]ruler      // of the band's view, looking inwards
	fences, wets []int32       // the level's faces that must wait for what is behind them, nearest first
	block        lanes.Picture // the last face from the cache
	wall         lanes.Wall    // the same
	lightmap     lightmap
	shape        stream.Shape
	stretched    [2][maxCells * bsp.LuxelSize]uint32

	// Translucent layers that wait for their average, for each group of the band.
	sums     []lanes.Sum
	hasSum   []bool
	weighted []lanes.Group

	tally tally
}

// paint says which stages turn located groups into pixels.
type paint struct {
	look           look
	picture, holes *lanes.Picture // holes may be nil
	glow           *lanes.Picture // may be nil
	mapping        lanes.Mapping
	holeMapping    lanes.Mapping
	ripples        bool
	affine         bool
	clouds         *lanes.Picture // the front layer
	light          [3]float32     // of a mesh
	color          uint32
	radius         float32 // of a disc, in pixels

	unfogged bool
	output   output
	opacity  float32
}

// A look is where a pixel's colour comes from.
type look uint8

const (
	lookPicture look = iota
	lookLightmapped
	lookShaded
	lookClouds
	lookSkybox
	lookColor
	lookDisc
	lookStain
)

type output uint8

const (
	outputTested output = iota
	outputForced        // the pixels are known to show
	outputBlended
	outputWeighted
)

func (p *painter) beginBand(band int) {
	p.band = image.Rect(0, band*p.bandRows, p.frame.Width, min((band+1)*p.bandRows, p.frame.Height))
	if p.target = &p.screen.final; p.screen.inOneGo {
		size := p.band.Dy() * p.target.stride
		p.own = target{resized(p.own.colors, size), resized(p.own.depths, size), p.target.stride, p.band.Min.Y}
		p.target = &p.own
	}
}

func (p *painter) drawAll() {
	p.drawScene()
	p.finish()
}

// drawScene keeps to Ironwail's order: all that is opaque, then liquids, brushes, meshes and particles.
func (p *painter) drawScene() {
	if p.clip = p.band.Intersect(p.view.viewport); p.clip.Empty() {
		return
	}
	if p.screen.warped {
		p.target = &p.screen.unwarped
	}
	p.drawLevel()
	for i := range p.plan.brushes {
		p.drawBrush(&p.plan.brushes[i], stageOpaque)
	}
	for i := range p.plan.figures {
		if f := &p.plan.figures[i]; f.model.Alpha >= 1 {
			p.drawFigure(f)
		}
	}
	p.drawSprites()
	if p.frame.Settings.SquareParticles {
		p.drawSquares()
	}
	p.drawDecals()

	for _, face := range slices.Backward(p.wets) {
		p.drawLateFace(&p.plan.world, face)
	}
	for _, stage := range [...]stage{stageLiquids, stageGlass} {
		for i := range slices.Backward(p.plan.brushes) {
			p.drawBrush(&p.plan.brushes[i], stage)
		}
	}
	for i := range slices.Backward(p.plan.figures) {
		if f := &p.plan.figures[i]; f.model.Alpha < 1 {
			p.drawFigure(f)
		}
	}
	if !p.frame.Settings.SquareParticles {
		p.drawDiscs()
	}
	p.resolve()
	p.tint()
	if p.screen.warped {
		p.drawImmediate(p.clip)
	}
}

// setOpacity chooses the output for something that is tested against the depth buffer.
func (p *painter) setOpacity(opacity float32) {
	switch p.paint.opacity = opacity; {
	case opacity >= 1:
		p.paint.output = outputTested
	case p.frame.Settings.OrderIndependent:
		p.paint.output = outputWeighted
	default:
		p.paint.output = outputBlended
	}
}

// add puts groups of the polygon in planes into the batch, which is painted whenever it fills.
func (p *painter) add(groups []lanes.Group) {
	for len(groups) > 0 {
		n := min(len(groups), lanes.Capacity-p.batch.N)
		p.batch.Locate(&p.planes, groups[:n], p.target.depths)
		if groups = groups[n:]; p.batch.N > lanes.Capacity*3/4 {
			p.flush()
		}
	}
}

// draw paints groups at once.
func (p *painter) draw(groups []lanes.Group) {
	p.add(groups)
	p.flush()
}

// flush paints the batch. It must be called before paint changes.
func (p *painter) flush() {
	b, paint := &p.batch, &p.paint
	if b.N == 0 {
		return
	}
	if paint.affine {
		p.flatten()
	}
	if paint.holes != nil {
		b.Sample(&b.Extra, paint.holes, &paint.holeMapping)
		b.Cut()
	}
	p.color()
	if p.view.fog.Density > 0 && !paint.unfogged {
		b.Fog(&p.view.fog)
	}
	p.addNoise()
	switch paint.output {
	case outputTested:
		b.Store(p.target.colors, p.target.depths, 0)
	case outputForced:
		b.Store(p.target.colors, p.target.depths, lanes.On)
	case outputBlended:
		b.Blend(p.target.colors, share(paint.opacity))
	case outputWeighted:
		p.weigh()
	}
	p.tally.groups += b.N
	b.N = 0
}

func (p *painter) color() {
	b, paint := &p.batch, &p.paint
	switch paint.look {
	case lookPicture:
		p.sample()
	case lookLightmapped:
		if p.lightmap.sample(b); p.frame.Settings.Retro.BandedLight {
			p.bandLight()
		}
		p.sample()
		b.Light()
	case lookShaded:
		full := float32(255.0 / 2)
		if p.frame.Settings.OverbrightModels {
			full = 255
		}
		b.Shade(&paint.light, full)
		p.sample()
		b.Light()
	case lookClouds:
		p.colorClouds()
	case lookSkybox:
		p.colorSkybox()
	case lookColor:
		b.Fill(&b.Color, paint.color)
	case lookDisc:
		p.colorDisc()
	case lookStain:
		p.colorStain()
	}
	if paint.glow != nil {
		b.Sample(&b.Extra, paint.glow, &paint.mapping)
		b.Add()
	}
}

func (p *painter) sample() {
	if p.paint.ripples {
		p.batch.Ripple(cycle(p.frame.Scene.Time, radiansInTurn))
	}
	p.batch.Sample(&p.batch.Color, p.paint.picture, &p.paint.mapping)
}

func (p *painter) weigh() {
	if need := maxBandRows * p.target.stride / lanes.Width; len(p.sums) < need {
		p.sums, p.hasSum, p.weighted = make([]lanes.Sum, need), make([]bool, need), make([]lanes.Group, 0, need)
	}
	first := int32(p.target.offset(0, p.band.Min.Y))
	p.batch.Weigh(p.sums, first, p.paint.opacity)
	for _, g := range p.batch.Groups[:p.batch.N] {
		if has := &p.hasSum[(g.Offset-first)/lanes.Width]; !*has {
			*has, g.Mask = true, 255
			p.weighted = append(p.weighted, g)
		}
	}
}

// resolve lays the weighted average of the translucent layers over the rest.
func (p *painter) resolve() {
	b, first := &p.batch, int32(p.target.offset(0, p.band.Min.Y))
	for rest := p.weighted; len(rest) > 0; rest = rest[b.N:] {
		b.N = copy(b.Groups[:], rest)
		b.Resolve(p.sums, first)
		b.Blend(p.target.colors, 256)
	}
	if len(p.weighted) > 0 {
		clear(p.hasSum)
	}
	b.N, p.weighted = 0, p.weighted[:0]
}
