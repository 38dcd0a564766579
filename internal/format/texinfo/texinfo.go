// Package texinfo reads and writes what qbsp tells vis and light beyond the BSP.
//
// A func_group or func_detail melts into the world, so its keys, such as _phong,
// have no entity to stay on. qbsp gives its faces texinfos of their own and
// lists their settings in NAME.texinfo.json. NAME.content.json tells which of
// the BSP's solid leaves are really fences. Both layouts are ericw-tools', so
// that its stages and ours can be mixed.
package texinfo

import (
	"encoding/json"
	"fmt"
	"slices"
)

// The endings of the two files.
const (
	Ext        = ".texinfo.json"
	ContentExt = ".content.json"
)

// Opt is a setting that may be absent. Unlike a pointer it keeps Flags comparable by value.
type Opt[T comparable] struct {
	Value T
	Set   bool
}

// Some returns a setting that is present.
func Some[T comparable](v T) Opt[T] { return Opt[T]{v, true} }

// Or returns the setting's value, or fallback if it is absent.
func (o Opt[T]) Or(fallback T) T {
	if o.Set {
		return o.Value
	}
	return fallback
}

// MarshalJSON writes the value alone.
func (o Opt[T]) MarshalJSON() ([]byte, error) { return json.Marshal(o.Value) }

// UnmarshalJSON reads a value that is present.
func (o *Opt[T]) UnmarshalJSON(data []byte) error {
	o.Set = true
	return json.Unmarshal(data, &o.Value)
}

// Flags is the settings of one texinfo. The comments name the keys that they come from.
type Flags struct {
	NoDirt      bool `json:"no_dirt,omitzero"`      // _dirt -1
	NoShadow    bool `json:"no_shadow,omitzero"`    // _shadow -1; liquids and func_detail_illusionary without _shadow 1
	NoBounce    bool `json:"no_bounce,omitzero"`    // _bounce -1
	NoMinLight  bool `json:"no_minlight,omitzero"`  // _minlight -1, _minlight_exclude
	LightIgnore bool `json:"light_ignore,omitzero"` // _lightignore 1
	NoAmbient   bool `json:"noambient,omitzero"`    // _noambient

	PhongAngle        float32 `json:"phong_angle,omitzero"` // _phong_angle, or 89 for _phong; both default to worldspawn's
	PhongAngleConcave float32 `json:"phong_angle_concave,omitzero"`
	PhongGroup        int     `json:"phong_group,omitzero"`

	MinLight      Opt[float32] `json:"minlight,omitzero"`       // at least 0
	MinLightColor [3]float32   `json:"minlight_color,omitzero"` // or _mincolor; 0 to 255
	MaxLight      float32      `json:"maxlight,omitzero"`
	ColorScale    Opt[float32] `json:"lightcolorscale,omitzero"`
	Alpha         Opt[float32] `json:"light_alpha,omitzero"`
	TwoSided      Opt[bool]    `json:"light_twosided,omitzero"`
	Channels      Opt[int]     `json:"object_channel_mask,omitzero"`
	UnitsPerLuxel Opt[float32] `json:"world_units_per_luxel,omitzero"`

	SurfLightGroup int `json:"surflight_group,omitzero"`
}

// Encode returns the texinfo file for a level whose texinfo i has flags[i].
func Encode(flags []Flags) ([]byte, error) {
	set := map[int]Flags{}
	for i, f := range flags {
		if f != (Flags{}) {
			set[i] = f
		}
	}
	return json.Marshal(set)
}

// Decode reads the texinfo file of a level with that many texinfos.
func Decode(name string, data []byte, count int) ([]Flags, error) {
	var set map[int]Flags
	if err := json.Unmarshal(data, &set); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	flags := make([]Flags, count)
	for i, f := range set {
		if i < 0 || i >= count {
			return nil, fmt.Errorf("%s: made for another compile of the level, which has only %d texinfos", name, count)
		}
		flags[i] = f
	}
	return flags, nil
}

// EncodeSolid returns the content file for a level in which light treats leaf i as solid or sky if solid[i].
func EncodeSolid(solid []bool) ([]byte, error) {
	leaves := make([][]string, len(solid))
	for i, s := range solid {
		if leaves[i] = []string{}; s {
			leaves[i] = []string{"SOLID"}
		}
	}
	return json.Marshal(leaves)
}

// DecodeOpen reads the content file of a level with that many leaves, and tells which of them light may enter.
func DecodeOpen(name string, data []byte, count int) ([]bool, error) {
	var leaves [][]string
	if err := json.Unmarshal(data, &leaves); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if len(leaves) != count {
		return nil, fmt.Errorf("%s: made for another compile of the level, which has %d leaves, not %d", name, count, len(leaves))
	}
	open := make([]bool, count)
	for i, contents := range leaves {
		open[i] = !slices.ContainsFunc(contents, func(c string) bool { return c == "SOLID" || c == "DETAIL_WALL" || c == "SKY" })
	}
	return open, nil
}
