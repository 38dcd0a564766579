package host

import "github.com/temblor-engine/temblor/internal/format/save"

// automapNote is the comment in a saved game that holds what the player has explored.
const automapNote = "automap"

// encodeSave returns the server's saved game, with what only the client knows.
func (h *Host) encodeSave() ([]byte, error) {
	data, err := h.session.Save()
	if err == nil && h.player != nil {
		if note := h.player.ui.Automap().Note(); note != "" {
			data = save.AppendNote(data, automapNote, note)
		}
	}
	return data, err
}

func (h *Host) restoreAutomap(savedGame []byte) {
	if h.player != nil {
		h.player.ui.Automap().Restore(save.FindNote(savedGame, automapNote))
	}
}
