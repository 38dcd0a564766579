package protocol

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/geom"
)

// ShadingCommand starts the stuffed text that carries a Shading. It is sent as
// a comment, so that every protocol and demo can hold it and other engines pass it by.
const ShadingCommand = "shading"

// Shading is what game logic asks of an entity's material, and of the light that it projects. The zero value is nothing.
type Shading struct {
	Parms      [12]float32 // 0 leaves a parm as it usually is; the first three are one colour, and count together
	Lamp       string      // the material of its projector, if it has one
	Range, Fov float32
	// An entity with no model is in no other message, so its projector's place comes here.
	Placed         bool
	Origin, Angles geom.Vec3
}

func (s *Shading) numbers() []*float32 {
	numbers := []*float32{&s.Range, &s.Fov}
	for i := range s.Parms {
		numbers = append(numbers, &s.Parms[i])
	}
	for i := 0; s.Placed && i < 3; i++ {
		numbers = append(numbers, &s.Origin[i], &s.Angles[i])
	}
	return numbers
}

// Text returns the line that gives an entity this Shading.
func (s *Shading) Text(entity int) string {
	lamp := strings.Map(func(r rune) rune {
		if r < ' ' || r == '"' || r == ';' { // an engine that knows no comments must still see one command
			return '_'
		}
		return r
	}, s.Lamp)
	text := fmt.Appendf(nil, `//%s %d "%.64s"`, ShadingCommand, entity, lamp)
	for _, n := range s.numbers() {
		text = strconv.AppendFloat(append(text, ' '), float64(*n), 'g', -1, 32)
	}
	return string(text) + "\n"
}

// ParseShading reads the words of such a line that follow the command.
func ParseShading(words []string) (entity int, s Shading, ok bool) {
	const head = 2
	s.Placed = len(words) > head+len(s.numbers())
	if len(words) != head+len(s.numbers()) {
		return 0, Shading{}, false
	}
	for i, n := range s.numbers() {
		if value, err := strconv.ParseFloat(words[head+i], 32); err == nil && math.Abs(value) <= math.MaxFloat32 {
			*n = float32(value)
		}
	}
	entity, err := strconv.Atoi(words[0])
	s.Lamp = words[1]
	return entity, s, err == nil
}
