package fx

import "github.com/temblor-engine/temblor/sdk/quake"

const bubbleSprite = "progs/s_bubble.spr"

// The frames of the sprite.
const (
	bigBubble = iota
	smallBubble
)

// A bubble rises unsteadily. A big one soon bursts and leaves a small one.
type bubble struct {
	*quake.Entity
	bobsLeft int
}

// Bubble releases a bubble.
func Bubble(at quake.Vec3) { newBubble(at, quake.Vec3{Z: 15}, bigBubble, 4) }

func newBubble(at, velocity quake.Vec3, frame, bobs int) {
	b := quake.As[bubble](quake.Spawn())
	b.ClassName, b.MoveType = "bubble", quake.MoveNoClip
	b.Origin, b.Velocity, b.Frame, b.bobsLeft = at, velocity, frame, bobs
	b.SetModel(bubbleSprite)
	b.SetSize(quake.V(-8, -8, -8), quake.V(8, 8, 8))
	b.Think, b.NextThink = b.bob, quake.Time+0.5
}

func (b *bubble) bob() {
	if b.bobsLeft--; b.bobsLeft == 0 {
		if b.Frame == bigBubble {
			newBubble(b.Origin, b.Velocity, smallBubble, 10)
		}
		b.Remove()
		return
	}
	b.Velocity.X, b.Velocity.Y = drift(b.Velocity.X), drift(b.Velocity.Y)
	if b.Velocity.Z += Between(10, 20); b.Velocity.Z > 30 {
		b.Velocity.Z = 25
	}
	b.NextThink = quake.Time + 0.5
}

func drift(speed float32) float32 {
	switch speed += Between(-10, 10); {
	case speed > 10:
		return 5
	case speed < -10:
		return -5
	}
	return speed
}

// A breath is the air that its Owner is losing.
type breath struct {
	*quake.Entity
	bubblesLeft int
}

// Exhale makes a swimmer lose ten bubbles a second, while its head is under water.
func Exhale(swimmer *quake.Entity, bubbles int) {
	b := quake.As[breath](quake.Spawn())
	b.Owner, b.bubblesLeft = swimmer, bubbles
	b.Think, b.NextThink = b.release, quake.Time+0.1
}

func (b *breath) release() {
	submerged := b.Owner.WaterLevel == 3
	if submerged {
		Bubble(b.Owner.Origin.Add(quake.Vec3{Z: 24}))
	}
	b.NextThink = quake.Time + 0.1
	if b.bubblesLeft--; b.bubblesLeft == 0 || !submerged {
		b.Remove()
	}
}
