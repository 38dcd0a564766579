package asset

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/md3"
	"github.com/temblor-engine/temblor/internal/format/md5"
	"github.com/temblor-engine/temblor/internal/format/mdl"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/vfs"
)

// The most skins of a replacement model, and pictures that one cycles through.
const maxSkins, maxSkinPictures = 256, 4

// A draft is one part of a replacement model, with the names of each skin's pictures.
type draft struct {
	mesh  *stream.Mesh
	skins [][]string
}

// modelChoice is the settings that decide which file a model is shown from.
type modelChoice struct{ replace, md5First bool }

func (r *replacements) modelChoice() modelChoice {
	md5, md3 := strings.Index(r.modelOrder.String(), "md5"), strings.Index(r.modelOrder.String(), "md3")
	return modelChoice{r.models.Bool(), r.models.Bool() && md5 >= 0 && (md3 < 0 || md5 < md3)}
}

type chosenLook struct {
	look   *Look
	choice modelChoice
}

// FollowSettings changes the looks of the models, in place, if the player has
// chosen other replacements. The old ones are kept, for a change of mind.
func (s *Set) FollowSettings() {
	old := s.choice
	if s.choice = s.library.replace.modelChoice(); s.choice == old {
		return
	}
	for _, look := range slices.AppendSeq(slices.Clone(s.Looks), maps.Values(s.extra)) {
		if look == nil || look.Alias == nil || look.choice == s.choice {
			continue
		}
		s.shelved[chosenLook{look, old}] = *look
		if before, ok := s.shelved[chosenLook{look, s.choice}]; ok {
			*look = before
		} else if fresh, err := s.dress(look.Name); err == nil {
			*look = *fresh
		} else {
			s.library.console.Warnf("%v\n", err)
		}
	}
}

// replaceAlias dresses the MD3 or MD5 that stands in for an MDL, or returns nil.
// Only the look changes: the flags, and all that game logic sees, stay the MDL's.
func (s *Set) replaceAlias(m *Model) *Look {
	l := s.library
	if !s.choice.replace {
		return nil
	}
	kinds := []struct {
		ending string
		read   func(*shelf, vfs.File) ([]draft, error)
	}{{".md3", draftMD3}, {".md5mesh", draftMD5}}
	if s.choice.md5First {
		slices.Reverse(kinds)
	}
	for _, kind := range kinds {
		file, ok := l.companion(m, kind.ending)
		if !ok {
			continue
		}
		drafts, err := kind.read(l.newShelf(), file)
		drafts = slices.DeleteFunc(drafts, func(d draft) bool { return len(d.mesh.Indices) == 0 })
		if err == nil && !slices.ContainsFunc(drafts, func(d draft) bool { return d.skins != nil }) {
			err = fmt.Errorf("%s: has no triangles with a skin that can be found", file.Name)
		}
		if err == nil {
			return s.dressDrafts(m, drafts)
		}
		l.console.Warnf("%v; %s is not replaced by it\n", err, m.Name)
	}
	return nil
}

func (s *Set) dressDrafts(original *Model, drafts []draft) *Look {
	m, a, holey := *original, &Animated{}, original.Alias.Flags&mdl.Holey != 0
	m.Bounds = geom.EmptyBox()
	loaded := map[string]skin{}
	for _, d := range drafts {
		if d.skins == nil {
			s.library.console.Warnf("%s: has no skin\n", d.mesh.Name)
			d.skins = [][]string{{""}}
		}
		part := Part{Mesh: s.addMesh(d.mesh), skins: make([][]skin, len(d.skins))}
		for i, stems := range d.skins {
			for _, stem := range stems {
				if _, known := loaded[stem]; !known {
					loaded[stem] = s.loadSkin(stem, holey)
				}
				part.skins[i] = append(part.skins[i], loaded[stem])
			}
		}
		a.Parts, m.Bounds = append(a.Parts, part), m.Bounds.Include(d.mesh.Extent.Min).Include(d.mesh.Extent.Max)
	}
	// Neither format has groups of poses, but one with a pose for each of the MDL's can use the MDL's.
	if poses := drafts[0].mesh.NumPoses(); poses == m.Alias.numPoses {
		a.Frames = m.Alias.Frames
	} else {
		for pose := range poses {
			a.Frames = append(a.Frames, mdl.Frame{FirstPose: pose, NumPoses: 1})
		}
	}
	return &Look{Model: &m, Radius: m.Bounds.Radius(), Animated: a, choice: s.choice}
}

func (s *Set) loadSkin(stem string, holey bool) skin {
	var t *stream.Texture
	if stem != "" {
		t = s.loadTexture(stem, stream.UsageSkin, holey)
	}
	if t == nil {
		t = s.newTexture("no skin", stream.UsageSkin, checkerboard(), false)
	}
	return skin{s.register(t), t}
}

