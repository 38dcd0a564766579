package project

import (
	"bufio"
	"cmp"
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/temblor-engine/temblor/internal/console"
)

// settleTime is how long the files must be left alone before a save counts as over.
const settleTime = 40 * time.Millisecond

// WatchOptions say how to play the game that is watched.
type WatchOptions struct {
	Engine string    // by default the project's own program, or else temblor
	Args   []string  // its flags and commands; by default +map start, if there is such a map
	Input  io.Reader // lines for its console
}

// A watch keeps a folder of fresh files, which the running game has over its own.
type watch struct {
	*Project
	live     string
	stamps   map[string]string // by step, as are the next two
	sums     map[string]string
	failures map[string]string
	console  io.Writer
}

// Watch plays the game, and gives it each change to the sources, until it quits or ctx ends.
func (p *Project) Watch(ctx context.Context, o WatchOptions) error {
	live, err := os.MkdirTemp("", "qcmod")
	if err != nil {
		return err
	}
	defer os.RemoveAll(live)
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	defer events.Close()
	w := &watch{Project: p, live: live, stamps: map[string]string{}, sums: map[string]string{}, failures: map[string]string{}}
	if err := w.follow(events); err != nil {
		return err
	}
	engine, err := w.prepare(ctx, o.Engine)
	if err != nil {
		return err
	}
	if len(o.Args) == 0 && p.has(filepath.Join(mapsDir, "start.map")) {
		o.Args = []string{"+map", "start"}
	}
	game := exec.CommandContext(ctx, engine, append([]string{"-live", live}, o.Args...)...)
	game.Stdout, game.Stderr, game.WaitDelay = p.Out, p.Log, 10*time.Second
	if w.console, err = game.StdinPipe(); err != nil {
		return err
	}
	game.Cancel = func() error { w.send("quit"); return nil }
	if err := game.Start(); err != nil {
		return err
	}
	ended := make(chan error, 1)
	go func() { ended <- game.Wait() }()
	go func() {
		for lines := bufio.NewScanner(o.Input); lines.Scan(); {
			w.send(lines.Text())
		}
	}()
	p.sayf("Watching %s.", p.Name())
	return w.loop(ctx, events, ended)
}

func (w *watch) loop(ctx context.Context, events *fsnotify.Watcher, ended <-chan error) error {
	quiet := time.NewTimer(0) // for what was saved while the game was being built
	for {
		select {
		case err := <-ended:
			if err != nil && ctx.Err() == nil {
				return fmt.Errorf("the game ended: %w", err)
			}
			return nil
		case event := <-events.Events:
			if w.isProgram() && filepath.Dir(event.Name) == w.path() && filepath.Ext(event.Name) == ".go" && event.Has(fsnotify.Write) {
				w.warnf("%s is a part of the program, which changes only when it starts again", event.Name)
			}
			quiet.Reset(settleTime)
		case <-events.Errors: // events were lost, and an update looks at everything
			quiet.Reset(settleTime)
		case <-quiet.C:
			if err := w.follow(events); err != nil {
				w.warnf("%v", err)
			}
			included := w.included
			if w.update(); !slices.Equal(included, w.included) { // the build may have read from folders that are not yet watched
				quiet.Reset(settleTime)
			}
		}
	}
}

// follow watches each of the project's folders, new ones too, and those elsewhere that its logic, maps and meshes draw on.
func (w *watch) follow(events *fsnotify.Watcher) error {
	folders := map[string]bool{}
	w.walk(w.Dir, func(path string, entry fs.DirEntry) {
		if entry.IsDir() {
			folders[path] = true
		}
	})
	for _, s := range w.steps() {
		for _, input := range s.inputs {
			if input != "" { // as for no palette
				folders[filepath.Dir(input)] = true
			}
		}
	}
	for folder := range folders {
		if err := events.Add(folder); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("watching %s: %w", folder, err)
		}
	}
	return nil
}

// prepare builds what the game starts with, and returns the engine's path.
func (w *watch) prepare(ctx context.Context, engine string) (_ string, err error) {
	carried := engine == "" && w.isProgram()
	for _, s := range w.steps() {
		// Only the project's own program has its data, but a level that is not being edited is not worth the wait.
		if s.name != logicStep && (carried || s.fingerprint != nil && !w.isProgram()) {
			w.stamps[s.name], w.sums[s.name] = s.stamp(), s.sum()
		}
	}
	if carried {
		engine, err = w.Make(ctx, "")
	} else if engine == "" {
		engine, err = findEngine()
	}
	if err != nil {
		return "", err
	}
	if w.rebuild(); len(w.failures) > 0 {
		return "", errors.New("the game must build before it can be watched")
	}
	return engine, nil
}

// findEngine looks for temblor beside this program, and then on the PATH.
func findEngine() (string, error) {
	self, _ := os.Executable() // without it, the PATH is all there is
	beside, _ := exec.LookPath(filepath.Join(filepath.Dir(self), "temblor"))
	onPath, _ := exec.LookPath("temblor")
	if engine := cmp.Or(beside, onPath); engine != "" {
		return engine, nil
	}
	return "", errors.New("there is no main.go to build, and no temblor beside qcmod or on the PATH; name an engine with -engine")
}

// rebuild runs the steps whose sources have changed. It returns what they wrote, and whether any ran.
func (w *watch) rebuild() (written []string, ran bool) {
	steps := w.steps()
	maps.DeleteFunc(w.failures, func(name, _ string) bool {
		gone := !slices.ContainsFunc(steps, func(s step) bool { return s.name == name })
		ran = ran || gone
		return gone
	})
	for _, s := range steps {
		stamp := s.stamp()
		touched := stamp != w.stamps[s.name]
		if w.stamps[s.name] = stamp; !s.lostOutput() && (!touched || s.sum() == w.sums[s.name]) {
			continue
		}
		names, sum, err := w.run(s, target{w.live, true})
		w.sums[s.name], written, ran = sum, append(written, names...), true
		if delete(w.failures, s.name); err != nil {
			w.failures[s.name] = err.Error()
			_, _ = fmt.Fprintln(w.Log, err)
		}
	}
	return written, ran
}

// update tells the game of any change, and of the errors that stand.
func (w *watch) update() {
	written, ran := w.rebuild()
	if !ran {
		return
	}
	const maxNotice = 2000
	notice := strings.Join(slices.Sorted(maps.Values(w.failures)), "\n")
	w.send("host_notice " + hex.EncodeToString([]byte(notice[:min(len(notice), maxNotice)])))
	if written == nil {
		return
	}
	command := "host_reload"
	for _, name := range written {
		if strings.HasSuffix(name, ".bsp") { // the engine reads all the rest again unasked
			command += " " + console.Quote(name)
		}
	}
	w.send(command)
}

func (w *watch) send(command string) {
	_, _ = io.WriteString(w.console, command+"\n") // if the game has ended, the loop hears of it
}
