package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/temblor-engine/temblor/bench/internal/report"
	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/render/flatspecimen"
	"github.com/temblor-engine/temblor/internal/render/gpu"
	"github.com/temblor-engine/temblor/internal/render/soft"
)

// check compares the renderers, and culling with none, on every scene.
func check(o options) error {
	var messages atomic.Int64
	warn := func(message string) { messages.Add(1); fmt.Println("validation:", message) }
	hardware, err := gpu.NewHeadless(gpudev.Options{Validate: o.validate, Warn: warn})
	if err != nil {
		return err
	}
	software := soft.New(soft.Options{})
	defer func() { _, _ = hardware.Close(), software.Close() }()
	if o.validate && !hardware.Device().Validating() {
		return errors.New("the validation layers are not installed")
	}
	fmt.Printf("%s, %dx%d, validating: %v\n\n%-24s %16s %26s\n", hardware.Device().Name(), o.width, o.height, o.validate, "scene", "gpu-soft, of 255", "frames changed by culling")
	var failures error
	for _, scene := range append(flatspecimen.Scenes(), flatspecimen.Crowd(o.crowd), flatspecimen.Largest()) {
		if !strings.Contains(scene.Name, o.only) {
			continue
		}
		r, err := scene.Check(hardware, software, o.width, o.height)
		if err == nil && o.out != "" {
			name := filepath.Join(o.out, scene.Name)
			err = errors.Join(report.SavePictures(name+".gpu.png", r.GPU), report.SavePictures(name+".soft.png", r.Soft))
		}
		if err != nil {
			return fmt.Errorf("%s: %w", scene.Name, err)
		}
		if fmt.Printf("%-24s %16.3f %26d\n", scene.Name, r.Difference, r.Culling); r.Err() != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", scene.Name, r.Err()))
		}
	}
	err = flatspecimen.CheckPipeline(hardware)
	extremes := flatspecimen.CheckExtremes(hardware, 300)
	fmt.Printf("\ncustom WGSL draws the calculated pixels: %v\nextreme numbers do no harm: %v\nvalidation messages: %d\n", err == nil, extremes == nil, messages.Load())
	if messages.Load() > 0 {
		err = errors.Join(err, errors.New("there were validation messages"))
	}
	return errors.Join(failures, err, extremes)
}
