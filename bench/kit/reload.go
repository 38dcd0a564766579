package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/temblor-engine/temblor/bench/internal/proc"
	"github.com/temblor-engine/temblor/bench/internal/report"
	"github.com/temblor-engine/temblor/internal/format/picture"
)

// An edit replaces some text by two others in turn, so that the picture shows which version is playing.
type edit struct{ what, file, text, dark, bright string }

const rounds = 5

// reload times from writing a file until a screenshot that shows the change is on disk.
func (s scratch) reload() error {
	if err := proc.RunAll(".", []string{"go", "install", "./cmd/qcmod", "./cmd/temblor"}); err != nil {
		return err
	}
	errs := []error{os.CopyFS(s.path("sdk/quake"), os.DirFS("sdk/quake")), os.CopyFS(s.path("game/logic"), os.DirFS("game/logic")), os.Mkdir(s.path("game/maps"), 0o755)}
	for _, name := range []string{"go.mod", "go.sum", "game/maps/start.map", "game/maps/temblor.wad"} {
		data, err := os.ReadFile(name)
		errs = append(errs, err, os.WriteFile(s.path(name), data, 0o644))
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	cmd := exec.Command("qcmod", "watch", s.path("game"), "--", "-builtin", "-headless", "-renderer", "soft", "-width", "640", "-height", "360", "-userdir", s.path("user"), "+map", "start")
	cmd.Stderr = os.Stderr
	input, err1 := cmd.StdinPipe()
	output, err2 := cmd.StdoutPipe()
	if err := errors.Join(err1, err2, cmd.Start()); err != nil {
		return err
	}
	g := game{input, bufio.NewScanner(output), s.path("user", "builtin", "shot.tga"), cmd.Process.Pid}
	g.send(strings.Repeat("wait;", 30) + "echo ready")
	_, err := g.await("ready")
	for _, e := range []edit{
		{"logic", "game/logic/logic.go", `func startFrame() { `, `func startFrame() { quake.LightStyle(0, "e"); `, `func startFrame() { quake.LightStyle(0, "m"); `},
		{"start.map", "game/maps/start.map", `"_minlight" "28"`, `"_minlight" "0"`, `"_minlight" "28"`},
	} {
		if err == nil {
			e.file = s.path(e.file)
			err = g.measure(e)
		}
	}
	g.send("quit")
	_, _ = g.await("the end")
	return errors.Join(err, cmd.Wait())
}

type game struct {
	input  io.Writer
	output *bufio.Scanner
	shot   string
	pid    int // of qcmod
}

func (g game) send(line string) { _, _ = fmt.Fprintln(g.input, line) } // await notices a game that has ended

func (g game) await(text string) (string, error) {
	for g.output.Scan() {
		if strings.Contains(g.output.Text(), text) {
			return g.output.Text(), nil
		}
	}
	return "", fmt.Errorf("the game ended before it said %q", text)
}

// brightness returns the mean level of a screenshot.
func (g game) brightness() (float64, error) {
	g.send("screenshot " + filepath.Base(g.shot))
	if _, err := g.await("Wrote"); err != nil {
		return 0, err
	}
	data, err := os.ReadFile(g.shot)
	if err != nil {
		return 0, err
	}
	p, err := picture.Decode(g.shot, data)
	sum := 0
	for i := 1; i < len(p.RGBA); i += 4 {
		sum += int(p.RGBA[i])
	}
	return float64(sum) / float64(p.Width*p.Height), err
}

func (g game) measure(e edit) error {
	original, err := os.ReadFile(e.file)
	if err != nil {
		return err
	}
	versions := []string{strings.Replace(string(original), e.text, e.dark, 1), strings.Replace(string(original), e.text, e.bright, 1)}
	// On a busy machine, CPU time says more than the clock does.
	var totals, builds, buildCPU, loadCPU, levels []float64
	for round := range rounds {
		start, toolBefore := time.Now(), proc.FamilySeconds(g.pid)
		if err := os.WriteFile(e.file, []byte(versions[round%2]), 0o644); err != nil {
			return err
		}
		_, err1 := g.await("made in")
		built, engineBefore := time.Since(start), proc.FamilySeconds(proc.Children(g.pid)...)
		_, err2 := g.await("Reloaded.")
		level, err := g.brightness()
		if err := errors.Join(err1, err2, err); err != nil {
			return err
		}
		totals, builds, levels = append(totals, time.Since(start).Seconds()), append(builds, built.Seconds()), append(levels, level)
		buildCPU, loadCPU = append(buildCPU, proc.FamilySeconds(g.pid)-toolBefore), append(loadCPU, proc.FamilySeconds(proc.Children(g.pid)...)-engineBefore)
		if round > 0 && (level-levels[round-1])*float64(round%2*2-1) < 1 {
			return fmt.Errorf("%s: the picture does not show the edit: its brightness has been %.1f", e.what, levels)
		}
	}
	fmt.Printf("%-10s save to screen %.2f s (at most %.2f s), of which building %.2f s; CPU: building %.2f s, loading and drawing %.2f s; medians of %d\n",
		e.what, report.Median(totals), slices.Max(totals), report.Median(builds), report.Median(buildCPU), report.Median(loadCPU), rounds)
	return nil
}
