package scenery

import (
	"github.com/temblor-engine/temblor/game/logic/fx"
	"github.com/temblor-engine/temblor/game/logic/level"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// A light was baked into the map when that was compiled. All that the game can
// do is to turn up or down every light of one style.
type light struct {
	*level.Thing
	Style      int
	Brightness float32 `quake:"light_lev"` // the "light" key, for the map compiler
}

const (
	lightIsOff       = 1  // a spawn flag
	firstSwitchStyle = 32 // the compiler gives each named light a style from here on

	humSound  = "ambience/fl_hum1.wav"
	buzzSound = "ambience/buzz1.wav"
)

// styles has what mappers expect of each "style" key: ten letters a second, from a for dark to z.
var styles = [...]string{
	0:  "m",
	1:  "mmnmmommommnonmmonqnmmo",                             // flicker
	2:  "abcdefghijklmnopqrstuvwxyzyxwvutsrqponmlkjihgfedcba", // deep pulse
	3:  "mmmmmaaaaammmmmaaaaaabcdefgabcdefg",                  // candle
	4:  "mamamamamama",                                        // fast strobe
	5:  "jklmnopqrstuvwxyzyxwvutsrqponmlkj",                   // gentle pulse
	6:  "nmonqnmomnmomomno",                                   // flicker
	7:  "mmmaaaabcdefgmmmmaaaammmaamm",                        // candle
	8:  "mmmaaammmaaammmabcdefaaaammmmabcdefmmmaaaa",          // candle
	9:  "aaaaaaaazzzzzzzz",                                    // slow strobe
	10: "mmamammmmammamamaaamammma",                           // failing tube
	11: "abcdefghijklmnopqrrqponmlkjihgfedcba",                // shallow pulse
}

// StartLights sets the styles that are the same in every level.
func StartLights() {
	for style, pattern := range styles {
		quake.LightStyle(style, pattern)
	}
	quake.LightStyle(63, "a")
}

func init() {
	quake.Class("light", (*light).spawn)
	quake.Class("light_fluoro", func(l *light) {
		l.addSwitch()
		fx.Loop(l.Origin, humSound, 0.5)
	})
	quake.Class("light_fluorospark", func(l *light) { fx.Loop(l.Origin, buzzSound, 0.5) })
	quake.Class("light_globe", func(l *light) { l.show("progs/s_light.spr") })
	quake.Class("light_torch_small_walltorch", func(l *light) { l.burn("progs/flame.mdl") })
	quake.Class("light_flame_small_yellow", func(l *light) { l.burn("progs/flame2.mdl") })
	quake.Class("light_flame_small_white", func(l *light) { l.burn("progs/flame2.mdl") })
	quake.Class("light_flame_large_yellow", func(l *light) {
		l.Frame = 1
		l.burn("progs/flame2.mdl")
	})
}

func (l *light) spawn() {
	if l.TargetName == "" {
		l.Remove()
		return
	}
	l.addSwitch()
}

func (l *light) addSwitch() {
	if l.Style >= firstSwitchStyle {
		l.OnUse = l.toggle
		l.shine()
	}
}

func (l *light) toggle(*quake.Entity) {
	l.SpawnFlags ^= lightIsOff
	l.shine()
}

func (l *light) shine() {
	if l.SpawnFlags&lightIsOff != 0 {
		quake.LightStyle(l.Style, "a")
	} else {
		quake.LightStyle(l.Style, "m")
	}
}

func (l *light) burn(model string) {
	fx.Loop(l.Origin, "ambience/fire1.wav", 0.5)
	l.show(model)
}

func (l *light) show(model string) {
	l.SetModel(quake.PrecacheModel(model))
	l.MakeStatic()
}
