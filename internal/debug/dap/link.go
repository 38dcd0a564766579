package dap

import (
	"errors"
	"io"
	"sync"
	"time"
)

// link is the writing end of a connection. Sending never makes the game wait.
type link struct {
	stream io.ReadWriteCloser
	wake   chan struct{}
	ended  chan struct{}
	mu     sync.Mutex
	unsent []byte
}

func (l *link) Write(data []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.unsent) > MaxUnread {
		return 0, errors.Join(io.ErrShortWrite, l.stream.Close()) // which its reader will report
	}
	l.unsent = append(l.unsent, data...)
	select {
	case l.wake <- struct{}{}:
	default:
	}
	return len(data), nil
}

func (l *link) isEnded() bool {
	select {
	case <-l.ended:
		return true
	default:
		return false
	}
}

func (l *link) end() {
	if !l.isEnded() {
		close(l.ended)
	}
}

// write sends what is queued until the link or the server ends, and then closes the stream.
func (l *link) write(serverClosed <-chan struct{}) {
	defer l.stream.Close()
	last, done := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(done)
		for more := true; more; {
			select {
			case <-l.wake:
			case <-last:
				more = false
			}
			l.mu.Lock()
			data := l.unsent
			l.unsent = nil
			l.mu.Unlock()
			if len(data) > 0 {
				if _, err := l.stream.Write(data); err != nil {
					return
				}
			}
		}
	}()
	select {
	case <-l.ended:
	case <-serverClosed:
	case <-done:
	}
	close(last)
	select {
	case <-done:
	case <-time.After(farewell):
	}
}
