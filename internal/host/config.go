package host

import (
	"errors"
	"io/fs"
	"strings"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/vfs"
)

const (
	configName   = "config.cfg"
	configHeader = "// Written by Temblor when it quits. Put your own commands in autoexec.cfg.\n"
)

// readConfig returns the player's settings: ours if there are any, whatever config
// a mod ships with, and else those of the engine that was here before.
func (h *Host) readConfig(string) (vfs.File, error) {
	file, err := h.files.ReadOwn(configName)
	for _, name := range []string{"ironwail.cfg", configName} {
		if errors.Is(err, fs.ErrNotExist) {
			file, err = h.files.Read(name)
		}
	}
	return file, err
}

// presetVideo takes the window's settings from the config and the flags, since it opens before any script runs.
func (h *Host) presetVideo() {
	file, _ := h.readConfig(configName) // with none, the defaults stand
	for line := range strings.Lines(string(file.Data)) {
		if args := console.Tokenize(line); args.Len() == 2 && strings.HasPrefix(args.Word(0), "vid_") {
			if v := h.Console.Var(args.Word(0)); v != nil {
				v.Set(args.Word(1))
			}
		}
	}
	h.player.video.preset(&h.options)
}

// writeConfig keeps the settings, unless the old ones were never read and would be lost.
func (h *Host) writeConfig() {
	if h.configRead && h.player != nil {
		h.writeConfigAs(configName)
	}
}

func (h *Host) writeConfigAs(name string) bool {
	config := []byte(configHeader)
	if p := h.player; p != nil {
		config = p.client.Controls.AppendConfig(p.ui.AppendConfig(config))
	}
	err := h.files.Write(name, h.Console.AppendConfig(config))
	if err != nil {
		h.Console.Warnf("the settings were not kept: %v\n", err)
	}
	return err == nil
}
