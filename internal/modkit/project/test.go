package project

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// progsVariable is sim.ProgsVariable. To import it would link package testing into qcmod.
const progsVariable = "TEMBLOR_SIM_PROGS"

// Test runs "go test" with flags on all the project's packages. The logic runs as bytecode if onVM is set or it is QuakeC.
func (p *Project) Test(ctx context.Context, onVM bool, flags []string) error {
	packages := []string{"./..."}
	tests := p.files(p.Dir, func(name string) bool { return strings.HasSuffix(name, "_test.go") })
	if tests == nil {
		return fmt.Errorf("%s: has no tests; they are Go files whose names end in _test.go, and docs/modding.md has examples", p.Dir)
	}
	if p.isProgram() { // "./..." would compile the whole engine for a program that has no tests
		packages = nil
		for _, file := range tests {
			if dir := "./" + nameFrom(p.Dir, filepath.Dir(file)); !slices.Contains(packages, dir) && !strings.Contains(dir, "testdata") {
				packages = append(packages, dir)
			}
		}
	}
	cmd, err := p.goCommand(ctx, slices.Concat([]string{"test"}, packages, flags)...)
	if err != nil {
		return err
	}
	progs := ""
	if onVM || p.Logic.File != "" {
		dir, err := os.MkdirTemp("", "qcmod")
		if err != nil {
			return err
		}
		defer os.RemoveAll(dir)
		if p.Logic.Dir == "" {
			return fmt.Errorf("%s: has no game logic", p.Dir)
		} else if _, _, err := p.run(step{name: logicStep, run: p.compileLogic}, target{dir: dir}); err != nil {
			return err
		}
		progs = filepath.Join(dir, "progs.dat")
	}
	cmd.Env = append(cmd.Env, progsVariable+"="+progs)
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("go test: %w", err)
	}
	return nil
}
