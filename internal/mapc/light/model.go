package light

import (
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/format/ent"
	"github.com/temblor-engine/temblor/internal/format/texinfo"
	"github.com/temblor-engine/temblor/internal/mapc/tool"
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

// defaultChannel is the lighting channel of all that does not choose another.
// A light shines on, and is stopped by, only what shares a channel with it.
const defaultChannel = 1

const defaultPhongAngle = 89

// model is the world or a brush entity.
type model struct {
	*bsp.Model
	isWorld bool
	offset  vec         // a rotating entity is stored about its origin
	box     winding.Box // in the world

	shadow, shadowSelf, shadowWorld bool
	switchStyle                     int // if not 0, the light that it stops goes into this style
	channels                        int
	alpha                           float64

	// A door's hidden parts come into view when it moves, so they take the light at probeAt.
	autoMin  texinfo.Opt[bool] // unset: hidden parts only; true: all of it
	probeAt  vec
	ambience []styleLight

	flags     *tool.Flags // tells which of the following were given
	dirt      int
	ignore    bool
	phong     bool
	phongAt   float64
	minLight  float32
	maxLight  float32
	minColor  rgb
	colorness float32
}

func loadModels(level *bsp.File, es *entities, set *settings) []model {
	owners := make([]*ent.Entity, len(level.Models))
	for i := range es.list {
		number, isBrushes := strings.CutPrefix(es.list[i].Get("model"), "*")
		if n, err := strconv.Atoi(number); isBrushes && err == nil && n > 0 && n < len(owners) && owners[n] == nil {
			owners[n] = &es.list[i]
		}
	}
	models := make([]model, len(level.Models))
	for i := range models {
		m := &models[i]
		*m = model{Model: &level.Models[i], isWorld: i == 0, shadow: i == 0, channels: defaultChannel, alpha: 1}
		var switchable bool
		var probeName string
		m.register(&switchable, &probeName)
		if i == 0 {
			m.phongAt = set.phongAngle
		} else if owners[i] != nil {
			es.apply(m.flags, owners[i])
			m.offset = vectorKey(owners[i], "origin")
		}
		if !switchable {
			m.switchStyle = 0
		}
		if m.phong && m.phongAt == 0 {
			m.phongAt = defaultPhongAngle
		}
		m.box = winding.Box{Min: widen(m.Bounds.Min).Add(m.offset), Max: widen(m.Bounds.Max).Add(m.offset)}
		var named bool
		if m.probeAt, named = es.originOf(probeName); !named {
			m.probeAt = m.box.Center()
		}
	}
	return models
}

func (m *model) register(switchable *bool, probeName *string) {
	f := &tool.Flags{}
	m.flags = f
	f.Bool(&m.shadow, "shadow", "")
	f.Bool(&m.shadowSelf, "shadowself selfshadow", "")
	f.Bool(&m.shadowWorld, "shadowworldonly", "")
	f.Bool(switchable, "switchableshadow", "")
	ranged(f, &m.switchStyle, 0, bsp.NoStyle-1, "switchshadstyle", "")
	tool.Number(f, &m.channels, "object_channel_mask", "")
	tool.Number(f, &m.alpha, "alpha", "")
	f.Func("autominlight", "", "", func(a *tool.Args) error { m.autoMin = texinfo.Some(a.Truth()); return nil })
	f.String(probeName, "autominlight_target", "", "")
	tool.Number(f, &m.dirt, "dirt", "")
	f.Bool(&m.ignore, "lightignore", "")
	f.Bool(&m.phong, "phong", "")
	ranged(f, &m.phongAt, 0, 255, "phong_angle", "")
	tool.Number(f, &m.minLight, "minlight", "")
	tool.Number(f, &m.maxLight, "maxlight", "")
	color(f, &m.minColor, "minlight_color mincolor", "")
	tool.Number(f, &m.colorness, "lightcolorscale", "")
	f.Ignore(0, "minlight_mottle minlightMottle surflight_minlight_scale surflight_atten")
}

// override returns a face's settings from qbsp with the entity's own keys laid
// over them. Those work with any qbsp, and after qbsp -onlyents.
func (m *model) override(f texinfo.Flags) texinfo.Flags {
	if m.flags.Given("dirt") {
		f.NoDirt = m.dirt == -1
	}
	if m.flags.Given("minlight") {
		f.MinLight = texinfo.Some(m.minLight)
	}
	if m.flags.Given("maxlight") {
		f.MaxLight = m.maxLight
	}
	if m.flags.Given("minlight_color") {
		f.MinLightColor = m.minColor.Scale(255)
	}
	if m.flags.Given("lightcolorscale") {
		f.ColorScale = texinfo.Some(m.colorness)
	}
	if m.phongAt != 0 {
		f.PhongAngle = float32(m.phongAt)
	} else if f.PhongAngle == 0 && f.PhongGroup != 0 {
		f.PhongAngle = defaultPhongAngle
	}
	f.LightIgnore = f.LightIgnore || m.ignore
	f.Channels = texinfo.Some(f.Channels.Or(m.channels))
	f.Alpha = texinfo.Some(f.Alpha.Or(float32(m.alpha)))
	return f
}

// castsShadow reports whether the model is in the way of any ray at all.
func (m *model) castsShadow() bool {
	return m.shadow || m.shadowSelf || m.shadowWorld || m.switchStyle != 0 || m.channels != defaultChannel
}
