// Gen writes the AVX2 twins of the stages in package lanes, which are the ones to read first.
// A stage is in the file of the same name as there, except that sampling has its own.
package main

import b "github.com/mmcloughlin/avo/build"

func main() {
	b.Package("github.com/temblor-engine/temblor/internal/render/soft/lanes")
	c := constants{}
	for _, stage := range []struct {
		name  string
		write func()
	}{
		{"locate", c.locate}, {"level", c.level}, {"wall", c.wall}, {"ripple", c.ripple}, {"normalize", c.normalize}, {"cube", c.cube},
		{"sampleNearest", c.sampleNearest}, {"sampleLinear", c.sampleLinear},
		{"cut", c.cut}, {"shade", c.shade}, {"light", c.light}, {"over", c.over}, {"fog", c.fog}, {"tint", c.tint}, {"grade", c.grade},
		{"store", c.store}, {"blend", c.blend}, {"weigh", c.weigh}, {"resolve", c.resolve}, {"allNearer", allNearer},
	} {
		b.Implement(stage.name + "AVX2")
		stage.write()
		b.VZEROUPPER()
		b.RET()
	}
	b.Generate()
}
