package atmosphere

import (
	"math"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

type sky struct {
	box
	fog                                 float32
	defaultFog, alpha, windFactor, flat *console.Var
}

type box struct {
	name  string
	sides [6]stream.TextureID
	wind  wind
}

func (a *Atmosphere) registerSky() {
	con, s := a.console, &a.sky
	s.defaultFog = con.AddVar("r_skyfog", "0.5", 0, "How much fog covers the sky, from 0 to 1, unless the map says.")
	s.defaultFog.OnChange(func() { s.fog = s.defaultFog.Float() })
	s.alpha = con.AddVar("r_skyalpha", "1", 0, "Opacity of the scrolling sky's front layer.")
	s.windFactor = con.AddVar("r_skywind", "1", console.Archive, "Speed of a skybox's wind; 0 stills it.")
	con.AddCommand("sky", "sky [NAME]: show the skybox's name, or load gfx/env/NAME.", func(args console.Args) {
		if args.Len() == 1 {
			con.Printf("\"sky\" is \"%s\"\n", s.name)
		} else {
			a.SetSkybox(args.Word(1))
		}
	})
	s.flat = con.AddVar("r_fastsky", "0", 0, "Draw the sky in one colour.")
	a.registerWind()
}

// SetSkybox replaces the sky with a box, or with "" brings back the level's own.
func (a *Atmosphere) SetSkybox(name string) {
	if a.set == nil || name == a.sky.name {
		return
	}
	a.sky.box = box{name: name, sides: a.set.Skybox(name), wind: wind{yaw: 45, period: 30}}
	a.loadWind()
}

func (s *sky) at(time float64) stream.Sky {
	now := stream.Sky{Box: s.sides, Fog: geom.Clamp(s.fog, 0, 1), Alpha: geom.Clamp(s.alpha.Float(), 0, 1)}
	if w := s.wind; w.distance != 0 && w.period != 0 && s.windFactor.Bool() {
		from, _, _ := geom.Basis(geom.Vec3{w.pitch, w.yaw})
		turns := time * 0.5 * float64(s.windFactor.Float()/w.period)
		now.Wind, now.WindPhase = from.Scale(-geom.Clamp(w.distance, -2, 2)), float32(turns-math.Floor(turns))
	}
	if math.IsNaN(float64(now.Wind.Length() + now.WindPhase)) { // from an infinite angle or speed
		now.Wind, now.WindPhase = geom.Vec3{}, 0
	}
	return now
}
