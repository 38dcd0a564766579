package project

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/qmap"
	"github.com/temblor-engine/temblor/internal/mapc/light"
	"github.com/temblor-engine/temblor/internal/mapc/qbsp"
	"github.com/temblor-engine/temblor/internal/mapc/tool"
	"github.com/temblor-engine/temblor/internal/mapc/vis"
)

// compileMap runs qbsp, vis and light. A draft has a rough vis and one sample of light to a luxel.
func (p *Project) compileMap(file string, draft bool) (products, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	entities, err := qmap.Parse(file, string(text))
	if err != nil {
		return nil, err
	}
	var said strings.Builder
	defer func() {
		for line := range strings.Lines(said.String()) {
			if warning, ok := strings.CutPrefix(strings.TrimSpace(line), "WARNING: "); ok {
				p.warnf("%s", warning)
			}
		}
	}()
	stem := "maps/" + strings.ToLower(strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)))
	options := qbsp.Defaults()
	options.Log, options.NoFill = tool.NewLog(&said), strings.HasPrefix(stem, "maps/b_") // an item's model has no inside
	level, err := qbsp.Compile(file, entities, options)
	if err != nil {
		return nil, err
	}
	if level.Leak != nil {
		trail := strings.TrimSuffix(file, filepath.Ext(file)) + ".pts"
		p.warnf("%s can be reached from outside the map (a leak); load %s in your editor to see the way", level.Leak.Entity, trail)
		err = writeIfChanged(trail, level.Leak.Points(2))
	} else if !options.NoFill {
		err = vis.Compute(level.BSP, level.Portals, vis.Options{Fast: draft, Level: vis.FullLevel, TexInfos: level.TexInfos}, options.Log)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	flags := []string{"-lit", "-extra", "-soft"} // always a .lit, or an older one would show through
	if draft {
		flags = flags[:1]
	}
	baked, err := light.Bake(level.BSP, light.Options{Flags: flags, Hints: light.Hints{TexInfos: level.TexInfos, OpenLeaves: level.IsFence}}, options.Log)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	made := products{stem + ".lit": baked.Lit}
	made[stem+".bsp"], err = level.BSP.Encode()
	return made, err
}
