package move

import (
	"math"

	"github.com/temblor-engine/temblor/internal/collide"
	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/vm"
)

// CanStep reports whether a monster has something to push against.
func CanStep(v *vm.Fields) bool { return v.Has(vm.FlagOnGround | vm.FlagFly | vm.FlagSwim) }

// Supported reports whether there is ground under the middle of b, and under
// each corner no more than a stair lower. C: SV_CheckBottom.
func (m *Mover) Supported(b *collide.Body) bool {
	box := b.V.Box.Translate(b.V.Origin)
	corners := [...][2]float32{{box.Min[0], box.Min[1]}, {box.Min[0], box.Max[1]}, {box.Max[0], box.Min[1]}, {box.Max[0], box.Max[1]}}
	feet, flat := box.Min[2], true
	for _, c := range corners {
		flat = flat && m.Space.Contents(geom.Vec3{c[0], c[1], feet - 1}) == bsp.Solid
	}
	if flat {
		return true
	}
	ground := func(x, y float32) (height float32, found bool) {
		t := m.Space.Line(geom.Vec3{x, y, feet}, geom.Vec3{x, y, feet - 2*StepHeight}, collide.Brushes, b)
		return t.End[2], t.Fraction != 1
	}
	center := box.Center()
	middle, found := ground(center[0], center[1])
	if !found {
		return false
	}
	for _, c := range corners {
		if height, found := ground(c[0], c[1]); !found || middle-height > StepHeight {
			return false
		}
	}
	return true
}

// Step moves a monster a distance towards yaw, all the way or not at all. One that
// flies or swims also drifts to the height of enemy, which may be nil. C: PF_walkmove.
func (m *Mover) Step(b *collide.Body, enemy *vm.Fields, yaw, distance float32) bool {
	stepped, falling := m.step(b, enemy, yaw, distance)
	if stepped {
		m.Events.Moved(b)
	}
	if falling {
		b.V.Clear(vm.FlagOnGround)
	}
	return stepped
}

// step is Step without the link. C: SV_movestep.
func (m *Mover) step(b *collide.Body, enemy *vm.Fields, yaw, distance float32) (stepped, falling bool) {
	v, origin := b.V, b.V.Origin
	sin, cos := math.Sincos(float64(radians(yaw)))
	target := origin.Add(geom.Vec3{float32(cos * float64(distance)), float32(sin * float64(distance)), 0})
	if v.Has(vm.FlagSwim | vm.FlagFly) {
		return m.glide(b, enemy, target), false
	}

	// Drop onto the target from a stair above it to a stair below.
	top := geom.Vec3{target[0], target[1], target[2] + StepHeight}
	bottom := geom.Vec3{top[0], top[1], top[2] - 2*StepHeight}
	t := m.Space.Move(b, top, bottom)
	if t.StartSolid && !t.AllSolid { // a low ceiling
		top[2] -= StepHeight
		t = m.Space.Move(b, top, bottom)
	}
	// A monster whose floor has been pulled away may take any step to get off it.
	desperate := v.Has(vm.FlagPartialGround)
	switch {
	case t.AllSolid || t.StartSolid, t.Fraction == 1 && !desperate:
		return false, false
	case t.Fraction == 1:
		v.Origin = target
		return true, true
	}
	if v.Origin = t.End; !m.Supported(b) {
		if !desperate {
			v.Origin = origin
		}
		return desperate, false
	}
	if desperate {
		v.Clear(vm.FlagPartialGround)
	}
	v.GroundEntity = groundOf(&t)
	return true, false
}

// glide tries a step that rises or sinks to 30-40 units above the enemy, and then a level one.
func (m *Mover) glide(b *collide.Body, enemy *vm.Fields, target geom.Vec3) bool {
	v, first := b.V, target
	if enemy != nil {
		if above := v.Origin[2] - enemy.Origin[2]; above > 40 {
			first[2] -= 8
		} else if above < 30 {
			first[2] += 8
		}
	}
	t := m.Space.Move(b, v.Origin, first)
	if t.Fraction != 1 && first != target {
		t = m.Space.Move(b, v.Origin, target)
	}
	if t.Fraction != 1 || v.Has(vm.FlagSwim) && m.Space.Contents(t.End) == bsp.Empty {
		return false
	}
	v.Origin = t.End
	return true
}

