package ui

import (
	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/ui/canvas"
)

// readouts are the figures that mappers and speedrunners lay over the view.
type readouts struct {
	speed, speedOffset, turtle, fieldScale, fieldsAside *console.Var

	fields     [][2]string
	drawnAt    float64
	slowFrames int
}

func (r *readouts) register(con *console.Console) {
	r.speed = con.AddVar("scr_showspeed", "0", console.Archive, "Show the player's speed over the ground, under the crosshair.")
	r.speedOffset = con.AddVar("scr_showspeed_ofs", "0", console.Archive, "Move that so far down.")
	r.turtle = con.AddVar("showturtle", "0", 0, "Show a turtle while frames take over a tenth of a second.")
	r.fieldScale = con.AddVar("scr_infoscale", "2.0", console.Archive, "How much to enlarge the text of r_showfields.")
	r.fieldsAside = con.AddVar("r_showfields_align", "1", console.Archive, "Where r_showfields goes: 0 beside the crosshair, 1 in the corner.")
}

func (u *UI) drawReadouts() {
	r, s := &u.readouts, u.screen
	if r.slowFrames++; s.Now-r.drawnAt < 0.1 {
		r.slowFrames = 0
	}
	if r.drawnAt = s.Now; r.turtle.Bool() && r.slowFrames >= 3 {
		s.Use(s.Corner(canvas.Start, canvas.Start))
		s.Draw(0, 0, s.Pic("turtle"))
	}
	if len(r.fields) > 0 {
		u.drawFields()
	}
	if r.speed.Bool() && u.status.Intermission == client.NoIntermission {
		s.Use(s.Place(0, 0, max(s.CrosshairScale.Float(), 1), canvas.Middle, canvas.Middle))
		text := s.Line().Float(float64(u.status.Speed), 0)
		s.Bytes(-text.Width()/2, canvas.Cell+r.speedOffset.Int(), text, canvas.White)
	}
}

// ShowFields gives the next frame a table of names and values.
func (u *UI) ShowFields(fields [][2]string) { u.readouts.fields = fields }

// drawFields makes the table as small as it must be to fit.
func (u *UI) drawFields() {
	const cell, widestValue = canvas.Cell, 40
	r, s := &u.readouts, u.screen
	names, values := 0, 0
	for _, f := range r.fields {
		names, values = max(names, len(f[0])), max(values, min(len(f[1]), widestValue))
	}
	width, height := (names+values+3)*cell, (len(r.fields)+1)*cell
	if r.fieldsAside.Bool() {
		s.Use(s.Place(float32(width), float32(height), s.Fit(r.fieldScale, float32(2*width), float32(height)), canvas.End, canvas.End))
	} else {
		s.Use(s.Place(-4*cell, float32(height), s.Fit(r.fieldScale, float32(2*width+4*cell), float32(height)), canvas.Middle, canvas.Middle))
	}
	s.Shade(canvas.Box(0, 0, width, height))
	y := cell / 2
	for _, f := range r.fields {
		name, value := f[0], f[1]
		s.Text((1+names-len(name))*cell, y, name, canvas.Bronze)
		s.Marquee((2+names)*cell, y, values*cell, value, canvas.White, s.Now)
		y += cell
	}
}
