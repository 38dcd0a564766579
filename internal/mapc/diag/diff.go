package diag

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

const (
	// sampleReach is how far from a face points are taken: far enough to be on both sides of every hull's walls.
	sampleReach = 48
	traceLength = 512
)

// Agreement counts the questions to which two levels gave the same answer.
type Agreement struct {
	Asked    int      `json:"asked"`
	Agreed   int      `json:"agreed"`
	Examples []string `json:"examples,omitempty"` // of those that differ
}

// Percent returns the share that agreed. With no questions it is 0.
func (a Agreement) Percent() float64 { return 100 * float64(a.Agreed) / float64(max(a.Asked, 1)) }

func (a *Agreement) note(same bool, model int, at winding.Vec, describe func() string) {
	if a.Asked++; same {
		a.Agreed++
	} else if len(a.Examples) < 3 {
		a.Examples = append(a.Examples, fmt.Sprintf("model %d at (%.2f %.2f %.2f): %s", model, at.X, at.Y, at.Z, describe()))
	}
}

// Difference is how two levels compare.
type Difference struct {
	Levels   [2]Info      `json:"levels"`
	Contents [3]Agreement `json:"contents"` // by hull
	Traces   [3]Agreement `json:"traces"`   // that end within a unit of each other
	Surfaces Agreement    `json:"surfaces"` // points on a face where the other level shows the same texel
	Vis      [2]VisStats  `json:"vis"`
	Light    *LightDiff   `json:"light,omitempty"` // nil unless both are lit
}

// LightDiff is how far two levels' light differs, in levels of 255, over the three colours.
type LightDiff struct {
	// ByLuxel is true if the levels have the same faces, so that every luxel was compared. Otherwise points were.
	ByLuxel bool    `json:"byLuxel"`
	Samples int     `json:"samples"`
	Mean    float64 `json:"mean"`
}

func (d *LightDiff) add(a, b [3]float64) {
	d.Samples++
	d.Mean += ((math.Abs(a[0]-b[0])+math.Abs(a[1]-b[1])+math.Abs(a[2]-b[2]))/3 - d.Mean) / float64(d.Samples)
}

// Diff compares two levels at that many points, half near the faces of each.
// If they have different numbers of models, only their worlds are compared.
func Diff(a, b *Level, points int) Difference {
	d := Difference{Levels: [2]Info{a.Info(), b.Info()}, Vis: [2]VisStats{a.VisStats(points / 10), b.VisStats(points / 10)}}
	models := 1
	if len(a.Models) == len(b.Models) {
		models = len(a.Models)
	}
	d.Light = DiffLight(a, b)
	for i, pair := range [2][2]*Level{{a, b}, {b, a}} {
		s := newSampler(pair[0], models, uint64(i))
		for n := 0; s != nil && n < (points+i)/2; n++ {
			sp := s.spot()
			d.compareSpace(a, b, sp.model, sp.at.Add(s.inBall(sampleReach)), s.direction())
			d.compareSurface(pair[0], pair[1], sp)
		}
	}
	return d
}

func (d *Difference) compareSpace(a, b *Level, model int, p, direction winding.Vec) {
	for hull := range 3 {
		inA, inB := a.ContentsAt(model, hull, p), b.ContentsAt(model, hull, p)
		d.Contents[hull].note(inA == inB, model, p, func() string { return contentsName(inA) + " and " + contentsName(inB) })
		if inA != bsp.Solid && inB != bsp.Solid {
			end := p.AddScaled(traceLength, direction)
			goA, goB := a.Trace(model, hull, p, end)*traceLength, b.Trace(model, hull, p, end)*traceLength
			d.Traces[hull].note(math.Abs(goA-goB) <= 1, model, p, func() string {
				return fmt.Sprintf("along (%.4f %.4f %.4f) goes %.1f and %.1f", direction.X, direction.Y, direction.Z, goA, goB)
			})
		}
	}
}

