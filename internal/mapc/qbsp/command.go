package qbsp

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/atomicfile"
	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/format/qmap"
	"github.com/temblor-engine/temblor/internal/format/texinfo"
	"github.com/temblor-engine/temblor/internal/geom"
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

func (c *command) addFlags() {
	o := &c.opt
	c.Func("bsp2", "", "write BSP2, which has room for very large levels", func(*tool.Args) error { o.Format = bsp.BSP2; return nil })
	c.Func("2psb", "", "write 2PSB, the forerunner of BSP2", func(*tool.Args) error { o.Format = bsp.BSP2PSB; return nil })
	c.OnByDefault(&o.NoUpgrade, "allowupgrade", "move to BSP2 if the level does not fit (the default)")
	c.Bool(&o.BrushList, "wrbrushes bspx", "add the brushes as a BSPX lump")
	c.Func("wrbrushesonly bspxonly", "", "-wrbrushes and -noclip", func(*tool.Args) error { o.BrushList, o.NoClip = true, true; return nil })
	c.Bool(&c.onlyEntities, "onlyents", "replace only the entities of the existing BSP")
	c.String(&c.addition, "add", "MAP", "compile another map's entities and brushes too")
	c.Func("convert", "quake|quake2|valve|bp", "write the map in another format, as NAME-FORMAT.map, and stop", func(a *tool.Args) (err error) {
		c.conversion, err = a.Word()
		if _, known := styleNamed(c.conversion); err == nil && !known {
			err = fmt.Errorf("needs quake, quake2, valve or bp, not %q", c.conversion)
		}
		return err
	})

	c.Strings(&o.WadPaths, "wadpath", "DIR", "look here for WADs, before the current folder and the map's")
	c.Strings(&o.ExternalWadPaths, "xwadpath", "DIR", "like -wadpath, but leave these textures' pixels out")
	c.Bool(&o.NoTextures, "notex", "leave all textures' pixels out")
	c.OnByDefault(&o.NewAxes, "oldaxis", "project textures on 45 degree faces as id's tools do (the default)")
	c.Bool(&o.OldRotateTexture, "oldrottex", "align a rotating model's textures as if it stood at 0 0 0")
	c.OnByDefault(&o.OpaqueWater, "transwater", "let vis see through liquids (the default)")
	c.OnByDefault(&o.UnlitWater, "litwater splitturb", "give liquids lightmaps (the default)")
	c.Bool(&o.LitSky, "splitsky", "cut sky faces to lightmap size")
	c.Func("splitspecial", "", "-splitsky and -litwater", func(*tool.Args) error { o.LitSky, o.UnlitWater = true, false; return nil })
	c.Bool(&o.KeepSkip, "noskip includeskip", "draw skip faces")
	tool.Number(&c.Flags, &o.LuxelScale, "lmscale", "the _lmscale of entities that have none")

	c.Bool(&o.NoDetail, "nodetail", "treat detail as structure")
	c.Bool(&o.OmitDetail, "omitdetail", "leave out every kind of func_detail")
	c.Bool(&o.OmitWall, "omitdetailwall", "leave out func_detail_wall")
	c.Bool(&o.OmitFence, "omitdetailfence", "leave out func_detail_fence")
	c.Bool(&o.OmitIllusionary, "omitdetailillusionary", "leave out func_detail_illusionary")
	c.Bool(&o.NoClip, "noclip", "build no collision hulls")

	c.Bool(&o.NoFill, "nofill", "do not fill the outside, or look for leaks")
	c.OnByDefault(&o.NoFillDetail, "filldetail", "fill hollows that detail shuts off (the default)")
	c.word("filltype", "inside|outside|auto", "fill all that no entity reaches (the default), or only what the void reaches",
		func(word string) { o.KeepPockets = word == "outside" })
	c.Bool(&c.leakIsError, "leaktest", "fail if the map leaks")
	tool.Number(&c.Flags, &c.leakSpacing, "leakdist", "the distance between the points of a leak's trail (2); 0 gives only its corners")
	c.Bool(&c.keepPortals, "keepprt", "write the portals even if the map leaks")
	c.Bool(&c.portalsAsPRT1, "forceprt1", "write the portals for an editor to show; vis cannot use them")
	tool.Number(&c.Flags, &o.Margin, "margin", "the space left around the brushes (24)")
	tool.Number(&c.Flags, &o.Epsilon, "epsilon", "how near a plane a point counts as on it (0.0001)")
	tool.Number(&c.Flags, &o.MaxNodeSize, "maxnodesize", "cut cells larger than this near their middle (1024); 0 never does")

	tool.Number(&c.Flags, &o.Subdivide, "subdivide", "the most texels across a lit face (240); 0 for no limit")
	c.Func("nosubdivide", "", "-subdivide 0", func(*tool.Args) error { o.Subdivide = 0; return nil })
	tool.Number(&c.Flags, &o.MaxEdges, "maxedges", "the most edges of a face (64); 0 for no limit")
	c.Bool(&o.NoMerge, "nomerge", "do not join faces")
	c.Bool(&o.NoEdgeReuse, "noedgereuse", "do not share edges between faces")
	c.Bool(&o.NoTJunctions, "notjunc", "do not repair T-junctions")
	c.word("tjunc", "none|rotate|retopologize|mwt", "none is -notjunc; the others all repair as rotate does",
		func(word string) { c.junctions, o.NoTJunctions = word, word == "none" })

	c.Ignore(0, "hexen2 hlbsp q2bsp qbism software nosoftware chop nochop chopfragment forcegoodtree nomergeacrossliquids "+
		"missing_textures_as_zero_size bmodelcontents notriggermodels noextendedsurfflags noextendedcontentflags objexport "+
		"outsidedebug debugchop debugleak debugbspbrushes debugleafvolumes debugexpand debug_missing_portal_sides "+
		"fixupdetailfence nofixupdetailfence loghulls logbmodels")
	c.Ignore(1, "midsplitsurffraction midsplitbrushfraction microvolume worldextent aliasdef texturedefs scale")
}

