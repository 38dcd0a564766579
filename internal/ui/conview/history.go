package conview

import (
	"os"
	"strings"

	"github.com/temblor-engine/temblor/internal/vfs"
)

// MaxHistory is the number of commands that are remembered.
const MaxHistory = 256

const historyFile = "history.txt"

// history is the commands that the player has typed, in this run and earlier ones.
type history struct {
	files  *vfs.FS
	lines  []string // oldest first
	loaded bool
	failed bool   // to write the file, and has said so
	back   int    // how far the player has gone into it
	draft  string // the line that was being typed before that
}

// load reads the player's own file, never one that came with a mod.
func (h *history) load() {
	if h.loaded {
		return
	}
	h.loaded = true
	path, err := h.files.UserPath(historyFile)
	if err != nil {
		return
	}
	data, _ := os.ReadFile(path) // with no file there is no history
	for line := range strings.Lines(strings.TrimPrefix(string(data), "\ufeff")) {
		h.remember(line)
	}
}

func (h *history) remember(line string) bool {
	line = strings.TrimSpace(line)
	if last := len(h.lines) - 1; line == "" || last >= 0 && h.lines[last] == line {
		return false
	}
	h.lines = append(h.lines[max(len(h.lines)+1-MaxHistory, 0):], line)
	return true
}

// add remembers a command. The file is written at once, since the command may be the last.
func (h *history) add(line string) error {
	h.load()
	if _, nowhere := h.files.UserPath(historyFile); !h.remember(line) || nowhere != nil || h.failed {
		return nil
	}
	err := h.files.Write(historyFile, []byte(strings.Join(h.lines, "\n")+"\n"))
	h.failed = err != nil
	return err
}

// step goes to an older command, or with -1 a newer one, from the text now on the line.
func (h *history) step(current string, older int) string {
	h.load()
	if h.back == 0 {
		h.draft = current
	}
	if h.back = min(max(h.back+older, 0), len(h.lines)); h.back == 0 {
		return h.draft
	}
	return h.lines[len(h.lines)-h.back]
}

func (h *history) rewind() { h.back = 0 }
