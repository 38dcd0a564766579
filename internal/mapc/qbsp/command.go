package qbsp

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/temblor-engine/temblor/internal/atomicfile"
	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/format/qmap"
	"github.com/temblor-engine/temblor/internal/format/texinfo"
	"github.com/temblor-engine/temblor/internal/mapc/tool"
)

// A command is one run of qbsp.
type command struct {
	*tool.Command
	opt                          Options
	onlyEntities, leakIsError    bool
	keepPortals, portalsAsPRT1   bool
	leakSpacing                  float64
	addition, conversion, source string
	target, junctions            string
}

// Main runs the qbsp command and returns its exit status.
func Main(args []string, stdout, stderr io.Writer) int {
	c := &command{
		Command: tool.New("qbsp", "MAP [BSP]\n\nCompiles a .map into a .bsp, and leaves a .prt for vis or, if the map leaks, a .pts trail.", 2),
		opt:     Defaults(), leakSpacing: 2,
	}
	c.addFlags()
	return c.Run(args, stdout, stderr, c.run)
}

// nameFiles finds the map and the level in what was typed: either may lack its ending, and the level may be only a folder.
func (c *command) nameFiles(files []string) {
	c.source, c.target = tool.WithExt(files[0], ".map"), files[len(files)-1]
	if folder, name := filepath.Split(c.source); !isFile(c.source) {
		if other := findInAnyCase(cmp.Or(folder, "."), name); isFile(other) {
			c.source = other
		} else if filepath.Ext(files[0]) == "" && isFile(files[0]) {
			c.source = files[0]
		}
	}
	if _, name := filepath.Split(c.target); name == "" || name == "." || name == ".." {
		c.target = filepath.Join(c.target, filepath.Base(c.source))
	}
	c.target = tool.WithExt(c.target, ".bsp")
}

func (c *command) run(files []string, log *tool.Log) error {
	c.opt.Log, c.opt.Threads = log, c.Threads
	c.nameFiles(files)
	c.warnOfDifferences(log)
	entities, err := readMap(c.source)
	if err != nil {
		return err
	}
	if _, err := os.Stat(filepath.Dir(c.target)); errors.Is(err, fs.ErrNotExist) { // known now, not after the compile
		return fmt.Errorf("cannot write %s: there is no folder %s", c.target, filepath.Dir(c.target))
	}
	if c.addition != "" {
		more, err := readMap(c.addition)
		if err != nil {
			return err
		}
		entities = append(entities, more...)
	}
	switch {
	case c.conversion != "":
		return c.convert(entities)
	case c.onlyEntities:
		return c.replaceEntities(entities)
	}
	r, err := Compile(c.source, entities, c.opt)
	if err != nil {
		return err
	}
	if err := c.write(r); err != nil {
		return err
	}
	f := r.BSP
	log.Printf("%s: %v, %d models, %d faces, %d leaves, %d clipnodes, %d textures, %d portals",
		c.target, f.Format, len(f.Models), len(f.Faces), len(f.Leaves), len(f.ClipNodes), len(f.Textures), len(r.Portals.Portals))
	return nil
}

func (c *command) convert(entities []qmap.Entity) error {
	style, _ := styleNamed(c.conversion)
	if inexact := Convert(c.source, entities, style, c.opt); inexact > 0 {
		c.opt.Log.Warnf("%d faces have slanted textures, which this format cannot keep", inexact)
	}
	for _, e := range entities {
		for _, b := range e.Brushes {
			for i := range b.Faces {
				if f := &b.Faces[i]; c.conversion == "quake2" || c.conversion == "bp" {
					f.Surface = append(f.Surface, 0, 0, 0)[:3]
				} else {
					f.Surface = nil
				}
			}
		}
	}
	name := c.target[:len(c.target)-len(".bsp")] + "-" + c.conversion + ".map"
	c.opt.Log.Printf("Writing %s", name)
	return atomicfile.Write(name, qmap.Encode(entities))
}

func (c *command) replaceEntities(entities []qmap.Entity) error {
	f, err := tool.ReadLevel(c.target)
	if err != nil {
		return fmt.Errorf("-onlyents: %w", err)
	}
	lv, err := load(c.source, entities, &c.opt)
	if err != nil {
		return err
	}
	if len(lv.models) != len(f.Models) {
		return fmt.Errorf("-onlyents: %s has %d brush entities and %s has %d; compile it in full", c.source, len(lv.models)-1, c.target, len(f.Models)-1)
	}
	f.Entities = lv.entities
	data, err := f.Encode()
	if err != nil {
		return err
	}
	return atomicfile.Write(c.target, data)
}

// write stores the level and its side files, and removes those that an earlier compile left and this one lacks.
func (c *command) write(r *Result) error {
	var trail, portals, fences []byte
	if r.Leak != nil {
		trail = r.Leak.Points(c.leakSpacing)
		c.opt.Log.Warnf("%s can be reached from outside the map (a leak in hull %d); load %s in your editor to see the way",
			r.Leak.Entity, r.Leak.Hull, tool.WithExt(c.target, ".pts"))
		if c.leakIsError {
			return errors.Join(c.replace(".pts", trail), errors.New("the map leaks, and -leaktest was given"))
		}
	}
	if r.Leak == nil || r.Leak.Hull > 0 || c.keepPortals {
		if portals = r.Portals.Encode(); c.portalsAsPRT1 {
			portals = r.Portals.EncodeForEditor()
		}
	}
	level, err := r.BSP.Encode()
	flags, flagsErr := texinfo.Encode(r.TexInfos)
	if err = errors.Join(err, flagsErr); err == nil && slices.Contains(r.IsFence, true) {
		blocksLight := make([]bool, len(r.IsFence))
		for i, leaf := range r.BSP.Leaves {
			blocksLight[i] = !r.IsFence[i] && (leaf.Contents == bsp.Solid || leaf.Contents == bsp.Sky)
		}
		fences, err = texinfo.EncodeSolid(blocksLight)
	}
	if err == nil {
		err = c.replace(".bsp", level)
	}
	if err != nil {
		return err
	}
	return errors.Join(c.replace(".prt", portals), c.replace(".pts", trail), c.replace(texinfo.Ext, flags), c.replace(texinfo.ContentExt, fences))
}

// replace writes one of the level's files or, if data is nil, removes it.
func (c *command) replace(ext string, data []byte) error {
	return tool.Replace(tool.WithExt(c.target, ext), data)
}
