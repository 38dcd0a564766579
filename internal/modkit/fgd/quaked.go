package fgd

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/golang"
	"github.com/temblor-engine/temblor/internal/compile/ir"
	"github.com/temblor-engine/temblor/internal/geom"
)

// quakedComments reads the comments in which QuakeC describes its classes to id's editor:
//
//	/*QUAKED name (red green blue) (mins) (maxs) FLAG1 FLAG2 ...
//	What it is for.
//	"key"	what that means
//	*/
//
// A class of brushes has a ? in place of its size.
func quakedComments(source string) (classes []class) {
	header := regexp.MustCompile(`^\s+(\w+)\s*((?:\([^)]*\)\s*)*)(\?)?(.*)`)
	triple := regexp.MustCompile(`\(\s*(\S+)\s+(\S+)\s+([^\s)]+)\s*\)`)
	key := regexp.MustCompile(`^\s*"(\w+)"[\s:=-]*(.*)`)
	for _, comment := range strings.Split(source, "/*QUAKED")[1:] {
		comment, _, _ = strings.Cut(comment, "*/")
		first, body, _ := strings.Cut(comment, "\n")
		parts := header.FindStringSubmatch(first)
		if parts == nil {
			continue
		}
		var vectors [3]geom.Vec3
		for i, match := range triple.FindAllStringSubmatch(parts[2], len(vectors)) {
			for axis, word := range match[1:] {
				x, _ := strconv.ParseFloat(word, 32)
				vectors[i][axis] = float32(x)
			}
		}
		c := class{Class: golang.Class{Name: parts[1], IsBrush: parts[3] != ""}, color: vectors[0], box: geom.Box{Min: vectors[1], Max: vectors[2]}}
		for bit, name := range strings.Fields(parts[4]) {
			if bit < len(c.Flags) && !strings.EqualFold(name, "x") && name != "-" && name != "?" {
				c.Flags[bit] = name
			}
		}
		var doc strings.Builder
		for line := range strings.Lines(body) {
			if match := key.FindStringSubmatch(line); match != nil {
				c.Keys = append(c.Keys, golang.Key{Name: match[1], Doc: cmp.Or(strings.TrimSpace(match[2]), match[1]), Type: ir.String})
			}
			doc.WriteString(line)
		}
		c.Doc = doc.String()
		classes = append(classes, c)
	}
	return classes
}
