package draw3d

import "math"

// maxExponent is the most that Shininess and SpotExponent can be.
const maxExponent = 128

// Lighting colours each vertex by its normal, the lights and the Material.
type Lighting struct {
	Enabled     bool
	Ambient     Color // the light that is everywhere; default 0.2
	LocalViewer bool  // highlights follow the eye's place, not only its direction
	TwoSided    bool  // backs are lit by the reversed normal
	Normalize   bool  // normals are made one unit long after they are transformed
}

// Material is how a surface takes light. A lit vertex's alpha is that of Diffuse.
type Material struct {
	Ambient, Diffuse   Color // default 0.2 and 0.8
	Specular, Emission Color
	Shininess          float32 // up to 128
	Follow             Follow
}

// Follow names the colours of a Material that each vertex's own colour replaces.
type Follow uint8

// The choices.
const (
	FollowNone Follow = iota
	FollowAmbientAndDiffuse
	FollowAmbient
	FollowDiffuse
	FollowSpecular
	FollowEmission
)

// Light is a lamp or a sun.
type Light struct {
	Enabled                    bool
	Ambient, Diffuse, Specular Color
	// Position is where a Positional light is, and otherwise the direction towards the light.
	Position   Vec3
	Positional bool
	// At distance d, a Positional light is divided by Attenuation[0] + [1] d + [2] d², unless all are 0.
	Attenuation Vec3
	// A SpotCutoff from above 0 up to 90 degrees confines the light to a cone about SpotDirection,
	// within which it falls off as the cosine to the power SpotExponent. 0 and 180 mean no cone.
	SpotDirection            Vec3
	SpotCutoff, SpotExponent float32
}

func defaultLights() (lights [NumLights]Light) {
	black, white := Color{3: 1}, Color{1, 1, 1, 1}
	for i := range lights {
		lights[i] = Light{
			Ambient: black, Diffuse: black, Specular: black,
			Position: Vec3{2: 1}, Attenuation: Vec3{0: 1}, SpotDirection: Vec3{2: -1}, SpotCutoff: 180,
		}
	}
	lights[0].Diffuse, lights[0].Specular = white, white
	return lights
}

// Light returns one of the lights, in eye space. All start disabled, shining
// along the line of sight; the first is white and the others black.
func (c *Context) Light(i int) Light {
	if !c.hasLight(i) {
		return Light{}
	}
	return c.lights[i]
}

// SetLight sets one of the lights. Its position and direction go through the
// present model-view matrix, and then stay fixed in eye space.
func (c *Context) SetLight(i int, l Light) {
	cone := l.SpotCutoff >= 0 && l.SpotCutoff <= 90 || l.SpotCutoff == 180
	ranged := min(l.Attenuation[0], l.Attenuation[1], l.Attenuation[2], l.SpotExponent, maxExponent-l.SpotExponent) >= 0
	if !cone || !ranged {
		c.fail(ErrValue, "light %d has SpotCutoff %g (0 to 90, or 180), SpotExponent %g (0 to %d) and Attenuation %g (0 or more)",
			i, l.SpotCutoff, l.SpotExponent, maxExponent, l.Attenuation)
	} else if c.hasLight(i) {
		m := c.modelView.Top()
		toEye := func(v Vec3, point bool) Vec3 {
			in := [4]float64{float64(v[0]), float64(v[1]), float64(v[2])}
			if point {
				in[3] = 1
			}
			out := m.apply(in)
			return Vec3{float32(out[0]), float32(out[1]), float32(out[2])}
		}
		l.Position, l.SpotDirection = toEye(l.Position, l.Positional), toEye(l.SpotDirection, false)
		c.lights[i] = l
	}
}

func (c *Context) hasLight(i int) bool {
	if i < 0 || i >= NumLights {
		c.fail(ErrValue, "there is no light %d", i)
		return false
	}
	return true
}

// lamp is an enabled light, with what is the same for every vertex worked out.
type lamp struct {
	*Light
	position, axis vector
	cosCutoff      float64 // -1 if there is no cone
}

func newLamp(l *Light) lamp {
	ready := lamp{l, widen(l.Position), widen(l.SpotDirection).unit(), -1}
	if !l.Positional {
		ready.position = ready.position.unit()
	}
	if l.SpotCutoff > 0 && l.SpotCutoff <= 90 {
		ready.cosCutoff = math.Cos(radians(l.SpotCutoff))
	}
	return ready
}

// reach returns the direction from a point to the lamp, and how much of its light arrives.
func (l *lamp) reach(point vector) (direction vector, strength float64) {
	direction, strength = l.position, 1
	if l.Positional {
		offset := l.position.add(point.scale(-1))
		squared := offset.dot(offset)
		direction = offset.unit()
		if divisor := widen(l.Attenuation).dot(vector{1, math.Sqrt(squared), squared}); divisor > 0 {
			strength = 1 / divisor
		}
	}
	if l.cosCutoff > -1 {
		cos := -direction.dot(l.axis)
		if cos < l.cosCutoff {
			return direction, 0
		}
		strength *= math.Pow(cos, float64(l.SpotExponent))
	}
	return direction, strength
}

// light returns the colour of a point in eye space: OpenGL 2.1, section 2.14.1.
func (s *State) light(lamps []lamp, point, normal vector, own Color) Color {
	m := s.Material
	switch m.Follow {
	case FollowAmbientAndDiffuse:
		m.Ambient, m.Diffuse = own, own
	case FollowAmbient:
		m.Ambient = own
	case FollowDiffuse:
		m.Diffuse = own
	case FollowSpecular:
		m.Specular = own
	case FollowEmission:
		m.Emission = own
	}
	sum := Color{m.Emission[0], m.Emission[1], m.Emission[2], m.Diffuse[3]}
	add := func(amount float64, light, surface *Color) {
		for i := range 3 {
			sum[i] += float32(amount) * light[i] * surface[i]
		}
	}
	add(1, &s.Lighting.Ambient, &m.Ambient)
	toViewer := vector{2: 1}
	if s.Lighting.LocalViewer {
		toViewer = point.scale(-1).unit()
	}
	shiny := [3]float32(m.Specular[:3]) != [3]float32{}
	for i := range lamps {
		l := &lamps[i]
		toLight, strength := l.reach(point)
		add(strength, &l.Ambient, &m.Ambient)
		if facing := normal.dot(toLight); facing > 0 && strength > 0 {
			add(strength*facing, &l.Diffuse, &m.Diffuse)
			if shiny {
				highlight := max(normal.dot(toLight.add(toViewer).unit()), 0)
				add(strength*math.Pow(highlight, float64(m.Shininess)), &l.Specular, &m.Specular)
			}
		}
	}
	return sum.saturated()
}
