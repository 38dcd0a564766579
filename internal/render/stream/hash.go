package stream

import (
	"encoding/hex"
	"fmt"
	"hash/fnv"
	"math"
	"slices"

	"github.com/temblor-engine/temblor/internal/geom"
)

// Hash identifies what a frame's scene shows. It names resources by their names, rounds
// positions to an eighth of a unit and fractions to 1/64, and ignores the order of things,
// so it is the same on any machine and for any renderer. Particles count only by their number.
func (f *Frame) Hash() uint64 {
	if !f.HasScene {
		return 0
	}
	s, res := &f.Scene, f.Resources
	fraction := func(v float32) int32 { return int32(math.Round(float64(v) * 64)) }
	fractions := func(v geom.Vec3) [3]int32 { return [3]int32{fraction(v[0]), fraction(v[1]), fraction(v[2])} }
	place := func(v geom.Vec3) [3]int32 { return fractions(v.Scale(1.0 / 8)) }
	pose := func(t *Transform) string {
		return fmt.Sprint(place(t.Origin), fractions(t.Axes[0]), fractions(t.Axes[1]), fractions(t.Axes[2]))
	}
	model := func(m *Model) string {
		return fmt.Sprintln(res.Meshes[m.Mesh].Name, res.Textures[m.Skin].Name, pose(&m.Transform), m.Poses, fraction(m.Blend), fractions(m.Light), fraction(m.Alpha))
	}

	records := []string{fmt.Sprintln("view", res.Worlds[s.World].Name, place(s.Camera.Origin), place(s.Camera.Angles), fraction(s.Camera.FovX),
		hex.EncodeToString(s.Visible), fractions(s.Fog.Color), fraction(64*s.Fog.Density), fractions(geom.Vec3(s.Blend[:3])), fraction(s.Blend[3]), s.Warp, len(s.Particles), len(s.Decals))}
	for style, brightness := range s.Styles {
		records = append(records, fmt.Sprintln("style", style, fraction(brightness)))
	}
	for _, l := range s.Lights {
		records = append(records, fmt.Sprintln("light", place(l.Origin), int32(l.Radius), fractions(l.Color)))
	}
	for _, b := range s.Brushes {
		records = append(records, fmt.Sprintln("brush", res.Worlds[b.World].Name, b.Model, pose(&b.Transform), fraction(b.Alpha), b.Alternate))
	}
	for i := range s.Models {
		kind := "model "
		if s.Models[i].InHand {
			kind = "weapon "
		}
		records = append(records, kind+model(&s.Models[i]))
	}
	for _, sprite := range s.Sprites {
		records = append(records, fmt.Sprintln("sprite", res.Textures[sprite.Texture].Name, place(sprite.Corner), place(sprite.Across), place(sprite.Down)))
	}
	slices.Sort(records)
	hash := fnv.New64a()
	_, _ = fmt.Fprint(hash, records) // a hash takes all that it is given
	return hash.Sum64()
}
