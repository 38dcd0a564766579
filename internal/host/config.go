package host

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/inputfile"
	"github.com/temblor-engine/temblor/internal/platform"
	"github.com/temblor-engine/temblor/internal/server/world"
	"github.com/temblor-engine/temblor/internal/vfs"
)

// The player has one config, in the base game's user folder, whatever mod is
// played. It runs before the game's quake.rc, which can only borrow settings:
// see console.Author.

const (
	configName   = "config.cfg"
	defaultsName = "default.cfg"
	configHeader = "// Written by Temblor when it quits. Put your own commands in autoexec.cfg.\n"
	// progressName holds world.ProgressVars. Each game has its own.
	progressName = "saved.cfg"
)

// config is what is known of the player's.
type config struct {
	read    bool        // so that writing it loses nothing
	foreign [][2]string // settings of other engines, and of mods that are not running, which are kept as they are
}

// readConfig returns the player's settings: ours if there are any, and else those of the engine that was here before.
func (h *Host) readConfig() (vfs.File, error) {
	home := h.files.Home()
	file, err := home.ReadOwn(configName)
	if ours, missing := h.files.ReadOwn(configName); errors.Is(err, fs.ErrNotExist) && missing == nil && bytes.HasPrefix(ours.Data, []byte(configHeader)) {
		return ours, nil
	}
	if errors.Is(err, fs.ErrNotExist) {
		file, err = home.Read("ironwail.cfg")
	}
	if h.options.UserDir == "" { // one who names a folder wants no other
		for _, path := range platform.OtherEnginesConfigs() {
			if errors.Is(err, fs.ErrNotExist) {
				file.Name = path
				file.Data, err = inputfile.Read(path)
			}
		}
	}
	if errors.Is(err, fs.ErrNotExist) {
		file, err = home.Read(configName)
	}
	return file, err
}

// configLines yields a config's lines, each with its end. Within quotes a carriage return is one of the font's
// pictures, so only in a file with no other line breaks is it taken for one.
func configLines(data []byte) iter.Seq[string] {
	text := strings.TrimPrefix(string(data), "\ufeff")
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	return strings.Lines(text)
}

// setting returns the variable and the value in a line that does nothing but set one.
func setting(line string) (name, value string, ok bool) {
	words := console.Tokenize(line).Words
	if len(words) == 3 && strings.EqualFold(words[0], "seta") {
		words = words[1:]
	}
	if len(words) != 2 || !isName(words[0]) || strings.Contains(line, ";") && !strings.Contains(words[1], ";") {
		return "", "", false
	}
	return words[0], words[1], true
}

func isName(word string) bool {
	return word != "" && strings.Trim(strings.ToLower(word), "abcdefghijklmnopqrstuvwxyz0123456789_.") == ""
}

// presetVideo takes the window's settings from the config and the flags, since it opens before any script runs.
func (h *Host) presetVideo() {
	file, _ := h.readConfig() // with none, the defaults stand
	for line := range configLines(file.Data) {
		if name, value, ok := setting(line); ok && strings.HasPrefix(name, "vid_") && h.Console.Var(name) != nil {
			h.Console.Var(name).Set(value)
		}
	}
	h.player.video.preset(&h.options)
}

func (h *Host) execConfig() {
	con := h.Console
	file, err := h.readConfig()
	runs := h.mayRun(configName, file, err)
	h.config = config{read: runs || errors.Is(err, fs.ErrNotExist)}
	var script strings.Builder
	for line := range configLines(file.Data) {
		switch name, value, ok := setting(line); {
		case !runs:
		case !ok || con.Command(name) != nil || con.HasAlias(name):
			script.WriteString(line)
		case slices.Contains(strings.Fields(world.ProgressVars), name):
		case name == "joy_deadzone": // QuakeSpasm's, for both sticks
			fmt.Fprintf(&script, "joy_deadzone_look %[1]s\njoy_deadzone_move %[1]s\n", console.Quote(value))
		case name == "joy_enable" && console.ParseFloat(value) == 0:
			script.WriteString("joy_device -1\n")
		case con.Var(name) != nil, strings.HasPrefix(line, "seta "):
			script.WriteString(line)
		default:
			h.config.foreign = append(h.config.foreign, [2]string{name, value})
		}
	}
	if n := len(h.config.foreign); n > 0 && !bytes.HasPrefix(file.Data, []byte(configHeader)) {
		con.Printf("%d of its settings have no effect in Temblor. They are kept at the end of %s.\n", n, configName)
	}
	con.Insert(script.String())
	h.readProgress()
}

// readProgress takes a game's own variables from its folder, where other engines keep them in a config.
func (h *Host) readProgress() {
	values := map[string]string{}
	for _, name := range []string{configName, "ironwail.cfg", progressName} {
		data, _ := h.files.ReadSaved(name) // a game that has not been played has none
		for line := range configLines(data) {
			if name, value, ok := setting(line); ok {
				values[name] = value
			}
		}
	}
	for name := range strings.FieldsSeq(world.ProgressVars) {
		v := h.Console.Var(name)
		if value, ok := values[name]; ok {
			v.Set(value)
		} else {
			v.Set(v.Default)
		}
	}
}

// writeConfig keeps the settings, unless the old ones were never read and would be lost.
func (h *Host) writeConfig() {
	if h.config.read && h.player != nil {
		h.writeConfigAs(configName)
	}
}

func (h *Host) configText() []byte {
	con, config := h.Console, []byte(configHeader)
	if p := h.player; p != nil {
		config = p.client.Controls.AppendConfig(p.ui.AppendConfig(config))
	}
	config = con.AppendConfig(config)
	heading := "\n// These have no effect in Temblor.\n"
	for _, s := range h.config.foreign {
		if con.Var(s[0]) == nil {
			config, heading = fmt.Appendf(config, "%s%s %s\n", heading, s[0], console.Quote(s[1])), ""
		}
	}
	return config
}

func (h *Host) writeConfigAs(name string) bool {
	con, config := h.Console, h.configText()
	var err error
	if strings.EqualFold(name, configName) && h.player != nil {
		err = errors.Join(h.writeProgress(), h.files.Home().Write(name, config))
	} else {
		err = h.files.Write(name, config)
	}
	if err != nil {
		con.Warnf("the settings were not kept: %v\n", err)
	}
	return err == nil
}

func (h *Host) writeProgress() error {
	_, err := h.files.ReadSaved(progressName)
	needed := err == nil
	var text []byte
	for name := range strings.FieldsSeq(world.ProgressVars) {
		v := h.Console.Var(name)
		value := h.Console.LessGuests(v)
		text, needed = fmt.Appendf(text, "%s %s\n", name, console.Quote(value)), needed || value != v.Default
	}
	if !needed {
		return nil
	}
	return h.files.Write(progressName, text)
}
