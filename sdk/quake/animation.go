package quake

// Animate shows a frame of the model of e, and calls next a tenth of a second
// later. It is QuakeC's `[$frame, next]`.
func (e *Entity) Animate(frame int, next func()) {
	e.Frame, e.Think = frame, next
	e.NextThink = float32(float64(Time) + 0.1) // the engine adds in double precision
}

// Animation is a run of a model's frames, shown at ten a second.
type Animation struct {
	First, Count int

	// Step, if set, is called as each frame is shown; i counts from 0.
	Step func(e *Entity, i int)

	// Then is called a tenth of a second after the last frame. Without it, the animation loops.
	Then func(e *Entity)
}

// Play shows the first frame of a now, and the rest through Think, until
// something else sets Think or plays another animation.
func (e *Entity) Play(a *Animation) { As[playback](e).show(a, 0) }

// playback is an entity's place in its animation.
type playback struct {
	*Entity
	animation *Animation
	step      int
}

func (p *playback) show(a *Animation, step int) {
	p.animation, p.step = a, step
	p.Animate(a.First+step, nextFrame)
	if a.Step != nil {
		a.Step(p.Entity, step)
	}
}

func nextFrame() {
	p := As[playback](Self)
	switch a := p.animation; {
	case p.step+1 < a.Count:
		p.show(a, p.step+1)
	case a.Then != nil:
		a.Then(p.Entity)
	default:
		p.show(a, 0)
	}
}
