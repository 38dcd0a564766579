package parity

import (
	"path/filepath"
	"strings"
)

// Hash identifies a demo's messages, or the server's state in a dump.
func Hash(path string) (string, error) {
	if !strings.EqualFold(filepath.Ext(path), ".dem") {
		return HashState(path)
	}
	messages, err := ReadMessages(path)
	return HashMessages(messages), err
}
