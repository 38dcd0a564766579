package ui

import (
	"strings"

	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/ui/canvas"
)

// SetNotice shows text across the top of the window, over all else, until it is set to "".
func (u *UI) SetNotice(text string) { u.notice = text }

func (u *UI) drawNotice() {
	if u.notice == "" {
		return
	}
	s := u.screen
	s.Use(s.Corner(canvas.Start, canvas.Start))
	width, height := s.ConsoleSize()
	columns, y := max(width/canvas.Cell-1, 1), 0
	for line := range strings.SplitSeq(u.notice, "\n") {
		for ; line != "" && y < height/2; y += canvas.Cell + 2 {
			n := min(len(line), columns)
			s.Fill(canvas.Box(0, y, width+canvas.Cell, canvas.Cell+2), stream.Color{96, 8, 8, 240})
			s.Text(canvas.Cell/2, y+1, line[:n], canvas.White)
			line = line[n:]
		}
	}
}
