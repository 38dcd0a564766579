//go:build linux

// Command draw3d draws the scenes of internal/render/specimen with both
// renderers and with the system's OpenGL, and prints how far the pictures
// differ. It fails if any two differ by a mean of more than 1 in 255.
//
// It needs Mesa's EGL and GLU (Debian: libegl-mesa0, libgl1, libglu1-mesa) and Vulkan, but no display.
package main

import (
	"errors"
	"flag"
	"fmt"
	"image"
	"os"
	"path/filepath"

	"github.com/temblor-engine/temblor/bench/internal/report"
	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/parity"
	"github.com/temblor-engine/temblor/internal/render/gpu"
	"github.com/temblor-engine/temblor/internal/render/soft"
	"github.com/temblor-engine/temblor/internal/render/specimen"
	"github.com/temblor-engine/temblor/internal/testenv/opengl"
)

func main() {
	out := flag.String("out", "", "save every picture in this `folder`")
	flag.Parse()
	if err := run(*out); err != nil {
		fmt.Fprintln(os.Stderr, "draw3d:", err)
		os.Exit(1)
	}
}

func run(out string) error {
	gl, err := opengl.Open("libGLU.so.1")
	if err != nil {
		return err
	}
	hardware, err := gpu.NewHeadless(gpudev.Options{})
	if err != nil {
		return err
	}
	software := soft.New(soft.Options{})
	defer func() { _, _ = hardware.Close(), software.Close() }()

	fmt.Printf("OpenGL: %s\nGPU: %s\n\nMean difference, of 255\n\n", gl.Name(), hardware.Device().Name())
	fmt.Printf("%-26s %9s %9s %9s\n", "scene", "gpu-GL", "soft-GL", "gpu-soft")
	var worst [3]float64
	for _, scene := range specimen.Scenes() {
		reference, glErr := picture(gl, scene)
		ofGPU, gpuErr := scene.Picture(hardware)
		ofSoft, softErr := scene.Picture(software)
		err := errors.Join(glErr, gpuErr, softErr)
		if err == nil && out != "" {
			name := filepath.Join(out, scene.Name)
			err = errors.Join(report.SavePictures(name+".gl.png", reference), report.SavePictures(name+".gpu.png", ofGPU), report.SavePictures(name+".soft.png", ofSoft))
		}
		if err != nil {
			return fmt.Errorf("%s: %w", scene.Name, err)
		}
		fmt.Printf("%-26s", scene.Name)
		for i, pair := range [3][2]*image.RGBA{{ofGPU, reference}, {ofSoft, reference}, {ofGPU, ofSoft}} {
			difference := parity.Compare(pair[0], pair[1]).Difference
			worst[i] = max(worst[i], difference)
			fmt.Printf(" %9.3f", difference)
		}
		fmt.Println()
	}
	fmt.Printf("%-26s %9.3f %9.3f %9.3f\n", "worst", worst[0], worst[1], worst[2])
	if max(worst[0], worst[1], worst[2]) > 1 {
		return errors.New("a mean difference is above 1")
	}
	return nil
}
