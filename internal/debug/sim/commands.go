package sim

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/atomicfile"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/debug"
	"github.com/temblor-engine/temblor/internal/debug/profile"
	"github.com/temblor-engine/temblor/internal/debug/repl"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/sandbox"
	"github.com/temblor-engine/temblor/internal/server/world"
)

// The seconds of game time that run takes if it is not told, and the most that it can be told.
const (
	DefaultRun = 10
	MaxRun     = 24 * 60 * 60
)

// director adds to a REPL the commands that make things happen in a Sim.
type director struct {
	*Sim
	*repl.REPL
	// settle does what has been queued. It is nil if something else calls Advance.
	settle func() error
}

func newDirector(s *Sim) *director {
	d := &director{Sim: s, REPL: repl.New(&s.Debugger, s.out)}
	expression := func(operands string) (int, []string) { return s.Complete(operands, debug.NoFrame) }
	d.Commands = append([]repl.Command{
		{Names: "run r", Operands: "[SECONDS | CALL]", Help: "play for a time, by default 10 s, or call a function", Run: d.run, Complete: expression},
		{Names: "spawn", Operands: "CLASS [KEY VALUE...]", Help: "add an entity as a map would", Run: d.spawn, Complete: expression},
		{Names: "player", Operands: "CONTROL VALUE...", Help: "hold forward, side, up, pitch, yaw, attack or jump; send an impulse", Run: d.steer},
		{Names: "console", Operands: "COMMAND", Help: "run a command of the server's, or a cheat of the player's", Run: d.console},
		{Names: "profile", Operands: "FILE [SECONDS]", Help: "run, and write a profile for go tool pprof", Run: d.profile},
	}, d.Commands...)
	return d
}

func (d *director) held() bool { return d.Stopped() != nil && d.Stopped().Reason == debug.Held }

// do queues a job, which needs logic to be between two ticks.
func (d *director) do(job func() error) error {
	if d.Stopped() != nil && !d.held() {
		return errors.New("logic is stopped in the middle of a tick; run 0 finishes it")
	}
	d.enqueue(func() error {
		if d.box.World() == nil {
			return errEnded
		}
		return job()
	})
	return d.goOn()
}

func (d *director) goOn() error {
	if d.settle == nil {
		return nil
	}
	d.Resume(debug.Continue)
	return d.settle()
}

func parseSeconds(text string) (ticks int, err error) {
	seconds := float64(DefaultRun)
	if text != "" {
		seconds, err = strconv.ParseFloat(strings.TrimSuffix(text, "s"), 64)
	}
	if err != nil || !(seconds >= 0 && seconds <= MaxRun) {
		return 0, fmt.Errorf("%s is not a number of seconds from 0 to %d", text, MaxRun)
	} else if seconds == 0 {
		return 0, nil
	}
	return sandbox.Ticks(seconds), nil
}

func (d *director) run(operands string) error {
	if operands == "" || strings.Contains("0123456789.-", operands[:1]) {
		ticks, err := parseSeconds(operands)
		if err != nil {
			return err
		}
		d.ticks = ticks
		return d.goOn()
	}
	if !strings.Contains(operands, "(") {
		operands += "()"
	}
	return d.do(func() (err error) {
		var result debug.Value
		fault := d.box.Do(func(w *world.World) {
			w.VM.G.Time = float32(w.Time())
			result, err = d.Call(operands)
		})
		if err = errors.Join(fault, err); err == nil && result.Type() != "" {
			d.Printf("%s = %s\n", operands, result)
		}
		return err
	})
}

// withMapQuotes lets QuakeC's quotes for a vector do as well as a map's. Within a map's, one is an apostrophe.
func withMapQuotes(text string) string {
	parts := strings.Split(text, `"`)
	for i := 0; i < len(parts); i += 2 {
		parts[i] = strings.ReplaceAll(parts[i], "'", `"`)
	}
	return strings.Join(parts, `"`)
}

func (d *director) spawn(operands string) error {
	words := console.Tokenize(withMapQuotes(operands)).Words
	if len(words)%2 == 0 {
		return fmt.Errorf("%w; put a value of several words in quotes", repl.ErrUsage)
	}
	return d.do(func() error {
		e, err := d.box.Spawn(words[0], words[1:]...)
		if err != nil {
			return err
		}
		v, err := d.Evaluate(fmt.Sprintf("#%d", e.Number), debug.NoFrame)
		if err == nil {
			d.Printf("%s\n", v)
		}
		return err
	})
}

func (d *director) steer(operands string) error {
	words := strings.Fields(strings.ToLower(strings.ReplaceAll(operands, "=", " ")))
	if len(words)%2 != 0 {
		return repl.ErrUsage
	}
	if err := d.prepare(); err != nil {
		return err
	} else if len(d.box.Players) == 0 {
		return errors.New("the player has not entered the level yet")
	}
	move := d.box.Players[0].Move
	axes := map[string]*float32{"forward": &move.Forward, "side": &move.Side, "up": &move.Up, "pitch": &move.Angles[geom.Pitch], "yaw": &move.Angles[geom.Yaw]}
	for ; len(words) > 0; words = words[2:] {
		value, err := strconv.ParseFloat(words[1], 32)
		switch name, button := words[0], map[string]uint8{"attack": 1, "jump": 2}[words[0]]; {
		case err != nil || !(math.Abs(value) <= math.MaxInt16):
			return fmt.Errorf("%s: %s is not a number within %d of 0", name, words[1], math.MaxInt16)
		case axes[name] != nil:
			*axes[name] = float32(value)
		case button != 0 && value != 0:
			move.Buttons |= button
		case button != 0:
			move.Buttons &^= button
		case name != "impulse":
			return fmt.Errorf("%s is not forward, side, up, pitch, yaw, attack, jump or impulse", name)
		case value != float64(uint8(value)):
			return errors.New("an impulse is a whole number from 0 to 255")
		default:
			move.Impulse = uint8(value)
		}
	}
	d.box.Players[0].Move = move
	return nil
}

// prepare finishes the start of the level, which waits so that breakpoints can be set in it.
func (d *director) prepare() error {
	if !d.held() {
		return nil
	}
	return d.goOn()
}

func (d *director) console(line string) error {
	return d.do(func() error {
		name := console.Tokenize(line).Word(0)
		if con := d.box.Console; con.Command(name) != nil || con.Var(name) != nil || len(d.box.Players) == 0 {
			if err := d.box.Execute(line); err != nil || len(d.box.Players) > 0 || d.box.World() == nil {
				return err
			}
			_, err := d.box.Join() // it was map
			return err
		}
		d.box.Players[0].Command(line)
		return d.box.Tick()
	})
}

func (d *director) profile(operands string) error {
	file, seconds := operands, ""
	if space := strings.LastIndexAny(operands, " \t"); space > 0 && strings.Contains("0123456789.", operands[space+1:space+2]) {
		file, seconds = strings.TrimSpace(operands[:space]), operands[space+1:]
	}
	ticks, err := parseSeconds(seconds)
	if err != nil {
		return err
	} else if !strings.HasSuffix(file, ".pprof") {
		return fmt.Errorf("%s: the name of a profile ends in .pprof", file)
	}
	return d.do(func() (err error) {
		recorder := profile.Start(&d.Debugger)
		for ; ticks > 0 && err == nil; ticks-- {
			err = d.box.Tick()
		}
		data, statements := recorder.Finish()
		if failure := atomicfile.Write(file, data); failure != nil {
			return errors.Join(err, failure)
		}
		d.Printf("wrote %s: %d statements\n", file, statements)
		return err
	})
}
