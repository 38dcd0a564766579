package host

import (
	"cmp"
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/ui/menu"
)

// Mod is what a program that is built on the engine changes. The zero value changes nothing.
type Mod struct {
	Name       string // of the game: its window's title, and its folder among the user's
	Data       fs.FS  // its files, which need a Name
	Labels     map[string]string
	Registered bool
	Defaults   map[string]int // of cvars
	Network    string         // in place of "QUAKE"
	// Setup, if not nil, is called once the engine has all its own commands, and before any script runs.
	Setup func(*Host) error
}

func (m *Mod) title() string { return cmp.Or(m.Name, "Temblor") }

// folder returns the name in a form that every file system and console takes.
func (m *Mod) folder() string {
	return strings.Map(func(r rune) rune {
		if r <= ' ' || strings.ContainsRune(`"*./:;<>?\|`, r) {
			return '_'
		}
		return r
	}, strings.ToLower(m.Name))
}

func (h *Host) applyMod(m *Mod) error {
	if err := menu.CheckLabels(m.Labels); err != nil {
		return err
	}
	if len(m.Network) > maxNetworkName || strings.ContainsRune(m.Network, 0) {
		return fmt.Errorf("the network name %q must be at most %d bytes of text", m.Network, maxNetworkName)
	}
	for name, value := range m.Defaults {
		v := h.Console.Var(name)
		v.Default = strconv.Itoa(value)
		v.Set(v.Default)
	}
	if m.Setup == nil {
		return nil
	}
	return m.Setup(h)
}

const maxNetworkName = 32

// Seconds returns the time since the engine started, by the clock of its frames.
func (h *Host) Seconds() float64 { return h.clock.now }

// AddMaterialFile gives every game a material's or a program's file, unless it has one of that name. A dedicated server has no use for it.
func (h *Host) AddMaterialFile(name, text string) {
	if h.player != nil {
		h.player.materials.Add(name, text)
	}
}
