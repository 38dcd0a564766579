package host

import (
	"fmt"
	"image"
	"strings"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/format/raw"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/render/texel"
)

// addInventoryCommands lets a modder see which files were really loaded.
func (p *player) addInventoryCommands() {
	p.console.AddCommand("imagelist", "imagelist [TEXT]: list the textures that are loaded, or those with TEXT in their names.", func(a console.Args) {
		count, texels := 0, 0
		p.eachTexture(a.Word(1), func(_ int, t *stream.Texture) {
			glow := ""
			if t.Glow != nil {
				glow = " (with a glow map)"
			}
			p.console.Printf("%5d x%5d %s%s\n", t.Width, t.Height, t.Name, glow)
			count, texels = count+1, texels+t.Width*t.Height
		})
		p.console.Printf("%d textures, %d texels\n", count, texels)
	})
	p.console.AddCommand("imagedump", "imagedump [TEXT]: keep the textures that imagelist would list, in the user folder's imagedump.", func(a console.Args) {
		safe := strings.NewReplacer("/", "_", `\`, "_", ":", "_", "*", "#")
		p.eachTexture(a.Word(1), func(id int, t *stream.Texture) {
			var b texel.Bitmap
			b.Convert(t, 0, t.Width, texel.Cover)
			picture := &image.NRGBA{Pix: raw.Bytes(b.Texels), Stride: 4 * t.Width, Rect: image.Rect(0, 0, t.Width, t.Height)}
			p.keepPicture(fmt.Sprintf("imagedump/%04d_%s.png", id, safe.Replace(t.Name)), picture, 0)
			p.writing.Wait() // so that only one is in memory
		})
	})
	p.console.AddCommand("mcache", "List the maps and meshes that are loaded.", func(console.Args) {
		loaded := p.library.Registry.Snapshot()
		for _, w := range loaded.Worlds {
			if w != nil {
				p.console.Printf("%s: %v, %d faces, %d models\n", w.Name, w.BSP.Format, len(w.Surfaces), len(w.BSP.Models))
			}
		}
		for _, m := range loaded.Meshes {
			if m != nil {
				p.console.Printf("%s: %d triangles, %d poses, %d joints\n", m.Name, len(m.Indices)/3, m.NumPoses(), m.NumJoints)
			}
		}
	})
}

func (p *player) eachTexture(text string, visit func(id int, t *stream.Texture)) {
	for id, t := range p.library.Registry.Snapshot().Textures {
		if t != nil && strings.Contains(strings.ToLower(t.Name), strings.ToLower(text)) {
			visit(id, t)
		}
	}
}
