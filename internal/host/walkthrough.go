package host

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"

	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/debug"
	"github.com/temblor-engine/temblor/internal/inspect"
	"github.com/temblor-engine/temblor/internal/platform"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// tapsLast is the seconds of play after the page's last look for which the inspector's taps stay in.
const tapsLast = 3

// walkthrough is what a page keeps while someone inspects the engine.
type walkthrough struct {
	inspector *inspect.Inspector // nil while no one does
	lookedAt  float64
	paused    bool
	capture   func(*image.RGBA) // for the next frame
}

// look returns the inspector, with its taps in.
func (p *page) look() *inspect.Inspector {
	if p.lookedAt = p.clock.now; p.inspector == nil {
		in := &inspect.Inspector{Console: p.Console, Files: p.files, Client: p.Client(), World: p.session.World}
		in.Tap(true)
		p.inspector, p.speeds.onFrame = in, in.FrameRan
		p.player.onFrame = func(f *stream.Frame) {
			if in.FrameRecorded(f); p.capture != nil && f.Capture == nil {
				f.Capture = p.capture
			}
		}
	}
	return p.inspector
}

// lookBack is look for what is known only once a frame has passed the taps. If none has, it runs one.
func (p *page) lookBack() *inspect.Inspector {
	in := p.look()
	if len(in.Timeline()) == 0 && !p.paused {
		p.Frame(TickSeconds)
	}
	return in
}

func (p *page) dropIdleTaps() {
	if p.inspector != nil && p.clock.now-p.lookedAt > tapsLast {
		p.inspector.Tap(false)
		p.inspector, p.speeds.onFrame, p.player.onFrame = nil, nil, nil
	}
}

// step pauses, and runs one frame of one tick to its end.
func (p *page) step(capture func(*image.RGBA)) error {
	p.look()
	p.paused, p.capture, p.clock.owed = true, capture, 0
	defer func() { p.capture = nil }()
	if !p.Frame(TickSeconds) {
		return errors.New("the engine has quit")
	} else if p.debugging != nil && p.debugging.Stopped() != nil {
		return errors.New("game logic is stopped in the debugger")
	}
	return p.awaitPicture()
}

func (p *page) awaitPicture() error {
	if ring := p.player.video.renderer.ring; ring != nil {
		return ring.Wait(0)
	}
	return nil
}

func (p *page) keyNamed(name string) (press func(down bool), err error) {
	key, ok := platform.ParseKey(name)
	if !ok {
		return nil, fmt.Errorf("there is no key called %q", name)
	}
	return func(down bool) {
		if down {
			p.Inject(platform.Event{Kind: platform.EventKeyDown, Key: key})
		} else {
			p.Inject(platform.Event{Kind: platform.EventKeyUp, Key: key})
		}
	}, err
}

// status is what the walkthrough shows whichever layer is open.
type status struct {
	Frame                    int
	Paused, Stopped, Playing bool // Stopped is in the debugger; Playing, on a server in this page
	InGame                   bool // as a player, here or on any server, and not watching a demo
	Level                    string
}

func (p *page) addInspection() {
	type keyPress struct {
		Key  string
		Down bool
	}
	serve(p, "status", func(nothing) (s status, _ error) {
		if frames := p.look().Timeline(); len(frames) > 0 {
			s.Frame = frames[len(frames)-1].Number
		}
		s.Paused, s.Stopped, s.Playing, s.Level = p.paused, p.debugging != nil && p.debugging.Stopped() != nil, p.session.Active(), p.Client().MapName
		s.InGame = s.Playing || p.Client().Phase != client.Disconnected && !p.Client().Demo
		return s, nil
	})
	serve(p, "files", func(name string) (inspect.FilesState, error) { return p.look().DescribeFiles(name), nil })
	serve(p, "console", func(nothing) (inspect.ConsoleState, error) { return p.look().DescribeConsole(), nil })
	serve(p, "timeline", func(nothing) ([]inspect.Frame, error) { return p.lookBack().Timeline(), nil })
	serve(p, "physics", func(nothing) (inspect.PhysicsState, error) { return p.look().DescribePhysics() })
	serve(p, "client", func(nothing) (inspect.ClientState, error) { return p.lookBack().DescribeClient(), nil })
	serve(p, "plan", func(nothing) ([][]int32, error) { return p.lookBack().Plan() })
	serve(p, "renderer", func(nothing) (inspect.RendererState, error) {
		in := p.lookBack()
		if err := p.awaitPicture(); err != nil {
			return inspect.RendererState{}, err
		}
		return in.DescribeRenderer()
	})
	serve(p, "pause", func(on bool) (nothing, error) {
		if on {
			p.lookBack() // or there would be nothing to show until the next step
		}
		p.paused = on
		return nil, nil
	})
	serve(p, "step", func(nothing) (nothing, error) { return nil, p.step(nil) })
	serve(p, "dismiss", func(nothing) (nothing, error) { p.player.ui.Dismiss(); return nil, nil })
	serve(p, "key", func(k keyPress) (nothing, error) {
		press, err := p.keyNamed(k.Key)
		if err == nil {
			press(k.Down)
		}
		return nil, err
	})
	serve(p, "follow", func(key string) (inspect.Journey, error) {
		press, err := p.keyNamed(key)
		if err != nil {
			return inspect.Journey{}, err
		}
		p.player.ui.Dismiss()
		return p.look().Follow(inspect.Driver{Key: press, Tick: p.step})
	})
}

func (p *page) addDebugger() {
	program := func() (*debug.Program, error) {
		if p.Debugger().Program() == nil {
			return nil, debug.ErrNoProgram
		}
		return p.Debugger().Program(), nil
	}
	serve(p, "logic", func(q inspect.LogicQuery) (inspect.LogicState, error) {
		if !p.session.Active() && !p.Debugger().Busy() { // the debugger still has the last level's program
			return inspect.LogicState{}, inspect.ErrNoLevel
		}
		return inspect.DescribeLogic(p.Debugger(), q)
	})
	serve(p, "useSource", func(text string) (nothing, error) {
		source := new(inspect.Source)
		err := json.Unmarshal([]byte(text), source)
		if err == nil {
			source.Use(p.Debugger())
		}
		return nil, err
	})
	serve(p, "functions", func(nothing) ([]debug.Function, error) {
		logic, err := program()
		if err != nil {
			return nil, err
		}
		return logic.Functions(), nil
	})
	serve(p, "source", func(file string) (string, error) {
		logic, err := program()
		if err != nil {
			return "", err
		}
		return logic.Text(file)
	})
	serve(p, "break", func(at debug.Place) (nothing, error) {
		_, err := p.Debugger().Break(debug.Spec{File: at.File, Line: at.Line})
		return nil, err
	})
	serve(p, "clear", func(id int) (nothing, error) { p.Debugger().Clear(id); return nil, nil })
	serve(p, "release", func(nothing) (nothing, error) {
		if p.paused = false; p.debugging != nil {
			p.debugging.Release()
		}
		return nil, nil
	})
	serve(p, "go", func(how string) (nothing, error) {
		motion, ok := map[string]debug.Motion{"continue": debug.Continue, "into": debug.Into, "over": debug.Over, "out": debug.Out}[how]
		switch p.paused = false; {
		case how == "pause":
			p.Debugger().Pause()
		case !ok:
			return nil, fmt.Errorf("%q is not pause, continue, into, over or out", how)
		default:
			p.Debugger().Resume(motion)
		}
		return nil, nil
	})
}
