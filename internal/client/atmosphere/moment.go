package atmosphere

import "github.com/temblor-engine/temblor/internal/render/stream"

// Moment is all of an atmosphere that a game changes as it goes, for a demo to return to.
type Moment struct {
	patterns [stream.MaxStyles]string
	fog      fog
	skybox   string
	wind     wind
}

// Moment returns the present one.
func (a *Atmosphere) Moment() Moment { return Moment{a.patterns, a.fog, a.sky.name, a.sky.wind} }

// Return goes back to a moment of this level.
func (a *Atmosphere) Return(m Moment) {
	a.SetSkybox(m.skybox)
	a.patterns, a.fog, a.sky.wind = m.patterns, m.fog, m.wind
}

// SetTime says when fades begin, where time passes with no frame recorded.
func (a *Atmosphere) SetTime(time float64) { a.time = time }
