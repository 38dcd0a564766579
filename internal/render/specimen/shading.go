package specimen

import "github.com/temblor-engine/temblor/sdk/draw3d"

type rgba = draw3d.Color

func lightScenes() []Scene {
	white := rgba{1, 1, 1, 1}
	lit := func(s *Stage) {
		s.camera()
		s.Lighting.Enabled = true
		s.SetLight(0, draw3d.Light{Enabled: true, Ambient: rgba{0.3, 0.2, 0.1}, Diffuse: white, Specular: white, Position: draw3d.Vec3{1, 2, 2}})
	}
	wall := func(s *Stage) {
		s.mesh(24, func(u, v float32) draw3d.Vertex {
			return draw3d.Vertex{Position: draw3d.Vec3{3*u - 1.5, 2.2*v - 1.1}, Normal: draw3d.Vec3{2: 1}}
		})
	}
	return []Scene{
		{"light-directional", func(s *Stage) {
			s.cells(2, 2, func(i int) {
				s.ModelView.Rotate(float32(90*i), 0, 0, 1)
				lit(s)
				s.ModelView.Rotate(70, 0, 1, 0) // the light must not follow
				s.Flat = i == 3
				s.ball()
			})
		}},
		{"light-specular", func(s *Stage) {
			s.cells(3, 2, func(i int) {
				lit(s)
				s.Material.Specular, s.Material.Shininess = rgba{0.9, 0.6, 0.3}, []float32{0, 8, 128}[i%3]
				s.Material.Diffuse, s.Material.Emission = rgba{0.1, 0.3, 0.6, 1}, rgba{0.1, 0, 0.1}
				s.Lighting.LocalViewer, s.Lighting.Ambient = i >= 3, rgba{0, 0.6, 0}
				s.ball()
			})
		}},
		{"light-attenuation", func(s *Stage) {
			s.cells(2, 2, func(i int) {
				s.camera()
				s.Lighting.Enabled = true
				s.SetLight(3, draw3d.Light{
					Enabled: true, Ambient: rgba{1, 0, 0}, Diffuse: white, Position: draw3d.Vec3{0.4, 0.2, 0.6}, Positional: true,
					Attenuation: []draw3d.Vec3{{}, {2, 0, 0}, {0, 1.5, 0}, {0.3, 0.2, 1.5}}[i],
				})
				wall(s)
			})
		}},
		{"light-eight-spots", func(s *Stage) {
			s.camera()
			s.Lighting.Enabled = true
			for i := range draw3d.NumLights {
				s.ModelView.Rotate(45, 0, 0, 1)
				s.SetLight(i, draw3d.Light{
					Enabled: true, Diffuse: rgba{float32((i + 1) & 1), float32((i+1)&2) / 2, 0.3 + float32((i+1)&4)/6},
					Position: draw3d.Vec3{0.3, 0, 1}, Positional: true,
					SpotDirection: draw3d.Vec3{1, 0, -2}, SpotCutoff: float32(13 + 3*i), SpotExponent: float32(3 * i),
				})
			}
			wall(s)
		}},
		{"color-material", func(s *Stage) {
			s.cells(3, 2, func(i int) {
				lit(s)
				s.Material.Follow, s.Material.Shininess = draw3d.Follow(i), 4
				s.Material.Diffuse, s.Blend = rgba{0.5, 0.4, 0.2, 0.8}, draw3d.Blend{Source: draw3d.SourceAlpha}
				s.ball()
			})
		}},
		{"light-normals", func(s *Stage) {
			s.cells(2, 2, func(i int) {
				lit(s)
				s.Lighting.Normalize, s.Lighting.TwoSided = i == 1, i == 3
				if i >= 2 {
					s.Cull = draw3d.CullFront
				}
				s.ModelView.Rotate(30, 1, 1, 1)
				s.ModelView.Scale(1.4, 0.6, 0.8)
				s.ball()
			})
		}},
	}
}

