package gpu

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/asset"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/mapc/mapgen"
	"github.com/temblor-engine/temblor/internal/mapc/qbsp"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/render/studio"
	"github.com/temblor-engine/temblor/internal/vfs"
)

// The dark wall is so small that its one sample's pixel has its middle two luxels away, in the bright wall's lightmap.
func multisampling(s *studio.Studio) {
	s.Frame.Settings.Sampling, s.Frame.Settings.ClearColor = stream.Sampling{Samples: 2, EdgesOnly: true}, stream.Color{}
	paint := s.Paint(stream.KindSolid, studio.GreyIndex)
	s.Brush().Transform = stream.Place(geom.Vec3{31.75, 0, -0.5}, geom.Vec3{}, 1.0/128)
	s.LitWall(paint, studio.Even(0, 0, 51))
	s.Brush().Origin[0] = -100
	s.LitWall(paint, studio.Even(255, 0, 0))
	s.Shoot()
	left, right := s.Picture.RGBAAt(31, 32), s.Picture.RGBAAt(32, 32)
	if s.Traced("pass resample") != 0 || left.R != 0 || right.R != 0 || left.B+right.B == 0 {
		s.Errorf("the pixels are %v and %v, after %q", left, right, s.Trace)
	}
}

// What does not fit a device is named once and left out, and the rest is drawn.
func smallDevice(s *studio.Studio) {
	r := s.Renderer.(*Renderer)
	level, meshes := r.residents.level.most, r.residents.meshes.mostBytes
	var declined []string
	defer func() { r.residents.level.most, r.residents.meshes.mostBytes, r.Declined = level, meshes, nil }()
	r.residents.level.most.side, r.residents.meshes.mostBytes = 256, 2<<20
	r.Declined = func(what string) { declined = append(declined, what) }

	s.LitWall(s.Paint(stream.KindSolid, studio.GreyIndex), studio.Even(51, 51, 51))
	*s.Wall(0, 16, studio.RightHalf) = stream.Surface{LightSize: [2]int32{257, 1}, NumStyles: 1}
	s.World.Light = append(s.World.Light, make([]byte, 3*257)...)
	m := s.Card(0)
	mesh := s.Registry.Snapshot().Meshes[m.Mesh]
	mesh.Name, mesh.Poses = "giant", slices.Repeat(mesh.Poses, 1<<16)
	s.Frame.Scene.Models = []stream.Model{m}
	s.Shoot()
	s.Expect(10, 10, studio.RGB{40, 40, 40})
	s.Expect(50, 10, studio.RGB{100, 100, 100})
	if len(declined) != 2 || !strings.Contains(declined[0], "giant, as the level's models pass 2 MB") || !strings.Contains(declined[1], "256 luxels") {
		s.Errorf("declined %q", declined)
	}
}

// Two generated maps are seen whole from above, with every door, a mesh at each, and all the lights there can be.
func drawsDoNotGrow(s *studio.Studio) {
	base := s.TempDir()
	if err := os.CopyFS(filepath.Join(base, "id1/gfx"), os.DirFS("../../../conformance/testdata/game/gfx")); err != nil {
		s.Fatal(err)
	}
	var draws, faces []int
	for _, side := range []int{3, 7} {
		path, err := mapgen.Generate(mapgen.Spec{Seed: 2, Side: side, Models: 750, Textures: 20 * side}).Write(filepath.Join(base, "id1"), "map")
		if err != nil || qbsp.Main([]string{"-noclip", path}, io.Discard, io.Discard) != 0 {
			s.Fatal("the map did not compile:", err)
		}
		files, err := vfs.Mount(vfs.Options{Base: os.DirFS(base)})
		if err != nil {
			s.Fatal(err)
		}
		library := asset.NewLibrary(files, console.New(io.Discard))
		set, err := library.Load([]string{"", "map.bsp"})
		if err != nil {
			s.Fatal(err)
		}
		level, scene := set.World(), &s.Frame.Scene
		scene.World, scene.Visible = s.Registry.AddWorld(level.World), slices.Repeat([]byte{255}, level.BSP.VisRowSize())
		for i := range level.Materials {
			m := &level.Materials[i]
			m.Texture = s.Registry.AddTexture(library.Registry.Snapshot().Textures[m.Texture])
		}
		scene.Camera.Origin, scene.Camera.Angles, scene.Brushes = geom.Vec3{0, 0, 2000}, geom.Vec3{90}, nil
		for i, model := range level.BSP.Models[1:] {
			scene.Brushes = append(scene.Brushes, stream.Brush{Transform: stream.Place(geom.Vec3{}, geom.Vec3{}, 1), World: scene.World, Model: int32(1 + i), Alpha: 1})
			scene.Models = append(scene.Models, s.Card(0))
			scene.Lights = append(scene.Lights, stream.Light{Origin: model.Bounds.Center(), Radius: 200})
		}
		s.Shoot()
		draws, faces = append(draws, s.Traced("draw")), append(faces, len(level.Surfaces))
	}
	// Walls, water, sky, meshes and the void.
	if faces[1] < 5*faces[0] || !slices.Equal(draws, []int{5, 5}) {
		s.Errorf("%v faces took %v draws; the last were %q", faces, draws, s.Trace)
	}
}