// compareSurface looks in other for what own shows at a spot, unless solid hides it in both.
func (d *Difference) compareSurface(own, other *Level, sp spot) {
	if front := sp.at.AddScaled(0.2, sp.normal); own.ContentsAt(sp.model, 0, front) == bsp.Solid && other.ContentsAt(sp.model, 0, front) == bsp.Solid {
		return
	}
	name, st := own.TextureName(sp.face), own.TexInfos[sp.face.TexInfo].Project(sp.at.Vec3())
	var twin *bsp.Face
	found := "no face"
	other.facesAt(other.head(sp.model, 0), sp.at, sp.normal, 0.99, func(face *bsp.Face) bool {
		found = other.TextureName(face)
		there := other.TexInfos[face.TexInfo].Project(sp.at.Vec3())
		// A texture that a compiler could not find may have no name.
		if (strings.EqualFold(name, found) || name == "" || found == "") && math.Abs(float64(st[0]-there[0]))+math.Abs(float64(st[1]-there[1])) < 0.5 {
			twin = face
		}
		return twin == nil
	})
	d.Surfaces.note(twin != nil, sp.model, sp.at, func() string { return fmt.Sprintf("%s shows %s, the other %s", own.Name, name, found) })
	if twin != nil && d.Light != nil && !d.Light.ByLuxel {
		ownMaps, _ := own.lightmaps(sp.face)
		otherMaps, _ := other.lightmaps(twin)
		d.Light.add(own.lightAt(sp.face, ownMaps, sp.at), other.lightAt(twin, otherMaps, sp.at))
	}
}

// DiffLight compares every luxel of two levels that were lit from one BSP. If their
// faces differ it compares nothing, and if either has no light it returns nil.
func DiffLight(a, b *Level) *LightDiff {
	if len(a.Lighting) == 0 || len(b.Lighting) == 0 {
		return nil
	}
	d := &LightDiff{}
	d.ByLuxel = slices.Equal(a.Vertices, b.Vertices) && slices.Equal(a.SurfEdges, b.SurfEdges) && slices.Equal(a.TexInfos, b.TexInfos) &&
		slices.EqualFunc(a.Faces, b.Faces, func(x, y bsp.Face) bool { return x.FirstEdge == y.FirstEdge && x.TexInfo == y.TexInfo })
	for i := 0; d.ByLuxel && i < len(a.Faces); i++ {
		inA, _ := a.lightmaps(&a.Faces[i])
		inB, _ := b.lightmaps(&b.Faces[i])
		styles := slices.Concat(a.Faces[i].Styles[:], b.Faces[i].Styles[:])
		slices.Sort(styles)
		for _, style := range slices.Compact(styles) {
			mapA, mapB := inA[style], inB[style]
			for t := range max(mapA.size[1], mapB.size[1]) {
				for s := range max(mapA.size[0], mapB.size[0]) {
					d.add(a.luxel(mapA, s, t), b.luxel(mapB, s, t))
				}
			}
		}
	}
	return d
}

func (d Difference) print(w io.Writer) {
	a, b := d.Levels[0], d.Levels[1]
	fmt.Fprintf(w, "\t%s\t%s\tsecond / first\n", a.Name, b.Name)
	row := func(what string, x, y float64) { fmt.Fprintf(w, "%s\t%.0f\t%.0f\t%.3f\n", what, x, y, y/max(x, 1)) }
	row("faces", float64(a.Faces), float64(b.Faces))
	row("leaves", float64(a.Leaves), float64(b.Leaves))
	row("clipnodes", float64(a.ClipNodes), float64(b.ClipNodes))
	row("average visible leaves", d.Vis[0].Average, d.Vis[1].Average)
	fmt.Fprintf(w, "clear lines culled\t%d of %d\t%d of %d\n\n", d.Vis[0].Culled, d.Vis[0].Lines, d.Vis[1].Culled, d.Vis[1].Lines)
	agreement := func(what string, g Agreement) {
		fmt.Fprintf(w, "%s agree at %.3f%% of %d\n", what, g.Percent(), g.Asked)
		for _, example := range g.Examples {
			fmt.Fprintln(w, "   ", example)
		}
	}
	for hull := range 3 {
		agreement(fmt.Sprintf("hull %d: contents", hull), d.Contents[hull])
		agreement(fmt.Sprintf("hull %d: traces", hull), d.Traces[hull])
	}
	agreement("surfaces", d.Surfaces)
	if d.Light != nil {
		unit := "points"
		if d.Light.ByLuxel {
			unit = "luxels"
		}
		fmt.Fprintf(w, "light differs by %.2f of 255, the mean over %d %s\n", d.Light.Mean, d.Light.Samples, unit)
	}
}
