package light

import (
	"slices"

	"github.com/temblor-engine/temblor/internal/format/bsp"
)

// roster is sources grouped by leaf, so that one bit of visibility rules out many.
type roster []leafSources

type leafSources struct {
	leaf    int32 // 0 for those that are never ruled out
	sources []source
}

func newRoster(sources []source) (r roster) {
	groups := map[int32]int{}
	for _, s := range sources {
		var leaf int32
		if leaves := s.common().leaves; len(leaves) > 0 {
			leaf = leaves[0]
		}
		i, ok := groups[leaf]
		if !ok {
			i, groups[leaf] = len(r), len(r)
			r = append(r, leafSources{leaf: leaf})
		}
		r[i].sources = append(r[i].sources, s)
	}
	return r
}

// outlook is the leaves that a receiver may see. Its memory is used again for each receiver.
type outlook struct {
	all      bool
	row, one []byte
	chosen   []source
}

// sightLeaves returns those of leaves whose visibility can be trusted. Light
// passes through water even where vis was told that sight does not.
func (b *baker) sightLeaves(leaves []int32) []int32 {
	return slices.DeleteFunc(slices.Clone(leaves), func(leaf int32) bool { return !b.trusted(leaf) })
}

func (b *baker) trusted(leaf int32) bool {
	return leaf > 0 && leaf <= b.level.Models[0].VisLeaves && b.level.Leaves[leaf].Contents == bsp.Empty
}

// look sets an outlook to a receiver's.
func (b *baker) look(o *outlook, r *receiver) {
	o.all = len(b.level.Visibility) == 0 || b.set.culling == cullNone
	if o.row == nil {
		o.row, o.one = make([]byte, b.level.VisRowSize()), make([]byte, b.level.VisRowSize())
	}
	clear(o.row)
	for _, leaf := range r.leaves {
		if o.all = o.all || !b.trusted(leaf); o.all {
			return
		}
		b.level.VisibleLeaves(int(leaf), o.one)
		for i, bits := range o.one {
			o.row[i] |= bits
		}
	}
}

func (o *outlook) sees(leaf int32) bool {
	return o.all || leaf == 0 || o.row[uint32(leaf-1)/8]>>(uint32(leaf-1)%8)&1 != 0
}

// choose returns the sources that might light a receiver. The list lasts until the next call.
func (o *outlook) choose(from roster, r *receiver) []source {
	o.chosen = o.chosen[:0]
	for i := 0; i < len(from) && len(r.points) > 0; i++ {
		if !o.sees(from[i].leaf) {
			continue
		}
		for _, s := range from[i].sources {
			if s.reaches(r, &r.bounds) && !slices.ContainsFunc(s.common().leaves, func(leaf int32) bool { return !o.sees(leaf) }) {
				o.chosen = append(o.chosen, s)
			}
		}
	}
	return o.chosen
}
