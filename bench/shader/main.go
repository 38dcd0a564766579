//go:build linux

// Command shader runs public GLSL and ARB programs through our translator, Mesa
// and glslangValidator, and counts where the verdicts differ. It gives each
// module that we emit to naga and spirv-val and to Chromium, times translation,
// and with -draw compares our picture of each program with Mesa's.
//
//	go run ./bench/shader [-draw] FOLDER...
//
// Each folder is one row of the table. It may hold pairs of .vert and .frag, ARB
// programs under any name, RetroArch's .glsl, Jitter's .jxs and piglit's
// .shader_test. Programs in later versions of GLSL are left out. Our own
// samples, and any .wgsl, only add to the modules that are checked. The exit status
// is 1 if we accept a program that a reference rejects, or fewer than 95% of
// those that both accept, or if a module is invalid. A conformance suite finds faults
// in the references too, so with -alone it takes both of them to reject a program.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"golang.org/x/sys/unix"

	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/compile/shader/arb"
	"github.com/temblor-engine/temblor/internal/compile/shader/files"
	"github.com/temblor-engine/temblor/internal/compile/shader/glsl"
	"github.com/temblor-engine/temblor/internal/compile/shader/shadertest"
	"github.com/temblor-engine/temblor/internal/testenv/opengl"
)

type bench struct {
	alone, draw, verbose bool
	chromium, cache      string
	gl                   shadertest.OpenGL
}

// A trial is one program, and what each compiler made of it.
type trial struct {
	files.Pair
	folder              string
	own                 bool // one of ours, of which only the module is checked
	ours, mesa, glslang error
	program             *shader.Program
	module              string
	ourTime, mesaTime   time.Duration
}

func main() {
	var b bench
	flag.BoolVar(&b.alone, "alone", false, "judge each file by itself, without linking or translating, as a conformance suite wants")
	flag.BoolVar(&b.draw, "draw", false, "draw each program with Mesa and with WebGPU")
	flag.BoolVar(&b.verbose, "v", false, "say why we reject each program that both references accept")
	flag.StringVar(&b.chromium, "chromium", "chromium", "the browser; empty to leave it out")
	flag.StringVar(&b.cache, "cache", "", "keep glslangValidator's verdicts in this `folder`")
	if flag.Parse(); flag.NArg() == 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := b.run(flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "shader:", err)
		os.Exit(1)
	}
}

func (b *bench) run(folders []string) (err error) {
	if err = os.Setenv("MESA_SHADER_CACHE_DISABLE", "true"); err != nil { // or its times are those of a disk
		return err
	}
	if b.gl.Library, err = opengl.Open(); err != nil {
		return err
	}
	fmt.Printf("OpenGL: %s\n\n", b.gl.Name())
	var trials []*trial
	for _, folder := range folders {
		pairs, err := collect(folder, b.alone)
		if err != nil {
			return err
		}
		for _, pair := range pairs {
			trials = append(trials, &trial{Pair: pair, folder: filepath.Base(folder), own: pair.Language == shader.WGSL})
		}
	}
	for _, sample := range shadertest.Samples() {
		if !b.alone {
			trials = append(trials, &trial{Pair: sample.Pair, own: true})
		}
	}
	failure := b.gl.InContext(1, 1, func() {
		for i := 0; i < len(trials) && err == nil; i++ {
			err = b.judge(trials[i])
		}
	})
	if err = errors.Join(err, failure); err != nil {
		return err
	}
	if err = b.tabulate(trials); b.alone {
		return err
	}
	trials = slices.DeleteFunc(trials, func(t *trial) bool { return t.ours != nil })
	reportTimes(trials)
	if err = errors.Join(err, checkSPIRV(trials)); b.chromium != "" {
		err = errors.Join(err, checkInBrowser(b.chromium, trials))
	}
	if b.draw {
		err = errors.Join(err, b.comparePictures(trials))
	}
	return err
}

// cpuTime is that of the whole process, so it counts the garbage collector and not other work on the machine.
func cpuTime() time.Duration {
	var t unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &t) // Linux always has this clock
	return time.Duration(t.Nano())
}

