package light

import "math"

// sun is light from one direction, which comes in wherever the sky is.
type sun struct {
	glow
	toward     vec
	light      float64
	angleScale float64
	dirty      bool
}

// grazing is how far behind a face, as a cosine, light may be and still count as along it.
const grazing = 0.01

func (s *sun) reaches(r *receiver, _ *sphere) bool {
	return r.channels&defaultChannel != 0 && !(r.flatFront() && s.toward.Dot(r.plane.Normal) < -grazing)
}

func (s *sun) measure(r *receiver, t *tile, a *arrival) {
	var amount float32
	for m := a.rays; m != 0; m = m.Rest() {
		i := m.First()
		if m == a.rays || r.normals != nil {
			amount = float32(s.light * (1 - s.angleScale + s.angleScale*max(r.cosine(t.first+i, s.toward), 0)))
		}
		if a.amounts[i] = amount; s.dirty && r.dirt != nil {
			a.amounts[i] *= r.dirt[t.first+i].shade
		}
	}
}

// spread returns suns like s that share its light and shine in some directions.
func (s sun) spread(directions []vec, length float64) (suns []*sun) {
	if s.light == 0 {
		return nil
	}
	s.isSun, s.shadows = true, defaultChannel
	s.light /= float64(len(directions))
	for _, d := range directions {
		one := s
		one.toward, one.target = d.Neg(), d.Scale(-length).Vec3()
		suns = append(suns, &one)
	}
	return suns
}

// penumbra returns n directions within some degrees of yaw and pitch of one.
func penumbra(center vec, degrees float64, n int) []vec {
	center, _ = center.Normalize()
	if degrees == 0 {
		return []vec{center}
	}
	yaw, pitch := math.Atan2(center.Y, center.X), math.Asin(max(-1, min(center.Z, 1)))
	directions := make([]vec, n)
	for i := range directions {
		offset := evenlySpread(i).Scale(radians(degrees))
		directions[i] = heading(yaw+offset.X, pitch+offset.Y)
	}
	return directions
}

// evenlySpread returns point i of a sequence that starts at the origin and fills the
// cube from -1 to 1 more evenly than random points would. The steps are the inverse
// powers of the root of x^4 = x + 1, which is to a cube as the golden ratio is to a line.
func evenlySpread(i int) vec {
	at := func(step float64) float64 { return 2*math.Mod(0.5+step*float64(i), 1) - 1 }
	return vec{X: at(0.8191725133961645), Y: at(0.6710436067037893), Z: at(0.5497004779019703)}
}

// dome returns about n directions in rings, as from a whole sky. They point down if sign is -1 and up if it is 1.
// The rings are those of ericw-tools, since the shadows of so few suns can be told apart.
func dome(n int, sign float64) []vec {
	rings := max(int(math.Round(math.Sqrt(float64((n-1)/4)))), 1)
	directions := []vec{{Z: sign}}
	for ring := range rings {
		pitch := (float64(ring) + 0.5) * math.Pi / 2 / float64(rings+1)
		for i := range 4 * rings {
			turns := (float64(i) + float64(ring)/float64(rings)) / float64(4*rings)
			directions = append(directions, heading(2*math.Pi*turns, sign*pitch))
		}
	}
	return directions
}
