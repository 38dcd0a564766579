package console

import (
	"fmt"
	"io"
	"sync"
)

// What the log keeps. A longer line is broken.
const (
	MaxLines      = 8192
	MaxLineLength = 4096
)

// Line is a line of the log, in Quake's character set: ASCII, with the high bit for a second colour.
type Line struct {
	Text []byte
	Time float64 // when it was begun, as given to SetTime
}

// Log is the text that the console has printed. It is safe for concurrent use.
type Log struct {
	mu    sync.Mutex
	out   io.Writer
	plain []byte
	lines []Line // a ring, once it is full
	total int    // lines begun since it was cleared
	open  bool   // the last line has not ended
	now   float64
	tap   *[]byte
}

// SetTime gives the time, in real seconds, with which new lines are stamped.
func (l *Log) SetTime(now float64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.now = now
}

// Printf prints formatted text.
func (l *Log) Printf(format string, args ...any) { l.Print(fmt.Sprintf(format, args...)) }

// Warnf prints formatted text as a warning.
func (l *Log) Warnf(format string, args ...any) {
	l.Print(Highlight("Warning: ") + fmt.Sprintf(format, args...))
}

// Print prints text. A first byte of 1 or 2 puts it all in the second colour.
func (l *Log) Print(text string) {
	if text != "" && (text[0] == 1 || text[0] == 2) {
		text = Highlight(text[1:])
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.plain = AppendPlain(l.plain[:0], text)
	_, _ = l.out.Write(l.plain) // a closed terminal must not stop the game
	if l.tap != nil {
		*l.tap = append(*l.tap, l.plain...)
	}
	for i := range len(text) {
		l.put(text[i])
	}
}

func (l *Log) put(c byte) {
	if !l.open {
		if len(l.lines) < MaxLines {
			l.lines = append(l.lines, Line{})
		}
		line := &l.lines[l.total%MaxLines]
		line.Text, line.Time = line.Text[:0], l.now
		l.total++
	}
	line := &l.lines[(l.total-1)%MaxLines]
	if c != '\n' && c != '\r' {
		line.Text = append(line.Text, c)
	}
	l.open = c != '\n' && len(line.Text) < MaxLineLength
}

// Capture returns, as plain text, what is printed while a job runs.
func (l *Log) Capture(job func()) string {
	var text []byte
	set := func(tap *[]byte) {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.tap = tap
	}
	set(&text)
	job()
	set(nil)
	return string(text)
}

// Clear empties the log.
func (l *Log) Clear() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.lines, l.total, l.open = nil, 0, false
}

// Backward yields the lines from the newest to the oldest. The log is locked
// meanwhile, so the loop's body must not print, nor keep a line's text.
func (l *Log) Backward(yield func(Line) bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for i := l.total - 1; i >= l.total-len(l.lines); i-- {
		if !yield(l.lines[i%MaxLines]) {
			return
		}
	}
}

// Highlight returns text in the second colour.
func Highlight(text string) string {
	out := []byte(text)
	for i, c := range out {
		if c > ' ' {
			out[i] = c | 0x80
		}
	}
	return string(out)
}

// AppendPlain adds text to out as printable ASCII, so that nothing a server or
// a mod prints can drive a terminal.
func AppendPlain(out []byte, text string) []byte {
	// The nearest ASCII to the font's first 32 pictures.
	const symbols = ".####.###\t\n# >..[]0123456789.<=>"
	for i := range len(text) {
		switch c := text[i] & 0x7f; {
		case text[i] == '\r':
		case text[i] == '\n'|0x80: // a picture, with which a player could begin a line of its own
			out = append(out, ' ')
		case c < ' ':
			out = append(out, symbols[c])
		case c == 0x7f:
			out = append(out, '<')
		default:
			out = append(out, c)
		}
	}
	return out
}
