package light

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/temblor-engine/temblor/internal/atomicfile"
	"github.com/temblor-engine/temblor/internal/format/texinfo"
	"github.com/temblor-engine/temblor/internal/mapc/tool"
)

// Main is the light command. It returns the exit status.
func Main(args []string, stdout, stderr io.Writer) int {
	c := tool.New("light", "LEVEL.bsp\n\nBakes a level's lightmaps. A flag from -extra on can also be a key of worldspawn, with _ for -.", 1)
	set := newSettings(&c.Flags)
	return c.Run(args, stdout, stderr, func(files []string, log *tool.Log) error {
		set.threads = c.Threads
		return bakeFile(tool.WithExt(files[0], ".bsp"), set, log)
	})
}

// bakeFile writes nothing until all is baked and encoded.
func bakeFile(path string, set *settings, log *tool.Log) error {
	level, err := tool.ReadLevel(path)
	if err != nil {
		return err
	}
	hints := Hints{
		TexInfos:   tool.ReadHints(tool.WithExt(path, texinfo.Ext), len(level.TexInfos), texinfo.Decode, log),
		OpenLeaves: tool.ReadHints(tool.WithExt(path, texinfo.ContentExt), len(level.Leaves), texinfo.DecodeOpen, log),
	}
	for _, rad := range []string{tool.WithExt(path, ".rad"), "lights.rad"} { // ericw-tools reads these unasked
		if _, err := os.Stat(rad); err == nil {
			log.Warnf("%s is %v; use lights with _surface", rad, tool.ErrIgnored)
		}
	}
	var data []byte
	result, err := bake(level, hints, set, log)
	if err == nil {
		data, err = level.Encode()
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if !set.litOnly {
		if err := atomicfile.Write(path, data); err != nil {
			return err
		}
	}
	if set.onlyEntities {
		return nil
	}
	if set.litOnly && result.Lux == nil { // the luxels have not moved, so an old .lux still fits
		return tool.Replace(tool.WithExt(path, ".lit"), result.Lit)
	}
	return errors.Join(tool.Replace(tool.WithExt(path, ".lit"), result.Lit), tool.Replace(tool.WithExt(path, ".lux"), result.Lux))
}
