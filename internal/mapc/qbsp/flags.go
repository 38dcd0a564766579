package qbsp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/format/qmap"
	"github.com/temblor-engine/temblor/internal/mapc/tool"
)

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
