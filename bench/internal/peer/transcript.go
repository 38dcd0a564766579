package peer

import (
	"bytes"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Line is a line that an engine printed.
type Line struct {
	Text   string
	At     time.Time       // when it reached us
	Frames []time.Duration // when a C engine ended each frame since the line before, if the job asked
}

// transcript is an engine's output.
type transcript struct {
	lines   []Line
	partial []byte
	stamp   *regexp.Regexp
	onLine  func(string)
}

func (t *transcript) Write(text []byte) (int, error) {
	now := time.Now()
	for piece := range bytes.Lines(text) {
		if t.partial = append(t.partial, piece...); bytes.HasSuffix(piece, []byte("\n")) {
			t.endLine(now)
		}
	}
	return len(text), nil
}

func (t *transcript) endLine(now time.Time) {
	line := Line{Text: string(t.partial), At: now}
	if t.partial = nil; t.stamp != nil {
		line.Text = t.stamp.ReplaceAllStringFunc(line.Text, func(stamp string) string {
			at, _ := strconv.ParseInt(strings.Trim(stamp, "<>"), 10, 64) // the pattern admits only digits
			line.Frames = append(line.Frames, time.Duration(at))
			return ""
		})
	}
	t.lines = append(t.lines, line)
	t.onLine(line.Text)
}

func (t *transcript) String() string {
	var text strings.Builder
	for _, line := range t.lines {
		text.WriteString(line.Text)
	}
	return text.String() + string(t.partial)
}
