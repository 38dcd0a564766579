package diag

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/bsp"
	"github.com/temblor-engine/temblor/internal/format/ent"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

// Info is a level at a glance.
type Info struct {
	Name      string    `json:"name"`
	Format    string    `json:"format"`
	Title     string    `json:"title"`
	Min       geom.Vec3 `json:"min"`
	Max       geom.Vec3 `json:"max"`
	Entities  int       `json:"entities"`
	Models    int       `json:"models"`
	Textures  int       `json:"textures"`
	Faces     int       `json:"faces"`
	Leaves    int       `json:"leaves"`
	ClipNodes int       `json:"clipnodes"`
	Vised     bool      `json:"vised"`
	Lit       bool      `json:"lit"`
	Coloured  bool      `json:"coloured"`
}

// Info sums the level up.
func (l *Level) Info() Info {
	entities, _ := l.entities() // Check reports a broken lump
	bounds := l.Models[0].Bounds
	if !isFinite(bounds) { // and these, which JSON cannot hold
		bounds.Min, bounds.Max = [3]float32{}, [3]float32{}
	}
	return Info{
		l.Name, l.Format.String(), l.world().Get("message"), bounds.Min, bounds.Max,
		len(entities), len(l.Models), len(l.Textures), len(l.Faces), len(l.Leaves), len(l.ClipNodes),
		len(l.Visibility) > 0, len(l.Lighting) > 0, l.RGB != nil,
	}
}

func (l *Level) world() *ent.Entity {
	if entities, _ := l.entities(); len(entities) > 0 {
		return &entities[0]
	}
	return &ent.Entity{}
}

func (i Info) print(w io.Writer) {
	fmt.Fprintf(w, "%s\t%s, %q\nbounds\t%v to %v\n", i.Name, i.Format, i.Title, i.Min, i.Max)
	fmt.Fprintf(w, "entities\t%d\nmodels\t%d\ntextures\t%d\nfaces\t%d\nleaves\t%d\nclipnodes\t%d\n", i.Entities, i.Models, i.Textures, i.Faces, i.Leaves, i.ClipNodes)
	fmt.Fprintf(w, "vised\t%t\nlit\t%t\ncoloured\t%t\n", i.Vised, i.Lit, i.Coloured)
}

type lump struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
	Bytes int    `json:"bytes"`
}

type lumpList []lump

// lumps lists the tables of the file whose bytes are data.
func (l *Level) lumps(data []byte) (all lumpList) {
	all = lumpList{
		{Name: "entities", Count: l.Info().Entities}, {Name: "planes", Count: len(l.Planes)}, {Name: "textures", Count: len(l.Textures)},
		{Name: "vertices", Count: len(l.Vertices)}, {Name: "visibility", Count: len(l.Visibility)}, {Name: "nodes", Count: len(l.Nodes)},
		{Name: "texinfo", Count: len(l.TexInfos)}, {Name: "faces", Count: len(l.Faces)}, {Name: "lighting", Count: len(l.Lighting)},
		{Name: "clipnodes", Count: len(l.ClipNodes)}, {Name: "leaves", Count: len(l.Leaves)}, {Name: "marksurfaces", Count: len(l.MarkSurfaces)},
		{Name: "edges", Count: len(l.Edges)}, {Name: "surfedges", Count: len(l.SurfEdges)}, {Name: "models", Count: len(l.Models)},
	}
	for i := range all {
		all[i].Bytes = int(binary.LittleEndian.Uint32(data[8+8*i:])) // after the version, each has an offset and a length
	}
	for _, e := range l.Extensions {
		all = append(all, lump{"BSPX " + e.Name, 1, len(e.Data)})
	}
	return all
}

func (all lumpList) print(w io.Writer) {
	fmt.Fprintln(w, "lump\tcount\tbytes")
	for _, l := range all {
		fmt.Fprintf(w, "%s\t%d\t%d\n", l.Name, l.Count, l.Bytes)
	}
}

type entityList []ent.Entity

// MarshalJSON gives each entity as an object, in which the last of two equal keys wins, as in the game.
func (all entityList) MarshalJSON() ([]byte, error) {
	objects := make([]map[string]string, len(all))
	for i, e := range all {
		objects[i] = map[string]string{}
		for _, p := range e.Pairs {
			objects[i][p.Key] = p.Value
		}
	}
	return json.Marshal(objects)
}

func (all entityList) print(w io.Writer) {
	for _, e := range all {
		fmt.Fprintf(w, "%s", e.Append(nil))
	}
}

type textureUse struct {
	Name      string `json:"name"`
	Width     int    `json:"width"`
	Height    int    `json:"height"`
	HasPixels bool   `json:"hasPixels"`
	Faces     int    `json:"faces"`
}

type textureList []textureUse

func (l *Level) textures() textureList {
	all := make(textureList, len(l.Textures))
	for i, t := range l.Textures {
		all[i] = textureUse{t.Name, t.Width, t.Height, len(t.Levels[0]) > 0, 0}
	}
	for _, face := range l.Faces {
		if i := int(l.TexInfos[face.TexInfo].Texture); i >= 0 && i < len(all) {
			all[i].Faces++
		}
	}
	return all
}

