package overlay

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"weak"

	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/sdk/draw3d"
)

func (o *Overlay) readTrail() {
	if o.status.Phase == client.Disconnected || o.status.MapName == "" {
		o.console.Print("Start a map first\n")
		return
	}
	o.level = level{} // the next frame says which it is
	if o.view.world != nil {
		o.level.world = weak.Make(o.view.world)
	}
	file, err := o.library.Files.Read(o.sideFile(".pts"))
	var points int
	if err == nil {
		o.level.trail, points, err = parseTrail(o.sideFile(".pts"), string(file.Data))
	}
	if err != nil {
		o.console.Warnf("%v\n", err)
		return
	}
	o.console.Printf("%d points read (%d significant)\n", points, len(o.level.trail))
}

// parseTrail reads a point from each line, and keeps those where the trail turns.
func parseTrail(name, text string) (turns []geom.Vec3, points int, err error) {
	number := 0
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		number++
		words := strings.Fields(line)
		if len(words) == 0 {
			continue
		}
		var p geom.Vec3
		for axis := range p {
			value, err := strconv.ParseFloat(words[min(axis, len(words)-1)], 32)
			if err != nil || len(words) != len(p) || math.IsNaN(value) || math.IsInf(value, 0) {
				return nil, 0, fmt.Errorf("%s:%d: a point is three numbers, not %.40q", name, number, strings.TrimSpace(line))
			}
			p[axis] = float32(value)
		}
		if n := len(turns); n >= 2 && goesStraightOn(turns[n-2], turns[n-1], p) {
			turns = turns[:n-1]
		}
		turns, points = append(turns, p), points+1
	}
	return turns, points, nil
}

func goesStraightOn(a, b, c geom.Vec3) bool {
	before, _ := b.Sub(a).Normalize()
	after, step := c.Sub(b).Normalize()
	return step == 0 || before.Dot(after) > 0.9999
}

func (o *Overlay) drawTrail(c *draw3d.Context) {
	c.Depth.Test, c.LineWidth = true, 2
	o.view.pullForward(c)
	c.Color(1, 0.3, 0.3, 1)
	c.Begin(draw3d.Lines)
	for i, to := range o.level.trail[1:] {
		o.view.arrow(c, o.level.trail[i], to)
	}
	c.End()
}
