package client

import (
	"math"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/client/view"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/format/spr"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// stage puts entities into one frame's scene.
type stage struct {
	client             *Client
	scene              *stream.Scene
	frustum            [4]geom.Plane
	forward, right, up geom.Vec3 // the camera's
	unlit              bool
}

// The least that the red, green and blue of a model's light may add up to, so that it never quite vanishes.
const (
	leastWeaponLight = 72
	leastPlayerLight = 24
)

func (s *stage) addEntities() {
	c, l := s.client, s.client.level
	for _, number := range l.present {
		e := &l.entities[number]
		if e.look == nil || number == 0 || number == c.ViewEntity && !c.settings.chase.Bool() {
			continue
		}
		pose, leastLight := view.Pose{Origin: e.origin, Angles: e.angles}, float32(0)
		if e.Step && e.look.Alias != nil && c.settings.lerpMove.Bool() {
			pose = e.step(c.Time)
		}
		if number == c.ViewEntity {
			pose.Angles[geom.Pitch] *= 0.3 // a body leans less than its head
		}
		if number <= len(c.Players) {
			leastLight = leastPlayerLight
		}
		s.add(e, pose, leastLight)
	}
	for i := range l.statics {
		if e := &l.statics[i]; l.sight.seesAny(e.leaves) {
			s.add(&e.entity, view.Pose{Origin: e.origin, Angles: e.angles}, 0)
		}
	}
}

func (s *stage) add(e *entity, pose view.Pose, leastLight float32) {
	if e.Alpha == protocol.AlphaClear || !s.inView(e.bounds(pose.Origin, pose.Angles)) {
		return
	}
	switch look := e.look; {
	case look.Level != nil:
		s.scene.Brushes = append(s.scene.Brushes, stream.Brush{
			Transform: stream.Place(pose.Origin, pose.Angles, e.Scale.Factor()), World: look.Level.ID, Model: int32(look.Submodel),
			Alpha: e.Alpha.Opacity(), OwnAlpha: e.Alpha != 0, Alternate: e.Frame != 0, Entity: e.identity(),
		})
	case look.Alias != nil:
		s.addParts(e, s.model(e, pose, leastLight))
	default:
		s.scene.Sprites = append(s.scene.Sprites, s.sprite(e))
	}
}

func (s *stage) inView(box geom.Box) bool {
	for i := range s.frustum {
		if front, _ := s.frustum[i].Sides(box); !front {
			return false
		}
	}
	return true
}

func (s *stage) model(e *entity, pose view.Pose, leastLight float32) stream.Model {
	c := s.client
	pose.Angles[geom.Pitch] = -pose.Angles[geom.Pitch] // a slip of id's that every model has been made to fit
	m := stream.Model{
		Transform: stream.Place(pose.Origin, pose.Angles, e.Scale.Factor()), Light: s.light(e, leastLight), Alpha: e.Alpha.Opacity(), Entity: e.identity(),
	}
	lerp := c.settings.lerpModels.Int()
	m.Poses, m.Blend = e.pose(c.Time, lerp == 2 || lerp != 0 && !listed(c.settings.noLerpList.String(), e.look.Name))
	return m
}

// addParts adds a placed and posed model once for each of its meshes.
func (s *stage) addParts(e *entity, m stream.Model) {
	c, parts := s.client, e.look.Animated.Parts
	for i := range parts {
		m.Mesh, m.Skin = parts[i].Mesh, parts[i].Skin(int(e.Skin), c.Time)
		if slot := int(e.Colormap) - 1; slot >= 0 && slot < len(c.Players) && !c.settings.noColors.Bool() {
			m.Skin = c.level.assets.PlayerSkin(&parts[i], int(e.Skin), c.Time, c.Players[slot].Colors)
		}
		s.scene.Models = append(s.scene.Models, m)
	}
}

// listed reports whether a name is in a list with commas between.
func listed(list, name string) bool {
	if !strings.Contains(list, name) { // the usual answer, and quick
		return false
	}
	for item := range strings.SplitSeq(list, ",") {
		if item == name {
			return true
		}
	}
	return false
}

// light returns how a model is lit. C: R_SetupAliasLighting.
func (s *stage) light(e *entity, least float32) geom.Vec3 {
	const most, unit = 288, 200
	if s.unlit {
		return geom.Vec3{0.5, 0.5, 0.5}
	}
	c := s.client
	world := c.level.assets.World()
	light := world.LightAt(e.origin, 0, &s.scene.Styles, &e.floor)
	if light[0]+light[1]+light[2] < 3 { // perhaps its origin is under the floor
		light = world.LightAt(e.origin, e.look.Bounds.Max[2]/2, &s.scene.Styles, &e.floor)
	}
	for i := range s.scene.Lights {
		l := &s.scene.Lights[i]
		light = light.AddScaled(max(l.Radius-e.origin.Sub(l.Origin).Length(), 0), l.Color)
	}
	switch sum, overbright := light[0]+light[1]+light[2], c.settings.overbrightModels.Bool(); {
	case !overbright && c.settings.glow.Bool() && listed("progs/flame.mdl,progs/flame2.mdl,progs/boss.mdl", e.look.Name):
		light = geom.Vec3{256, 256, 256}
	case sum < least:
		light = light.AddScaled((least-sum)/3, geom.Vec3{1, 1, 1})
	case sum > most && overbright:
		light = light.Scale(most / sum)
	}
	return light.Scale(1.0 / unit)
}

func (s *stage) addWeapon() {
	c, w := s.client, &s.client.level.weapon
	if w.look == nil || w.look.Alias == nil || w.Alpha == protocol.AlphaClear {
		return
	}
	stretch, unit, offset := c.view.WeaponStretch(), w.look.Alias.Scale, &c.settings.weaponOffset
	origin := w.origin.AddScaled(offset[0].Float()*unit[0]*stretch, s.right).
		AddScaled(offset[1].Float()*unit[1]*stretch, s.up).AddScaled(offset[2].Float()*unit[2], s.forward)
	if c.settings.classicWeapon.Bool() {
		origin[2] += classicWeaponLift(c.console.Var("viewsize"))
	}
	m := s.model(w, view.Pose{Origin: origin, Angles: w.angles}, leastWeaponLight)
	m.Axes[1], m.Axes[2] = m.Axes[1].Scale(stretch), m.Axes[2].Scale(stretch)
	m.InHand, m.Entity.Number = true, uint16(c.ViewEntity)
	s.addParts(w, m)
}

// classicWeaponLift keeps about as much of the weapon in sight whatever the status bar hides.
func classicWeaponLift(viewSize *console.Var) float32 {
	if viewSize == nil {
		return 0
	}
	switch viewSize.Float() {
	case 100:
		return 2
	case 90, 110:
		return 1
	case 80:
		return 0.5
	}
	return 0
}

// addBeams lays each beam's model end to end along its line, each piece rolled at random. C: CL_UpdateTEnts.
func (s *stage) addBeams() {
	const pieceLength, mostPieces = 30, 256
	c, l := s.client, s.client.level
	pieces := 0
	for _, beam := range l.effects.Beams() {
		if beam.Owner == c.ViewEntity { // keep it in the player's hands between messages
			beam.Start = l.entity(c.ViewEntity).origin
		}
		direction, length := beam.End.Sub(beam.Start).Normalize()
		pitch, yaw := degrees(direction[2], geom.Vec3{direction[0], direction[1]}.Length()), degrees(direction[1], direction[0])
		for along := float32(0); along < length && pieces < mostPieces; along, pieces = along+pieceLength, pieces+1 {
			piece := entity{look: beam.Look, origin: beam.Start.AddScaled(along, direction)}
			piece.Scale, piece.angles = protocol.ScaleOne, geom.Vec3{float32(int(pitch)), float32(int(yaw)), float32(l.effects.Flicker(pieces, 360))}
			s.add(&piece, view.Pose{Origin: piece.origin, Angles: piece.angles}, 0)
		}
	}
}

func (s *stage) sprite(e *entity) stream.Sprite {
	file, frame := e.look.Sprite, int(e.Frame)
	if frame >= len(file.Frames) {
		frame = 0
	}
	index := s.spritePicture(e, &file.Frames[frame])
	right, up := s.spriteAxes(e)
	right, up = right.Scale(e.Scale.Factor()), up.Scale(e.Scale.Factor())
	p := &file.Frames[frame].Pictures[index]
	return stream.Sprite{
		Corner: e.origin.AddScaled(float32(p.Left), right).AddScaled(float32(p.Up), up),
		Across: right.Scale(float32(p.Width)), Down: up.Scale(-float32(p.Height)),
		Texture: e.look.Pictures[frame][index], OnSurface: file.Orientation == spr.Oriented, Entity: e.identity(),
	}
}

func (s *stage) spritePicture(e *entity, frame *spr.Frame) int {
	switch frame.Kind {
	case spr.Single:
		return 0
	case spr.Angled:
		facing, _, _ := geom.Basis(e.angles)
		return int(geom.ToInt((degrees(s.right.Dot(facing), s.forward.Dot(facing))+202.5)/45) & 7)
	}
	last := len(frame.Ends) - 1
	at := float32(math.Mod(s.client.Time+float64(e.phase), float64(frame.Ends[last])))
	if index := slices.IndexFunc(frame.Ends, func(end float32) bool { return end > at }); index >= 0 {
		return index
	}
	return last
}

func (s *stage) spriteAxes(e *entity) (right, up geom.Vec3) {
	up = geom.Vec3{0, 0, 1}
	switch e.look.Sprite.Orientation {
	case spr.ParallelUpright:
		right, _ = s.forward.Cross(up).Normalize()
	case spr.FacingUpright:
		right, _ = e.origin.Sub(s.scene.Camera.Origin).Cross(up).Normalize()
	case spr.Oriented:
		_, right, up = geom.Basis(e.angles)
	case spr.ParallelOriented:
		sin, cos := math.Sincos(float64(e.angles[geom.Roll]) * math.Pi / 180)
		right = s.right.Scale(float32(cos)).AddScaled(float32(sin), s.up)
		up = s.up.Scale(float32(cos)).AddScaled(-float32(sin), s.right)
	default:
		right, up = s.right, s.up
	}
	return right, up
}