// Turn turns a monster towards its ideal yaw, by at most its yaw speed. C: PF_changeyaw.
func Turn(v *vm.Fields) {
	yaw := geom.AngleMod(v.Angles[geom.Yaw])
	if yaw == v.IdealYaw {
		return
	}
	turn := v.IdealYaw - yaw
	if turn >= 180 {
		turn -= 360
	} else if turn <= -180 {
		turn += 360
	}
	if turn > 0 && turn > v.YawSpeed {
		turn = v.YawSpeed
	} else if turn <= 0 && turn < -v.YawSpeed {
		turn = -v.YawSpeed
	}
	v.Angles[geom.Yaw] = geom.AngleMod(yaw + turn)
}

// Dice gives random numbers of at least two bits.
type Dice interface{ Int() int }

// Chase is all the path finding that monsters have: carry on the way they are
// going, and when that fails, or one time in four, pick another of eight directions.
type Chase struct {
	Body        *collide.Body
	Goal, Enemy *vm.Fields // Enemy may be nil
	Distance    float32
}

// Run takes one step. C: SV_MoveToGoal.
func (c *Chase) Run(m *Mover, dice Dice) {
	if c.Enemy != nil && c.withinReach() {
		return
	}
	if dice.Int()&3 == 1 || !c.head(m, c.Body.V.IdealYaw) {
		c.reconsider(m, dice)
	}
}

func (c *Chase) withinReach() bool {
	own, goal := &c.Body.V.AbsBox, &c.Goal.AbsBox
	for axis := range 3 {
		if goal.Min[axis] > own.Max[axis]+c.Distance || goal.Max[axis] < own.Min[axis]-c.Distance {
			return false
		}
	}
	return true
}

// head turns towards yaw and reports whether the way is clear. The monster
// steps only if it is already facing about that way. C: SV_StepDirection.
func (c *Chase) head(m *Mover, yaw float32) bool {
	v, origin := c.Body.V, c.Body.V.Origin
	v.IdealYaw = yaw
	Turn(v)
	stepped, falling := m.step(c.Body, c.Enemy, yaw, c.Distance)
	if falling {
		v.Clear(vm.FlagOnGround)
	}
	if off := v.Angles[geom.Yaw] - v.IdealYaw; stepped && off > 45 && off < 315 {
		v.Origin = origin
	}
	m.Events.Moved(c.Body)
	return stepped
}

// reconsider tries directions from the most promising to turning back. C: SV_NewChaseDir.
func (c *Chase) reconsider(m *Mover, dice Dice) {
	const none = -1
	v := c.Body.V
	ahead := geom.AngleMod(float32(geom.ToInt(v.IdealYaw/45) * 45))
	back := geom.AngleMod(ahead - 180)
	try := func(yaw float32) bool { return yaw != none && yaw != back && c.head(m, yaw) }
	toward := func(gap, positive, negative float32) float32 {
		switch {
		case gap > 10:
			return positive
		case gap < -10:
			return negative
		}
		return none
	}
	dx, dy := c.Goal.Origin[0]-v.Origin[0], c.Goal.Origin[1]-v.Origin[1]
	// 215 for 225 is id's slip, and part of how monsters move.
	if try(toward(dx, toward(dy, 45, 315), toward(dy, 135, 215))) {
		return
	}
	first, second := toward(dx, 0, 180), toward(dy, 90, 270)
	if dice.Int()&1 != 0 || math.Abs(float64(geom.ToInt(dy))) > math.Abs(float64(geom.ToInt(dx))) {
		first, second = second, first
	}
	if try(first) || try(second) || c.head(m, ahead) {
		return
	}
	yaw, turn := float32(315), float32(-45)
	if dice.Int()&1 != 0 {
		yaw, turn = 0, 45
	}
	for ; yaw >= 0 && yaw < 360; yaw += turn {
		if try(yaw) {
			return
		}
	}
	if c.head(m, back) {
		return
	}
	if v.IdealYaw = ahead; !m.Supported(c.Body) {
		v.Set(vm.FlagPartialGround)
	}
}