func (b *bench) judge(t *trial) (err error) {
	start := cpuTime()
	if !t.own {
		t.mesa = b.gl.Accepts(t.Pair, !b.alone)
	}
	if t.mesaTime = cpuTime() - start; t.Language == shader.GLSL && !t.own {
		if t.glslang, err = b.askGlslang(t.Pair); err != nil {
			return err
		}
	}
	if b.alone && !t.own {
		check := map[shader.Language]func(shader.Source, shader.Stage) error{shader.GLSL: glsl.Check, shader.ARB: arb.Check}[t.Language]
		for stage, source := range t.Sources {
			if !source.Missing() {
				t.ours = errors.Join(t.ours, check(source, shader.Stage(stage)))
			}
		}
		return nil
	}
	start = cpuTime()
	if t.program, t.ours = t.Translate(); t.ours == nil {
		t.module, err = t.program.Module(shadertest.Host(t.program))
	}
	t.ourTime = cpuTime() - start
	return err
}

// A tally counts programs by how many references reject them, and those of each kind that we accept.
type tally struct{ all, accepted [3]int }

func firstLine(err error) string {
	line, _, _ := strings.Cut(err.Error(), "\n")
	return line
}

func (b *bench) tabulate(trials []*trial) error {
	const valid, disputed, invalid = 0, 1, 2
	var rows []string
	tallies := map[string]*tally{"all": {}}
	for _, t := range trials {
		if t.own {
			continue
		}
		row, kind := t.folder+" "+t.Language.String(), disputed
		if tallies[row] == nil {
			rows, tallies[row] = append(rows, row), &tally{}
		}
		if t.mesa == nil && t.glslang == nil {
			kind = valid
		} else if t.mesa != nil && (t.glslang != nil || t.Language == shader.ARB) {
			kind = invalid
		}
		for _, sum := range []*tally{tallies[row], tallies["all"]} {
			if sum.all[kind]++; t.ours == nil {
				sum.accepted[kind]++
			}
		}
		switch {
		case t.ours == nil && t.mesa != nil:
			fmt.Printf("%s: accepted, but Mesa says: %s\n", t.Name, firstLine(t.mesa))
		case t.ours == nil && t.glslang != nil:
			fmt.Printf("%s: accepted, but glslang says: %s\n", t.Name, firstLine(t.glslang))
		case t.ours != nil && kind == valid && b.verbose:
			fmt.Println("rejected:", firstLine(t.ours))
		}
	}
	w := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(w, "\nWe accept\tof those both accept\tof those only one does\tof those neither does")
	for _, row := range append(rows, "all") {
		t := tallies[row]
		_, _ = fmt.Fprintf(w, "%s\t%d of %d\t%d of %d\t%d of %d\n", row,
			t.accepted[valid], t.all[valid], t.accepted[disputed], t.all[disputed], t.accepted[invalid], t.all[invalid])
	}
	if err := w.Flush(); err != nil {
		return err
	}
	if t := tallies["all"]; t.all[valid] == 0 || 100*t.accepted[valid] < 95*t.all[valid] ||
		t.accepted[invalid] > 0 || t.accepted[disputed] > 0 && !b.alone {
		return errors.New("our verdicts are too far from the references'")
	}
	return nil
}

func reportTimes(trials []*trial) {
	for _, language := range []shader.Language{shader.GLSL, shader.ARB} {
		var ours, mesa []time.Duration
		for _, t := range trials {
			if t.Language == language && !t.own {
				ours, mesa = append(ours, t.ourTime), append(mesa, t.mesaTime)
			}
		}
		slices.Sort(ours)
		slices.Sort(mesa)
		if n := len(ours); n > 0 {
			fmt.Printf("\n%s to WGSL, in CPU time: median %.2f ms, 95th percentile %.2f ms. Mesa's compile and link: median %.2f ms.\n",
				language, 1e3*ours[n/2].Seconds(), 1e3*ours[n*95/100].Seconds(), 1e3*mesa[n/2].Seconds())
		}
	}
}
