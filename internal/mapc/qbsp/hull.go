package qbsp

import (
	"slices"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/mapc/tool"
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

// A hull is one of a model's three trees: 0 is drawn and shot at, 1 stops players and 2 big monsters.
type hull struct {
	root     *node
	leak     *Leak
	isFilled bool
	drawing  // only in hull 0
}

// stepsPerHull is how often a job reports progress.
const stepsPerHull = 4

// A hullJob makes one hull.
type hullJob struct {
	*Options
	crew     crew
	progress *tool.Progress
	model    *model
	number   int

	solids    *solids
	box       winding.Box
	structure contents // those that bound clusters
	survey    *survey  // nil unless the outside was filled
}

func (j *hullJob) run() (h hull) {
	j.structure = sealing | visBlocker | hint
	if j.OpaqueWater {
		j.structure |= liquid
	}
	j.solids = newSolids(j.brushes())
	j.box = j.model.bounds
	for i := range j.solids.brushes {
		j.box = j.box.Union(j.solids.brushes[i].bounds)
	}
	j.box = j.box.Grow(j.Margin)

	// Find where contents change, drop what faces the void, and cut along the rest.
	boundary := j.solids.carve(j.crew, j.Epsilon, hidesBoundary(j.structure), func(s *side) bool { return s.role != unusedSide })
	j.step()
	if j.model.isWorld && !j.NoFill {
		h.leak = j.fillOutside(boundary)
		h.isFilled = j.survey != nil
	}
	j.step()
	h.root = j.finalTree(j.inside(boundary, j.structure))
	j.step()

	if j.number == 0 {
		drawn := j.solids.carve(j.crew, j.Epsilon, hidesFace, func(s *side) bool { return s.skin != nil })
		h.drawing = j.draw(h.root, j.inside(drawn, sky))
	} else {
		h.root.prune()
	}
	j.step()
	return h
}

func (j *hullJob) step() { j.progress.Add(len(j.model.brushes)) }

// brushes returns the model's brushes as this hull has them.
func (j *hullJob) brushes() []brush {
	if j.model.hulls&(1<<j.number) == 0 {
		return nil
	}
	return gather(j.crew, j.model.brushes, func(batch []brush) []brush {
		kept := make([]brush, 0, len(batch))
		s := shaper{epsilon: j.Epsilon}
		for i := range batch {
			switch b := &batch[i]; {
			case j.number == 0 && b.contents != clip:
				kept = append(kept, *b)
			case j.number > 0 && b.collides:
				if grown, err := s.grow(b, bsp.Hulls()[j.number]); err == nil {
					kept = append(kept, grown)
				}
			}
		}
		return kept
	})
}

// fillOutside builds a quick tree and floods it from the entities. It sets j.survey if the level is sealed.
func (j *hullJob) fillOutside(boundary []shard) *Leak {
	walls := boundary
	if j.number == 0 {
		walls = slices.DeleteFunc(slices.Clone(boundary), func(s shard) bool { return s.brush.contents&opaque == 0 })
	}
	quick := plan{crew: j.crew, epsilon: j.Epsilon, choice: choice{tries: 8, maxNodeSize: 1}, keepSections: true}
	quick.leafAt = func(p winding.Vec) contents {
		c := j.solids.contentsAt(p) & opaque
		if c&sky != 0 {
			return c &^ detailSolid
		}
		return c
	}
	root := quick.build(makeFacets(walls, opaque), j.box)
	root.prune()
	s := newSurvey(j.crew, root, j.box, j.Epsilon)
	filled, leak := s.fill(j.model.occupants, j.number, j.Options)
	if filled {
		j.survey = &survey{root: root}
	}
	return leak
}

// inside drops the shards that face filled space. Those of structure stay where only detail fills it.
func (j *hullJob) inside(shards []shard, structure contents) []shard {
	if j.survey == nil {
		return shards
	}
	return j.survey.facing(j.crew, shards, func(b *brush) contents {
		switch {
		case b.contents == sky && structure != sky: // sky is not filled, so it has a boundary with the void
			return empty
		case b.contents&structure != 0:
			return solid
		}
		return solid | detailSolid
	})
}

func (j *hullJob) contentsAt(p winding.Vec) contents {
	if j.survey == nil {
		return j.solids.contentsAt(p)
	}
	filling := j.survey.root.leafAt(p).contents
	if filling == solid || j.number > 0 {
		return filling
	}
	return filling | j.solids.contentsAt(p)
}

func (j *hullJob) finalTree(boundary []shard) *node {
	p := plan{crew: j.crew, epsilon: j.Epsilon, choice: choice{tries: 32, maxNodeSize: j.MaxNodeSize}}
	p.leafAt = func(at winding.Vec) contents { return j.contentsAt(at).inLeaf() }
	if j.number == 0 && j.model.isWorld {
		p.keepSections = true
		p.regionAt = func(at winding.Vec) contents { return j.contentsAt(at) & j.structure &^ hint }
	}
	return p.build(makeFacets(boundary, j.structure), j.box)
}
