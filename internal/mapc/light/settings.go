package light

import (
	"errors"

	"github.com/temblor-engine/temblor/internal/mapc/tool"
)

// settings is the command line and worldspawn's keys, which are the same table.
type settings struct {
	flags   *tool.Flags
	threads int

	quality
	formats

	distScale, rangeScale, angleScale, gamma float64
	minLight, maxLight                       float64
	minColor                                 rgb
	addMin, autoFalloff, phong, noLights     bool
	phongAngle                               float64
	firstStyle, styleLimit                   int

	dirt   dirtSettings
	bounce bounceSettings
	sky    skySettings
}

type quality struct {
	extra          int // samples along a luxel's side
	soft           int // the blur's radius in samples; -1 chooses by extra
	sunSamples     int
	gate           float64
	surfaceSpacing float64
	culling        culling
	gpu, portable  bool
}

type culling int

const (
	cullAuto culling = iota
	cullNone
)

type formats struct {
	lit, lux, hdr             bool // files
	litLump, luxLump, hdrLump bool
	litOnly, onlyEntities     bool
	grid                      bool
	gridSpacing               vec
	unitsPerLuxel             float64
}

type dirtSettings struct {
	everywhere, onMinLight    bool
	forbidden                 bool // by -dirt 0, which beats the lights' own keys
	random                    bool
	depth, scale, gain, angle float64
}

type bounceSettings struct {
	count                      int
	styled                     bool
	scale, colorScale, spacing float64
	points                     emitterPoints
}

type emitterPoints int

const (
	atCenter emitterPoints = iota
	atCorners
	allOver
)

type skySettings struct {
	suns              [2]sunSettings
	domes             [2]sunSettings // above and below
	penumbra          float64
	sunDirt, domeDirt int
}

type sunSettings struct {
	light  float64
	color  rgb
	mangle vec
}

// defaultLight is the brightness of a light that gives none.
const defaultLight = 300

// newSettings returns the defaults, and adds to flags the ways to change them.
func newSettings(flags *tool.Flags) *settings {
	sun := sunSettings{color: grey(1), mangle: vec{Y: -90}}
	s := &settings{
		flags:     flags,
		quality:   quality{extra: 1, sunSamples: 64, gate: 0.001, surfaceSpacing: 128},
		formats:   formats{gridSpacing: vec{X: 32, Y: 32, Z: 32}},
		distScale: 1, rangeScale: 0.5, angleScale: 0.5, gamma: 1, minColor: grey(1), phong: true, firstStyle: 32, styleLimit: 64,
		dirt:   dirtSettings{depth: 128, scale: 1, gain: 1, angle: 88},
		bounce: bounceSettings{scale: 1, spacing: 64},
		sky:    skySettings{suns: [2]sunSettings{sun, sun}, domes: [2]sunSettings{sun, sun}},
	}
	s.quality.register(flags)
	s.formats.register(flags)
	s.register(flags)
	s.sky.register(flags)
	s.dirt.register(flags)
	s.bounce.register(flags)
	flags.Ignore(0, "surflight_dump wrnormals novanilla bspxonly lit2 arghradcompat nolighting highlightseams exportobj minlight_mottle "+
		"minlightmottle minlightMottle dirtdebug debugdirt bouncedebug bouncelightsdebug phongdebug phongdebug_obj debugoccluded debugneighbours "+
		"debugmottle debug_lightgrid_octree")
	flags.Ignore(1, "radlights lightmap_scale lmshift facestyles lightgrid_format surflightscale surflightskyscale surflightskydist "+
		"surflightsubdivision choplight surflight_minlight_scale surflight_atten surflight_radiosity")
	flags.Ignore(3, "debugface debugvert sky_surface sun_surface")
	return s
}

