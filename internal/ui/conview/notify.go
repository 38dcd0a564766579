package conview

import (
	"bytes"

	"github.com/temblor-engine/temblor/internal/ui/canvas"
	"github.com/temblor-engine/temblor/internal/ui/edit"
	"github.com/temblor-engine/temblor/internal/ui/screen"
)

const notifyRows = 4

// ClearNotify takes all that has been printed, this frame included, off the top of the view.
func (v *View) ClearNotify() { v.notified = v.Now }

// DrawNotify draws the newest messages at the top of the view, and under them
// the line being typed to other players, unless chat is nil.
func (v *View) DrawNotify(label string, chat *edit.Line) {
	fade := float64(max(v.fade.Float()*v.fadeTime.Float(), 0))
	gone := v.Now - float64(v.notifyTime.Float()) - fade
	oldest := max(v.notified, gone)
	count := 0
	for _, time := range v.rows {
		if time <= oldest || count == notifyRows {
			break
		}
		count++
	}
	v.Use(v.ConsoleSpace(1))
	y := count * cell
	if chat != nil {
		indent := len(label) + 2
		text, cursor := chat.Window(v.columns() - indent)
		v.Text(cell, y, label, canvas.White)
		v.Bytes(indent*cell, y, text, canvas.White)
		v.Char((indent+cursor)*cell, y, screen.CharTextCursor+v.Blink())
	}
	for text, time := range v.rows {
		if y -= cell; y < 0 {
			break
		}
		if fade > 0 {
			v.SetOpacity(float32((time - gone) / fade))
		}
		if v.notifyCenter.Bool() {
			text = bytes.TrimRight(text, " ")
			v.Bytes((v.columns()-len(text))*cell/2, y+2*cell, text, canvas.White)
		} else {
			v.Bytes(cell, y, text, canvas.White)
		}
	}
}
