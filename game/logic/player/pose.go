package player

import "github.com/temblor-engine/temblor/sdk/quake"

// The first frames of the runs in progs/player.mdl that are not in a table below.
const (
	frameNailgun   = 103
	frameLightning = 105
	frameCorpse    = 60
)

// A cycle is a loop of frames.
type cycle struct{ first, count int }

var (
	axeRun   = cycle{0, 6}
	gunRun   = cycle{6, 6}
	gunStand = cycle{12, 5}
	axeStand = cycle{17, 12}
)

var (
	axePain = quake.Animation{First: 29, Count: 6, Then: relax}
	gunPain = quake.Animation{First: 35, Count: 6, Then: relax}

	shotgunRecoil  = quake.Animation{First: 113, Count: 6, Step: recoil, Then: relax}
	launcherRecoil = quake.Animation{First: 107, Count: 6, Step: recoil, Then: relax}

	axeSwings = [...]quake.Animation{
		{First: 119, Count: 4, Step: swing, Then: relax},
		{First: 125, Count: 4, Step: swingBack, Then: relax},
		{First: 131, Count: 4, Step: swing, Then: relax},
		{First: 137, Count: 4, Step: swingBack, Then: relax},
	}

	axeDeath  = quake.Animation{First: 41, Count: 9, Step: falling}
	gunDeaths = [...]quake.Animation{
		{First: 50, Count: 11, Step: falling},
		{First: 61, Count: 9, Step: falling},
		{First: 70, Count: 15, Step: falling},
		{First: 85, Count: 9, Step: falling},
		{First: 94, Count: 9, Step: falling},
	}
)

// relax ends whatever the player's body was doing.
func relax(e *quake.Entity) {
	p := quake.As[Player](e)
	p.running = true // so that a run goes on in step, and a stand starts afresh
	p.idle()
}

// idle shows the next frame of standing or running.
func (p *Player) idle() {
	if moving := p.Velocity.X != 0 || p.Velocity.Y != 0; moving != p.running {
		p.running, p.pose = moving, 0
	}
	c, axe := gunStand, p.Weapon == quake.ItemAxe
	switch {
	case p.running && axe:
		c = axeRun
	case p.running:
		c = gunRun
	case axe:
		c = axeStand
	}
	if p.pose >= c.count {
		p.pose = 0
	}
	p.Animate(c.first+p.pose, p.idle)
	p.WeaponFrame = 0
	p.pose++
}

func recoil(e *quake.Entity, step int) {
	e.WeaponFrame = 1 + step
	if step == 0 {
		e.Effects |= quake.EffectMuzzleFlash
	}
}

func swing(e *quake.Entity, step int) {
	e.WeaponFrame = 1 + step
	if step == 2 {
		quake.As[Player](e).chop()
	}
}

// swingBack uses the second four frames of the axe's own model.
func swingBack(e *quake.Entity, step int) {
	swing(e, step)
	e.WeaponFrame += 4
}

// falling stops each death on its last frame, which is where the next run of the model begins.
func falling(e *quake.Entity, _ int) {
	switch e.Frame + 1 {
	case 50, 61, 70, 85, 94, frameNailgun:
		e.DeadFlag, e.NextThink = quake.DeadDead, -1
	}
}
