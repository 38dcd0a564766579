package host

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"

	"github.com/temblor-engine/temblor/internal/server/world"
	installer "github.com/temblor-engine/temblor/internal/vfs/install"
)

// page is the host as a web page's script sees it. A test keeps web/site/requests.d.ts in step with its requests.
type page struct {
	*Host
	walkthrough
	requests  map[string]request
	settings  string // as they were last kept
	checkedAt float64
}

// A request takes JSON and gives JSON. It runs between two frames.
type request struct {
	in, out reflect.Type
	do      func(argument []byte) ([]byte, error)
}

// nothing is the argument or the result of a request that has none.
type nothing *struct{}

func serve[In, Out any](p *page, name string, do func(In) (Out, error)) {
	p.requests[name] = request{reflect.TypeFor[In](), reflect.TypeFor[Out](), func(argument []byte) ([]byte, error) {
		var in In
		if err := json.Unmarshal(argument, &in); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		out, err := do(in)
		if err != nil {
			return nil, err
		}
		return json.Marshal(out)
	}}
}

func newPage(ctx context.Context, h *Host) *page {
	const root = "/"
	type folders struct{ From, To string }
	p := &page{Host: h, requests: map[string]request{}}
	serve(p, "command", func(line string) (nothing, error) { h.input.Lines = append(h.input.Lines, line); return nil, nil })
	serve(p, "keepSettings", func(nothing) (nothing, error) { p.keepSettings(); return nil, nil })
	serve(p, "export", func(file string) (nothing, error) { p.keepSettings(); return nil, installer.Export(file, root) })
	serve(p, "stage", func(f folders) (string, error) { p.keepSettings(); return installer.Stage(ctx, f.From, f.To, root) })
	p.addInspection()
	p.addDebugger()
	return p
}

func (p *page) answer(name string, argument []byte) ([]byte, error) {
	if r, ok := p.requests[name]; ok {
		return r.do(argument)
	}
	return nil, fmt.Errorf("there is no request called %q", name)
}

func (p *page) frame(seconds float64) bool {
	const period = 1
	if p.dropIdleTaps(); p.paused {
		return !p.quit
	}
	if p.clock.now-p.checkedAt > period {
		p.keepSettings()
	}
	return p.Frame(seconds)
}

// keepSettings writes the config if it has changed. A tab is closed, not quit, so there is no later chance.
func (p *page) keepSettings() {
	settings := string(p.configText())
	for name := range strings.FieldsSeq(world.ProgressVars) {
		settings += p.Console.Var(name).String() + "\n"
	}
	if p.checkedAt = p.clock.now; settings != p.settings {
		p.settings = settings
		p.writeConfig()
	}
}
