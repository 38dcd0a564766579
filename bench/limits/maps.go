//go:build linux

package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/bsp"
)

func mapRefusals() []refusal {
	const face = "( 0 0 # ) ( 0 1 # ) ( 1 0 # ) t 0 0 0 1 1\n"
	// after runs a command on a compiled map, once one of the level's files has been changed.
	after := func(text, command string, change func(dir string) error) job {
		return job{files: map[string]string{"a.map": text}, commands: []string{"qbsp a.map", command + " a.bsp"}, meanwhile: change}
	}
	portals := func(text string) func() job {
		return func() job {
			return after(cube("64"), "vis", func(dir string) error { return os.WriteFile(filepath.Join(dir, "a.prt"), []byte(text), 0o600) })
		}
	}
	huge := func(command, name string) refusal {
		return refusal{"inputfile.MaxSize, of " + name + " for " + command, "1073741824", func() job {
			return after(cube("64"), command, func(dir string) error {
				path := filepath.Join(dir, name)
				return errors.Join(os.WriteFile(path, nil, 0o600), os.Truncate(path, 3<<30))
			})
		}}
	}
	lit := func(entities, flags string) func() job {
		return func() job { return after(cube("1024")+entities, "light "+flags, nil) }
	}
	return []refusal{
		{"qmap.MaxFaces", "2048", func() job { return tool("qbsp", "a.map", "{\n{\n"+numbered(100_000, face)+"}\n}\n") }},
		{"qbsp.MaxCoordinate", "262144", func() job { return tool("qbsp", "a.map", cube("1000000")) }},
		{"qbsp.maxPieces", "131072", func() job {
			return tool("qbsp", "a.map", strings.ReplaceAll(cube("1024"), "0 1 1\n", "0 0.001 0.001\n"))
		}},
		{"prt.MaxLeaves", "4194304", portals("PRT1\n2000000000\n1\n")},
		{"prt.MaxPoints", "3 to 1024", portals("PRT1\n2\n1\n2000000000 0 1")},
		{"light.maxSources", "1048576", lit(repeat(`{ "classname" "light" "origin" "-99 0 0" "_deviance" "8" "_samples" "4096" }`, 300), "")},
		{"light.maxLuxels", "250000", lit("", "-world_units_per_luxel 0.01")},
		{"light.maxGridPoints", "67634433", lit("", "-lightgrid -lightgrid_dist 1 1 1")},
		{"light.maxCoordinate", "4194304 units", func() job {
			return tool("light", "a.bsp", builtInLevel(func(f *bsp.File) { f.Format, f.Vertices[0][0] = bsp.BSP2, 1e7 }))
		}},
		huge("qbsp", "a.map"), huge("qbsp", "a.wad"), huge("qbsp -onlyents", "a.bsp"), huge("vis", "a.bsp"), huge("vis", "a.prt"),
		huge("light", "a.bsp"), huge("light", "a.texinfo.json"), huge("bspdiag check", "a.bsp"), huge("bspdiag check", "a.lit"),
	}
}

// cube is a map of one brush, from the origin to a corner.
func cube(side string) string {
	return strings.ReplaceAll(`{
"classname" "worldspawn"
{
( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) t 0 0 0 1 1
( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) t 0 0 0 1 1
( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) t 0 0 0 1 1
( # 0 0 ) ( # 0 1 ) ( # 1 0 ) t 0 0 0 1 1
( 0 # 0 ) ( 1 # 0 ) ( 0 # 1 ) t 0 0 0 1 1
( 0 0 # ) ( 0 1 # ) ( 1 0 # ) t 0 0 0 1 1
}
}
`, "#", side)
}