func fragmentScenes() []Scene {
	fog := func(mode draw3d.FogMode) func(*Stage) {
		return func(s *Stage) {
			s.camera()
			s.Fog = draw3d.Fog{Mode: mode, Color: rgba{0.2, 0.4, 0.8, 1}, Density: 0.3, Start: 2, End: 7}
			s.floor()
			s.ModelView.Rotate(80, 0, 1, 0)
			s.ModelView.Translate(4, 0.5, -1)
			s.ModelView.Scale(6, 1.1, 1)
			s.card(0) // so large that fog at its corners alone would be plainly wrong
		}
	}
	return []Scene{
		{"fog-linear", fog(draw3d.FogLinear)}, {"fog-exp", fog(draw3d.FogExp)}, {"fog-exp2", fog(draw3d.FogExp2)},
		{"blend", func(s *Stage) {
			s.card(0)
			s.ModelView.Rotate(90, 0, 0, 1)
			s.cells(4, 2, func(i int) { // each factor once on each side
				s.Blend = draw3d.Blend{Source: draw3d.Factor(i), Destination: draw3d.Factor((i + 3) % 8)}
				s.card(0)
			})
		}},
		{"alpha-test", func(s *Stage) {
			s.cells(4, 2, func(i int) {
				s.AlphaTest, s.Depth.Test = draw3d.AlphaTest{Compare: draw3d.Compare(i), Reference: 0.4}, true
				s.Begin(draw3d.Quads)
				for band := range 3 {
					s.Color(1, 0.5, 0.1, 0.2*float32(band+1))
					for _, p := range [][2]float32{{-1, 0}, {1, 0}, {1, 1}, {-1, 1}} {
						s.Vertex(p[0], (float32(band)+p[1])/1.5-1, 0)
					}
				}
				s.End()
				s.AlphaTest.Compare = draw3d.Always
				s.card(0.5) // shows only where no depth was written
			})
		}},
		{"depth-test", func(s *Stage) {
			s.cells(4, 3, func(i int) {
				s.Depth.Test, s.Depth.Write = i != 8, i != 9
				s.card(0)
				s.Depth.Test = i != 10
				if i < 8 {
					s.Depth.Compare = draw3d.Compare(i)
				}
				s.ModelView.Scale(0.3, 0.9, 1)
				for band := range 3 {
					s.ModelView.Push()
					s.ModelView.Translate(float32(band-1)*2.2, 0, 0)
					s.card(float32(band-1) / 2)
					s.ModelView.Pop()
				}
			})
		}},
	}
}

func textureScenes() []Scene {
	floor := func(mipmaps draw3d.Mipmaps) func(*Stage) {
		return func(s *Stage) {
			s.Units[0].Texture, s.Units[0].Mipmaps = s.tiles(64, 64), mipmaps
			s.cells(2, 2, func(i int) {
				s.Units[0].Magnify, s.Units[0].Minify = draw3d.Filter(i%2), draw3d.Filter(i/2)
				s.ModelView.Rotate(25, 1, 0.2, 0.1)
				s.camera()
				s.floor()
			})
		}
	}
	return []Scene{
		{"texture-defaults", func(s *Stage) {
			s.Units[0].Texture = s.tiles(32, 16)
			s.camera()
			s.floor()
			s.card(0)
		}},
		{"texture-unmipmapped", floor(draw3d.NoMipmaps)},
		{"texture-nearest-mipmap", floor(draw3d.NearestMipmap)},
		{"texture-blended-mipmaps", floor(draw3d.BlendedMipmaps)},
		{"texture-wrap", func(s *Stage) {
			s.Units[0].Texture, s.Units[0].Combine = s.tiles(12, 10), draw3d.Replace
			s.TextureMatrix[0].Translate(-0.53, -0.41, 0)
			s.TextureMatrix[0].Scale(2, 2, 1)
			s.cells(4, 2, func(i int) {
				s.Units[0].ClampU, s.Units[0].ClampV, s.Units[0].Magnify = i&1 != 0, i&2 != 0, draw3d.Filter(i/4)
				s.card(0)
			})
		}},
		{"texture-two-units", func(s *Stage) {
			s.Clear(rgba{0.3, 0.3, 0.3, 1})
			s.Blend = draw3d.Blend{Source: draw3d.SourceAlpha, Destination: draw3d.OneMinusSourceAlpha}
			textures := []*draw3d.Texture{s.tiles(8, 8), s.tiles(16, 16)}
			s.cells(6, 6, func(i int) {
				for unit, how := range []int{i % 6, i / 6} {
					if u := &s.Units[unit]; how < 5 {
						u.Texture, u.Combine, u.Color = textures[unit], draw3d.Combine(how), rgba{1, float32(unit), 0.2, 1}
					}
				}
				s.card(0)
			})
		}},
		{"texture-matrices", func(s *Stage) {
			s.Units[0].Texture, s.Units[1].Texture, s.Units[1].Combine = s.tiles(32, 32), s.tiles(16, 16), draw3d.Decal
			s.TextureMatrix[0].Rotate(30, 0, 0, 1)
			s.TextureMatrix[1].Frustum(-1, 1, -1, 1, 1, 10) // a projected picture
			s.TextureMatrix[1].Translate(0, 0, -1.2)
			s.TextureMatrix[1].Rotate(35, 1, 1, 0)
			s.card(0)
		}},
	}
}
