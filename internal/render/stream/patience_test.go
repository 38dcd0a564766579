package stream

import (
	"testing"
	"time"
)

func TestPatienceSpinsOnlyAfterABriefWait(t *testing.T) {
	p, looks := patience{brief: true}, 0
	never := func() bool { looks++; return false }
	if p.wait(never, func() { time.Sleep(longestSpin) }); looks < 2 {
		t.Errorf("after a brief wait it looked %d times", looks)
	}
	looks = 0
	if p.wait(never, func() {}); looks != 1 {
		t.Errorf("after a long wait it looked %d times", looks)
	}
}
