// Picture compares Temblor's screenshots with Ironwail's, on fixed views and
// frames of demos. It prints each mean difference and brightness, writes the
// two pictures side by side with their difference, and exits with status 1 if
// any differs by over 4% of its mean level or 3% in brightness.
//
//	go run ./bench/picture -temblor PROGRAM -ironwail PROGRAM -data id1 -progs progs.dat -o DIR
package main

import (
	"errors"
	"flag"
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"regexp"

	"github.com/temblor-engine/temblor/bench/internal/peer"
	"github.com/temblor-engine/temblor/bench/internal/report"
	"github.com/temblor-engine/temblor/internal/parity"
)

type comparer struct {
	*peer.Setup
	out, only                   string
	reuse, verbose              bool
	width, height               int
	mostDifferent, mostBrighter float64
}

func main() {
	c := comparer{Setup: peer.Flags(flag.CommandLine)}
	flag.StringVar(&c.out, "o", "pictures", "`folder` for the pictures")
	flag.StringVar(&c.only, "only", "", "run only the maps and demos that match this `regexp`")
	flag.BoolVar(&c.reuse, "reuse", false, "use Ironwail's pictures from an earlier run, where the folder has them")
	flag.BoolVar(&c.verbose, "v", false, "print Temblor's output")
	flag.IntVar(&c.width, "width", 640, "of the pictures")
	flag.IntVar(&c.height, "height", 360, "of the pictures")
	flag.Float64Var(&c.mostDifferent, "difference", 4, "the greatest mean difference allowed, in `percent` of the mean level")
	flag.Float64Var(&c.mostBrighter, "brightness", 3, "the greatest difference in brightness allowed, in `percent`")
	flag.Parse()
	if err := c.run(); err != nil {
		fmt.Fprintln(os.Stderr, "picture:", err)
		os.Exit(1)
	}
}

func (c *comparer) run() error {
	only, err := regexp.Compile(c.only)
	if err != nil {
		return err
	}
	defer c.Close()
	if err := errors.Join(c.Open(), os.MkdirAll(c.out, 0o750)); err != nil {
		return err
	}
	fmt.Printf("%-22s %10s %10s %9s %11s\n", "view", "mean level", "difference", "of level", "brightness")
	var failures []error
	for _, s := range sessions() {
		if !only.MatchString(s.name) || s.optional && c.only == "" {
			continue
		}
		if err := errors.Join(c.shoot(&c.Ironwail, &s, c.reuse), c.shoot(&c.Temblor, &s, false)); err != nil {
			failures = append(failures, err)
			continue
		}
		for _, shot := range s.shots {
			failures = append(failures, c.compare(shot.name))
		}
	}
	return errors.Join(failures...)
}

func (c *comparer) path(e *peer.Engine, name string) string {
	return filepath.Join(c.out, e.Name, name+".png")
}

// shoot puts an engine's pictures in a folder named for it.
func (c *comparer) shoot(e *peer.Engine, s *session, reuse bool) error {
	if _, err := os.Stat(c.path(e, s.shots[len(s.shots)-1].name)); err == nil && reuse {
		return nil
	}
	result, err := e.Run(peer.Job{Width: c.width, Height: c.height, Script: s.script(e)})
	if err != nil {
		return err
	}
	if c.verbose && e == &c.Temblor {
		fmt.Print(result.Output)
	}
	for _, shot := range s.shots {
		path, err := result.Screenshot(shot.name)
		if err != nil {
			return fmt.Errorf("%s: %w", e.Name, err)
		}
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		if err := errors.Join(os.MkdirAll(filepath.Join(c.out, e.Name), 0o750), os.WriteFile(c.path(e, shot.name), data, 0o600)); err != nil {
			return err
		}
	}
	return nil
}

func (c *comparer) compare(name string) error {
	ours, err := parity.LoadPicture(c.path(&c.Temblor, name))
	if err != nil {
		return err
	}
	theirs, err := parity.LoadPicture(c.path(&c.Ironwail, name))
	if err != nil {
		return err
	}
	if ours.Rect != theirs.Rect {
		return fmt.Errorf("%s: the pictures are %v and %v", name, ours.Rect.Max, theirs.Rect.Max)
	}
	m := parity.Compare(ours, theirs)
	different, brighter := 100*m.Difference/m.ReferenceLevel, 100*(m.Level/m.ReferenceLevel-1)
	fmt.Printf("%-22s %10.1f %10.2f %8.2f%% %+10.2f%%\n", name, m.ReferenceLevel, m.Difference, different, brighter)

	if err := report.SavePictures(filepath.Join(c.out, name+".png"), ours, theirs, eightfoldDifference(ours, theirs)); err != nil {
		return err
	}
	if different <= c.mostDifferent && math.Abs(brighter) <= c.mostBrighter {
		return nil
	}
	return fmt.Errorf("%s differs too much", name)
}

func eightfoldDifference(ours, theirs *image.RGBA) *image.RGBA {
	difference := image.NewRGBA(ours.Rect)
	for i, a := range ours.Pix {
		if difference.Pix[i] = 8 * min(max(a, theirs.Pix[i])-min(a, theirs.Pix[i]), 31); i%4 == 3 {
			difference.Pix[i] = 255
		}
	}
	return difference
}
