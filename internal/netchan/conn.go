// Package netchan carries messages between a client and a server.
//
// There are two kinds of message. Reliable ones arrive once and in order: only
// one is on its way at a time, and it is sent again until it is acknowledged.
// Unreliable ones describe a moment, so a late one is worth nothing and is
// dropped. Single player is the same conversation through memory. Its
// counterparts in the C engine are net_loop.c and net_dgrm.c.
package netchan

import (
	"encoding/binary"
	"errors"
	"sync"
)

// Sizes of messages.
const (
	MaxMessage = 65535
	// MaxRemoteUnreliable keeps a datagram whole on any real link.
	MaxRemoteUnreliable = 1400
)

// ErrClosed says that the other side has gone.
var ErrClosed = errors.New("the connection is closed")

// Conn is one end of a connection. No method waits, and none keeps the slice it is given.
type Conn interface {
	// CanSend reports whether the last reliable message has arrived, so that another may go.
	CanSend() bool
	SendReliable(message []byte) error
	SendUnreliable(message []byte) error
	// Receive returns the next message, valid until the next call, or nil if there is none yet.
	Receive() ([]byte, error)
	// Local reports whether the other end is in this process, where any message fits.
	Local() bool
	// Address names the other end.
	Address() string
	Close()
}

// maxQueued bounds what waits for a reader that has stalled.
const maxQueued = 4 << 20

// queue passes messages from one goroutine to another without allocating: the
// reader takes all that has gathered, and leaves its old buffer to the writer.
type queue struct {
	mu        sync.Mutex
	gathering []byte
	err       error

	reading []byte // the reader's alone
	offset  int
}

// put reports whether there was room.
func (q *queue) put(message []byte) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.gathering) > maxQueued {
		return false
	}
	if len(message) > 0 {
		q.gathering = append(binary.LittleEndian.AppendUint32(q.gathering, uint32(len(message))), message...)
	}
	return true
}

// fail has get return err once the messages already there have been read.
func (q *queue) fail(err error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.err == nil {
		q.err = err
	}
}

func (q *queue) state() (full bool, err error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	return len(q.gathering) > maxQueued, q.err
}

func (q *queue) get() ([]byte, error) {
	if q.offset == len(q.reading) {
		q.mu.Lock()
		defer q.mu.Unlock()
		if len(q.gathering) == 0 {
			return nil, q.err
		}
		q.reading, q.gathering, q.offset = q.gathering, q.reading[:0], 0
	}
	start := q.offset + 4
	q.offset = start + int(binary.LittleEndian.Uint32(q.reading[q.offset:]))
	return q.reading[start:q.offset], nil
}

type loopback struct{ in, out *queue }

// Loopback returns the two ends of a connection through memory.
func Loopback() (client, server Conn) {
	a, b := new(queue), new(queue)
	return &loopback{a, b}, &loopback{b, a}
}

func (l *loopback) CanSend() bool {
	full, _ := l.out.state()
	return !full
}

func (l *loopback) SendReliable(message []byte) error {
	if !l.out.put(message) {
		return errors.New("the other side has stopped reading")
	}
	_, err := l.out.state()
	return err
}

func (l *loopback) SendUnreliable(message []byte) error {
	l.out.put(message)
	_, err := l.out.state()
	return err
}

func (l *loopback) Receive() ([]byte, error) { return l.in.get() }
func (l *loopback) Local() bool              { return true }
func (l *loopback) Address() string          { return "local" }

func (l *loopback) Close() {
	l.in.fail(ErrClosed)
	l.out.fail(ErrClosed)
}
