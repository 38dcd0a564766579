package host

import (
	"fmt"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/format/save"
	"github.com/temblor-engine/temblor/internal/vfs"
)

func (h *Host) addRereleaseCommands() {
	h.Console.AddCommand("menu_credits", "Open the main menu. The re-release's games ask for this when they end.", func(console.Args) {
		h.Console.Run("menu_main")
	})
}

// enterSavedGame changes to the game that a save of the re-release names. Other saves name none.
func (h *Host) enterSavedGame(name string, data []byte) error {
	header, _ := save.DecodeHeader(name, data) // loading it will say what is wrong
	wanted := strings.Split(strings.ToLower(header.Game), ";")
	isCurrent := func() bool {
		games := h.files.Games()
		return strings.EqualFold(games[len(games)-1], wanted[len(wanted)-1])
	}
	if header.Game == "" || isCurrent() {
		return nil
	}
	for _, game := range wanted {
		if game != vfs.BaseGame && !slices.Contains(h.data.games(), game) {
			return fmt.Errorf("%s: it is for the game %q, which is not installed", name, game)
		}
	}
	if h.changeGame(console.Args{Words: append([]string{"game"}, wanted...)}); !isCurrent() {
		return fmt.Errorf("%s: it is for the game %q", name, header.Game)
	}
	return nil
}