// word adds a flag that takes one of choices, which are separated by bars.
func (c *command) word(name, choices, help string, set func(string)) {
	c.Func(name, choices, help, func(a *tool.Args) error {
		word, err := a.Word()
		if word = strings.ToLower(word); err == nil && !slices.Contains(strings.Split(choices, "|"), word) {
			return fmt.Errorf("needs one of %s, not %q", choices, word)
		}
		set(word)
		return err
	})
}

func styleNamed(name string) (qmap.Style, bool) {
	style, ok := map[string]qmap.Style{"quake": qmap.QuakeEd, "quake2": qmap.QuakeEd, "valve": qmap.Valve, "bp": qmap.Primitive}[name]
	return style, ok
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

// warnOfDifferences names the settings that ericw-tools would take to the letter.
func (c *command) warnOfDifferences(log *tool.Log) {
	if c.junctions == "mwt" || c.junctions == "retopologize" {
		log.Warnf("-tjunc %s is not supported; T-junctions are repaired as by -tjunc rotate", c.junctions)
	}
	if c.opt.Epsilon > flushEpsilon {
		c.opt.Epsilon = flushEpsilon
		log.Warnf("-epsilon is lowered to %g, which is the most", flushEpsilon)
	}
	if isFile("qbsp.ini") {
		log.Warnf("qbsp.ini is %v; put its flags on the command line", tool.ErrIgnored)
	}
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
	data, err := os.ReadFile(c.target)
	if err != nil {
		return fmt.Errorf("-onlyents: %w", err)
	}
	f, err := bsp.Decode(c.target, data)
	if err != nil {
		return err
	}
	lv, err := load(c.source, entities, &c.opt)
	if err != nil {
		return err
	}
	if len(lv.models) != len(f.Models) {
		return fmt.Errorf("-onlyents: %s has %d brush entities and %s has %d; compile it in full", c.source, len(lv.models)-1, c.target, len(f.Models)-1)
	}
	f.Entities = lv.entities
	if data, err = f.Encode(); err != nil {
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

// maxLegPoints bounds one straight part of a trail: an entity may be any distance away.
const maxLegPoints = 1 << 14

// Points returns the trail as a .pts file. Engines draw only the points, so they need them close together.
func (l *Leak) Points(spacing float64) (text []byte) {
	for i, to := range l.Trail {
		from := l.Trail[max(i-1, 0)]
		steps := 1.0
		if spacing > 0 {
			steps = geom.Clamp(math.Ceil(to.Sub(from).Length()/max(spacing, 1)), 1, maxLegPoints)
		}
		for step := 1.0; step <= steps; step++ {
			text = append(text, formatVector(from.AddScaled(step/steps, to.Sub(from)))+"\n"...)
		}
	}
	return text
}
