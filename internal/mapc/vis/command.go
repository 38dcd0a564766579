package vis

import (
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/temblor-engine/temblor/internal/atomicfile"
	"github.com/temblor-engine/temblor/internal/format/prt"
	"github.com/temblor-engine/temblor/internal/format/texinfo"
	"github.com/temblor-engine/temblor/internal/inputfile"
	"github.com/temblor-engine/temblor/internal/mapc/tool"
)

// Main is the vis command. It returns the exit status.
func Main(args []string, stdout, stderr io.Writer) int {
	opt := Options{Level: FullLevel}
	var silent bool
	c := tool.New("vis", "LEVEL.bsp\n\nAdds visibility and ambient sounds to a level, from the LEVEL.prt that qbsp wrote.", 1)
	c.Bool(&opt.Fast, "fast", "do only the quick, generous pass")
	tool.Number(&c.Flags, &opt.Level, "level", "how exact the full pass is, from 0 to 4 (default 4, which is also the quickest)")
	tool.Number(&c.Flags, &opt.Distance, "visdist", "cut off sight at about this distance")
	c.Bool(&silent, "noambient", "no ambient sounds at all")
	c.Bool(&opt.NoAmbientSky, "noambientsky", "no wind from the sky")
	c.Bool(&opt.NoAmbientWater, "noambientwater", "no sound from water")
	c.Bool(&opt.NoAmbientSlime, "noambientslime", "no sound from slime")
	c.Bool(&opt.NoAmbientLava, "noambientlava", "no sound from lava")
	c.Bool(new(bool), "nostate autoclean", "neither use nor leave a file of saved progress, which is the default")
	c.Ignore(0, "noautoclean phsonly")
	c.Ignore(1, "targetchecks")
	return c.Run(args, stdout, stderr, func(files []string, log *tool.Log) error {
		opt.Threads = c.Threads
		if silent {
			opt.NoAmbientSky, opt.NoAmbientWater, opt.NoAmbientSlime, opt.NoAmbientLava = true, true, true, true
		}
		return computeFile(files[0], opt, log)
	})
}

// computeFile runs Compute on the level at path, with the files that qbsp left
// beside it. On an error the level is as it was.
func computeFile(path string, opt Options, log *tool.Log) error {
	path = tool.WithExt(path, ".bsp")
	level, err := tool.ReadLevel(path)
	if err != nil {
		return err
	}
	portalPath := tool.WithExt(path, ".prt")
	data, err := inputfile.Read(portalPath)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s is missing: qbsp writes it only for a level with no leak", portalPath)
	} else if err != nil {
		return err
	}
	portals, err := prt.Decode(portalPath, data)
	if err != nil {
		return err
	}
	opt.TexInfos = tool.ReadHints(tool.WithExt(path, texinfo.Ext), len(level.TexInfos), texinfo.Decode, log)
	if err := Compute(level, portals, opt, log); err != nil {
		return fmt.Errorf("%s: %w", portalPath, err)
	}
	if data, err = level.Encode(); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return atomicfile.Write(path, data)
}
