package host

import (
	"fmt"
	"time"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/inspect"
)

// The phases of a frame, in order.
const (
	phaseInput = iota
	phaseServer
	phaseClient
	phaseRenderer // waiting for it, before and after recording
	phaseRecord
	phaseSound
	numPhases
)

// speeds measures where frames spend their time, when host_speeds asks.
type speeds struct {
	console *console.Console
	period  *console.Var
	on      bool
	marked  time.Time
	spent   [numPhases]time.Duration
	frames  int
	printed float64
	onFrame func(ticks int, phases []inspect.Phase) // the inspector, which takes the place of printing
}

func (s *speeds) register(con *console.Console) {
	s.console = con
	s.period = con.AddVar("host_speeds", "0", 0, "Print the milliseconds of each phase of a frame, averaged over this many seconds; negative prints every frame.")
}

func (s *speeds) begin() {
	if s.on = s.period.Bool() || s.onFrame != nil; s.on {
		s.marked = time.Now()
	}
}

// mark charges the time since the last mark to a phase.
func (s *speeds) mark(phase int) {
	if s.on {
		now := time.Now()
		s.spent[phase], s.marked = s.spent[phase]+now.Sub(s.marked), now
	}
}

func (s *speeds) end(now float64, ticks int) {
	if !s.on {
		return
	}
	if s.frames++; now-s.printed < float64(s.period.Float()) && s.onFrame == nil {
		return
	}
	var phases []inspect.Phase
	line, total := "", 0.0
	for phase, name := range [numPhases]string{"input", "server", "client", "renderer", "record", "sound"} {
		ms := s.spent[phase].Seconds() * 1000 / float64(s.frames)
		line, total = line+fmt.Sprintf(" | %s %.2f", name, ms), total+ms
		phases = append(phases, inspect.Phase{Name: name, Milliseconds: ms})
	}
	if s.onFrame != nil {
		s.onFrame(ticks, phases)
	} else {
		s.console.Printf("%.2f ms%s\n", total, line)
	}
	s.spent, s.frames, s.printed = [numPhases]time.Duration{}, 0, now
}