func (all textureList) print(w io.Writer) {
	fmt.Fprintln(w, "texture\tsize\tpixels\tfaces")
	for _, t := range all {
		fmt.Fprintf(w, "%s\t%dx%d\t%t\t%d\n", cmp.Or(t.Name, "(missing)"), t.Width, t.Height, t.HasPixels, t.Faces)
	}
}

// A place is what there is at a point.
type place struct {
	Contents [3]string `json:"contents"` // by hull
	Leaf     int       `json:"leaf"`
	Visible  int       `json:"visibleLeaves"`
	Ambient  [4]int    `json:"ambient"` // water, sky, slime, lava
	Models   []int     `json:"models"`  // brush models that hold the point, where they were built
	Floor    *floor    `json:"floor,omitempty"`
}

type floor struct {
	Height  float64    `json:"height"`
	Texture string     `json:"texture"`
	Light   [3]float64 `json:"light"`
}

func (l *Level) placeAt(p winding.Vec) place {
	at := place{Leaf: l.LeafAt(p.Vec3()), Models: []int{}}
	for hull := range at.Contents {
		at.Contents[hull] = contentsName(l.ContentsAt(0, hull, p))
	}
	row := make([]byte, l.VisRowSize())
	l.VisibleLeaves(at.Leaf, row)
	at.Visible = l.countLeaves(row)
	for i, loudness := range l.Leaves[at.Leaf].Ambient {
		at.Ambient[i] = int(loudness)
	}
	for model := 1; model < len(l.Models); model++ {
		if l.ContentsAt(model, 0, p) != bsp.Empty {
			at.Models = append(at.Models, model)
		}
	}
	const depth = 8192
	down := winding.Vec{Z: -1}
	if fraction := l.Trace(0, 0, p, p.AddScaled(depth, down)); fraction > 0 && fraction < 1 {
		hit := p.AddScaled(fraction*depth, down)
		at.Floor = &floor{Height: hit.Z}
		l.facesAt(l.head(0, 0), hit, down.Neg(), 0, func(face *bsp.Face) bool {
			maps, _ := l.lightmaps(face)
			at.Floor.Texture, at.Floor.Light = l.TextureName(face), l.lightAt(face, maps, hit)
			return false
		})
	}
	return at
}

func (p place) print(w io.Writer) {
	fmt.Fprintf(w, "contents\t%s for a point, %s for a player, %s for a big monster\n", p.Contents[0], p.Contents[1], p.Contents[2])
	fmt.Fprintf(w, "leaf\t%d, which sees %d\nbrush models\t%v\n", p.Leaf, p.Visible, p.Models)
	fmt.Fprintf(w, "ambient sound\twater %d, sky %d, slime %d, lava %d\n", p.Ambient[0], p.Ambient[1], p.Ambient[2], p.Ambient[3])
	if f := p.Floor; f != nil {
		fmt.Fprintf(w, "floor\t%q at height %.2f, with light %.0f\n", f.Texture, f.Height, f.Light)
	}
}

type liquidUse struct {
	Kind     string `json:"kind"`
	Faces    int    `json:"faces"`
	LitFaces int    `json:"litFaces"`
	// SeeThrough is whether vis lets one see through it. If not, drawing it translucent shows the void.
	SeeThrough bool   `json:"seeThrough"`
	Alpha      string `json:"alpha,omitempty"` // as the world's key asks
}

type liquidList []liquidUse

func (l *Level) liquids() liquidList {
	isClear, world := l.clearLiquids(), l.world()
	all := liquidList{}
	kinds := []string{"lava", "slime", "tele", "water"}
	for i, contents := range []bsp.Contents{bsp.Lava, bsp.Slime, bsp.Water, bsp.Water} {
		key := kinds[i] + "alpha"
		all = append(all, liquidUse{Kind: kinds[i], SeeThrough: isClear[contents], Alpha: cmp.Or(world.Get("_"+key), world.Get(key))})
	}
	for i := range l.Faces {
		if name, ok := strings.CutPrefix(strings.ToLower(l.TextureName(&l.Faces[i])), "*"); ok {
			use := &all[slices.IndexFunc(kinds, func(kind string) bool { return kind == "water" || strings.HasPrefix(name, kind) })]
			if use.Faces++; l.Faces[i].LightOffset >= 0 {
				use.LitFaces++
			}
		}
	}
	return slices.DeleteFunc(all, func(u liquidUse) bool { return u.Faces == 0 })
}

func (all liquidList) print(w io.Writer) {
	fmt.Fprintln(w, "liquid\tfaces\tlit\tvis sees through\talpha")
	for _, u := range all {
		fmt.Fprintf(w, "%s\t%d\t%d\t%t\t%s\n", u.Kind, u.Faces, u.LitFaces, u.SeeThrough, cmp.Or(u.Alpha, "the player's setting"))
	}
}
