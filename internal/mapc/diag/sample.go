package diag

import (
	"math/rand/v2"
	"sort"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

// A sampler picks points on a level's faces, evenly by area.
type sampler struct {
	*rand.Rand
	level *Level
	faces []sampledFace
}

type sampledFace struct {
	model int
	face  *bsp.Face
	upTo  float64 // the area of this and all before it
}

// A spot is a point on a face.
type spot struct {
	sampledFace
	at, normal winding.Vec
}

// newSampler takes the faces of the first n models. It returns nil if they have no area.
func newSampler(l *Level, models int, seed uint64) *sampler {
	s := &sampler{Rand: rand.New(rand.NewPCG(seed, 1)), level: l}
	total := 0.0
	for i, m := range l.Models[:models] {
		for j := range m.NumFaces {
			face := &l.Faces[m.FirstFace+j]
			if area := l.polygon(face).Area(); area > 0 && area < 1e30 {
				total += area
				s.faces = append(s.faces, sampledFace{i, face, total})
			}
		}
	}
	if len(s.faces) == 0 {
		return nil
	}
	return s
}

func (s *sampler) spot() spot {
	area := s.Float64() * s.faces[len(s.faces)-1].upTo
	f := s.faces[sort.Search(len(s.faces)-1, func(i int) bool { return s.faces[i].upTo > area })]
	w := s.level.polygon(f.face)
	i := 2
	for rest := s.Float64() * w.Area(); i < len(w)-1; i++ {
		if rest -= (winding.Winding{w[0], w[i-1], w[i]}).Area(); rest < 0 {
			break
		}
	}
	u, v := s.Float64(), s.Float64()
	if u+v > 1 {
		u, v = 1-u, 1-v
	}
	return spot{f, w[0].AddScaled(u, w[i-1].Sub(w[0])).AddScaled(v, w[i].Sub(w[0])), winding.FromVec3(s.level.FacePlane(f.face).Normal)}
}

// inBall returns an offset of at most radius.
func (s *sampler) inBall(radius float64) winding.Vec {
	for {
		if v := (winding.Vec{X: 2*s.Float64() - 1, Y: 2*s.Float64() - 1, Z: 2*s.Float64() - 1}); v.Dot(v) <= 1 {
			return v.Scale(radius)
		}
	}
}

func (s *sampler) direction() winding.Vec {
	d, _ := s.inBall(1).Normalize()
	return d
}
