package tool

import (
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// Log is where a stage reports. It is safe for any goroutine, and a nil *Log discards everything.
type Log struct {
	mu       sync.Mutex
	out      io.Writer
	terminal io.Writer // nil unless a bar can be drawn
	bar      *progressbar.ProgressBar
	warnings int

	verbose, stats, steps, percent bool
}

// NewLog returns a log that prints to w.
func NewLog(w io.Writer) *Log {
	l := &Log{out: w, stats: true, steps: true, percent: true}
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		l.terminal = w
	}
	return l
}

func (l *Log) line(text string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.bar != nil {
		_ = l.bar.Clear() // a broken terminal must not stop a compile
	}
	fmt.Fprintln(l.out, text)
}

// Printf prints a line of results.
func (l *Log) Printf(format string, args ...any) {
	if l != nil && l.stats {
		l.line(fmt.Sprintf(format, args...))
	}
}

// Verbosef prints a line under -verbose.
func (l *Log) Verbosef(format string, args ...any) {
	if l != nil && l.verbose {
		l.line(fmt.Sprintf(format, args...))
	}
}

// Warnf prints a line that no flag silences.
func (l *Log) Warnf(format string, args ...any) {
	if l != nil {
		l.line("WARNING: " + fmt.Sprintf(format, args...))
		l.mu.Lock()
		defer l.mu.Unlock()
		l.warnings++
	}
}

// Warnings returns the number of warnings so far.
func (l *Log) Warnings() int {
	if l == nil {
		return 0
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.warnings
}

// Progress counts the work of one step. A nil *Progress does nothing.
type Progress struct {
	done       atomic.Int64
	stop, gone chan struct{}
}

// Step starts a step of total units of work; total may be 0 if unknown. It shows a
// bar on a terminal, and otherwise a line every few seconds. One step runs at a time.
func (l *Log) Step(name string, total int) *Progress {
	if l == nil {
		return nil
	}
	p := &Progress{stop: make(chan struct{}), gone: make(chan struct{})}
	go l.watch(p, name, int64(total))
	return p
}

// Add counts finished work, from any goroutine.
func (p *Progress) Add(n int) {
	if p != nil {
		p.done.Add(int64(n))
	}
}

// Done ends the step.
func (p *Progress) Done() {
	if p != nil {
		close(p.stop)
		<-p.gone
	}
}

// watch draws from its own goroutine, so that workers pay one atomic addition and no more.
func (l *Log) watch(p *Progress, name string, total int64) {
	defer close(p.gone)
	start, period := time.Now(), 3*time.Second
	if l.terminal != nil {
		period = 100 * time.Millisecond
	}
	ticker := time.NewTicker(period)
	defer ticker.Stop()
	for {
		select {
		case <-p.stop:
			l.mu.Lock()
			if l.bar != nil {
				_ = l.bar.Clear()
				l.bar = nil
			}
			l.mu.Unlock()
			if l.steps {
				l.line(fmt.Sprintf("%-24s %7.2f s", name, time.Since(start).Seconds()))
			}
			return
		case <-ticker.C:
			if l.percent && total > 0 {
				l.show(name, min(p.done.Load(), total-1), total)
			}
		}
	}
}

func (l *Log) show(name string, done, total int64) {
	if l.terminal == nil {
		l.line(fmt.Sprintf("%-24s %7d %%", name, 100*done/total))
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.bar == nil {
		l.bar = progressbar.NewOptions64(total, progressbar.OptionSetWriter(l.terminal),
			progressbar.OptionSetDescription(fmt.Sprintf("%-24s", name)))
	}
	_ = l.bar.Set64(done)
}
