package site

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/build"
	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/inspect"
)

// sourceLink is a file of the engine's, as the walkthrough's scripts name one.
var sourceLink = regexp.MustCompile(`"(internal/[\w/]+\.\w+)"`)

// copySource adds what the walkthrough fetches when it is asked to: the files that it links to, and the built-in game's logic.
func copySource(ctx context.Context, dir string) error {
	root, err := goCommand(ctx, "list", "-m", "-f", "{{.Dir}}", module)
	if err != nil {
		return err
	}
	for _, script := range []string{"text.js", "walkthrough.js"} {
		text, err := page.ReadFile("page/walkthrough/" + script)
		for _, link := range sourceLink.FindAllStringSubmatch(string(text), -1) {
			source, missing := os.ReadFile(filepath.Join(root, link[1]))
			err = errors.Join(err, missing, write(dir, "source/"+link[1]+".txt", source))
		}
		if err != nil {
			return fmt.Errorf("%s: %w", script, err)
		}
	}

	logic, messages := build.Source{Dir: filepath.Join(root, "game", "logic")}, diag.List{}
	programs := logic.Compile(build.Options{}, &messages)
	if err := logic.Report(new(strings.Builder), &messages, false); err != nil {
		return fmt.Errorf("compiling %s: %w", logic.Dir, err)
	}
	source := inspect.Source{Map: *programs[0].Map, Files: map[string]string{}}
	for _, name := range source.Map.Files[1:] {
		if text, err := os.ReadFile(filepath.Join(logic.Dir, name)); err == nil { // the sdk's own files are elsewhere, and are stepped over
			source.Files[name] = string(text)
		}
	}
	text, err := json.Marshal(source)
	return errors.Join(err, write(dir, "logic.json", text))
}
