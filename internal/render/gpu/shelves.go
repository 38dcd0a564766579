package gpu

// shelves packs rectangles in rows, into pages. It wastes little if the tallest come first.
type shelves struct {
	width, height int // of a page
	page, x, y    int // where the next rectangle goes
	tallest       int // in this row
}

// place finds room for a rectangle no larger than a page.
func (s *shelves) place(width, height int) (x, y, page int) {
	if s.x+width > s.width {
		s.x, s.y, s.tallest = 0, s.y+s.tallest, 0
	}
	if s.y+height > s.height {
		s.x, s.y, s.tallest, s.page = 0, 0, 0, s.page+1
	}
	x = s.x
	s.x, s.tallest = x+width, max(s.tallest, height)
	return x, s.y, s.page
}

// bottom returns how much of the last page's height is used.
func (s *shelves) bottom() int { return s.y + s.tallest }

// pageWidth returns a width that makes an area about square.
func pageWidth(area, widest, most int) int {
	width := 256
	for 2*width <= most && width*width < area {
		width *= 2
	}
	return max(width, widest)
}
