package models

import (
	"math"

	"github.com/temblor-engine/temblor/game/art/models/rig"
)

type (
	shape = rig.Shape
	pose  = rig.Pose
	keys  = rig.Keys
)

func oval(x, y, z, width, depth float64) rig.Ring { return rig.Oval(x, y, z, width, depth) }
func round(x, y, z, radius float64) rig.Ring      { return rig.Oval(x, y, z, radius, radius) }
func tip(x, y, z float64) rig.Ring                { return rig.Oval(x, y, z, 0, 0) }

// lathe turns a profile, given as pairs of x and radius, about the X axis.
func lathe(sides int, p paint, profile ...float64) shape {
	var rings []rig.Ring
	for i := 0; i < len(profile); i += 2 {
		rings = append(rings, round(profile[i], 0, 0, profile[i+1]))
	}
	return rig.Tube(sides, p, rings...)
}

// block is a box along the X axis with its edges filed off. Its width and height are halves.
func block(p paint, from, to, width, height float64) shape {
	bevel := 0.3 * min(width, height, (to-from)/2)
	return rig.Tube(rig.Boxy, p, tip(from, 0, 0), oval(from, 0, 0, width-bevel, height-bevel),
		oval(from+bevel, 0, 0, width, height), oval(to, 0, 0, width, height), tip(to, 0, 0))
}

// ball is an ellipsoid with those radii.
func ball(sides int, p paint, x, y, z float64) shape {
	var rings []rig.Ring
	steps := sides/2 + 1
	for i := 1; i < steps; i++ {
		sin, cos := math.Sincos(math.Pi * float64(i) / float64(steps))
		rings = append(rings, oval(0, 0, -z*cos, y*sin, x*sin))
	}
	return rig.Tube(sides, p, append(append([]rig.Ring{tip(0, 0, -z)}, rings...), tip(0, 0, z))...)
}

// spike is a horn or a tooth that points up from the origin.
func spike(p paint, radius, length float64) shape {
	return rig.Tube(4, p, round(0, 0, 0, radius), tip(0, 0, length))
}

// hoop is a ring of so many straight lengths, standing in the XZ plane.
func hoop(p paint, lengths int, radius, thickness float64) shape {
	mitre := math.Tan(math.Pi / float64(lengths))
	inner := radius * math.Cos(math.Pi/float64(lengths))
	half := (inner + thickness/2) * mitre
	var all shape
	for i := range lengths {
		bar := rig.Tube(4, p, round(-half, 0, inner, thickness), round(half, 0, inner, thickness))
		all = rig.Join(all, bar.Turned(360*(float64(i)+0.5)/float64(lengths), 0, 0))
	}
	return all
}
