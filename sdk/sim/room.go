package sim

import "github.com/temblor-engine/temblor/internal/sandbox"

// A Thing is an entity of the room, or a part of its walls. Where one takes keys, they alternate with their values.
type Thing struct{ thing sandbox.Thing }

// A Box is the least x, y and z of a brush, and then the greatest.
type Box [6]int

// Point returns an entity without brushes.
func Point(class string, x, y, z int, keys ...string) Thing {
	return Thing{sandbox.Point(class, x, y, z, keys...)}
}

// Brush returns an entity of one brush, such as a door or a trigger.
func Brush(class string, box Box, keys ...string) Thing {
	return Thing{sandbox.Brush(class, sandbox.Box(box), keys...)}
}

// Block returns a part of the room. The texture says what it is: "wall", "sky1", "*water", "*slime" or "*lava".
func Block(texture string, box Box) Thing { return Thing{sandbox.Block(texture, sandbox.Box(box))} }

// WorldKeys returns keys for worldspawn.
func WorldKeys(keys ...string) Thing { return Thing{sandbox.WorldKeys(keys...)} }
