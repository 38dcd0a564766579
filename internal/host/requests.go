package host

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	installer "github.com/temblor-engine/temblor/internal/vfs/install"
)

// page is the host as a web page's script sees it. The names and types of its requests are also in web/site/types.d.ts.
type page struct {
	*Host
	requests  map[string]request
	settings  string // as they were last kept
	checkedAt float64
}

// A request takes JSON and gives JSON. It runs between two frames.
type request func(argument []byte) ([]byte, error)

// nothing is the argument or the result of a request that has none.
type nothing *struct{}

func typed[In, Out any](do func(In) (Out, error)) request {
	return func(argument []byte) ([]byte, error) {
		var in In
		if err := json.Unmarshal(argument, &in); err != nil {
			return nil, err
		}
		out, err := do(in)
		if err != nil {
			return nil, err
		}
		return json.Marshal(out)
	}
}

func newPage(ctx context.Context, h *Host) *page {
	const root = "/"
	type folders struct{ From, To string }
	type staged struct {
		Play string `json:"play"`
	}
	p := &page{Host: h}
	p.requests = map[string]request{
		"command":      typed(func(line string) (nothing, error) { h.input.Lines = append(h.input.Lines, line); return nil, nil }),
		"keepSettings": typed(func(nothing) (nothing, error) { p.keepSettings(); return nil, nil }),
		"export":       typed(func(file string) (nothing, error) { p.keepSettings(); return nil, installer.Export(file, root) }),
		"stage": typed(func(f folders) (s staged, err error) {
			p.keepSettings()
			s.Play, err = installer.Stage(ctx, f.From, f.To, root)
			return s, err
		}),
	}
	return p
}

func (p *page) answer(name string, argument []byte) ([]byte, error) {
	if do := p.requests[name]; do != nil {
		return do(argument)
	}
	return nil, fmt.Errorf("there is no request called %q", name)
}

func (p *page) frame(seconds float64) bool {
	const period = 1
	if p.clock.now-p.checkedAt > period {
		p.keepSettings()
	}
	return p.Frame(seconds)
}

// keepSettings writes the config if it has changed. A tab is closed, not quit, so there is no later chance.
func (p *page) keepSettings() {
	settings := string(p.configText())
	for name := range strings.FieldsSeq(progressVars) {
		settings += p.Console.Var(name).String() + "\n"
	}
	if p.checkedAt = p.clock.now; settings != p.settings {
		p.settings = settings
		p.writeConfig()
	}
}
