package stream

import (
	"slices"
	"sync"
)

// Handles name resources. Zero names none.
type (
	// TextureID is an index of Resources.Textures.
	TextureID uint32
	// MeshID is an index of Resources.Meshes.
	MeshID uint32
	// WorldID is an index of Resources.Worlds.
	WorldID uint32
)

// Resources is the registry at one moment. Neither it nor what it points to
// ever changes, so a consumer that is given the same pointer as last time has
// nothing to load, and otherwise compares slot by slot. Free slots are nil.
type Resources struct {
	Textures []*Texture
	Meshes   []*Mesh
	Worlds   []*World
}

// Registry holds the resources that frames refer to. It is safe for concurrent
// use, since levels load in parallel. The zero value is empty.
type Registry struct {
	mu       sync.Mutex
	textures slots[Texture]
	meshes   slots[Mesh]
	worlds   slots[World]
	current  *Resources // nil after a change

	revisions map[TextureID]func() *Texture
}

type slots[T any] struct {
	items []*T
	free  []uint32
}

func add[T any](r *Registry, s *slots[T], item *T) uint32 {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.current = nil
	if last := len(s.free) - 1; last >= 0 {
		id := s.free[last]
		s.items[id], s.free = item, s.free[:last]
		return id
	}
	if len(s.items) == 0 {
		s.items = append(s.items, nil)
	}
	s.items = append(s.items, item)
	return uint32(len(s.items) - 1)
}

func remove[T any](r *Registry, s *slots[T], id uint32) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if id != 0 && s.items[id] != nil {
		s.items[id], s.free, r.current = nil, append(s.free, id), nil
	}
}

// AddTexture registers t, which must not change afterwards.
func (r *Registry) AddTexture(t *Texture) TextureID { return TextureID(add(r, &r.textures, t)) }

// AddMesh registers m, which must not change afterwards.
func (r *Registry) AddMesh(m *Mesh) MeshID { return MeshID(add(r, &r.meshes, m)) }

// AddWorld registers w, which must not change afterwards.
func (r *Registry) AddWorld(w *World) WorldID { return WorldID(add(r, &r.worlds, w)) }

// RemoveTexture frees a handle. Frames already recorded keep the texture.
func (r *Registry) RemoveTexture(id TextureID) {
	r.mu.Lock()
	delete(r.revisions, id)
	r.mu.Unlock()
	remove(r, &r.textures, uint32(id))
}

// ReviseTexture has the next Snapshot call revise, and put its result behind a
// handle that is in use. So many changes to a picture cost one new texture.
func (r *Registry) ReviseTexture(id TextureID, revise func() *Texture) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.revisions == nil {
		r.revisions = map[TextureID]func() *Texture{}
	}
	r.revisions[id], r.current = revise, nil
}

// RemoveMesh frees a handle. Frames already recorded keep the mesh.
func (r *Registry) RemoveMesh(id MeshID) { remove(r, &r.meshes, uint32(id)) }

// RemoveWorld frees a handle. Frames already recorded keep the world.
func (r *Registry) RemoveWorld(id WorldID) { remove(r, &r.worlds, uint32(id)) }

// Snapshot returns the present contents: the same pointer for as long as nothing changes.
func (r *Registry) Snapshot() *Resources {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.current == nil {
		for id, revise := range r.revisions {
			r.textures.items[id] = revise()
		}
		clear(r.revisions)
		r.current = &Resources{slices.Clone(r.textures.items), slices.Clone(r.meshes.items), slices.Clone(r.worlds.items)}
	}
	return r.current
}
