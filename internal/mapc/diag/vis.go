package diag

import (
	"fmt"
	"io"
	"math/bits"

	"github.com/temblor-engine/temblor/internal/format/bsp"
)

// VisStats describes a level's potentially visible sets.
type VisStats struct {
	Vised  bool `json:"vised"`
	Leaves int  `json:"leaves"` // that are not solid
	// How many leaves one of them sees.
	Least   int     `json:"least"`
	Average float64 `json:"average"`
	Most    int     `json:"most"`
	// Lines is how many clear lines were tried, and Culled how many of those join leaves that cannot see each other.
	Lines  int `json:"lines"`
	Culled int `json:"culled"`
}

// sets visits each of the world's leaves that is not solid, with the set that it sees.
func (l *Level) sets(visit func(leaf int, row []byte)) {
	row := make([]byte, l.VisRowSize())
	for leaf := 1; leaf <= int(l.Models[0].VisLeaves); leaf++ {
		if l.Leaves[leaf].Contents != bsp.Solid {
			l.VisibleLeaves(leaf, row)
			visit(leaf, row)
		}
	}
}

func (l *Level) countLeaves(row []byte) (n int) {
	for i, b := range row {
		if spare := 8*(i+1) - int(l.Models[0].VisLeaves); spare > 0 {
			b <<= spare
		}
		n += bits.OnesCount8(b)
	}
	return n
}

func sees(row []byte, leaf int) bool {
	return leaf > 0 && leaf <= 8*len(row) && row[(leaf-1)/8]>>((leaf-1)%8)&1 != 0
}

// VisStats counts the visible leaves, and tests the sets along that many random rays.
func (l *Level) VisStats(rays int) VisStats {
	v := VisStats{Vised: len(l.Visibility) > 0}
	l.sets(func(_ int, row []byte) {
		n := l.countLeaves(row)
		if v.Leaves++; v.Leaves == 1 {
			v.Least = n
		}
		v.Least, v.Most, v.Average = min(v.Least, n), max(v.Most, n), v.Average+(float64(n)-v.Average)/float64(v.Leaves)
	})
	s := newSampler(l, 1, 0)
	if s == nil || !v.Vised {
		return v
	}
	const far = 8192
	isClear := l.clearLiquids()
	row := make([]byte, l.VisRowSize())
	for range rays {
		eye := s.spot().at.Add(s.inBall(sampleReach))
		home := l.LeafAt(eye.Vec3())
		medium := l.Leaves[home].Contents
		l.VisibleLeaves(home, row)
		l.walkLine(0, 0, eye, eye.AddScaled(far, s.direction()), func(end int32, enter, leave float64) bool {
			c := l.contents(0, end)
			if c == bsp.Solid || c == bsp.Sky || c != medium && (!isClear[c] || !isClear[medium]) {
				return false
			}
			if (leave-enter)*far > 0.1 { // not just through an edge
				if v.Lines++; !sees(row, int(^end)) {
					v.Culled++
				}
			}
			return true
		})
	}
	return v
}

// clearLiquids returns the contents from which empty leaves can be seen, as Ironwail decides whether water may be translucent.
func (l *Level) clearLiquids() map[bsp.Contents]bool {
	isClear := map[bsp.Contents]bool{bsp.Empty: true}
	l.sets(func(leaf int, row []byte) {
		c := l.Leaves[leaf].Contents
		for other := 1; other <= int(l.Models[0].VisLeaves) && c != bsp.Sky && !isClear[c]; other++ {
			isClear[c] = l.Leaves[other].Contents == bsp.Empty && sees(row, other)
		}
	})
	return isClear
}

func (v VisStats) print(w io.Writer) {
	if !v.Vised {
		fmt.Fprintf(w, "not vised: each of %d leaves sees all\n", v.Leaves)
		return
	}
	fmt.Fprintf(w, "leaves\t%d\nvisible from one\tleast %d, average %.1f, most %d\n", v.Leaves, v.Least, v.Average, v.Most)
	fmt.Fprintf(w, "clear lines culled\t%d of %d\n", v.Culled, v.Lines)
}
