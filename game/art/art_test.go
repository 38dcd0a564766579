// Package art_test checks the built-in game's art against its logic.
package art_test

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/game/art/models"
	"github.com/temblor-engine/temblor/game/art/sounds"
)

// A server refuses a level that precaches a missing model. The other monsters' logic is for other people's data.
func TestEveryFileThatLogicOrTheEngineNamesIsThere(t *testing.T) {
	files := map[string][]byte{}
	for _, build := range []func() (map[string][]byte, error){models.Files, sounds.Files} {
		built, err := build()
		if err != nil {
			t.Fatal(err)
		}
		maps.Copy(files, built)
	}
	undrawn := strings.Fields("blob chthon enforcer fiend fish hellknight scrag shambler shub vore zombie")
	quoted := regexp.MustCompile(`"((?:progs/\w+\.(?:mdl|spr))|(?:\w+/\w+\.wav))"`)
	repository, named := os.DirFS("../.."), 0
	for _, root := range []string{"game/logic", "internal/client", "internal/server", "internal/audio", "internal/ui"} {
		err := fs.WalkDir(repository, root, func(source string, _ fs.DirEntry, err error) error {
			stem, isGo := strings.CutSuffix(path.Base(source), ".go")
			if err != nil || !isGo || strings.HasSuffix(stem, "_test") || slices.Contains(undrawn, stem) {
				return err
			}
			text, err := fs.ReadFile(repository, source)
			for _, match := range quoted.FindAllSubmatch(text, -1) {
				name := string(match[1])
				if named++; files[name] == nil && files["sound/"+name] == nil {
					t.Errorf("%s names %s", source, name)
				}
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if named < 150 {
		t.Errorf("found only %d names in the source", named)
	}
}
