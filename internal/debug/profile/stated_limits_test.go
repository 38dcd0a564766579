package profile

import (
	"testing"
)

// Limits: profile.MaxPaths.
func TestAChainPastTheLimitIsCountedWithNoCaller(t *testing.T) {
	l := &level{nodes: make([]node, 1<<20-1), children: map[edge]int32{}}
	last, past := l.child(1, 7), l.child(2, 7)
	if l.nodes[last].caller != 1 || l.nodes[past].caller != 0 || l.child(3, 7) != past {
		t.Errorf("the last chain is %v, and the next %v", l.nodes[last], l.nodes[past])
	}
}
