// Command draw2d measures and checks the 2D layer.
//
//	draw2d speed   frame rates under heavy loads, through sdk/draw2d/display
//	draw2d still   the processor time of a still scene of a million entities, against one of 10,000
//	draw2d check   how far the GPU's pictures are from software's, and whether culling changes them
//
// It needs no display. Each fails if its figure misses the target: 60 frames a
// second, a ratio of 1.2, and a mean difference of 1 in 255. It also builds for js/wasm.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime/pprof"

	"github.com/temblor-engine/temblor/sdk/draw2d"
)

type options struct {
	width, height, frames, crowd int
	renderer, only, out          string
	validate                     bool
}

func main() {
	var o options
	flag.IntVar(&o.width, "width", 1920, "the picture's width")
	flag.IntVar(&o.height, "height", 1080, "the picture's height")
	flag.IntVar(&o.frames, "frames", 300, "speed, still: how many frames to time")
	flag.StringVar(&o.renderer, "renderer", "gpu", "speed, still: gpu or soft")
	flag.StringVar(&o.only, "only", "", "speed, check: only the loads or scenes whose names hold this `text`")
	flag.StringVar(&o.out, "out", "", "speed, check: save pictures in this `folder`")
	flag.IntVar(&o.crowd, "crowd", draw2d.MaxSprites, "check: the sprites in the crowded scene")
	flag.BoolVar(&o.validate, "validate", false, "check: load Vulkan's validation layers, and fail on any message")
	profile := flag.String("cpuprofile", "", "write a profile to this `file`")
	flag.Parse()
	run := map[string]func(options) error{"speed": speed, "still": still, "check": check}[flag.Arg(0)]
	if run == nil || flag.NArg() != 1 || o.frames < 1 {
		fmt.Fprintln(os.Stderr, "usage: draw2d [flags] speed|still|check")
		flag.PrintDefaults()
		os.Exit(2)
	}
	if err := profiled(*profile, func() error { return run(o) }); err != nil {
		fmt.Fprintln(os.Stderr, "draw2d:", err)
		os.Exit(1)
	}
}

func profiled(path string, run func() error) error {
	if path == "" {
		return run()
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	if err = pprof.StartCPUProfile(file); err == nil {
		err = run()
		pprof.StopCPUProfile()
	}
	return errors.Join(err, file.Close())
}
