package main

import (
	"fmt"
	"strings"

	"github.com/temblor-engine/temblor/game/art/textures"
	"github.com/temblor-engine/temblor/game/internal/thin"
	levels "github.com/temblor-engine/temblor/game/maps"
	"github.com/temblor-engine/temblor/internal/format/qmap"
	"github.com/temblor-engine/temblor/internal/mapc/light"
	"github.com/temblor-engine/temblor/internal/mapc/qbsp"
	"github.com/temblor-engine/temblor/internal/mapc/tool"
	"github.com/temblor-engine/temblor/internal/mapc/vis"
)

// mapHeader tells TrenchBroom what it is opening.
const mapHeader = "// Game: Quake\n// Format: Valve\n// Written by \"go generate ./game\" from %s.go.\n"

// world compiles the levels, and leaves their .map files and WAD in the maps folder.
func world() (files, error) {
	walls, err := writeWAD()
	if err != nil {
		return nil, err
	}
	compiled, forEditors := files{thin.WAD: walls}, files{}
	for _, level := range levels.Levels() {
		name := level.Name + ".map"
		forEditors[name] = append(fmt.Appendf(nil, mapHeader, level.Name), qmap.Encode(level.Map())...)
		entities, err := qmap.Parse(name, string(forEditors[name])) // so that what is played is what an editor shows
		if err != nil {
			return nil, err
		}
		if err := compile(compiled, level.Name, entities, false); err != nil {
			return nil, err
		}
	}
	for _, box := range levels.Boxes() {
		if err := compile(compiled, box.Name, box.Map(), true); err != nil {
			return nil, err
		}
	}
	return compiled, writeAll("maps", forEditors)
}

func writeWAD() ([]byte, error) {
	archive, err := textures.WAD(textures.All())
	if err != nil {
		return nil, err
	}
	return archive, writeAll("maps", files{levels.WAD: archive})
}

// compile runs qbsp, vis and light. Any warning is an error. An item is a model, with no inside to seal.
func compile(into files, name string, entities []qmap.Entity, item bool) error {
	var said strings.Builder
	options := qbsp.Defaults()
	options.WadPaths, options.NoFill, options.Log = []string{"maps"}, item, tool.NewLog(&said)
	level, err := qbsp.Compile(name+".map", entities, options)
	if err != nil {
		return err
	}
	if !item && level.Leak == nil {
		if err := vis.Compute(level.BSP, level.Portals, vis.Options{Level: vis.FullLevel, TexInfos: level.TexInfos}, options.Log); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	baked, err := light.Bake(level.BSP, light.Options{
		Flags: []string{"-extra", "-soft"}, Hints: light.Hints{TexInfos: level.TexInfos, OpenLeaves: level.IsFence},
	}, options.Log)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if options.Log.Warnings() > 0 {
		return fmt.Errorf("%s does not compile cleanly:\n%s", name, &said)
	}
	if baked.Lit != nil {
		thin.Coarsen(baked.Lit)
		into["maps/"+name+".lit"], level.BSP.Lighting = baked.Lit, thin.Grey(baked.Lit)
	}
	into["maps/"+name+".bsp"], err = level.BSP.Encode()
	return err
}
