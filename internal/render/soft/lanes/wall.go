package lanes

import "math/bits"

// A Run is some of 64 pixels in a row, starting at a multiple of eight.
type Run struct {
	X, Y, Offset int32
	Mask         uint64 // bit i is set if pixel i is to be drawn; never 0
}

// Wall is a face whose light is already in its texels and which is known to show.
type Wall struct {
	Planes        // U and V count texels of level 0 from its corner
	Fog           // none if its Density is 0
	Last   uint32 // the last column of level 0, and in the high half, the last row
	Levels [MaxLevels]WallLevel
	Texels []uint32
}

// WallLevel is where a level lies in Texels. Each is exactly half of the one before.
type WallLevel struct {
	Offset uint32
	Steps  [2]int16 // 1 and the stride
}

// DrawWall does the work of Locate, Sample, Fog and Store in one loop, since walls are most of a picture.
// It saves most by finding the level and the fog once for a group, at its middle, and so for a run at a time.
func (b *Batch) DrawWall(w *Wall, runs []Run, colors []uint32, depths []float32) {
	if b.fast() {
		wallAVX2(w, runs, colors, depths)
		return
	}
	for _, run := range runs {
		y := float32(run.Y)
		first, last := run.X+int32(bits.TrailingZeros64(run.Mask)), run.X+int32(bits.Len64(run.Mask)-1)
		var q, u, v [Width]float32
		for lane := range q {
			x := float32(run.X + int32(lane))
			q[lane], u[lane], v[lane] = w.Q.At(x, y), w.U.At(x, y), w.V.At(x, y)
		}
		stepQ, stepU, stepV := float32(w.Q.DX*Width), float32(w.U.DX*Width), float32(w.V.DX*Width)
		for ; run.Mask != 0; run.X, run.Offset, run.Mask = run.X+Width, run.Offset+Width, run.Mask>>Width {
			level, left := w.atMiddle(float32(min(max(run.X+Width/2, first), last)), y)
			out, depth := (*[Width]uint32)(colors[run.Offset:]), (*[Width]float32)(depths[run.Offset:])
			for lane := range Width {
				if run.Mask>>lane&1 != 0 {
					distance := 1 / q[lane]
					column, row := min(truncate(u[lane]*distance)&0xffff, w.Last&0xffff), min(truncate(v[lane]*distance)&0xffff, w.Last>>16)
					color := w.texel(level>>8, column, row)
					if level&255 != 0 {
						color = Mix(color, w.texel(level>>8+1, column, row), level&255)
					}
					if left != 256 {
						color = Mix(w.Color, color, left)
					}
					out[lane], depth[lane] = color, q[lane]
				}
				q[lane], u[lane], v[lane] = q[lane]+stepQ, u[lane]+stepU, v[lane]+stepV
			}
		}
	}
}

// atMiddle returns the level at a pixel, and how much of its colour the fog leaves.
func (w *Wall) atMiddle(x, y float32) (level, left uint32) {
	distance := 1 / w.Q.At(x, y)
	if left = 256; w.Fog.Density != 0 {
		left = w.left(x, y, distance)
	}
	return uint32(w.level(w.U.At(x, y)*distance, w.V.At(x, y)*distance, distance)), left
}

func (w *Wall) texel(level, column, row uint32) uint32 {
	l := &w.Levels[level%MaxLevels]
	return w.Texels[l.Offset+row>>(level%MaxLevels)*uint32(l.Steps[1])+column>>(level%MaxLevels)]
}

// truncate gives the same low bits on every processor, even for what does not fit.
func truncate(v float32) uint32 {
	if abs(v) < 1<<31 {
		return uint32(int32(v))
	}
	return 0
}
