package main

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/temblor-engine/temblor/bench/internal/report"
	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/render/flatspecimen"
	"github.com/temblor-engine/temblor/internal/render/gpu"
	"github.com/temblor-engine/temblor/internal/render/soft"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/sdk/draw2d"
)

// A stillScene is a square of entities, 32 units apart, around the origin.
type stillScene struct {
	*flatspecimen.Stage
	scene    draw2d.Scene
	renderer stream.Consumer

	recording, drawing []time.Duration
}

func newStillScene(count int, o options) (s *stillScene, err error) {
	s = &stillScene{Stage: flatspecimen.NewStage(o.width, o.height)}
	side := int(math.Sqrt(float64(count)))
	for i := 0; i < count && err == nil; i++ {
		_, err = s.scene.Spawn(draw2d.Components{
			Transform: draw2d.Transform{Position: vec{float32(i%side - side/2), float32(i/side - side/2)}.Scale(32)}, Color: draw2d.White(), Look: draw2d.Look{Size: vec{20, 20}},
		})
	}
	switch {
	case err != nil:
	case o.renderer == "soft":
		s.renderer = soft.New(soft.Options{})
	default:
		s.renderer, err = gpu.NewHeadless(gpudev.Options{})
	}
	return s, err
}

func (s *stillScene) draw(c *draw2d.Context) {
	s.scene.Sync()
	c.SetCamera(draw2d.Camera{})
	c.DrawScene(&s.scene)
}

// frame times recording, and then the renderer's own work. The GPU is idle by then, so that is not waiting.
func (s *stillScene) frame() error {
	const repeats = 100 // as one is too short for the clock
	var (
		f   *stream.Frame
		err error
	)
	began := time.Now()
	for range repeats {
		f, err = s.Record(s.draw)
	}
	recorded := time.Now()
	err = errors.Join(err, s.renderer.Draw(f))
	s.recording, s.drawing = append(s.recording, recorded.Sub(began)/repeats), append(s.drawing, time.Since(recorded))
	return errors.Join(err, s.renderer.Finish())
}

// report prints a line, and returns the microseconds of recording and of a whole frame.
func (s *stillScene) report() (recording, whole float64, err error) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f, err := s.Record(s.draw)
	runtime.ReadMemStats(&after)
	_, drawErr := s.Shoot(s.renderer, f)
	recording = 1e6 * report.Median(s.recording).Seconds()
	whole = recording + 1e6*report.Median(s.drawing).Seconds()
	trace := slices.DeleteFunc(s.Trace, func(line string) bool {
		return !strings.Contains(line, " bytes") && !strings.Contains(line, "rectangles")
	})
	fmt.Printf("%9d %10d %10.3f %10.1f %12d %8d   %s\n", s.scene.Len(), s.scene.Stats().Submitted, recording, whole, after.Mallocs-before.Mallocs, s.Stats().BytesUploaded, strings.Join(trace, "; "))
	return recording, whole, errors.Join(err, drawErr)
}

// still takes turns between the two scenes, so that they meet the same noise.
func still(o options) error {
	var scenes []*stillScene
	for _, count := range []int{10_000, million} {
		s, err := newStillScene(count, o)
		if err != nil {
			return err
		}
		defer func() { _ = s.renderer.Close() }()
		scenes = append(scenes, s)
	}
	for i := range 2 * o.frames {
		if err := scenes[i%2].frame(); err != nil {
			return err
		}
	}
	fmt.Printf("%s renderer, %dx%d, medians of %d frames\n\n%9s %10s %10s %10s %12s %8s   %s\n", o.renderer, o.width, o.height, o.frames,
		"entities", "submitted", "record us", "frame us", "allocations", "bytes", "the renderer's trace")
	smallRecording, smallWhole, smallErr := scenes[0].report()
	recording, whole, err := scenes[1].report()
	fmt.Printf("%9s %10s %10.2f %10.2f\n", "ratio", "", recording/smallRecording, whole/smallWhole)
	if max(recording/smallRecording, whole/smallWhole) > 1.2 {
		err = errors.Join(err, errors.New("a ratio is above 1.2"))
	}
	return errors.Join(smallErr, err)
}
