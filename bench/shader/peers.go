//go:build linux

package main

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gogpu/naga"

	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/compile/shader/files"
	"github.com/temblor-engine/temblor/internal/compile/shader/shadertest"
	"github.com/temblor-engine/temblor/internal/gpudev"
)

var glslangError = regexp.MustCompile(`ERROR.*`)

// askGlslang returns glslangValidator's objection to a program, or nil.
func (b *bench) askGlslang(pair files.Pair) (objection, err error) {
	kept := filepath.Join(b.cache, fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, b.alone, pair.Sources[0].Text, "\x00", pair.Sources[1].Text))))
	said, err := os.ReadFile(kept)
	if b.cache == "" || err != nil {
		if said, err = b.runGlslang(pair); err == nil && b.cache != "" {
			err = os.WriteFile(kept, said, 0o600)
		}
	}
	if len(said) > 0 {
		objection = errors.New(string(said))
	}
	return objection, err
}

func (b *bench) runGlslang(pair files.Pair) ([]byte, error) {
	dir, err := os.MkdirTemp("", "shader")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	cmd := exec.Command("glslangValidator", "-d") // a source with no version is 1.10, not ES
	if cmd.Dir = dir; !b.alone {
		cmd.Args = append(cmd.Args, "-l")
	}
	for stage, name := range []string{"a.vert", "a.frag"} {
		if source := pair.Sources[stage]; !source.Missing() {
			cmd.Args, err = append(cmd.Args, name), errors.Join(err, os.WriteFile(filepath.Join(dir, name), []byte(source.Text), 0o600))
		}
	}
	out, failure := cmd.CombinedOutput()
	if _, rejected := errors.AsType[*exec.ExitError](failure); rejected {
		return []byte(cmp.Or(string(glslangError.Find(out)), failure.Error())), err
	}
	return nil, errors.Join(err, failure)
}

// verdict prints how many of the trials had no fault, and returns an error unless all.
func verdict(who string, trials []*trial, fault func(i int) error) error {
	faults := 0
	for i, t := range trials {
		if err := fault(i); err != nil {
			faults++
			fmt.Printf("%s: %s: %s\n", t.Name, who, firstLine(err))
		}
	}
	if fmt.Printf("\n%s: %d of %d modules are valid.\n", who, len(trials)-faults, len(trials)); faults > 0 {
		return fmt.Errorf("%s rejects %d modules", who, faults)
	}
	return nil
}

func checkSPIRV(trials []*trial) error {
	return verdict("naga and spirv-val", trials, func(i int) error {
		code, err := naga.Compile(trials[i].module)
		if err == nil {
			cmd := exec.Command("spirv-val", "--target-env", "vulkan1.2", "-")
			cmd.Stdin = bytes.NewReader(code)
			if out, failure := cmd.CombinedOutput(); failure != nil {
				err = fmt.Errorf("%s%w", out, failure)
			}
		}
		if err != nil {
			trials[i].program = nil // a driver may crash on it
		}
		return err
	})
}

// comparePictures reports, and does not fail: with arbitrary uniforms, a program may do what GLSL leaves undefined.
func (b *bench) comparePictures(trials []*trial) error {
	dev, err := gpudev.Open(gpudev.Options{})
	if err != nil {
		return err
	}
	defer dev.Close()
	drawn, same, nearly := 0, 0, 0
	scene := shadertest.Standard()
	isState := func(p shader.Param) bool {
		return strings.HasPrefix(p.Name, "gl_") || strings.HasPrefix(p.Name, "state.")
	}
	for _, t := range trials {
		if t.own || t.program == nil || t.mesa != nil || slices.ContainsFunc(t.program.Params, isState) { // the scene has no lights or materials
			continue
		}
		d, err := b.difference(dev, scene, t)
		if err != nil {
			return fmt.Errorf("%s: %w", t.Name, err)
		}
		switch drawn++; {
		case d.Pixels == 0:
			same++
		case 50*d.Pixels <= scene.Width*scene.Height:
			nearly++
		default:
			fmt.Printf("%s: %d pixels differ from Mesa's, by up to %d\n", t.Name, d.Pixels, d.Worst)
		}
	}
	fmt.Printf("\nOf %d pictures on %s, %d are within %d levels of Mesa's in every pixel, and %d more in 98%% of them.\n",
		drawn, dev.Name(), same, shadertest.Tolerance, nearly)
	return nil
}

func (b *bench) difference(dev *gpudev.Device, scene *shadertest.Scene, t *trial) (d shadertest.Difference, err error) {
	rig, err := shadertest.NewRig(dev, t.program)
	if err != nil {
		return d, err
	}
	defer rig.Release()
	ours, err := rig.Draw(scene)
	theirs, failure := b.gl.Draw(scene, t.Pair, t.program)
	if err = errors.Join(err, failure); err != nil {
		return d, err
	}
	return shadertest.Compare(ours, theirs), nil
}
