package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/temblor-engine/temblor/internal/mapc/diag"
)

// tables is the results, as rows of Markdown.
type tables struct{ cost, qbsp, vis, light []string }

func (t *tables) addCost(name, stage string, ours, theirs product) {
	const megabyte = 1 << 20
	figures := func(p product) string {
		return fmt.Sprintf("%.2f / %.2f / %d", p.cpu.Seconds(), p.wall.Seconds(), p.peak/megabyte)
	}
	row := fmt.Sprintf("%s | %s | %s | ", name, stage, figures(ours))
	if theirs.path == "" {
		t.cost = append(t.cost, row+"| | |")
		return
	}
	t.cost = append(t.cost, row+fmt.Sprintf("%s | %.1f | %.1f | %.2f", figures(theirs),
		theirs.cpu.Seconds()/ours.cpu.Seconds(), theirs.wall.Seconds()/ours.wall.Seconds(), float64(ours.peak)/float64(theirs.peak)))
}

func (t *tables) addQbsp(name string, theirsSealed, oursSealed bool, d diag.Difference) {
	theirs, ours := d.Levels[0], d.Levels[1]
	if theirs.Name == "" {
		return
	}
	visible := "not vised |"
	if d.Vis[0].Vised && d.Vis[1].Vised {
		visible = fmt.Sprintf("%.2f | %d of %d", d.Vis[1].Average/d.Vis[0].Average, d.Vis[1].Culled, d.Vis[1].Lines)
	}
	t.qbsp = append(t.qbsp, fmt.Sprintf("%s | %t / %t | %.3f / %.3f / %.3f | %.3f | %.2f | %.2f | %s", name, oursSealed, theirsSealed,
		d.Contents[0].Percent(), d.Contents[1].Percent(), d.Contents[2].Percent(), d.Surfaces.Percent(),
		float64(ours.Faces)/float64(theirs.Faces), float64(ours.ClipNodes)/float64(theirs.ClipNodes), visible))
}

func (t *tables) addVis(name string, d diag.Difference) {
	if theirs, ours := d.Vis[0], d.Vis[1]; theirs.Vised {
		t.vis = append(t.vis, fmt.Sprintf("%s | %.3f | %d / %d of %d", name, ours.Average/theirs.Average, ours.Culled, theirs.Culled, ours.Lines))
	}
}

func (t *tables) addLight(name, mode string, d diag.Difference) {
	if d.Light != nil {
		t.light = append(t.light, fmt.Sprintf("%s | %s | %.2f", name, mode, d.Light.Mean))
	}
}

func (t *tables) print(w io.Writer) error {
	var text strings.Builder
	table := func(title, heading string, rows []string) {
		if len(rows) > 0 {
			rule := strings.Repeat("| --- ", strings.Count(heading, "|")+1)
			fmt.Fprintf(&text, "%s\n\n| %s |\n%s|\n| %s |\n\n", title, heading, rule, strings.Join(rows, " |\n| "))
		}
	}
	table("Cost, as CPU seconds / wall seconds / peak MB.", "Map | Stage | Ours | ericw | Times as fast, CPU | Times as fast, wall | Memory, ours / ericw", t.cost)
	table("Our qbsp and vis against ericw's. Ratios are ours / ericw.",
		"Map | Sealed, ours / ericw | Contents agree %, hulls 0 / 1 / 2 | Surfaces agree % | Faces | Clipnodes | Visible leaves | Clear lines culled", t.qbsp)
	table("Both vis on ericw's BSP.", "Map | Visible leaves, ours / ericw | Clear lines culled, ours / ericw", t.vis)
	table("Both light on ericw's BSP.", "Map | Stage | Mean luxel difference, of 255", t.light)
	_, err := io.WriteString(w, text.String())
	return err
}
