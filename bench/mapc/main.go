// Command mapc measures the map tools beside ericw-tools, on the same maps and cores.
//
//	go run ./bench/mapc -ericw DIR [-stages qbsp,vis,light] [-generate] [-keep DIR] MAP...
//
// Each stage of both toolchains starts from the same files: qbsp from the map, and
// vis and light from what ericw's earlier stages made. Our vis also runs on our
// qbsp's level, to compare the two chains. Without -ericw, ours run alone.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/temblor-engine/temblor/bench/internal/proc"
	"github.com/temblor-engine/temblor/internal/mapc/diag"
	"github.com/temblor-engine/temblor/internal/mapc/mapgen"
)

const generatedName = "generated"

type bench struct {
	ours, theirs string // folders of programs
	work         string
	stages       []string
	tables       tables
}

func main() {
	var b bench
	flag.StringVar(&b.theirs, "ericw", "", "the `folder` of ericw-tools' qbsp, vis and light")
	flag.StringVar(&b.work, "keep", "", "keep the levels in this `folder`")
	stages := flag.String("stages", "qbsp,vis,light,extra4,bounce", "what to measure; extra4 and bounce are light with that flag, and gpu is both, with -gpu for ours")
	generate := flag.Bool("generate", false, "add the generated map of 90,000 faces")
	write := flag.String("write", "", "only write the generated map and its WAD into this `folder`")
	flag.Parse()
	b.stages = strings.Split(*stages, ",")
	isUnknown := func(s string) bool { return s != "qbsp" && s != "vis" && !isLighting(s) }
	if flag.NArg() == 0 && !*generate && *write == "" || slices.ContainsFunc(b.stages, isUnknown) {
		flag.Usage()
		os.Exit(2)
	}
	var err error
	if *write != "" {
		_, err = mapgen.Generate(mapgen.Huge(1)).Write(*write, generatedName)
	} else {
		err = b.run(flag.Args(), *generate)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "mapc:", err)
		os.Exit(1)
	}
}

func isLighting(stage string) bool {
	return stage == "light" || stage == "extra4" || stage == "bounce" || stage == "gpu"
}

func (b *bench) run(maps []string, generate bool) (err error) {
	if b.work == "" {
		if b.work, err = os.MkdirTemp("", "mapc"); err != nil {
			return err
		}
		defer os.RemoveAll(b.work)
	}
	if b.work, err = filepath.Abs(b.work); err != nil {
		return err
	}
	b.ours = filepath.Join(b.work, "bin")
	const commands = proc.Module + "/cmd/"
	build := []string{"go", "build", "-o", b.ours + string(filepath.Separator), commands + "qbsp", commands + "vis", commands + "bspdiag"}
	if slices.ContainsFunc(b.stages, isLighting) {
		build = append(build, commands+"light")
	}
	if _, err := proc.Run("", build...); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, b.tables.print(os.Stdout)) }()
	if generate { // in another process, for the reason given at diff
		self, err := os.Executable()
		if err != nil {
			return err
		}
		if _, err := proc.Run("", self, "-write", b.work); err != nil {
			return err
		}
		maps = append(maps, filepath.Join(b.work, generatedName+".map"))
	}
	for _, path := range maps {
		if err := b.measureMap(path); err != nil {
			return err
		}
	}
	return nil
}

// A product is a level that one stage made, and what that cost.
type product struct {
	path      string
	cpu, wall time.Duration
	peak      int64 // bytes; 0 where the system does not say
}

func (p product) sideFile(ext string) string { return strings.TrimSuffix(p.path, ".bsp") + ext }

func (p product) has(ext string) bool { _, err := os.Stat(p.sideFile(ext)); return err == nil }

