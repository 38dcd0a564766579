package world

import (
	"github.com/temblor-engine/temblor/internal/collide"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/vm"
)

// lookout is the one player that monsters can notice at present. It changes
// ten times a second, so that they all share the cost of finding what sees it.
type lookout struct {
	player  int
	since   float64
	leaf    int
	visible []byte
}

// checkClient returns that player if self may be able to see it, and else the world.
func (w *World) checkClient(m *vm.Machine) {
	l := &w.lookout
	if l.visible == nil || w.Time()-l.since >= 0.1 {
		l.player = max(l.player, 1)
		for range w.Players {
			l.player = l.player%w.Players + 1
			if e := w.Edicts[l.player]; !e.Free && !(e.V.Health <= 0) && !e.V.Has(vm.FlagNoTarget) {
				break
			}
		}
		w.watch(l.player, w.Time(), w.BSP.LeafAt(w.Edicts[l.player].V.Eye()))
	}
	m.ReturnEntity(0)
	if player := w.Edicts[l.player]; !player.Free && !(player.V.Health <= 0) {
		bit := w.BSP.LeafAt(w.self().V.Eye()) - 1
		if bit >= 0 && bit/8 < len(l.visible) && l.visible[bit/8]&(1<<(bit%8)) != 0 {
			m.ReturnEntity(l.player)
		}
	}
}

func (w *World) watch(player int, since float64, leaf int) {
	l := &w.lookout
	if l.visible == nil {
		l.visible, l.leaf = make([]byte, w.BSP.VisRowSize()), -1
	}
	if leaf != l.leaf {
		w.BSP.VisibleLeaves(leaf, l.visible)
	}
	l.player, l.since, l.leaf = player, since, leaf
}

// aim returns v_forward, tilted up or down at the target nearest to it within sv_aim.
func (w *World) aim(m *vm.Machine) {
	const aimable = 2 // a value of takedamage
	shooter, forward := w.Arg(0), m.G.Forward
	own := shooter.V
	isTarget := func(v *vm.Fields) bool {
		return v.TakeDamage == aimable && (!w.Settings.Teamplay.Bool() || own.Team <= 0 || own.Team != v.Team)
	}
	muzzle := geom.Vec3{own.Origin[0], own.Origin[1], own.Origin[2] + 20}
	firstHit := func(end geom.Vec3) *collide.Body {
		return w.Space.Line(muzzle, end, collide.Everything, &shooter.Body).Hit
	}

	m.ReturnVector(forward)
	if hit := firstHit(muzzle.AddScaled(2048, forward)); hit != nil && isTarget(hit.V) {
		return
	}
	var best *vm.Fields
	bestCosine := w.Settings.aim.Float()
	for _, e := range w.Edicts[1:] {
		if e == shooter || !isTarget(e.V) {
			continue
		}
		center := e.V.Center()
		direction, _ := center.Sub(muzzle).Normalize()
		if cosine := direction.Dot(forward); !(cosine < bestCosine) && firstHit(center) == &e.Body {
			best, bestCosine = e.V, cosine
		}
	}
	if best != nil {
		gap := best.Origin.Sub(own.Origin)
		tilted := forward.Scale(gap.Dot(forward))
		tilted[2] = gap[2]
		tilted, _ = tilted.Normalize()
		m.ReturnVector(tilted)
	}
}
