// Package diag holds what the compilers have to say about a source text: a
// position, a severity and a sentence. A run collects them in a List and goes
// on, so that one build reports many faults.
package diag

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// File names a source file. Positions share one, which keeps them small.
type File struct {
	Name string // as the user should see it, and as a source map stores it
}

// Pos is a place in a file. Lines and columns start at 1, and a column counts
// bytes. The zero Pos is nowhere.
type Pos struct {
	File      *File
	Line, Col int32
}

// IsValid reports whether p is in a file.
func (p Pos) IsValid() bool { return p.File != nil }

// FileName returns the name of p's file, or "".
func (p Pos) FileName() string {
	if p.File == nil {
		return ""
	}
	return p.File.Name
}

// String returns file:line:col, less the parts that are unknown.
func (p Pos) String() string {
	switch {
	case p.Line == 0:
		return p.FileName()
	case p.Col == 0:
		return fmt.Sprintf("%s:%d", p.FileName(), p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.FileName(), p.Line, p.Col)
}

// Compare orders positions by file name, line and column.
func (p Pos) Compare(q Pos) int {
	return cmp.Or(cmp.Compare(p.FileName(), q.FileName()), cmp.Compare(p.Line, q.Line), cmp.Compare(p.Col, q.Col))
}

// Severity tells whether a message stops the build.
type Severity uint8

// The severities.
const (
	Error Severity = iota
	Warning
)

// Message is one finding. It is also an error.
type Message struct {
	Pos      Pos
	Severity Severity
	Text     string
}

// Errorf returns an error at pos.
func Errorf(pos Pos, format string, args ...any) Message {
	return Message{pos, Error, fmt.Sprintf(format, args...)}
}

// Error returns the message in the form that editors jump to.
func (m Message) Error() string {
	text := m.Text
	if m.Severity == Warning {
		text = "warning: " + text
	}
	if !m.Pos.IsValid() {
		return text
	}
	return m.Pos.String() + ": " + text
}

// MaxMessages is the most errors, and the most warnings, that a List keeps.
const MaxMessages = 1000

// List collects messages in the order they are found. Its zero value is ready.
type List struct {
	Messages []Message
	counts   [2]int
}

// Add appends m, unless it repeats the last message or the list is full.
func (l *List) Add(m Message) {
	if n := len(l.Messages); n > 0 && l.Messages[n-1] == m {
		return
	}
	if l.counts[m.Severity]++; l.counts[m.Severity] <= MaxMessages {
		l.Messages = append(l.Messages, m)
	}
}

// AddError adds the messages that err holds, or failing that, its text.
func (l *List) AddError(err error) {
	if list, ok := errors.AsType[Errors](err); ok {
		for _, m := range list {
			l.Add(m)
		}
	} else if m, ok := errors.AsType[Message](err); ok {
		l.Add(m)
	} else {
		l.Errorf(Pos{}, "%v", err)
	}
}

// Errorf adds an error.
func (l *List) Errorf(pos Pos, format string, args ...any) { l.Add(Errorf(pos, format, args...)) }

// Warnf adds a warning.
func (l *List) Warnf(pos Pos, format string, args ...any) {
	l.Add(Message{pos, Warning, fmt.Sprintf(format, args...)})
}

// Count returns the number of messages of a severity that were added.
func (l *List) Count(s Severity) int { return l.counts[s] }

// Sort puts the messages in order of position.
func (l *List) Sort() {
	slices.SortStableFunc(l.Messages, func(a, b Message) int { return a.Pos.Compare(b.Pos) })
}

// Err returns the list's errors as an Errors, or nil if it has none.
func (l *List) Err() error {
	var errs Errors
	for _, m := range l.Messages {
		if m.Severity == Error {
			errs = append(errs, m)
		}
	}
	if errs == nil {
		return nil
	}
	return errs
}

// Errors is the error of a failed build.
type Errors []Message

// Error returns the messages, one to a line.
func (e Errors) Error() string {
	lines := make([]string, len(e))
	for i, m := range e {
		lines[i] = m.Error()
	}
	return strings.Join(lines, "\n")
}
