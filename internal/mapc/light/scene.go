package light

import (
	"sync"

	"github.com/temblor-engine/temblor/internal/mapc/light/ray"
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

// scene is all that can stop light. A polygon's id is its index in faces, or noFace.
type scene struct {
	faces   []face
	opaque  *ray.Tree // walls and sky, which stop every ray of the default channel
	sky     *ray.Tree
	special *ray.Tree // what stops only some rays, or tints them

	solidModels []*model // entities inside which no sample can be
	span        float64  // no ray within the level is longer
}

const noFace = -1

type obstacle int

const (
	noObstacle obstacle = iota
	wall
	sky
	special
)

func (f *face) obstacle() obstacle {
	m := f.model
	switch {
	case m == nil || !m.castsShadow() || f.flags.NoShadow:
		return noObstacle
	case m.switchStyle != 0 || f.flags.Channels.Value != defaultChannel || f.flags.Alpha.Value < 1 || f.texture.isFence():
		return special
	case f.texture.isSky():
		return sky
	case f.texture.isLiquid() && m.isWorld:
		return noObstacle
	case m.shadow:
		return wall
	}
	return special
}

func newScene(faces []face, models []model, solids *solids) *scene {
	s := &scene{faces: faces}
	bounds := winding.EmptyBox()
	var faceless []*model
	for i := range models {
		m := &models[i]
		if m.NumFaces > 0 {
			bounds = bounds.Union(m.box)
		}
		if m.shadow && m.switchStyle == 0 && !m.isWorld {
			if m.alpha == 1 {
				s.solidModels = append(s.solidModels, m)
			}
			if m.NumFaces == 0 {
				faceless = append(faceless, m)
			}
		}
	}
	s.span = bounds.Size().Length() + 64
	collect := func(one, other obstacle) *ray.Builder {
		builder := &ray.Builder{}
		for i := range faces {
			if kind := faces[i].obstacle(); kind == one || kind == other {
				builder.Add(faces[i].points, int32(i))
			}
		}
		return builder
	}
	var group sync.WaitGroup
	group.Go(func() { s.sky, s.special = collect(sky, sky).Build(), collect(special, special).Build() })
	opaque := collect(wall, sky)
	for _, m := range faceless { // an entity all of skip is an unseen caster of shadows
		solids.outline(m.HeadNodes[0], nil, func(w winding.Winding) {
			moved := make(winding.Winding, len(w))
			for i := range w {
				moved[i] = w[i].Add(m.offset)
			}
			opaque.Add(moved, noFace)
		})
	}
	s.opaque = opaque.Build()
	group.Wait()
	return s
}

// effect is what a special face does to a ray.
type effect int

const (
	passes effect = iota
	stops
	tints
	switches // it stops the ray only while its style is off
)

// effectOn tells what a special face does to a ray that meets it at p, on its way from a model to a light of some channels.
func (f *face) effectOn(from *model, channels int, p vec) effect {
	m := f.model
	switch {
	case f.flags.Channels.Value&channels == 0, m.shadowWorld && (from == nil || !from.isWorld), m.shadowSelf && from != m:
		return passes
	case m.switchStyle != 0 && (from == nil || from.switchStyle != m.switchStyle):
		return switches
	case f.flags.Alpha.Value < 1:
		return tints
	case f.texture.isFence() && f.texelAt(p) == clearIndex:
		return passes
	}
	return stops
}

func (f *face) texelAt(p vec) byte {
	st := f.info.Project(p.Sub(f.model.offset).Vec3())
	return f.texture.at(float64(st[0]), float64(st[1]))
}

// tintAt returns how much of each colour glass lets through at p.
func (f *face) tintAt(p vec) rgb {
	if index := f.texelAt(p); index != clearIndex {
		return grey(1).Lerp(f.texture.palette[index], max(f.flags.Alpha.Value, 0))
	}
	return grey(1)
}
