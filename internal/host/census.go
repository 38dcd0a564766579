package host

import (
	"fmt"
	"unsafe"

	"github.com/temblor-engine/temblor/internal/render/stream"
)

// census counts what crosses the seam to the renderer. A barrier is a point at
// which the game may have to wait for it; in normal play there is only present.
type census struct {
	presents, readBacks, finishes int
	records, bytes                int
	mostRecords, mostBytes        int // in one frame
}

type frameSize struct{ records, bytes int }

func addRecords[T any](l *frameSize, records []T) {
	l.records, l.bytes = l.records+len(records), l.bytes+len(records)*int(unsafe.Sizeof(records[0]))
}

func (c *census) count(f *stream.Frame) {
	c.presents++
	if f.Capture != nil || f.CaptureTargets != nil {
		c.readBacks++
	}
	s := &f.Scene
	l := frameSize{records: 1, bytes: int(unsafe.Sizeof(*f)) + len(s.Visible)}
	addRecords(&l, s.Lights)
	addRecords(&l, s.Brushes)
	addRecords(&l, s.Models)
	addRecords(&l, s.Sprites)
	addRecords(&l, s.Particles)
	addRecords(&l, s.Decals)
	addRecords(&l, s.Projectors)
	addRecords(&l, s.EntityParms)
	addRecords(&l, f.Immediate.Vertices)
	addRecords(&l, f.Immediate.Draws)
	l.bytes += 4 * len(f.Immediate.Indices)
	addRecords(&l, f.Overlay.Calls)
	addRecords(&l, f.Overlay.Spans)
	addRecords(&l, f.Overlay.Quads)
	addRecords(&l, f.Overlay.Points)
	c.records, c.bytes = c.records+l.records, c.bytes+l.bytes
	c.mostRecords, c.mostBytes = max(c.mostRecords, l.records), max(c.mostBytes, l.bytes)
}

// take returns the report, and starts counting afresh.
func (c *census) take() string {
	frames := max(c.presents, 1)
	report := fmt.Sprintf("barriers: %d present, %d read-back, %d finish\neach frame: %d records (at most %d), %d bytes (at most %d)\n",
		c.presents, c.readBacks, c.finishes, c.records/frames, c.mostRecords, c.bytes/frames, c.mostBytes)
	*c = census{}
	return report
}
