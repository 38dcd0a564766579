package specimen

import (
	"image"

	"github.com/temblor-engine/temblor/sdk/draw3d"
)

// shape draws vertices that suit a primitive, and one too many for some. All face the front.
func (s *Stage) shape(p draw3d.Primitive) {
	s.Begin(p)
	for i := range 13 {
		s.hue(i)
		sin, cos := sincos(float32(i) / 13)
		switch p {
		case draw3d.TriangleStrip, draw3d.QuadStrip:
			s.Vertex(float32(i/2)*0.3-0.9, 0.8-1.6*float32(i%2)+0.15*sin, 0)
		case draw3d.Triangles, draw3d.Quads:
			corners := 3
			if p == draw3d.Quads {
				corners = 4
			}
			n := i / corners
			sin, cos = sincos(float32(i)/float32(corners) + 0.03)
			s.Vertex(float32(n%2)-0.5+0.49*cos, float32(n/2)-0.5+0.49*sin, 0)
		default:
			s.Vertex(0.9*cos, 0.9*sin, 0)
		}
	}
	s.End()
}

func shapeScenes() []Scene {
	primitives := func(s *Stage) {
		s.Cull, s.PointSize, s.LineWidth = draw3d.CullBack, 9, 5
		s.cells(3, 3, func(i int) { s.shape(draw3d.Primitive(i)) })
	}
	return []Scene{
		{"defaults", func(s *Stage) {
			s.Begin(draw3d.Triangles)
			s.Vertex(-1, -1, 0)
			s.Vertex(-1, 1, 0)
			s.Vertex(0, 0.1, 0)
			s.End()
			s.ModelView.Scale(0.5, 0.9, 1)
			s.ModelView.Translate(0.9, 0, 0)
			s.card(0.5)
		}},
		{"primitives-smooth", primitives},
		{"primitives-flat", func(s *Stage) { s.Flat = true; primitives(s) }},
		{"points-and-lines", func(s *Stage) {
			s.cells(2, 2, func(i int) {
				s.PointSize, s.LineWidth = []float32{1, 2, 3.4, 5.7}[i], []float32{1, 2, 3.4, 5.7}[i]
				for _, p := range []draw3d.Primitive{draw3d.Lines, draw3d.Points} {
					s.Begin(p)
					for n := range 24 {
						s.hue(n)
						sin, cos := sincos(float32(n/2)/12 + 0.013)
						radius := 0.3 + 0.5*float32(n%2)
						if p == draw3d.Points {
							radius += 0.1
						}
						s.Vertex(radius*cos, radius*sin, 0)
					}
					s.End()
				}
			})
		}},
		{"culling", func(s *Stage) {
			s.cells(4, 2, func(i int) {
				s.camera()
				s.Cull, s.Clockwise = draw3d.Cull(i%4), i >= 4
				s.ModelView.Scale(0.7, 1, 1)
				s.ball()
			})
		}},
		{"clipping", func(s *Stage) {
			s.camera()
			s.floor()
			s.Cull = draw3d.CullBack
			s.ModelView.Rotate(-75, 1, 0.3, 0)
			s.ModelView.Scale(1.5, 30, 1)
			s.card(-0.4)
			s.Depth.Test = false
			s.shape(draw3d.LineLoop)
			s.shape(draw3d.Points)
		}},
	}
}

func cameraScenes() []Scene {
	things := func(s *Stage) {
		s.Depth.Test = true
		s.ball()
		s.ModelView.Scale(1.3, 1.3, 1)
		s.card(0.2)
	}
	return []Scene{
		{"projections", func(s *Stage) {
			s.cells(2, 2, func(i int) {
				switch i {
				case 0:
					s.Projection.Ortho(-1.5, 2, -1.2, 1.6, 2.2, 9)
				case 1:
					s.Projection.Frustum(-0.3, 0.7, -0.5, 0.3, 1, 9)
				case 2:
					s.Projection.Perspective(70, 1.5, 1, 9)
				case 3:
					s.Projection.Load(draw3d.Matrix{{2, 0.4, 0, 0.2}, {0, 2, 0, 0}, {0, 0, -1.2, -1}, {0, 0, -2, 0}})
				}
				s.ModelView.LookAt(draw3d.Vec3{1, 1.5, 2.5}, draw3d.Vec3{0.1, 0, 0}, draw3d.Vec3{0.3, 2, 0})
				things(s)
			})
		}},
		{"matrix-stack", func(s *Stage) {
			s.camera()
			s.ModelView.Multiply(draw3d.Matrix{{1, 0.2, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0.2, -0.2, 0, 1}})
			for range draw3d.MaxMatrices - 1 {
				s.ModelView.Push()
				s.ModelView.Rotate(11, 0.1, 0.2, 1)
				s.ModelView.Translate(0.1, 0.02, 0.03)
				s.ModelView.Scale(0.95, 0.94, 1)
			}
			for range draw3d.MaxMatrices - 1 {
				s.card(0)
				s.ModelView.Pop()
			}
		}},
		{"attribute-stack", func(s *Stage) {
			for i := range draw3d.MaxStates {
				s.Viewport = image.Rect(0, 0, Width/4, Height/4).Add(image.Pt(i%4*Width/4, i/4*Height/4))
				s.Flat, s.Lighting.Enabled, s.Fog.Mode = i%2 == 0, i%3 == 0, draw3d.FogMode(i%4)
				s.SetLight(1, draw3d.Light{Enabled: true, Diffuse: draw3d.Color{float32(i) / 16, 1, 0}, Position: draw3d.Vec3{0, 1, 1}})
				s.hue(i)
				s.PushState()
			}
			for range draw3d.MaxStates {
				s.PopState()
				s.Begin(draw3d.TriangleFan)
				s.Vertex(-1, -1, 0.2)
				s.Vertex(1, -1, 0.6)
				s.Vertex(1, 1, 0.9)
				s.Color(1, 1, 1, 1)
				s.Vertex(-1, 1, 0.4)
				s.End()
			}
		}},
		{"viewport-and-clear", func(s *Stage) {
			s.Clear(draw3d.Color{0.1, 0.2, 0.4, 1})
			s.Viewport = image.Rect(-60, -30, 200, 230)
			s.camera()
			s.ball()
			s.Viewport = image.Rect(70, 20, 160, 100)
			s.Clear(draw3d.Color{0.6, 0.3, 0.1, 1})
			s.card(-1) // hidden
			s.Viewport = image.Rect(100, 110, 290, 180)
			s.ClearDepth()
			s.card(-1)
		}},
		{"depth-range", func(s *Stage) {
			s.cells(2, 2, func(i int) {
				s.camera()
				s.ball()
				ends := [][2]float32{{0, 1}, {0, 0.92}, {0.3, 1}, {1, 0.7}}[i]
				s.Depth.Near, s.Depth.Far = ends[0], ends[1]
				s.ModelView.Rotate(50, 0, 1, 0)
				s.card(0.6)
			})
		}},
	}
}
