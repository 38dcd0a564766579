package qmap

import (
	"slices"
	"strconv"
	"strings"
)

// Encode returns the text of a map. Parse reads back every number exactly.
func Encode(entities []Entity) []byte {
	var out []byte
	for _, e := range entities {
		out = append(out, "{\n"...)
		for _, p := range e.Pairs {
			out = append(out, `"`+p.Key+`" "`+p.Value+"\"\n"...)
		}
		for _, b := range e.Brushes {
			out = b.appendTo(out)
		}
		out = append(out, "}\n"...)
	}
	return out
}

func (b *Brush) appendTo(out []byte) []byte {
	start, end := "{\n", "}\n"
	if slices.ContainsFunc(b.Faces, func(f Face) bool { return f.Style == Primitive }) {
		start, end = "{\nbrushDef\n{\n", "}\n}\n"
	}
	out = append(out, start...)
	for i := range b.Faces {
		out = b.Faces[i].appendTo(out)
	}
	return append(out, end...)
}

func (f *Face) appendTo(out []byte) []byte {
	for _, p := range f.Points {
		out = appendNumbers(out, "( ", ") ", p[:]...)
	}
	name := f.Texture + " "
	if f.Texture == "" || strings.ContainsAny(f.Texture, " \t") {
		name = `"` + f.Texture + `" `
	}
	switch f.Style {
	case Primitive:
		out = appendNumbers(out, "( ( ", ") ", f.Axes[0][:]...)
		out = appendNumbers(out, "( ", ") ) "+name, f.Axes[1][:]...)
	case Valve:
		out = append(out, name...)
		for i, a := range f.Axes {
			out = appendNumbers(out, "[ ", "] ", a[0], a[1], a[2], f.Shift[i])
		}
		out = appendNumbers(out, "", "", f.Rotation, f.Scale[0], f.Scale[1])
	default:
		out = appendNumbers(out, name, "", f.Shift[0], f.Shift[1], f.Rotation, f.Scale[0], f.Scale[1])
	}
	for _, n := range f.Surface {
		out = appendNumbers(out, "", "", float64(n))
	}
	switch f.Style {
	case QuArK1:
		return append(out, "//TX1\n"...)
	case QuArK2:
		return append(out, "//TX2\n"...)
	}
	return append(out[:len(out)-1], '\n')
}

func appendNumbers(out []byte, before, after string, numbers ...float64) []byte {
	out = append(out, before...)
	for _, v := range numbers {
		out = append(strconv.AppendFloat(out, v+0, 'f', -1, 64), ' ') // adding 0 turns -0 into 0
	}
	return append(out, after...)
}