func (q *quality) register(f *tool.Flags) {
	for _, extra := range []struct {
		name, help string
		n          int
	}{{"extra", "take 2x2 samples for each luxel", 2}, {"extra4", "take 4x4 samples for each luxel", 4}} {
		f.Func(extra.name, "", extra.help, func(a *tool.Args) error {
			if a.Truth() {
				q.extra = extra.n
			}
			return nil
		})
	}
	optionalCount(f, &q.soft, -1, 64, "soft", "blur the light over N samples each way; by default 1 with -extra and 2 with -extra4")
	f.Bool(&q.gpu, "gpu", "cast rays on the graphics card")
	f.Bool(&q.portable, "nosimd", "cast rays without AVX2, which is slower and gives the same bytes")
	ranged(f, &q.sunSamples, 8, 2048, "sunsamples", "the number of suns in a sky dome or penumbra (64)")
	ranged(f, &q.gate, 0, 255, "gate", "ignore light fainter than this (0.001)")
	ranged(f, &q.surfaceSpacing, 1, 2048, "surflight_subdivide", "the distance between the lights on a _surface (128)")
	tool.Choice(f, &q.culling, "visapprox", "none tests even the lights that vis says are hidden; the others do not", "auto", "none", "vis", "rays")
	f.Func("novisapprox", "", "-visapprox none", func(a *tool.Args) error {
		if a.Truth() {
			q.culling = cullNone
		}
		return nil
	})
}

func (o *formats) register(f *tool.Flags) {
	f.Bool(&o.lit, "lit", "write a .lit file even if all light is white")
	f.Bool(&o.hdr, "hdr", "write the .lit file in high dynamic range")
	f.Bool(&o.lux, "lux", "write the light's directions to a .lux file")
	f.Bool(&o.litLump, "bspxlit", "put coloured light in the level itself")
	f.Bool(&o.hdrLump, "bspxhdr", "put high dynamic range light in the level itself")
	f.Bool(&o.luxLump, "bspxlux", "put the light's directions in the level itself")
	f.Func("bspx", "", "-bspxlit and -bspxlux", func(a *tool.Args) error {
		o.litLump = a.Truth()
		o.luxLump = o.litLump
		return nil
	})
	f.Bool(&o.grid, "lightgrid", "add a grid of light for models")
	vector(f, &o.gridSpacing, "lightgrid_dist", "the distance between the grid's points (32 32 32)")
	ranged(f, &o.unitsPerLuxel, 0, 1024, "world_units_per_luxel", "add lightmaps of this fineness, whatever the textures' scale")
	f.Bool(&o.litOnly, "litonly", "write only the .lit file, for a level that is already lit")
	f.Bool(&o.onlyEntities, "onlyents", "only give switchable lights their styles, after qbsp -onlyents")
}

func (s *settings) register(f *tool.Flags) {
	ranged(f, &s.distScale, 0, 100, "dist", "scale how quickly all lights fade (1)")
	ranged(f, &s.rangeScale, 0, 100, "range", "scale all brightness (0.5)")
	ranged(f, &s.angleScale, 0, 1, "anglescale anglesense", "how much a slanting light is dimmed (0.5)")
	ranged(f, &s.gamma, 0.01, 100, "gamma", "brighten dark places if above 1")
	tool.Number(f, &s.minLight, "minlight light", "the least light anywhere")
	color(f, &s.minColor, "minlight_color mincolor", "its colour")
	f.Bool(&s.addMin, "addmin", "add minimum light instead of raising to it")
	tool.Number(f, &s.maxLight, "maxlight", "the most light anywhere")
	f.Bool(&s.autoFalloff, "spotlightautofalloff", "end a spotlight just past its target")
	f.Bool(&s.phong, "phong", "0 turns smooth shading off")
	ranged(f, &s.phongAngle, 0, 255, "phong_angle", "smooth all the world's corners up to this angle")
	f.Bool(&s.noLights, "nolights", "ignore light entities")
	ranged(f, &s.firstStyle, 1, 254, "compilerstyle_start", "the first style for switchable lights (32)")
	ranged(f, &s.styleLimit, 1, 255, "compilerstyle_max", "the number of styles that the engine has (64)")
}

