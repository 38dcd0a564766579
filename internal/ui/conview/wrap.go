package conview

import "slices"

// rows yields the log's rows, newest first, each with the time of its line.
func (v *View) rows(yield func(text []byte, time float64) bool) {
	columns := v.columns()
	for line := range v.console.Backward {
		v.starts = appendRowStarts(v.starts[:0], line.Text, columns)
		end := len(line.Text)
		for _, start := range slices.Backward(v.starts) {
			if !yield(line.Text[start:end], line.Time) {
				return
			}
			end = start
		}
	}
}

// appendRowStarts adds the offset of each row of text when it is wrapped. A
// word that does not fit moves to the next row, unless it would fill one.
func appendRowStarts(starts []int, text []byte, columns int) []int {
	blank := func(i int) bool { return text[i]&0x7f <= ' ' }
	start := 0
	starts = append(starts, start)
	for i := range text {
		length := 1
		if i == 0 || blank(i-1) {
			for !blank(i) && i+length < len(text) && !blank(i+length) {
				length++
			}
		}
		if i-start == columns || length < columns && i-start+length > columns {
			start = i
			starts = append(starts, start)
		}
	}
	return starts
}
