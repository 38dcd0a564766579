package project

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/temblor-engine/temblor/internal/inputfile"
)

// manifestName is the file in data that says what Make put there.
const manifestName = ".made"

// A record is what a step read and wrote when it last ran.
type record struct {
	Sum      string
	Products []string
}

// MakeData brings the data folder up to date. It removes only files that it made itself, once their sources are gone.
func (p *Project) MakeData() (err error) {
	before, after := map[string]record{}, map[string]record{}
	if text, err := inputfile.Read(p.path(dataDir, manifestName)); err == nil {
		_ = json.Unmarshal(text, &before) // without it, all is made again
	}
	makers := map[string]string{}
	for _, s := range p.steps() {
		r := before[s.name]
		// Logic may import from outside the project, and is quick.
		if s.name == logicStep || r.Sum != s.sum() || s.lostOutput() || slices.ContainsFunc(r.Products, func(name string) bool { return !p.has(filepath.Join(dataDir, name)) }) {
			made, sum, failure := p.run(s, target{dir: p.Data()})
			if r.Sum = ""; failure == nil {
				r = record{sum, made}
			}
			err = errors.Join(err, failure)
		}
		after[s.name] = r
		for _, name := range r.Products {
			if other, taken := makers[name]; taken {
				err = errors.Join(err, fmt.Errorf("%s and %s both make %s", other, s.name, name))
			}
			makers[name] = s.name
		}
	}
	for _, r := range before {
		for _, name := range r.Products {
			if makers[name] == "" && fs.ValidPath(name) {
				_ = os.Remove(p.path(dataDir, name)) // it may be gone already
			}
		}
	}
	text, _ := json.MarshalIndent(after, "", "\t") // strings cannot fail
	return errors.Join(err, writeIfChanged(p.path(dataDir, manifestName), text))
}

// run runs a step, and returns the names of the files that it wrote and the sum of what it read.
// The sum is "" if a file was saved meanwhile, since the step may have read either version.
func (p *Project) run(s step, to target) (names []string, sum string, err error) {
	start, stamp, sum := time.Now(), s.stamp(), s.sum()
	made, err := s.run(to)
	if s.stamp() != stamp {
		sum = ""
	}
	if err != nil {
		return nil, sum, err
	}
	names = slices.Sorted(maps.Keys(made))
	for _, name := range names {
		if err := writeIfChanged(filepath.Join(to.dir, name), made[name]); err != nil {
			return nil, "", err
		}
	}
	p.sayf("%s: made in %.2f s", s.name, time.Since(start).Seconds())
	return names, sum, nil
}

// Make builds the data and then, if the project is a program, that. It returns
// the program's path, which is output or by default the folder's name.
func (p *Project) Make(ctx context.Context, output string) (program string, err error) {
	if err := p.MakeData(); err != nil || !p.isProgram() {
		return "", err
	}
	if output == "" {
		output = p.path(executable(p.Name()))
	}
	if program, err = filepath.Abs(output); err != nil {
		return "", err
	}
	cmd, err := p.goCommand(ctx, "build", "-ldflags=-w", "-o", program, ".") // debugging tables are half of the time that linking takes
	if err != nil {
		return "", err
	}
	if err := cmd.Run(); err != nil {
		return "", fmt.Errorf("go build: %w", err)
	}
	p.sayf("%s: the game, with its data inside", output)
	return program, nil
}
