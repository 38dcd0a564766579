package asset

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/temblor-engine/temblor/internal/format/picture"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// Set is the drawable models of one level, which are released together.
type Set struct {
	// Looks has an entry for each name given to Load. The first is nil, and the second is the map.
	Looks   []*Look
	Palette *stream.Palette

	library *Library
	extra   map[string]*Look
	skies   map[string][6]stream.TextureID
	tinted  map[tint]stream.TextureID
	choice  modelChoice
	shelved map[chosenLook]Look

	mu      sync.Mutex
	release []func()
}

// Look is a model ready to draw. Just one of Level, Animated and Pictures is set.
type Look struct {
	*Model
	Radius float32 // about its origin, however it is turned

	Level    *Level
	Submodel int // which of the level's models

	Animated *Animated
	choice   modelChoice          // that it was dressed by
	Pictures [][]stream.TextureID // a sprite's, as its frames list them
}

// Load dresses the models that a server has named, in parallel. Entry 0 is
// unused, entry 1 is the map, and "*N" is the map's model number N.
func (l *Library) Load(names []string) (*Set, error) {
	palette, err := l.Palette()
	if err != nil {
		return nil, err
	}
	l.OnLevel(names[1])
	s := &Set{
		Looks: make([]*Look, len(names)), Palette: palette, library: l,
		extra: map[string]*Look{}, skies: map[string][6]stream.TextureID{}, tinted: map[tint]stream.TextureID{},
		choice: l.replace.modelChoice(), shelved: map[chosenLook]Look{},
	}
	errs := make([]error, len(names))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, name := range names {
		if i == 1 || i > 1 && !strings.HasPrefix(name, "*") {
			group.Go(func() error {
				s.Looks[i], errs[i] = s.dress(name)
				return errs[i]
			})
		}
	}
	if group.Wait() != nil {
		err = cmp.Or(errs...) // the first in the list, whichever failed first
	} else {
		err = s.addSubmodels(names)
	}
	if err != nil {
		s.Release()
		return nil, err
	}
	return s, nil
}

// World returns the map.
func (s *Set) World() *Level { return s.Looks[1].Level }

func (s *Set) addSubmodels(names []string) error {
	world := s.Looks[1]
	if world.Level == nil {
		return fmt.Errorf("%s: is not a map", world.Name)
	}
	for i := 2; i < len(names); i++ {
		if s.Looks[i] != nil {
			continue
		}
		n, err := strconv.Atoi(names[i][1:])
		if err != nil || n < 0 || n >= len(world.BSP.Models) {
			return fmt.Errorf("%s: has no model %s: there are %d", world.Name, names[i], len(world.BSP.Models))
		}
		model := &Model{Name: names[i], Rank: world.Rank, Bounds: BrushBounds(world.BSP, n), BSP: world.BSP}
		s.Looks[i] = &Look{Model: model, Radius: model.Bounds.Radius(), Level: world.Level, Submodel: n}
	}
	return nil
}

func (s *Set) dress(name string) (*Look, error) {
	m, err := s.library.Model(name)
	if err != nil {
		return nil, err
	}
	look := &Look{Model: m, Radius: m.Bounds.Radius()}
	switch {
	case m.BSP != nil:
		look.Level = s.dressLevel(m)
	case m.Alias != nil:
		return s.dressAlias(m)
	default:
		for i, frame := range m.Sprite.Frames {
			look.Pictures = append(look.Pictures, nil)
			for _, p := range frame.Pictures {
				pixels := picture.Picture{Width: int(p.Width), Height: int(p.Height), Indexed: p.Pixels}
				look.Pictures[i] = append(look.Pictures[i], s.addTexture(name, stream.UsageSprite, pixels, true))
			}
		}
	}
	return look, nil
}

// Extra returns a model that the client needs but the server may not have
// named, such as a lightning bolt, or nil after saying once why not.
func (s *Set) Extra(name string) *Look {
	look, known := s.extra[name]
	if known {
		return look
	}
	for _, named := range s.Looks[1:] {
		if named.Name == name {
			look = named
		}
	}
	if look == nil {
		var err error
		if look, err = s.dress(name); err != nil {
			s.library.console.Warnf("%v\n", err)
		}
	}
	s.extra[name] = look
	return look
}

// Skybox returns the six sides of gfx/env/NAME. Those that are missing are 0, after a message.
func (s *Set) Skybox(name string) [6]stream.TextureID {
	box, known := s.skies[name]
	if known || name == "" {
		return box
	}
	var group sync.WaitGroup
	for i, side := range [6]string{"rt", "bk", "lf", "ft", "up", "dn"} {
		group.Go(func() {
			stem := "gfx/env/" + name + side
			if p, err := s.library.Picture(stem); errors.Is(err, fs.ErrNotExist) {
				s.library.console.Printf("Couldn't load %s\n", stem)
			} else if err != nil {
				s.library.console.Warnf("%v\n", err)
			} else {
				box[i] = s.addTexture(stem, stream.UsageSkybox, p, false)
			}
		})
	}
	group.Wait()
	s.skies[name] = box
	return box
}

func (s *Set) addTexture(name string, usage stream.Usage, p picture.Picture, cutout bool) stream.TextureID {
	return s.register(s.newTexture(name, usage, p, cutout))
}

func (s *Set) newTexture(name string, usage stream.Usage, p picture.Picture, cutout bool) *stream.Texture {
	return &stream.Texture{Name: name, Usage: usage, Width: p.Width, Height: p.Height, Indexed: p.Indexed, Palette: s.Palette, RGBA: p.RGBA, Cutout: cutout}
}

func (s *Set) register(t *stream.Texture) stream.TextureID {
	registry := &s.library.Registry
	id := registry.AddTexture(t)
	s.onRelease(func() { registry.RemoveTexture(id) })
	return id
}

func (s *Set) onRelease(f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.release = append(s.release, f)
}

// Release takes the set's resources out of the registry.
func (s *Set) Release() {
	for _, f := range s.release {
		f()
	}
	s.release = nil
}
