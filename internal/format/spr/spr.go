// Package spr reads and writes sprites: flat pictures that stand in the world,
// such as explosions and bubbles. Its counterpart in the C engine is spritegn.h.
package spr

import "github.com/temblor-engine/temblor/internal/format/raw"

// MaxSize is the greatest width or height of a picture.
const MaxSize = 8192

// Orientation is how a sprite turns.
type Orientation int32

// The orientations.
const (
	ParallelUpright  Orientation = iota // stands up, square to the view
	FacingUpright                       // stands up, facing the viewer's position
	Parallel                            // lies in the plane of the screen
	Oriented                            // follows the entity's angles
	ParallelOriented                    // in the plane of the screen, rolled by the entity
)

// FrameKind is how a frame chooses among its pictures.
type FrameKind int32

// The kinds of frame.
const (
	Single FrameKind = iota
	Timed            // by the clock
	Angled           // by which of eight sides is in view
)

// File is a sprite. One that Decode returns has at least one frame, and each of those a picture.
type File struct {
	Orientation   Orientation
	Width, Height int // of the largest picture
	RandomStart   bool
	Frames        []Frame
}

// Frame is what game logic chooses.
type Frame struct {
	Kind     FrameKind
	Pictures []Picture
	Ends     []float32 // in a group, the second at which each picture gives way
}

// Picture is palette indices, of which 255 is clear.
type Picture struct {
	Placement
	Pixels []byte
}

// Placement is a picture's size, and where its top left corner is from the entity's origin.
type Placement struct{ Left, Up, Width, Height int32 }

const (
	magic   = "IDSP"
	version = 1
)

type header struct {
	Magic                    [4]byte
	Version                  int32
	Orientation              Orientation
	Radius                   float32
	Width, Height, NumFrames int32
	BeamLength               float32
	SyncType                 int32
}

// Decode reads a sprite. The pictures share data's memory.
func Decode(name string, data []byte) (*File, error) {
	c := raw.NewCursor(name, data)
	h := raw.Read[header](c, "header")
	switch {
	case string(h.Magic[:]) != magic || h.Version != version:
		c.Failf("starts with %q version %d, not %s version %d", h.Magic[:], h.Version, magic, version)
	case h.Orientation < 0 || h.Orientation > ParallelOriented:
		c.Failf("has orientation %d, not 0 to %d", h.Orientation, ParallelOriented)
	case h.NumFrames < 1:
		c.Failf("has %d frames", h.NumFrames)
	}
	f := &File{Orientation: h.Orientation, Width: int(h.Width), Height: int(h.Height), RandomStart: h.SyncType == 1}
	for len(f.Frames) < int(h.NumFrames) && c.Err() == nil {
		f.Frames = append(f.Frames, readFrame(c, len(f.Frames)))
	}
	if c.Err() != nil {
		return nil, c.Err()
	}
	return f, nil
}

func readFrame(c *raw.Cursor, index int) Frame {
	frame, count := Frame{Kind: raw.Read[FrameKind](c, "frames")}, 1
	if frame.Kind != Single {
		count = int(raw.Read[int32](c, "frames"))
		frame.Ends = raw.Table[float32](c, count, "intervals")
		if count < 1 || frame.Kind == Angled && count != 8 {
			c.Failf("frame %d: has a group of %d pictures", index, count)
		}
	}
	for _, end := range frame.Ends {
		if !(end > 0) {
			c.Failf("frame %d: has an interval of %g seconds", index, end)
		}
	}
	for len(frame.Pictures) < count && c.Err() == nil {
		p := raw.Read[Placement](c, "frames")
		if min(p.Width, p.Height) < 1 || max(p.Width, p.Height) > MaxSize {
			c.Failf("frame %d: is %dx%d, not 1 to %d a side", index, p.Width, p.Height, MaxSize)
		}
		frame.Pictures = append(frame.Pictures, Picture{p, c.Take(int(p.Width)*int(p.Height), "pixels")})
	}
	return frame
}

// Encode returns the sprite as a file.
func (f *File) Encode() []byte {
	h := header{
		Magic: [4]byte([]byte(magic)), Version: version, Orientation: f.Orientation, Radius: float32(max(f.Width, f.Height)),
		Width: int32(f.Width), Height: int32(f.Height), NumFrames: int32(len(f.Frames)),
	}
	if f.RandomStart {
		h.SyncType = 1
	}
	out := append([]byte(nil), raw.BytesOf(&h)...)
	for _, frame := range f.Frames {
		out = append(out, raw.BytesOf(&frame.Kind)...)
		if frame.Kind != Single {
			out = append(append(out, raw.Bytes([]int32{int32(len(frame.Pictures))})...), raw.Bytes(frame.Ends)...)
		}
		for _, p := range frame.Pictures {
			out = append(append(out, raw.BytesOf(&p.Placement)...), p.Pixels...)
		}
	}
	return out
}
