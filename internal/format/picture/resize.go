package picture

// Resized returns an RGBA picture at another size. Each new pixel is the mean of the old ones under it.
func (p Picture) Resized(width, height int) Picture {
	if width == p.Width && height == p.Height {
		return p
	}
	under := func(i, from, to int) (first, end int) { return i * from / to, max((i+1)*from/to, i*from/to+1) }
	out := Picture{Width: width, Height: height, RGBA: make([]byte, 0, 4*width*height)}
	for y := range height {
		top, bottom := under(y, p.Height, height)
		for x := range width {
			left, right := under(x, p.Width, width)
			var sums [4]uint64
			for row := top; row < bottom; row++ {
				for i, v := range p.RGBA[4*(row*p.Width+left) : 4*(row*p.Width+right)] {
					sums[i%4] += uint64(v)
				}
			}
			count := uint64((bottom - top) * (right - left))
			for _, sum := range sums {
				out.RGBA = append(out.RGBA, byte((sum+count/2)/count))
			}
		}
	}
	return out
}
