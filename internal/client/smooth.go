package client

import (
	"github.com/temblor-engine/temblor/internal/client/view"
	"github.com/temblor-engine/temblor/internal/geom"
)

// Game logic animates and moves monsters ten times a second. These two types
// spread each change over the time until the next, at the price of showing it that much later.

const thinkSeconds = 0.1

// progress returns how far the time is through a change that began earlier.
func (e *entity) progress(began, time float64) float32 {
	seconds := thinkSeconds
	if e.HasInterval {
		seconds = e.thinkEnds - began
	}
	if seconds <= 0 {
		return 1
	}
	return geom.Clamp(float32((time-began)/seconds), 0, 1)
}

// animation blends a model's poses. The zero value takes its next pose at once.
type animation struct {
	started  bool
	jumpOnce bool // the change after that is not blended either
	poses    [2]int32
	began    float64
}

// pose returns the two poses of the entity's model to show, and the weight of the second. C: R_SetupAliasFrame.
func (e *entity) pose(time float64, smooth bool) (poses [2]int32, blend float32) {
	frames := e.look.Animated.Frames
	frame := &frames[0]
	if int(e.Frame) < len(frames) {
		frame = &frames[e.Frame]
	}
	pose, cycles := int32(frame.FirstPose), frame.NumPoses > 1 && frame.Interval > 0
	if cycles {
		pose += int32(uint32(geom.ToInt(time/float64(frame.Interval))) % uint32(frame.NumPoses))
	}
	switch a := &e.animation; {
	case !a.started || !smooth:
		a.started, a.poses = true, [2]int32{pose, pose}
	case pose == a.poses[1]:
	case a.jumpOnce:
		a.jumpOnce, a.poses = false, [2]int32{pose, pose}
	default:
		a.poses, a.began = [2]int32{a.poses[1], pose}, time
	}
	a := &e.animation
	if blend = e.progress(a.began, time); cycles {
		blend = geom.Clamp(float32(time-a.began)/frame.Interval, 0, 1)
	}
	if blend == 1 {
		a.poses[0] = a.poses[1]
	}
	return a.poses, blend
}

// stride blends a monster's steps. The zero value takes its next place at once.
type stride struct {
	started  bool
	from, to view.Pose
	began    float64
}

// step returns where a monster is shown. C: R_SetupEntityTransform.
func (e *entity) step(time float64) view.Pose {
	s, now := &e.stride, view.Pose{Origin: e.origin, Angles: e.angles}
	if !s.started {
		*s = stride{started: true, from: now, to: now}
	} else if now != s.to {
		s.from, s.to, s.began = s.to, now, time
	}
	t := e.progress(s.began, time)
	return view.Pose{Origin: s.from.Origin.Lerp(s.to.Origin, t), Angles: geom.LerpAngles(s.from.Angles, s.to.Angles, t)}
}
