//go:build linux

package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/temblor-engine/temblor/bench/internal/proc"
)

// A test passes limits that no command reaches. Its comment names them, in lines such as these:
//
//	Limits: a.MaxOne, a.maxTwo.
//	Limits, on a GPU: a.MaxThree, in "the name of a subtest".
type test struct {
	dir, name string // the name is as the testing package prints it
	limits    []string
	onGPU     bool
}

var claim = regexp.MustCompile(`^// Limits(, on a GPU)?: (.*?)(?:, in "(.+)")?\.?$`)

// testsOfLimits fails for a claim that stands above anything but a test, since nothing would run it.
func testsOfLimits(tree fs.FS) (all []test, err error) {
	err = fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if name == ".git" && entry.IsDir() {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(name, "_test.go") {
			return err
		}
		text, err := fs.ReadFile(tree, name)
		if err != nil || !strings.Contains(string(text), "// Limits") {
			return err
		}
		tests, err := testsIn(name, text)
		all = append(all, tests...)
		return err
	})
	return all, err
}

func testsIn(name string, text []byte) (tests []test, err error) {
	places := token.NewFileSet()
	file, err := parser.ParseFile(places, name, text, parser.ParseComments)
	if err != nil {
		return nil, err
	}
	owners := map[*ast.CommentGroup]string{}
	for _, d := range file.Decls {
		if f, ok := d.(*ast.FuncDecl); ok {
			owners[f.Doc] = f.Name.Name
		}
	}
	for _, group := range file.Comments {
		for _, line := range group.List {
			parts := claim.FindStringSubmatch(line.Text)
			if parts == nil {
				continue
			}
			t := test{path.Dir(name), owners[group], constant.FindAllString(parts[2], -1), parts[1] != ""}
			if !strings.HasPrefix(t.name, "Test") {
				return nil, fmt.Errorf("%v: limits are named above something that is not a test", places.Position(line.Pos()))
			}
			if parts[3] != "" {
				t.name += "/" + strings.ReplaceAll(parts[3], " ", "_")
			}
			if last := len(tests) - 1; last >= 0 && tests[last].name == t.name && tests[last].onGPU == t.onGPU {
				tests[last].limits = append(tests[last].limits, t.limits...)
			} else {
				tests = append(tests, t)
			}
		}
	}
	return tests, nil
}

// verdict reads a verbose run of the test. One that matches nothing, or skips, also ends in PASS.
func (t test) verdict(said string) error {
	switch {
	case strings.Contains(said, "--- SKIP: "):
		return fmt.Errorf("skipped:\n%s", lastWords(said))
	case !strings.Contains(said, "--- PASS: "+t.name+" (") || !strings.Contains(said, "\nPASS\n"):
		return fmt.Errorf("did not pass:\n%s", lastWords(said))
	}
	return nil
}

// A tester builds each package's tests once, and keeps them beside the programs.
type tester struct {
	programs
	built map[string]error
}

// pass runs a test alone. Its cost includes making the input, so it is an upper bound on that of the refusal.
func (p tester) pass(t test) (string, error) {
	binary := filepath.Join(string(p.programs), "tests", t.dir+".test")
	if _, tried := p.built[t.dir]; !tried {
		_, p.built[t.dir] = proc.Run("", "go", "test", "-c", "-vet=off", "-o", binary, "./"+t.dir)
	}
	if err := p.built[t.dir]; err != nil {
		return "", err
	}
	alone := process{dir: t.dir, limit: patience,
		words: []string{binary, "-test.v", "-test.run", "^" + strings.ReplaceAll(regexp.QuoteMeta(t.name), "/", "$/^") + "$"}}
	c, _, err := withinASecond(func(times int) (cost, string, error) {
		c, said, err := alone.least(times)
		if err == nil {
			err = t.verdict(said)
		}
		return c, said, err
	})
	result := fmt.Sprintf("%v  %s", c, strings.Join(t.limits, ", "))
	if t.onGPU {
		result += " (needs a GPU driver, whose cost is included)"
	}
	return result, err
}
