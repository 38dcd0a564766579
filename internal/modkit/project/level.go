package project

import (
	"crypto/sha256"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/ent"
	"github.com/temblor-engine/temblor/internal/format/qmap"
	"github.com/temblor-engine/temblor/internal/format/wad"
	"github.com/temblor-engine/temblor/internal/inputfile"
	"github.com/temblor-engine/temblor/internal/mapc/light"
	"github.com/temblor-engine/temblor/internal/mapc/qbsp"
	"github.com/temblor-engine/temblor/internal/mapc/tool"
	"github.com/temblor-engine/temblor/internal/mapc/vis"
)

// levels lists the maps to compile. Those in folders further down are parts of others.
func (p *Project) levels() []string {
	all := p.files(p.path(mapsDir), func(name string) bool { return strings.HasSuffix(name, ".map") })
	return slices.DeleteFunc(all, func(file string) bool { return filepath.Dir(file) != p.path(mapsDir) })
}

// An outline is a map's keys, kept so that a look at what has changed need not read every map.
type outline struct {
	stamp    string
	entities []ent.Entity
}

func (p *Project) outlineOf(file string) []ent.Entity {
	if stamp := stampOf(file); p.outlines[file].stamp != stamp {
		text, _ := inputfile.Read(file)
		entities, _ := qmap.Parse(file, string(text)) // the step will say what is wrong
		o := outline{stamp: stamp}
		for _, e := range entities {
			o.entities = append(o.entities, e.Entity)
		}
		p.outlines[file] = o
	}
	return p.outlines[file].entities
}

func (p *Project) mapStep(file string) step {
	wads, prefabs := qbsp.Sources(file, p.outlineOf(file))
	own := p.path(mapsDir, WAD) // which may be yet to be made
	wads = append(slices.DeleteFunc(wads, func(name string) bool { return name == own }), own)
	maps := append(prefabs, file)
	return step{
		name: nameFrom(p.Dir, file), inputs: slices.Concat(maps, wads),
		fingerprint: func() []byte { return mapFingerprint(maps, wads) },
		run:         func(to target) (products, error) { return p.compileMap(file, to.draft) },
	}
}

// mapFingerprint covers only the textures that a map names, so that a change to another leaves it alone.
func mapFingerprint(maps, wads []string) []byte {
	sum, words := sha256.New(), map[string]bool{}
	for _, file := range maps {
		text, _ := inputfile.Read(file) // the step will say what is wrong
		sum.Write(text)
		for word := range strings.FieldsSeq(strings.ToLower(string(text))) {
			if word[0] != '(' && word[0] != ')' {
				words[animationOf(path.Base(strings.Trim(word, `"`)))] = true
			}
		}
	}
	for _, name := range wads {
		data, _ := inputfile.Read(name)
		if f, err := wad.Decode(name, data); err == nil {
			for _, l := range f.Lumps {
				if words[animationOf(strings.ToLower(l.Name))] {
					sum.Write(l.Data)
				}
			}
		}
	}
	return sum.Sum(nil)
}

// animationOf gives all the frames of an animated texture one name.
func animationOf(texture string) string {
	if len(texture) > 2 && texture[0] == '+' {
		return texture[2:]
	}
	return texture
}

// compileMap runs qbsp, vis and light. A draft has a rough vis and one sample of light to a luxel.
func (p *Project) compileMap(file string, draft bool) (products, error) {
	text, err := inputfile.Read(file)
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
