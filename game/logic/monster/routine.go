package monster

import (
	"github.com/temblor-engine/temblor/game/logic/player"
	"github.com/temblor-engine/temblor/sdk/quake"
)

// A routine is a run of beats, a tenth of a second each. At each the monster
// shows a frame, moves by its gait, and then takes its cue.
//
// It has as many beats as the greatest of beats, len(frames) and len(strides).
type routine struct {
	beats  int
	first  int   // the model's frame at beat 0; the rest follow it
	frames []int // in place of first, where they do not

	gait    func(m *Monster, stride float32) // may be nil
	strides []float32                        // how far the feet move in each frame, so that they do not slide
	pace    float32                          // the stride of any further beats

	cue func(m *Monster, beat int) // may be nil

	// then follows the last beat. Without it, the monster goes back to the chase.
	then func(*Monster)
}

// hold is a stride at which the gait is left out altogether.
const hold = 10000

// play starts a routine now.
func (m *Monster) play(r *routine) {
	m.queue(r)
	// The engine's steering works on Self, which may be whoever hurt or woke this monster.
	caller := quake.Self
	quake.Self = m.Entity
	nextBeat()
	quake.Self = caller
}

// queue makes a routine start at the monster's next thought. The monster keeps
// a copy: in bytecode a field is one statement away, and a pointer a search.
func (m *Monster) queue(r *routine) {
	m.routine, m.beat, m.Think = *r, -1, nextBeat
	m.routine.beats = max(m.routine.beats, len(m.routine.frames), len(m.routine.strides))
}

// queueSoon makes a routine start in a tenth of a second.
func (m *Monster) queueSoon(r *routine) {
	m.queue(r)
	m.NextThink = quake.Time + 0.1
}

// nextBeat is the Think of every monster.
func nextBeat() {
	m := quake.As[Monster](quake.Self)
	beat := m.beat + 1
	if beat >= m.routine.beats {
		if then := m.routine.then; then != nil {
			then(m)
		} else {
			m.play(m.kind.run)
		}
		return
	}
	frame, stride := m.routine.first+beat, m.routine.pace
	if beat < len(m.routine.frames) {
		frame = m.routine.frames[beat]
	}
	if beat < len(m.routine.strides) {
		stride = m.routine.strides[beat]
	}
	m.beat = beat
	quake.Self.Animate(frame, nextBeat)

	gait, cue := m.routine.gait, m.routine.cue // the gait may well start another routine
	if gait != nil && stride != hold {
		gait(m, stride)
	}
	if cue != nil {
		cue(m, beat)
	}
}

// again and freeze are values for then.
func again(m *Monster) {
	m.beat = -1
	nextBeat()
}

func freeze(*Monster) {}

// An option is one of several routines that the dice choose from.
type option struct {
	below   float32 // it is the first whose limit the roll is below; the last needs none
	routine *routine
	sound   string  // for a pain
	numb    float32 // the seconds after a pain in which there is no other
}

func pick(options []option) *option {
	roll, last := quake.Random(), len(options)-1
	for i := range last {
		if roll < options[i].below {
			return &options[i]
		}
	}
	return &options[last]
}

// The gaits follow, but for chase, which is in mind.go.

// watch stands and looks for a player.
func watch(m *Monster, _ float32) {
	if !m.lookAbout() && !m.idles {
		m.play(m.kind.walk)
	}
}

// patrol walks towards the next waypoint, and looks for a player.
func patrol(m *Monster, stride float32) {
	if !m.lookAbout() {
		quake.MoveToGoal(stride)
	}
}

// aim turns to the enemy on the spot.
func aim(m *Monster, _ float32) { m.face() }

// charge closes in on the enemy.
func charge(m *Monster, stride float32) {
	m.face()
	quake.MoveToGoal(stride)
}

// stagger reels backwards at a negative stride, and on its way at a positive one.
func stagger(m *Monster, stride float32) { m.lurch(m.IdealYaw, stride) }

// topple is the gait of dying.
func topple(m *Monster, stride float32) {
	if k := m.kind; m.beat == k.limpAt {
		m.Solid = quake.SolidNot
		if k.loot != 0 {
			player.SetAmmo(m.Entity, k.loot, k.lootAmount)
			player.DropBackpack(m.Entity)
		}
	}
	m.lurch(m.Angles.Y, stride)
}

func (m *Monster) lurch(forward, stride float32) {
	if stride > 0 {
		quake.WalkMove(forward, stride)
	} else if stride < 0 {
		quake.WalkMove(m.Angles.Y+180, -stride)
	}
}

// grumble is the usual cue for walking and running: now and then, a sound
// at beat 0. A kind that makes it at another beat subtracts that.
func grumble(m *Monster, beat int) {
	if beat == 0 {
		m.mutter(0.2, m.kind.idleSound)
	}
}
