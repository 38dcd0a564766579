// Package materialtest draws a studio's scenes with materials, by the way that a
// game's go: from files in a folder, through a material.Library, to a renderer.
package materialtest

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	gt "github.com/gogpu/gputypes"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/format/wad"
	"github.com/temblor-engine/temblor/internal/gpudev/gputest"
	"github.com/temblor-engine/temblor/internal/render/gpu"
	"github.com/temblor-engine/temblor/internal/render/material"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/render/studio"
	"github.com/temblor-engine/temblor/internal/vfs"
)

// NewRenderer returns a GPU renderer that is watched by the validation layers. Many scenes can share one.
func NewRenderer(t *testing.T) *gpu.Renderer {
	t.Helper()
	dev := gputest.Open(t)
	r, err := gpu.New(dev, dev.NewOffscreen(gt.TextureFormatRGBA8Unorm))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = r.Close() }) // which never fails
	return r
}

// Scene is a studio with a game's folder. Its Shoot waits for the materials.
type Scene struct {
	*studio.Studio
	Console *console.Console
	Library *material.Library
	Dir     string // the game's folder

	mu   sync.Mutex
	said bytes.Buffer
}

// New returns an empty scene with no materials.
func New(t *testing.T, r stream.Consumer) *Scene {
	t.Helper()
	base := t.TempDir()
	s := &Scene{Dir: filepath.Join(base, vfs.BaseGame)}
	if err := os.Mkdir(s.Dir, 0o755); err != nil {
		t.Fatal(err)
	}
	files, err := vfs.Mount(vfs.Options{Base: os.DirFS(base), BaseName: base})
	if err != nil {
		t.Fatal(err)
	}
	s.Console = console.New(transcript{s})
	s.Library = material.NewLibrary(files, s.Console)
	t.Cleanup(s.Library.Close)
	s.Studio = studio.New(t, nil)
	s.Use(r)
	return s
}

// Use changes the renderer.
func (s *Scene) Use(r stream.Consumer) { s.Renderer = shaded{r, s.Library} }

type shaded struct {
	stream.Consumer
	library *material.Library
}

func (s shaded) Draw(f *stream.Frame) error {
	s.library.Record(f)
	return s.Consumer.Draw(f)
}

type transcript struct{ *Scene }

func (t transcript) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.said.Write(p)
}

// Said returns what the console has printed since the last call.
func (s *Scene) Said() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.said.Reset()
	return s.said.String()
}

// Save writes a file, such as "glprogs/a.vfp", as an editor would.
func (s *Scene) Save(name, text string) {
	s.Helper()
	path := filepath.Join(s.Dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		s.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		s.Fatal(err)
	}
}

// Put is Save followed by reloadMaterials.
func (s *Scene) Put(name, text string) {
	s.Helper()
	s.Save(name, text)
	s.Console.Run("reloadMaterials")
}

// PutImage is Put for an image, whose name has no ending.
func (s *Scene) PutImage(name string, m image.Image) {
	s.Helper()
	var data strings.Builder
	if err := png.Encode(&data, m); err != nil {
		s.Fatal(err)
	}
	s.Put(name+".png", data.String())
}

// Declare makes text the whole of the game's materials.
func (s *Scene) Declare(text string) {
	s.Helper()
	s.Put("materials/test.mtr", text)
}

// Name names one of the world's textures, so that "textures/NAME" is its material. It returns the texture.
func (s *Scene) Name(texture int32, name string) int32 {
	f := s.World.BSP
	f.Textures = append(f.Textures, make([]wad.MipTex, len(s.World.Materials)-len(f.Textures))...)
	f.Textures[texture].Name = name
	return texture
}

// Quad covers the picture with a grey wall whose material is "textures/quad". In its own space it is at x = 32, from 32 to
// -32 in y and z, with its normal along -x, its tangent along -y and its bitangent along -z. UV is 0 at its top left, and 1 at its bottom right.
func (s *Scene) Quad() {
	s.Wall(s.Name(s.Material(stream.KindSolid, studio.Side, studio.Side, studio.Plain(studio.GreyIndex)), "quad"), 32, studio.Everything)
}
