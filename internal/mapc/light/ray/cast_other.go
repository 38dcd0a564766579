//go:build !amd64

package ray

func (b *Beam) cast(tree *Tree, rays Mask, waiting int) Mask {
	return b.castPortable(tree, rays, waiting)
}