func (b *bench) measureMap(source string) error {
	source, err := filepath.Abs(source)
	if err != nil {
		return err
	}
	m := &mapRun{bench: b, source: source, name: strings.TrimSuffix(filepath.Base(source), filepath.Ext(source))}
	fmt.Fprintln(os.Stderr, "measuring", m.name)
	ours := m.stage(b.ours, "qbsp", "qbsp", product{})
	theirs := m.stage(b.theirs, "qbsp", "qbsp", product{})
	m.cost("qbsp", ours, theirs)
	input := theirs
	if b.theirs == "" {
		input = ours
	}
	if slices.Contains(b.stages, "vis") && input.has(".prt") {
		ourVis, theirVis := m.stage(b.ours, "vis", "vis", input), m.stage(b.theirs, "vis", "vis", input)
		m.cost("vis", ourVis, theirVis)
		if input = ourVis; b.theirs != "" {
			b.tables.addVis(m.name, m.diff(theirVis, ourVis))
			input, theirs = theirVis, theirVis
			if ours.has(".prt") {
				ours = m.stage(b.ours, "chain", "vis", ours)
			}
		}
	}
	if b.theirs != "" && slices.Contains(b.stages, "qbsp") {
		b.tables.addQbsp(m.name, !theirs.has(".pts"), !ours.has(".pts"), m.diff(theirs, ours))
	}
	for _, mode := range b.stages {
		if isLighting(mode) {
			m.light(mode, input)
		}
	}
	return m.err
}

// A mapRun measures one map. After its first error it does nothing.
type mapRun struct {
	*bench
	source, name string
	err          error
}

func (m *mapRun) cost(stage string, ours, theirs product) {
	if m.err == nil && slices.Contains(m.stages, stage) {
		m.tables.addCost(m.name, stage, ours, theirs)
	}
}

func (m *mapRun) light(mode string, input product) {
	flags := []string{"-lit"}
	var onlyOurs []string
	if mode == "gpu" {
		flags, onlyOurs = append(flags, "-extra4", "-bounce"), []string{"-gpu"}
	} else if mode != "light" {
		flags = append(flags, "-"+mode)
	}
	ours, theirs := m.stage(m.ours, mode, "light", input, slices.Concat(flags, onlyOurs)...), m.stage(m.theirs, mode, "light", input, flags...)
	if m.cost(mode, ours, theirs); m.theirs != "" {
		m.tables.addLight(m.name, mode, m.diff(theirs, ours))
	}
}

// stage runs a program from tools, in a folder of its own, on a copy of input or else on the map.
func (m *mapRun) stage(tools, label, program string, input product, args ...string) product {
	if tools == "" || m.err != nil {
		return product{}
	}
	if tools == m.theirs {
		label = "ericw-" + label
	}
	dir := filepath.Join(m.work, m.name, label)
	p := product{path: filepath.Join(dir, m.name+".bsp")}
	m.err = os.MkdirAll(dir, 0o755)
	if input.path == "" {
		args = append(args, "-wadpath", filepath.Dir(m.source), m.source)
	} else {
		for _, ext := range []string{".bsp", ".prt", ".pts", ".texinfo.json", ".content.json"} {
			m.err = errors.Join(m.err, copyIfThere(input.sideFile(ext), p.sideFile(ext)))
		}
	}
	if program == "vis" && tools == m.theirs {
		args = append(args, "-nostate") // or it would resume an earlier run
	}
	// ericw's tools lower their own priority unless told not to, which would cost them wall time on a busy machine.
	cmd := exec.Command(filepath.Join(tools, program), slices.Concat([]string{"-lowpriority", "0", "-nolog"}, args, []string{p.path})...)
	var output bytes.Buffer
	cmd.Stdout, cmd.Stderr = &output, &output
	start := time.Now()
	if err := cmd.Run(); err != nil {
		m.err = fmt.Errorf("%v: %w\n%s", cmd, err, output.Bytes()[max(output.Len()-2000, 0):])
		return product{}
	}
	if _, why, fellBack := strings.Cut(output.String(), "WARNING: -gpu"); fellBack { // its time would pass for the card's
		why, _, _ = strings.Cut(why, "\n")
		m.err = fmt.Errorf("%v: -gpu%s", cmd, why)
		return product{}
	}
	p.wall, p.cpu, p.peak = time.Since(start), proc.CPU(cmd), peakMemory(cmd.ProcessState)
	return p
}

// diff runs bspdiag as a program, to keep this one small: on Linux a child's peak memory starts from its parent's.
func (m *mapRun) diff(a, b product) (d diag.Difference) {
	if m.err != nil {
		return d
	}
	cmd := exec.Command(filepath.Join(m.ours, "bspdiag"), "diff", a.path, b.path, "-json")
	cmd.Stderr = os.Stderr
	var out []byte
	if out, m.err = cmd.Output(); m.err == nil {
		m.err = json.Unmarshal(out, &d)
	}
	return d
}

func copyIfThere(from, to string) error {
	source, err := os.Open(from)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.Create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}
