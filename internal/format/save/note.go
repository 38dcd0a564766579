package save

import (
	"bytes"
	"fmt"
)

// AppendNote adds one of File.Notes to a game that is already encoded.
func AppendNote(data []byte, key, value string) []byte {
	return fmt.Appendf(data, "%s%s %s\n", notePrefix, key, value)
}

// FindNote returns one of File.Notes, or "", without decoding the game.
func FindNote(data []byte, key string) string {
	prefix := []byte(notePrefix + key + " ")
	for line := range bytes.Lines(data[bytes.LastIndexByte(data, '}')+1:]) {
		if value, ok := bytes.CutPrefix(bytes.TrimSpace(line), prefix); ok {
			return string(value)
		}
	}
	return ""
}
