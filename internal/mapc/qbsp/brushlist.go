package qbsp

import (
	"encoding/binary"

	"github.com/temblor-engine/temblor/internal/format/raw"
	"github.com/temblor-engine/temblor/internal/geom"
)

// brushList returns the BSPX lump with which FTEQW collides boxes of any size.
// A brush is its bounds, its contents, and those of its planes that the bounds do not give.
func brushList(models []*model) (lump []byte) {
	const version, clipContents = 1, -8
	for number, m := range models {
		var body []byte
		var brushes, planes int32
		for _, b := range m.brushes {
			if !b.collides && b.contents&liquid == 0 {
				continue
			}
			var slopes []geom.Plane
			for _, sd := range b.sides {
				if newKnife(sd.plane).axis < 0 {
					slopes = append(slopes, geom.Plane{Normal: sd.plane.Normal.Vec3(), Dist: float32(sd.plane.Dist)})
				}
			}
			stored := b.contents.stored()
			if b.contents == clip {
				stored = clipContents
			}
			body = append(body, raw.BytesOf(new(b.bounds.Box32()))...)
			body = binary.LittleEndian.AppendUint16(body, uint16(stored))
			body = binary.LittleEndian.AppendUint16(body, uint16(len(slopes)))
			body = append(body, raw.Bytes(slopes)...)
			brushes, planes = brushes+1, planes+int32(len(slopes))
		}
		if brushes > 0 {
			lump = append(append(lump, raw.Bytes([]int32{version, int32(number), brushes, planes})...), body...)
		}
	}
	return lump
}
