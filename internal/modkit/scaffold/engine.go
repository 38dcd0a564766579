package scaffold

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

const enginePath = "github.com/temblor-engine/temblor"

// Engine is the engine's source. With no Version it is a checkout; otherwise it is in Go's module cache.
type Engine struct{ Dir, Version, Sum, GoModSum string }

// FindEngine returns the checkout at a path. For "" it looks for the source that this program was built
// from. If -trimpath has hidden that, it takes a checkout near the working folder or the program.
func FindEngine(dir string) (Engine, error) {
	if dir != "" {
		if !isEngine(dir) {
			return Engine{}, fmt.Errorf("%s: is not Temblor's source: it has no go.mod for %s", dir, enginePath)
		}
		return Engine{Dir: dir}, nil
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Path == enginePath && info.Main.Sum != "" { // from "go install ...@version"
		var e Engine
		download := exec.Command("go", "mod", "download", "-json", enginePath+"@"+info.Main.Version)
		download.Dir = os.TempDir() // outside any module, whose go.sum it would add to
		if text, err := download.Output(); err == nil && json.Unmarshal(text, &e) == nil {
			return e, nil
		}
	}
	_, source, _, _ := runtime.Caller(0)
	program, _ := os.Executable()
	working, _ := os.Getwd()
	places := slices.Concat(ancestors(source), ancestors(working), ancestors(program))
	for _, place := range slices.Concat(ancestors(working), ancestors(program)) {
		if info, err := os.Stat(place); err == nil && info.Mode()&fs.ModeSticky == 0 { // in /tmp, anyone could have left one
			entries, _ := os.ReadDir(place)
			for _, e := range entries {
				places = append(places, filepath.Join(place, e.Name()))
			}
		}
	}
	if i := slices.IndexFunc(places, isEngine); i >= 0 {
		return Engine{Dir: places[i]}, nil
	}
	return Engine{}, errors.New("cannot find the source that qcmod was built from; name a checkout of Temblor with -engine PATH")
}

// ancestors returns a whole path and the folders above it, but for the root.
func ancestors(path string) (all []string) {
	for ; filepath.IsAbs(path) && path != filepath.Dir(path); path = filepath.Dir(path) {
		all = append(all, path)
	}
	return all
}

func isEngine(dir string) bool {
	text, _ := os.ReadFile(filepath.Join(dir, "go.mod"))
	return modfile.ModulePath(text) == enginePath
}

// addModule takes the engine's requirements and their sums as they are, so that it needs no network.
func (d *draft) addModule() error {
	name := filepath.Join(d.engine.Dir, "go.mod")
	text, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	theirs, err := modfile.Parse(name, text, nil)
	if err != nil {
		return err
	}
	sums, err := os.ReadFile(filepath.Join(d.engine.Dir, "go.sum"))
	if err != nil {
		return err
	}
	ours := fmt.Appendf(nil, "module %s\n\ngo %s\n\n", d.Module, theirs.Go.Version)
	if e := d.engine; e.Version != "" {
		ours = fmt.Appendf(ours, "require %s %s\n", enginePath, e.Version)
		sums = fmt.Appendf(sums, "%[1]s %[2]s %[3]s\n%[1]s %[2]s/go.mod %[4]s\n", enginePath, e.Version, e.Sum, e.GoModSum)
	} else {
		ours = fmt.Appendf(ours, "require %[1]s v0.0.0\n\nreplace %[1]s => %[2]s\n", enginePath, modfile.AutoQuote(way(d.dir, e.Dir)))
	}
	ours = append(ours, "\nrequire (\n"...)
	for _, r := range theirs.Require {
		ours = fmt.Appendf(ours, "\t%s %s // indirect\n", r.Mod.Path, r.Mod.Version)
	}
	d.files["go.mod"], d.files["go.sum"] = append(ours, ")\n"...), sums
	return nil
}

// way returns a relative path as go.mod takes one or, where none is sure, the whole path. That is between two drives,
// and from beyond a link: Go takes ".." to lead out of the link or out of its target, by how the folder was entered.
func way(from, to string) string {
	to, _ = filepath.Abs(to) // Write has found the working folder
	relative, err := filepath.Rel(resolved(from), resolved(to))
	if err != nil || resolved(filepath.Join(from, relative)) != resolved(to) {
		return to
	}
	if relative = filepath.ToSlash(relative); !strings.HasPrefix(relative, "..") {
		return "./" + relative
	}
	return relative
}

// resolved follows the links in as much of a path as exists.
func resolved(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	} else if path == filepath.Dir(path) {
		return path
	}
	return filepath.Join(resolved(filepath.Dir(path)), filepath.Base(path))
}