func (s *skySettings) register(f *tool.Flags) {
	f.Func("sun", "[N]", "short for -sunlight; N is 300 by default", func(a *tool.Args) error {
		if light, ok := a.Number(); !a.IsKey { // as a key, _sun belongs on a light
			if !ok {
				light = defaultLight
			}
			s.suns[0].light = light
			f.Pin("sunlight")
		}
		return nil
	})
	tool.Number(f, &s.suns[0].light, "sunlight sun_light", "the brightness of the sun, which shines through sky brushes")
	color(f, &s.suns[0].color, "sunlight_color sun_color", "its colour")
	angles(f, &s.suns[0].mangle, "sunlight_mangle sun_mangle sun_angle", "the way it shines (0 -90 0)")
	ranged(f, &s.penumbra, 0, 180, "sunlight_penumbra", "soften its shadows by this many degrees")
	tool.Number(f, &s.suns[1].light, "sun2", "the brightness of a second sun")
	color(f, &s.suns[1].color, "sun2_color", "its colour")
	angles(f, &s.suns[1].mangle, "sun2_mangle", "the way it shines")
	tool.Number(f, &s.domes[0].light, "sunlight2", "the brightness of the whole sky above")
	color(f, &s.domes[0].color, "sunlight2_color sunlight_color2", "its colour")
	tool.Number(f, &s.domes[1].light, "sunlight3", "the brightness of the whole sky below")
	color(f, &s.domes[1].color, "sunlight3_color sunlight_color3", "its colour")
	tool.Number(f, &s.sunDirt, "sunlight_dirt", "1 or -1 turns dirt on or off for the suns")
	tool.Number(f, &s.domeDirt, "sunlight2_dirt", "1 or -1 turns dirt on or off for the sky")
}

func (d *dirtSettings) register(f *tool.Flags) {
	f.Func("dirt dirty", "", "darken corners", func(a *tool.Args) error {
		d.everywhere = a.Truth()
		d.forbidden = !d.everywhere && !a.IsKey
		return nil
	})
	f.Bool(&d.onMinLight, "minlight_dirt", "darken corners in minimum light; by default as -dirt")
	f.Bool(&d.random, "dirtmode", "1 trades dirt's bands for noise")
	ranged(f, &d.depth, 1, 65536, "dirtdepth", "how far from a corner dirt reaches (128)")
	ranged(f, &d.scale, 0, 100, "dirtscale", "how dark it is (1)")
	ranged(f, &d.gain, 0, 100, "dirtgain", "above 1 keeps it to the deepest corners (1)")
	ranged(f, &d.angle, 1, 90, "dirtangle", "how far from a face's normal to look (88)")
}

func (b *bounceSettings) register(f *tool.Flags) {
	optionalCount(f, &b.count, 1, 100, "bounce", "let lit faces light others, N times over (1)")
	f.Bool(&b.styled, "bouncestyled", "bounce flickering and switchable light too")
	ranged(f, &b.scale, 0, 100, "bouncescale", "scale bounced light (1)")
	ranged(f, &b.colorScale, 0, 1, "bouncecolorscale", "how much of a texture's colour it takes (0)")
	tool.Choice(f, &b.points, "emissivequality", "bounce from a face's centre, its corners too, or all over it", "low", "medium", "high")
	ranged(f, &b.spacing, 1, 8192, "bouncelightsubdivision", "the distance between the points of -emissivequality high (64)")
}

// settle fills in the defaults that depend on other settings.
func (s *settings) settle() error {
	if s.soft < 0 {
		s.soft = s.extra / 2
	}
	if !s.flags.Given("minlight_dirt") {
		s.dirt.onMinLight = s.dirt.everywhere
	}
	if g := s.gridSpacing; min(g.X, g.Y, g.Z) < 1 {
		return errors.New("lightgrid_dist must be at least 1 each way")
	}
	return nil
}
