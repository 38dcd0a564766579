package qbsp

import (
	"bytes"
	"testing"

	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

// Limits: qbsp.maxLegPoints.
func TestALeaksTrailToAFarEntityStaysShort(t *testing.T) {
	leak := Leak{Trail: []winding.Vec{{X: 1e9}, {}}}
	if lines := bytes.Count(leak.Points(2), []byte("\n")); lines != 1+16384 {
		t.Errorf("the trail has %d points", lines)
	}
}
