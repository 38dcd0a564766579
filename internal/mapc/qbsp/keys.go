package qbsp

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/ent"
	"github.com/temblor-engine/temblor/internal/format/texinfo"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

// keys reads an entity's values as numbers and vectors.
type keys ent.Entity

func (k keys) get(key string) string { return strings.TrimSpace((*ent.Entity)(&k).Get(key)) }

func (k keys) has(key string) bool { return k.get(key) != "" }

func (k keys) class() string { return strings.ToLower(k.get("classname")) }

func (k keys) is(class string) bool { return k.class() == class }

func (k keys) without(key string) []ent.Pair {
	return slices.DeleteFunc(slices.Clone(k.Pairs), func(p ent.Pair) bool { return p.Key == key })
}

// vector returns up to three numbers and how many there were. As in the game, what is missing is 0.
func (k keys) vector(key string) (v winding.Vec, count int) {
	for word := range strings.FieldsSeq(k.get(key)) {
		n, err := strconv.ParseFloat(word, 64)
		if err != nil || count == 3 || math.IsNaN(n) || math.IsInf(n, 0) {
			break
		}
		v = v.With(count, n)
		count++
	}
	return v, count
}

func (k keys) number(key string) float64 { v, _ := k.vector(key); return v.X }

func (k keys) integer(key string) int { return int(geom.ToInt(k.number(key))) }

// flag returns whether a key is set to other than 0, or fallback if it is not there.
func (k keys) flag(key string, fallback bool) bool {
	if !k.has(key) {
		return fallback
	}
	return k.integer(key) != 0
}

func formatVector(v winding.Vec) string {
	text := func(n float64) string { return strconv.FormatFloat(n+0, 'f', -1, 32) }
	return text(v.X) + " " + text(v.Y) + " " + text(v.Z)
}

// lightFlags returns what an entity's keys tell light about its faces.
func (k keys) lightFlags(world keys) texinfo.Flags {
	limited := func(from keys, key string, most float64) float32 {
		return float32(geom.Clamp(from.number(key), 0, most))
	}
	inherited := func(key string) keys {
		if k.has(key) {
			return k
		}
		return world
	}
	f := texinfo.Flags{
		NoDirt: k.integer("_dirt") == -1, NoBounce: k.integer("_bounce") == -1, NoMinLight: k.integer("_minlight") == -1,
		NoShadow:    k.integer("_shadow") == -1 || k.is("func_detail_illusionary") && k.integer("_shadow") != 1,
		LightIgnore: k.integer("_lightignore") == 1, NoAmbient: k.flag("_noambient", false),
		PhongAngle: limited(inherited("_phong_angle"), "_phong_angle", 360), PhongAngleConcave: limited(k, "_phong_angle_concave", 360),
		PhongGroup: k.integer("_phong_group"), MaxLight: limited(k, "_maxlight", 510), SurfLightGroup: k.integer("_surflight_group"),
	}
	if inherited("_phong").flag("_phong", false) {
		f.PhongAngle = cmp.Or(f.PhongAngle, 89)
	}
	optional := func(key string, most float64) texinfo.Opt[float32] {
		return texinfo.Opt[float32]{Value: limited(k, key, most), Set: k.has(key)}
	}
	f.MinLight, f.ColorScale = optional("_minlight", math.MaxFloat32), optional("_lightcolorscale", 1)
	f.Alpha, f.UnitsPerLuxel = optional("_light_alpha", 1), optional("_world_units_per_luxel", math.MaxFloat32)
	f.TwoSided = texinfo.Opt[bool]{Value: k.flag("_light_twosided", false), Set: k.has("_light_twosided")}
	f.Channels = texinfo.Opt[int]{Value: k.integer("_object_channel_mask"), Set: k.has("_object_channel_mask")}

	color, _ := k.vector("_mincolor")
	if color == (winding.Vec{}) {
		color, _ = k.vector("_minlight_color")
	}
	if max(color.X, color.Y, color.Z) <= 1 {
		color = color.Scale(255)
	}
	for i := range f.MinLightColor {
		f.MinLightColor[i] = float32(geom.Clamp(color.At(i), 0, 255))
	}
	return f
}

// unlitTextures returns the textures that the entity's minimum light leaves out, in lower case.
func (k keys) unlitTextures() (names []string) {
	for _, p := range k.Pairs {
		if strings.HasPrefix(p.Key, "_minlight_exclude") {
			names = append(names, strings.ToLower(p.Value))
		}
	}
	return names
}

// maxValue is the longest value that QuakeSpasm and its kin read.
const maxValue = 1023

// storedEntity returns an entity as the level holds it, and what is wrong with it.
func storedEntity(e ent.Entity) (stored ent.Entity, faults []string) {
	for _, p := range e.Pairs {
		if strings.HasPrefix(p.Key, "_tb_") { // TrenchBroom's own notes
			continue
		}
		if strings.Contains(p.Key+p.Value, `"`) {
			faults = append(faults, fmt.Sprintf("key %q has a double quote, which engines cannot read; it becomes a single one", p.Key))
			p.Key, p.Value = strings.ReplaceAll(p.Key, `\"`, "'"), strings.NewReplacer(`\"`, "'", `"`, "'").Replace(p.Value)
		}
		if len(p.Value) > maxValue {
			faults = append(faults, fmt.Sprintf("key %q has %d characters, and some engines stop at %d", p.Key, len(p.Value), maxValue))
		}
		switch p.Key {
		case "_super_detail", "_surflight_rescale", "_surflight_color", "_surflight_style", "_surflight_targetname",
			"_surflight_atten", "_surflight_minlight_scale":
			faults = append(faults, fmt.Sprintf("key %q is not supported, and has no effect", p.Key))
		}
		stored.Pairs = append(stored.Pairs, p)
	}
	return stored, faults
}