// numbered returns what find gives for 0, 1, 2 and so on, until that is nothing.
func numbered[T string | []string](most int, find func(n int) T) (found []T) {
	for n := range most {
		one := find(n)
		if len(one) == 0 {
			break
		}
		found = append(found, one)
	}
	return found
}

func withoutEnding(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// alone returns the first of some pictures that there is, as a skin that does not cycle.
func (s *shelf) alone(stems ...string) []string {
	if stem := s.first(stems...); stem != "" {
		return []string{stem}
	}
	return nil
}

func draftMD5(pictures *shelf, file vfs.File) (drafts []draft, err error) {
	model, err := md5.DecodeMesh(file.Name, file.Data)
	if err != nil {
		return nil, err
	}
	animation, err := pictures.library.Files.Read(withoutEnding(file.Name) + ".md5anim")
	if err != nil {
		return nil, err
	}
	frames, err := model.DecodeAnimation(animation.Name, animation.Data)
	if err != nil {
		return nil, err
	}
	placements := 0
	for i := range model.Meshes {
		m := &model.Meshes[i]
		d := draft{mesh: buildSkinned(fmt.Sprintf("%s:%s", file.Name, m.Shader), model, m, frames)}
		if placements += len(d.mesh.Joints); placements > 2*md5.MaxPlacements {
			return nil, errors.New(file.Name + ": its meshes have over 4 million joints in all their frames")
		}
		d.skins = numbered(maxSkins, func(skin int) []string {
			return numbered(maxSkinPictures, func(n int) string { return pictures.first(fmt.Sprintf("progs/%s_%02d_%02d", m.Shader, skin, n)) })
		})
		if stem := withoutEnding(m.Shader); d.skins == nil {
			d.skins = numbered(1, func(int) []string { return pictures.alone("progs/"+stem, stem) })
		}
		drafts = append(drafts, d)
	}
	return drafts, nil
}

func draftMD3(pictures *shelf, file vfs.File) (drafts []draft, err error) {
	model, err := md3.Decode(file.Name, file.Data)
	if err != nil {
		return nil, err
	}
	skinFiles := numbered(maxSkins, func(n int) string {
		for _, stem := range []string{file.Name, withoutEnding(file.Name)} {
			if text, err := pictures.library.Files.Read(fmt.Sprintf("%s_%d.skin", stem, n)); err == nil {
				return string(text.Data)
			}
		}
		return ""
	})
	for i := range model.Surfaces {
		surface := &model.Surfaces[i]
		drafts = append(drafts, draft{buildFine(file.Name+":"+surface.Name, surface), pictures.md3Skins(surface, skinFiles)})
	}
	return drafts, nil
}

// md3Skins finds a surface's skins: by the model's .skin files, by its name, or by its shaders.
func (s *shelf) md3Skins(surface *md3.Surface, skinFiles []string) [][]string {
	skins := numbered(len(skinFiles), func(skin int) (stems []string) {
		for _, name := range md3.SkinPictures([]byte(skinFiles[skin]), surface.Name) {
			if stem := withoutEnding(name); s.has(stem) && !strings.HasSuffix(stem, "_glow") && !strings.HasSuffix(stem, "_luma") {
				stems = append(stems, stem)
			}
		}
		return stems
	})
	named := func(suffix string) []string {
		return s.alone("progs/"+surface.Name+suffix, "textures/"+surface.Name+suffix)
	}
	if skins == nil {
		skins = numbered(maxSkins, func(skin int) []string {
			stems := slices.Concat(numbered(maxSkinPictures, func(n int) []string { return named(fmt.Sprintf("_%d_%d", skin, n)) })...)
			if stems == nil {
				stems = named(fmt.Sprint("_", skin))
			}
			if stems == nil && skin == 0 {
				stems = named("")
			}
			return stems
		})
	}
	if skins == nil {
		skins = numbered(min(len(surface.Shaders), maxSkins), func(skin int) []string {
			stem := withoutEnding(surface.Shaders[skin])
			return s.alone(stem, "progs/"+stem)
		})
	}
	return skins
}

func buildFine(name string, s *md3.Surface) *stream.Mesh {
	mesh := &stream.Mesh{
		Name: name, Scale: geom.Vec3{md3.Unit, md3.Unit, md3.Unit}, UVs: s.UVs, FinePoses: make([]stream.FineVertex, len(s.Vertices)), Extent: geom.EmptyBox(),
	}
	for _, t := range s.Triangles {
		mesh.Indices = append(mesh.Indices, uint16(t[0]), uint16(t[1]), uint16(t[2]))
	}
	for i, v := range s.Vertices {
		mesh.FinePoses[i] = stream.FineVertex(v)
		mesh.Extent = mesh.Extent.Include(geom.Vec3{float32(v.Position[0]), float32(v.Position[1]), float32(v.Position[2])}.Scale(md3.Unit))
	}
	return mesh
}
