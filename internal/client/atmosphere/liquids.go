package atmosphere

import (
	"github.com/temblor-engine/temblor/internal/asset"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// liquids is how clear each kind is. A level starts from the player's cvars,
// its keys override them, and a cvar changed afterwards overrides those.
type liquids struct {
	alpha [stream.NumLiquids]float32
	vars  [stream.NumLiquids]*console.Var
	noVis *console.Var
}

const water = 0

func liquidNames() [stream.NumLiquids]string { return [...]string{"water", "slime", "lava", "tele"} }

func (l *liquids) register(con *console.Console) {
	l.noVis = con.AddVar("r_novis", "0", console.Archive, "Ignore the map's visibility data, so that any water can be seen through.")
	for i, name := range liquidNames() {
		if i == water {
			l.vars[i] = con.AddVar("r_wateralpha", "1", console.Archive, "Opacity of water, on maps compiled for it.")
		} else {
			l.vars[i] = con.AddVar("r_"+name+"alpha", "0", 0, "Opacity of "+name+" surfaces; 0 follows r_wateralpha.")
		}
		l.vars[i].OnChange(func() { l.alpha[i] = l.vars[i].Float() })
	}
}

// IgnoresVis reports whether every leaf is to be taken as visible.
func (a *Atmosphere) IgnoresVis() bool { return a.liquids.noVis.Bool() }

func (l *liquids) enter(level *asset.Level) {
	for i, clear := range level.ClearLiquids() {
		if l.alpha[i] = 1; clear || l.noVis.Bool() {
			l.alpha[i] = l.vars[i].Float()
		}
	}
}

func (l *liquids) parse(key, value string) {
	for i, name := range liquidNames() {
		if key == name+"alpha" {
			l.alpha[i] = console.ParseFloat(value)
		}
	}
}

func (l *liquids) alphas() (alphas [stream.NumLiquids]float32) {
	for i, alpha := range l.alpha {
		if i != water && alpha <= 0 {
			alpha = l.vars[water].Float()
		}
		alphas[i] = geom.Clamp(alpha, 0, 1)
	}
	return alphas
}
