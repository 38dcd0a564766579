package shadertest

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/compile/shader/files"
	"github.com/temblor-engine/temblor/internal/testenv"
	"github.com/temblor-engine/temblor/internal/testenv/opengl"
)

// NeedOpenGL returns the system's OpenGL if it is Mesa, or skips the test. NVIDIA's
// is laxer in some things, and refuses some valid programs.
func NeedOpenGL(tb testing.TB) OpenGL {
	tb.Helper()
	library, err := opengl.Open()
	if err != nil || !strings.Contains(library.Name(), " Mesa ") {
		testenv.Missing(tb, "Mesa's OpenGL (Debian packages libegl1, libegl-mesa0, libgl1 and libgl1-mesa-dri)")
	}
	return OpenGL{library}
}

// Reference returns OpenGL's picture of a program: the sum of one for each scene.
// If TEMBLOR_OPENGL_PICTURES names a folder the picture is kept there, under the
// test's name, so that the test can be run again on a machine with no Mesa.
func Reference(tb testing.TB, pair files.Pair, scenes ...*Scene) *image.RGBA {
	tb.Helper()
	check := func(err error) {
		if tb.Helper(); err != nil {
			tb.Fatal(err)
		}
	}
	folder := os.Getenv("TEMBLOR_OPENGL_PICTURES")
	path := filepath.Join(folder, strings.ReplaceAll(tb.Name(), "/", "-")+".png")
	if kept, err := os.ReadFile(path); folder != "" && err == nil {
		picture, err := png.Decode(bytes.NewReader(kept))
		check(err)
		return picture.(*image.RGBA)
	}
	p, err := pair.Translate()
	check(err)
	gl, sum := NeedOpenGL(tb), image.NewRGBA(image.Rect(0, 0, scenes[0].Width, scenes[0].Height))
	for _, s := range scenes {
		picture, err := gl.Draw(s, pair, p)
		check(err)
		for i, level := range picture.Pix {
			sum.Pix[i] = byte(min(int(sum.Pix[i])+int(level), 255))
		}
	}
	colors := map[[4]byte]bool{}
	for pixel := range slices.Chunk(sum.Pix, 4) {
		colors[[4]byte(pixel)] = true
	}
	if len(colors) < 2 {
		tb.Fatal("OpenGL's picture is all one colour, which would prove little")
	}
	if folder != "" {
		var encoded bytes.Buffer
		check(png.Encode(&encoded, sum))
		check(os.WriteFile(path, encoded.Bytes(), 0o600))
	}
	return sum
}
