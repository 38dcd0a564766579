package sdk

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"

	"github.com/temblor-engine/temblor/internal/host"
)

// Config describes a game. The zero value is stock Quake. The player's flags and commands have the last word.
type Config struct {
	// Name is the window's title, and names the game's folder in UserDir.
	Name string
	// Data is the game's files, laid over the base game as a mod is: progs.dat, maps/, pak0.pak and so on. It needs a Name.
	Data fs.FS

	// BaseDir is the folder that holds id1. By default the base game is an installed Quake, or else the built-in game.
	BaseDir string
	// Builtin makes the base game the built-in one, even where Quake is installed.
	Builtin bool
	// UserDir is where configs, saves and screenshots go; by default, Temblor's own place.
	UserDir string

	// Labels rewords the large entries of the menus, as in {"New Game": "Begin"}. An empty
	// text removes the entry. "Main" is the title of the main menu.
	Labels map[string]string
	// Registered opens what the shareware game keeps shut, with no gfx/pop.lmp.
	Registered bool

	// Skill, Deathmatch, Coop and Teamplay are the defaults of those cvars.
	Skill                      Skill
	Deathmatch, Coop, Teamplay int

	// Network is what the game calls itself to servers and clients, in place of
	// "QUAKE". Games of different names neither find nor join each other.
	Network string
}

// Skill is a difficulty. Its zero value is Normal.
type Skill int

// The difficulties.
const (
	Easy Skill = iota - 1
	Normal
	Hard
	Nightmare
)

func (c Config) applyTo(o *host.Options) error {
	if c.Data != nil {
		if _, err := fs.Stat(c.Data, "."); err != nil {
			return fmt.Errorf("sdk.Config: Data is not a folder: %w", err)
		}
	}
	switch {
	case c.Data != nil && c.Name == "":
		return errors.New("sdk.Config: Data needs a Name, for the folder of its saves")
	case c.Skill < Easy || c.Skill > Nightmare:
		return fmt.Errorf("sdk.Config: Skill is %d, which is none of sdk.Easy to sdk.Nightmare", c.Skill)
	case c.Deathmatch != 0 && c.Coop != 0:
		return errors.New("sdk.Config: Deathmatch and Coop cannot both be set")
	}
	o.Builtin = o.Builtin || c.Builtin && o.BaseDir == ""
	o.BaseDir, o.UserDir = cmp.Or(o.BaseDir, c.BaseDir), cmp.Or(o.UserDir, c.UserDir)
	o.Mod = host.Mod{Name: c.Name, Data: c.Data, Labels: c.Labels, Registered: c.Registered, Network: c.Network}
	o.Mod.Defaults = map[string]int{"skill": int(c.Skill - Easy)}
	for name, value := range map[string]int{"deathmatch": c.Deathmatch, "coop": c.Coop, "teamplay": c.Teamplay} {
		if value != 0 {
			o.Mod.Defaults[name] = value
		}
	}
	return nil
}
