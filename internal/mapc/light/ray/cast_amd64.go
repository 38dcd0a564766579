package ray

import "golang.org/x/sys/cpu"

//go:generate go run ./gen -out cast_amd64.s -pkg ray

//go:noescape
func castAVX2(s *state, nodes *Node, quads *Quad, rays uint64, waiting int) uint64

func (b *Beam) cast(tree *Tree, rays Mask, waiting int) Mask {
	if b.Portable || !cpu.X86.HasAVX2 {
		return b.castPortable(tree, rays, waiting)
	}
	return Mask(castAVX2(&b.state, &tree.Nodes[0], &tree.Quads[0], uint64(rays), waiting))
}
