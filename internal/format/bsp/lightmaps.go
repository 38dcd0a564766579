package bsp

import (
	"fmt"
	"math"

	"github.com/temblor-engine/temblor/internal/format/raw"
)

// The BSPX lumps that give faces lightmaps of other sizes. Each has an entry for every face.
const (
	LumpDecoupled = "DECOUPLED_LM" // a Lightmap
	LumpShifts    = "LMSHIFT"      // the power of two of the texels between luxels
	LumpOffsets   = "LMOFFSET"     // where the lightmaps of that fineness are, if not at LightOffset
	LumpStyles    = "LMSTYLE"      // their styles, if not the face's
)

// Lightmap is a face's place in the lighting.
type Lightmap struct {
	Size   [2]uint16
	Offset int32         // -1 for none. Users check it against the lump.
	Vecs   [2][4]float32 // as a TexInfo's, but in luxels from the first
}

// CustomLightmaps returns each face's lightmap and styles as the level's BSPX lumps have them, or nil if it has none of those.
func (f *File) CustomLightmaps() (lightmaps []Lightmap, styles [][4]byte, err error) {
	perFace := func(lump string, size int) *raw.Cursor {
		data := f.Extension(lump)
		if data != nil && len(data) != size*len(f.Faces) {
			err = fmt.Errorf("%s: has %d bytes, but %d faces need %d", lump, len(data), len(f.Faces), size*len(f.Faces))
		}
		return raw.NewCursor(lump, data)
	}
	if f.Extension(LumpDecoupled) == nil && f.Extension(LumpShifts) == nil || len(f.Faces) == 0 {
		return nil, nil, nil
	}
	styles = convert(f.Faces, func(face Face) [4]byte { return face.Styles })
	if f.Extension(LumpDecoupled) != nil {
		lightmaps = raw.Table[Lightmap](perFace(LumpDecoupled, raw.Size[Lightmap]()), len(f.Faces), "faces")
	} else {
		count := max(len(f.Extension(LumpStyles))/len(f.Faces), 1)
		shifts, offsets, ownStyles := perFace(LumpShifts, 1), perFace(LumpOffsets, 4), perFace(LumpStyles, count)
		for i := range f.Faces {
			lightmap := f.shiftedLightmap(&f.Faces[i], raw.Read[uint8](shifts, "shift"))
			if offsets.Remaining() > 0 {
				lightmap.Offset = raw.Read[int32](offsets, "offset")
			}
			if ownStyles.Remaining() > 0 {
				styles[i] = [4]byte{NoStyle, NoStyle, NoStyle, NoStyle}
				copy(styles[i][:], ownStyles.Take(count, "styles"))
			}
			lightmaps = append(lightmaps, lightmap)
		}
	}
	if err != nil {
		return nil, nil, err
	}
	return lightmaps, styles, nil
}

func (f *File) shiftedLightmap(face *Face, shift uint8) Lightmap {
	l, texels := Lightmap{Offset: face.LightOffset}, math.Ldexp(1, int(min(shift, 30)))
	origin, size := f.extent(face, texels)
	for axis, vec := range f.TexInfos[face.TexInfo].Vecs {
		for i, v := range vec {
			l.Vecs[axis][i] = v / float32(texels)
		}
		l.Vecs[axis][3] -= float32(origin[axis])
		l.Size[axis] = uint16(min(max(size[axis], 0), math.MaxUint16))
	}
	return l
}
