package golang

import (
	"go/types"
	"strconv"
	"strings"
)

// nameTargets says what each value of a pointer or a slice stands for, in
// words that an edit elsewhere leaves alone, so that a running game can take a new build.
func (c *compiler) nameTargets() {
	names, counts := map[*object]string{}, map[string]int{}
	for _, lit := range c.literals {
		key := c.pos(lit.syntax.Pos()).FileName() + " " + typeName(lit.typ) + " "
		counts[key]++
		names[c.byLiteral[lit.syntax]] = key + strconv.Itoa(counts[key])
	}
	kept := map[string]bool{}
	for _, f := range c.program.Fields {
		kept[f.SourceType] = true
	}
	for _, g := range c.program.Globals {
		kept[g.SourceType] = kept[g.SourceType] || g.Saved
	}
	c.program.Targets = map[string][]string{}
	c.pools.Iterate(func(t types.Type, value any) {
		own, _ := c.layout(t)
		for _, holder := range []string{"*" + typeName(t), "[]" + typeName(t)} {
			if !kept[holder] || len(own) == 0 {
				continue
			}
			var targets []string
			for _, m := range value.(*pool).members {
				name, isLiteral := names[m.object]
				if !isLiteral {
					name = m.object.sourceName
				}
				targets = append(targets, name+strings.TrimSuffix(c.leaves[m.object.typ][m.offset].path, own[0].path))
			}
			c.program.Targets[holder] = targets
		}
	})
}
