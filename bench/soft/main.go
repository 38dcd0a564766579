// Soft measures Temblor's software renderer beside TyrQuake's in a timedemo,
// and then on more and more cores. The engines take turns, and each figure is
// the median of its runs. It needs Linux.
//
//	xvfb-run -s "-screen 0 1280x720x24" taskset -c 0,1 go run ./bench/soft -temblor PROGRAM -tyrquake PROGRAM -data id1 -progs progs.dat
//
// CPU time is the whole process's, loading included, and not the X server's.
package main

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/temblor-engine/temblor/bench/internal/peer"
	"github.com/temblor-engine/temblor/bench/internal/proc"
	"github.com/temblor-engine/temblor/bench/internal/report"
)

// The picture settings are those of the other benchmarks.
const settings = "vid_vsync 0\ngl_texture_anisotropy 1\ngl_texturemode GL_NEAREST_MIPMAP_LINEAR\ngamma 1\ncontrast 1\nviewsize 100\nhost_maxfps 1000\n"

type bench struct {
	temblor, tyrquake, data, progs string
	demo, threads, settings        string
	runs, width, height            int
	headless                       bool
	base                           string
}

type engine struct {
	name         string
	command, env []string
}

// The figures of a run.
const (
	framesPerSecond = iota
	cpuSeconds
	peakMB
	numFigures
)

func main() {
	var b bench
	flag.StringVar(&b.temblor, "temblor", "", "path of Temblor's `program`")
	flag.StringVar(&b.tyrquake, "tyrquake", "", "path of tyr-quake, built with USE_SDL=Y; without this `program` only Temblor is measured")
	flag.StringVar(&b.data, "data", "", "`folder` of LibreQuake's loose files (id1)")
	flag.StringVar(&b.progs, "progs", "", "path of a progs.dat `file`")
	flag.StringVar(&b.demo, "demo", "demo1", "`name` of the demo")
	flag.StringVar(&b.threads, "threads", "2", "`values` of GOMAXPROCS for Temblor, such as \"1 2 4 8 16\"")
	flag.StringVar(&b.settings, "settings", "", "more console `commands` for both engines")
	flag.IntVar(&b.runs, "runs", 3, "`number` of runs of each engine")
	flag.IntVar(&b.width, "width", 1280, "of the picture")
	flag.IntVar(&b.height, "height", 720, "of the picture")
	flag.BoolVar(&b.headless, "headless", false, "open no windows; TyrQuake still converts each frame to true colour")
	flag.Parse()
	if err := b.run(); err != nil {
		fmt.Fprintln(os.Stderr, "soft:", err)
		os.Exit(1)
	}
}

func (b *bench) run() (err error) {
	if b.temblor == "" || b.data == "" || b.progs == "" {
		return errors.New("-temblor, -data and -progs are all needed")
	}
	if b.base, err = os.MkdirTemp("", "temblor-bench"); err != nil {
		return err
	}
	defer os.RemoveAll(b.base)
	game := filepath.Join(b.base, "id1")
	if err := errors.Join(
		os.Mkdir(game, 0o700), peer.Pack(filepath.Join(game, "pak0.pak"), b.data, b.progs),
		os.WriteFile(filepath.Join(game, "bench.cfg"), []byte(settings+b.settings+"\ntimedemo "+b.demo+"\n"), 0o600),
	); err != nil {
		return err
	}

	engines := b.engines()
	runs := make([][numFigures][]float64, len(engines))
	for range max(b.runs, 1) {
		for i, e := range engines {
			figures, err := b.measure(&e)
			if err != nil {
				return fmt.Errorf("%s: %w", e.name, err)
			}
			for j, figure := range figures {
				runs[i][j] = append(runs[i][j], figure)
			}
		}
	}
	fmt.Printf("%-22s %20s %7s %12s %8s\n", b.demo, "fps (range)", "ratio", "CPU seconds", "peak MB")
	for i, e := range engines {
		fps := runs[i][framesPerSecond]
		fmt.Printf("%-22s %20s %7.2f %12.1f %8.0f\n", e.name, fmt.Sprintf("%.0f (%.0f-%.0f)", report.Median(fps), slices.Min(fps), slices.Max(fps)),
			report.Median(fps)/report.Median(runs[0][framesPerSecond]), report.Median(runs[i][cpuSeconds]), report.Median(runs[i][peakMB]))
	}
	return nil
}

// engines returns those to measure, starting with the one that the others are compared with.
func (b *bench) engines() (all []engine) {
	both := []string{"-basedir", b.base, "-noudp", "-window", "-width", strconv.Itoa(b.width), "-height", strconv.Itoa(b.height), "+exec", "bench.cfg"}
	driver, ours := "x11", []string{b.temblor, "-renderer", "soft", "-nosound", "-userdir", filepath.Join(b.base, "user")}
	if b.headless {
		driver, ours = "dummy", append(ours, "-headless")
	}
	if b.tyrquake != "" {
		// It crashes with -nosound. Left to itself, SDL would show its frames through OpenGL, which may be software too.
		all = append(all, engine{"TyrQuake", slices.Concat([]string{"stdbuf", "-oL", b.tyrquake, "-heapsize", "262144"}, both), []string{
			"HOME=" + b.base, "SDL_VIDEODRIVER=" + driver, "SDL_AUDIODRIVER=dummy", "SDL_RENDER_DRIVER=software", "SDL_FRAMEBUFFER_ACCELERATION=0",
		}})
	}
	for threads := range strings.FieldsSeq(b.threads) {
		all = append(all, engine{"Temblor, GOMAXPROCS " + threads, slices.Concat(ours, both), []string{"GOMAXPROCS=" + threads}})
	}
	return all
}

// measure runs an engine until it prints its frame rate.
func (b *bench) measure(e *engine) (figures [numFigures]float64, err error) {
	ctx, stop := context.WithTimeout(context.Background(), 10*time.Minute)
	defer stop()
	cmd := exec.CommandContext(ctx, e.command[0], e.command[1:]...)
	cmd.Env = append(os.Environ(), e.env...)
	output, err := cmd.StdoutPipe()
	if err != nil {
		return figures, err
	}
	cmd.Stderr = cmd.Stdout
	if err := cmd.Start(); err != nil {
		return figures, err
	}
	result, last := regexp.MustCompile(`\d+ frames +[\d.]+ seconds +([\d.]+) fps`), ""
	for lines := bufio.NewScanner(output); figures[framesPerSecond] == 0 && lines.Scan(); {
		last = lines.Text()
		if found := result.FindStringSubmatch(last); found != nil {
			figures[framesPerSecond], _ = strconv.ParseFloat(found[1], 64)
			figures[peakMB] = proc.PeakMB(cmd.Process.Pid)
		}
	}
	stop()
	_ = cmd.Wait() // it was killed, or has failed to give a figure
	if figures[framesPerSecond] == 0 {
		return figures, fmt.Errorf("no frame rate; its last words were %q", last)
	}
	figures[cpuSeconds] = proc.CPU(cmd).Seconds()
	return figures, nil
}
