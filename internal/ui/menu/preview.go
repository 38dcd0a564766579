package menu

import (
	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/ui/canvas"
)

// preview clears the menu away for a moment when a setting changes the picture behind it.
type preview struct {
	enabled *console.Var
	until   float64
	shown   *control // the row that stays
	clear   float32  // how far the shade has lifted, from 0 to 1
	drawnAt float64
}

// live marks a row whose effect can be seen in a level.
func live(r row) row {
	r.live = true
	return r
}

func (m *Menu) startPreview(r *row) {
	const seconds = 1.5
	if p := &m.preview; r.live && p.enabled.Bool() && m.Status.Phase == client.Playing {
		p.until, p.shown = m.Now+seconds, &r.control
	}
}

// previewing reports whether only the row under the cursor is to be drawn.
func (m *Menu) previewing() bool {
	f, ok := m.top().(*form)
	return ok && f.at >= 0 && &f.lines[f.at].control == m.preview.shown && m.Now < m.preview.until
}

func (m *Menu) drawShade() {
	const fade = 0.125 // seconds
	p := &m.preview
	step := float32(min(m.Now-p.drawnAt, fade) / fade)
	if !m.previewing() {
		step, p.shown = -step, nil
	} else if m.drag != nil {
		p.until = max(p.until, m.Now+1)
	}
	p.clear, p.drawnAt = min(max(p.clear+step, 0), 1), m.Now
	m.Fill(canvas.Box(0, 0, m.Width, m.Height), canvas.Gray(0, m.ShadeOpacity()*(1-p.clear)))
}
