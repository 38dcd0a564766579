package host

import (
	"encoding/json"

	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/console"
)

// A stateDump describes every frame, so that two runs can be compared. A nil one does nothing.
type stateDump struct {
	out   *jsonLines
	every *console.Var
	frame int
}

type frameState struct {
	Frame  int               `json:"frame"`
	Server json.RawMessage   `json:"server,omitempty"`
	View   *client.Viewpoint `json:"view,omitempty"`
	Render string            `json:"render,omitempty"`
}

func createStateDump(con *console.Console, path string) (*stateDump, error) {
	every := con.AddVar("host_dumpevery", "1", 0, "Frames from one line of -dumpstate to the next.")
	if path == "" {
		return nil, nil
	}
	out, err := createJSONLines(path)
	if err != nil {
		return nil, err
	}
	return &stateDump{out: out, every: every}, nil
}

func (d *stateDump) write(h *Host) error {
	if d == nil {
		return nil
	}
	if d.frame++; d.frame%max(d.every.Int(), 1) != 0 {
		return nil
	}
	state := frameState{Frame: d.frame, Server: h.session.AppendState(nil)}
	if h.player != nil {
		if view, ok := h.player.client.Viewpoint(); ok {
			state.View, state.Render = &view, h.player.renderHash()
		}
	}
	return d.out.Encode(state)
}

func (d *stateDump) close() error {
	if d == nil {
		return nil
	}
	return d.out.close()
}
