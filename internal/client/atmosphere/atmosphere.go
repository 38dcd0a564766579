// Package atmosphere is what a level looks like beyond its geometry: its fog,
// its sky, how clear its liquids are, and how its lights flicker. The mapper
// sets these by keys on the world entity, and game logic and the player change
// them by commands. Its counterparts in the C engine are gl_fog.c, the settings
// in gl_sky.c, and R_AnimateLight.
package atmosphere

import (
	"strings"

	"github.com/temblor-engine/temblor/internal/asset"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/format/ent"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// Atmosphere is that of the level being played.
type Atmosphere struct {
	Styles
	console *console.Console
	library *asset.Library
	set     *asset.Set // nil between levels
	time    float64
	look    geom.Vec3 // the camera's angles at that time

	fog     fog
	sky     sky
	liquids liquids
}

// New returns an atmosphere whose commands and cvars are on con.
func New(con *console.Console, library *asset.Library) *Atmosphere {
	a := &Atmosphere{console: con, library: library}
	a.registerStyles(con)
	a.liquids.register(con)
	a.registerSky()
	con.AddCommand("fog", fogHelp, a.fogCommand)
	return a
}

// Enter takes on a level's settings. With nil it leaves the last level.
func (a *Atmosphere) Enter(set *asset.Set) {
	a.set, a.time, a.patterns = set, 0, [stream.MaxStyles]string{}
	a.fog = fog{target: stream.Fog{Color: geom.Vec3{0.3, 0.3, 0.3}}}
	a.sky.box = box{}
	if set == nil {
		return
	}
	a.sky.fog = a.sky.defaultFog.Float()
	a.liquids.enter(set.World())
	for _, p := range worldKeys(a.library.Entities(set.Looks[1].Model)) {
		switch key := strings.TrimRight(strings.TrimPrefix(p.Key, "_"), " "); key {
		case "fog":
			a.fog.parse(p.Value)
		case "sky", "skyname", "qlsky":
			a.SetSkybox(p.Value)
		case "skyfog":
			a.sky.fog = console.ParseFloat(p.Value)
		default:
			a.liquids.parse(key, p.Value)
		}
	}
}

// worldKeys returns the first entity's keys. Text that cannot be read is for the server to complain of.
func worldKeys(name, text string) []ent.Pair {
	world, _ := ent.First(name, text)
	return world.Pairs
}

// Record fills in a scene's atmosphere at its Time.
func (a *Atmosphere) Record(s *stream.Scene) {
	a.time, a.look = s.Time, s.Camera.Angles
	s.Fog, s.Sky, s.LiquidAlpha = a.fog.at(s.Time), a.sky.at(s.Time), a.liquids.alphas()
	if a.sky.flat.Bool() {
		s.Sky.Box, s.Sky.Wind = a.set.FlatSky(), geom.Vec3{}
	}
	a.brightnessAt(s.Time, &s.Styles)
}
