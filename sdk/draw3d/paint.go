package draw3d

import (
	"image"
	"math"

	"github.com/temblor-engine/temblor/internal/render/soft/immediate"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// fault names the first field that holds a value it cannot have, or returns "".
// The comparisons are written so that NaN fails them.
func (s *State) fault() string {
	const reach = 2 * MaxPictureSize
	rules := [...]struct {
		field string
		holds bool
	}{
		{"Viewport", s.Viewport.In(image.Rect(-reach, -reach, reach, reach))},
		{"PointSize", s.PointSize > 0 && s.PointSize <= MaxWidth},
		{"LineWidth", s.LineWidth > 0 && s.LineWidth <= MaxWidth},
		{"Cull", s.Cull <= CullBoth},
		{"Material.Shininess", s.Material.Shininess >= 0 && s.Material.Shininess <= maxExponent},
		{"Material.Follow", s.Material.Follow <= FollowEmission},
		{"Units[0]", s.Units[0].valid()},
		{"Units[1]", s.Units[1].valid()},
		{"Fog.Mode", s.Fog.Mode <= FogExp2},
		{"Fog.Density", s.Fog.Density >= 0 && finite(float64(s.Fog.Density*s.Fog.Density*2))},
		{"Fog.Start or Fog.End", s.Fog.Mode != FogLinear || finite(float64(s.Fog.End/(s.Fog.End-s.Fog.Start)), float64(s.Fog.Start))},
		{"AlphaTest.Compare", s.AlphaTest.Compare <= Always},
		{"Depth.Compare", s.Depth.Compare <= Always},
		{"Blend", max(s.Blend.Source, s.Blend.Destination) <= OneMinusSourceAlpha},
	}
	for i := range rules {
		if !rules[i].holds {
			return rules[i].field
		}
	}
	return ""
}

func (u *Unit) valid() bool {
	return u.Combine <= Add && max(u.Magnify, u.Minify) <= Linear && u.Mipmaps <= BlendedMipmaps &&
		(u.Texture == nil || u.Texture.image.Levels != nil)
}

// plainPaint replaces a pixel's colour, and does nothing else.
func plainPaint() stream.Paint {
	return stream.Paint{FogLinear: [2]float32{1, 0}, AlphaTest: stream.Always, DepthTest: stream.Always, Source: stream.FactorOne}
}

// paint returns the part of the state that is left for a renderer to apply.
// Compare, Factor and Combine are numbered as the stream's types are.
func (s *State) paint() stream.Paint {
	p := plainPaint()
	for i := range s.Units {
		if u := &s.Units[i]; u.Texture != nil {
			p.Units[i] = stream.Unit{Image: &u.Texture.image, Combine: stream.Combine(u.Combine), Color: u.Color.rgb(), Sampler: stream.Sampler{
				LinearMagnify: u.Magnify == Linear, LinearMinify: u.Minify == Linear,
				Mipmaps: u.Mipmaps != NoMipmaps, LinearMips: u.Mipmaps == BlendedMipmaps, Clamp: [2]bool{u.ClampU, u.ClampV},
			}}
		}
	}
	fog := &s.Fog
	switch p.FogColor = fog.Color.rgb(); fog.Mode {
	case FogLinear:
		p.FogLinear = [2]float32{fog.End / (fog.End - fog.Start), -1 / (fog.End - fog.Start)}
	case FogExp:
		p.FogExp[0] = fog.Density * math.Log2E
	case FogExp2:
		p.FogExp[1] = fog.Density * fog.Density * math.Log2E
	}
	p.AlphaTest, p.AlphaReference = stream.Test(s.AlphaTest.Compare), uint8(immediate.Saturate(s.AlphaTest.Reference)*255+0.5)
	if s.Depth.Test { // the stream's depth runs the other way
		test := stream.Test(s.Depth.Compare)
		p.DepthTest, p.DepthWrite = test&stream.IfEqual|test&stream.IfLess<<2|test&stream.IfGreater>>2, s.Depth.Write
	}
	p.Source, p.Destination = stream.Factor(s.Blend.Source), stream.Factor(s.Blend.Destination)
	return p
}

func (c Color) saturated() Color {
	return Color{immediate.Saturate(c[0]), immediate.Saturate(c[1]), immediate.Saturate(c[2]), immediate.Saturate(c[3])}
}

func (c Color) rgb() [3]float32 {
	return [3]float32{immediate.Saturate(c[0]), immediate.Saturate(c[1]), immediate.Saturate(c[2])}
}

func finite(values ...float64) bool {
	var sum float64
	for _, v := range values {
		sum += v - v
	}
	return sum == 0
}
