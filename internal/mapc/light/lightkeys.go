package light

import (
	"errors"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/format/ent"
	"github.com/temblor-engine/temblor/internal/mapc/tool"
)

// lightKeys is a light entity as the mapper wrote it.
type lightKeys struct {
	flags *tool.Flags
	name  string

	light, wait, length, angleScale float64
	falloff                         falloff
	color                           rgb
	style, channels, shadows        int
	bleed, noNudge, noLight         bool

	origin, mangle             vec
	target                     string
	angle, softAngle, cone     float64
	deviance                   float64
	samples                    int
	dirt                       int
	dirtGain, dirtScale        float64
	dirtFrom, dirtFull         float64
	isSun, isDome, isLowerDome bool
	skyTexture, slide, surface string
	slideMangle                vec
	slideAngle, surfaceOffset  float64
	surfaceSpot                bool
	surfaceGroup               int
}

func readLightKeys(es *entities, e *ent.Entity, set *settings) *lightKeys {
	f := &tool.Flags{}
	k := &lightKeys{flags: f, name: describe(e), light: defaultLight, angleScale: -1, color: grey(1), channels: defaultChannel, samples: 16, slideAngle: 90}
	f.Func("light", "", "", k.readLight)
	f.Func("delay", "", "", k.readFalloff)
	for name, p := range map[string]*float64{
		"wait": &k.wait, "falloff": &k.length, "anglescale anglesense": &k.angleScale, "angle": &k.angle, "softangle": &k.softAngle,
		"cone": &k.cone, "deviance": &k.deviance, "dirtgain": &k.dirtGain, "dirtscale": &k.dirtScale, "dirt_off_radius": &k.dirtFrom,
		"dirt_on_radius": &k.dirtFull, "surface_offset": &k.surfaceOffset,
	} {
		tool.Number(f, p, name, "")
	}
	for name, p := range map[string]*int{"dirt": &k.dirt, "light_channel_mask": &k.channels, "shadow_channel_mask": &k.shadows, "surflight_group": &k.surfaceGroup} {
		tool.Number(f, p, name, "")
	}
	for name, p := range map[string]*bool{
		"bleed": &k.bleed, "nonudge": &k.noNudge, "nostaticlight": &k.noLight, "sun": &k.isSun, "sunlight2": &k.isDome,
		"sunlight3": &k.isLowerDome, "surface_spotlight": &k.surfaceSpot,
	} {
		f.Bool(p, name, "")
	}
	for name, p := range map[string]*string{"suntexture": &k.skyTexture, "project_texture": &k.slide, "surface": &k.surface} {
		f.String(p, name, "", "")
	}
	ranged(f, &k.style, 0, bsp.NoStyle-1, "style", "")
	ranged(f, &k.samples, 0, 4096, "samples", "")
	ranged(f, &k.slideAngle, 1, 179, "project_fov", "")
	color(f, &k.color, "color", "")
	vector(f, &k.origin, "origin", "")
	angles(f, &k.mangle, "mangle", "")
	angles(f, &k.slideMangle, "project_mangle", "")
	f.Ignore(0, "bouncescale surface_radiosity surface_is_sky surflight_minlight_scale surflight_atten switchableshadow_target")
	es.apply(f, e)
	k.settle(e, set)
	return k
}

// readLight reads a brightness, or as in Half-Life a colour and perhaps a brightness.
func (k *lightKeys) readLight(a *tool.Args) error {
	n := numbers(a, 4)
	if len(n) == 0 || len(n) == 2 {
		return errors.New("needs a number")
	}
	if len(n) >= 3 && !k.flags.Given("color") {
		k.color = unitColor(vec{X: n[0], Y: n[1], Z: n[2]})
	}
	if len(n) != 3 {
		k.light = n[len(n)-1]
	}
	return nil
}

func (k *lightKeys) readFalloff(a *tool.Args) error {
	names := []string{"linear", "inverse", "inverse2", "infinite", "localmin", "inverse2a"}
	n, ok := a.Number()
	if !ok {
		word, _ := a.Word()
		n = float64(slices.Index(names, strings.ToLower(word)))
	}
	if n < 0 || n >= float64(len(names)) {
		return errors.New("needs a number from 0 to 5")
	}
	k.falloff = falloff(n)
	return nil
}

func (k *lightKeys) settle(e *ent.Entity, set *settings) {
	k.target = e.Get("target")
	if k.wait <= 0 {
		k.wait = 1
	}
	if k.angleScale < 0 || k.angleScale > 1 {
		k.angleScale = set.angleScale
	}
	if k.samples == 0 {
		k.samples = 16
	}
	if k.deviance <= 0 || k.samples == 1 {
		k.deviance, k.samples = 0, 1
	}
	if k.flags.Given("cone") {
		k.angle = 2 * k.cone
	}
	if k.angle == 0 {
		k.angle = 40
	}
	if k.softAngle <= 0 || k.softAngle > k.angle {
		k.softAngle = k.angle
	}
	if k.surfaceOffset == 0 {
		k.surfaceOffset = 2
	}
	if !k.flags.Given("shadow_channel_mask") {
		k.shadows = k.channels
	}
	switch a := vectorKey(e, "angles"); {
	case k.flags.Given("project_mangle"):
	case k.flags.Given("mangle"):
		k.slideMangle = k.mangle
	default:
		k.slideMangle = vec{X: a.Y, Y: -a.X, Z: a.Z}
	}
}
