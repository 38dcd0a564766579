package asset

import (
	"errors"
	"io/fs"
	"os"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/loc"
)

// Translations returns the game's messages in the player's language, or else in English. Most games have none.
func (l *Library) Translations() loc.Table {
	language := l.language.String()
	if strings.EqualFold(language, "auto") {
		code, _, _ := strings.Cut(os.Getenv("LANG"), "_")
		language = map[string]string{"fr": "french", "de": "german", "it": "italian", "es": "spanish"}[code]
	}
	for _, language := range []string{language, "english"} {
		file, err := l.Files.Read("localization/loc_" + language + ".txt")
		if err == nil {
			return loc.Parse(string(file.Data))
		} else if !errors.Is(err, fs.ErrNotExist) {
			l.console.Warnf("%v\n", err)
		}
	}
	return nil
}
