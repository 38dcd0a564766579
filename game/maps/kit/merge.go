package kit

import "slices"

// merge adds a piece to others, and joins it to each with which it makes one
// convex solid. Carving cuts more than it must, and this mends most of that.
func merge(pieces []solid, piece solid) []solid {
	for i := len(pieces) - 1; i >= 0; i-- {
		if !pieces[i].bounds.Touches(&piece.bounds) {
			continue
		}
		if whole, ok := join(pieces[i], piece); ok {
			return merge(slices.Delete(pieces, i, i+1), whole)
		}
	}
	return append(pieces, piece)
}

// join succeeds if two solids meet at one side, are each behind all the other's other sides, and agree on their surfaces.
func join(a, b solid) (whole solid, ok bool) {
	var sides []side
	seams := 0
	for _, pair := range [][2]solid{{a, b}, {b, a}} {
		for _, face := range pair[0].sides {
			if slices.ContainsFunc(pair[1].sides, face.flipped().coincides) {
				seams++
				continue
			}
			if slices.ContainsFunc(pair[1].sides, func(other side) bool { front, _ := straddles(other.polygon, face.plane); return front }) {
				return solid{}, false
			}
			switch twin := slices.IndexFunc(sides, face.coincides); {
			case twin < 0:
				sides = append(sides, face)
			case sides[twin].texture == "":
				sides[twin] = face
			case face.texture != "" && face.surface != sides[twin].surface:
				return solid{}, false
			}
		}
	}
	if seams != 2 {
		return solid{}, false
	}
	return shaped(sides), true
}

func (s side) coincides(other side) bool {
	const tiny = 1e-6
	return s.plane.Normal.Sub(other.plane.Normal).Length() < tiny && max(s.plane.Dist-other.plane.Dist, other.plane.Dist-s.plane.Dist) < epsilon
}
