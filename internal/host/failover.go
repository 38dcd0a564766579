package host

import (
	"errors"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

// failover is a consumer that replaces itself when it fails, as a GPU does when
// its driver is reset. A frame holds all that is needed to draw it, so the
// replacement starts with the very frame that failed and the game never knows.
type failover struct {
	console *console.Console
	current stream.Consumer // nil once all have failed
	spares  []spare         // each is tried once
}

type spare struct {
	action string
	open   func() (stream.Consumer, error)
}

func (f *failover) Draw(frame *stream.Frame) error {
	return f.persist(func(c stream.Consumer) error { return c.Draw(frame) })
}

func (f *failover) Finish() error { return f.persist(stream.Consumer.Finish) }

func (f *failover) persist(try func(stream.Consumer) error) error {
	err := try(f.current)
	for err != nil && len(f.spares) > 0 {
		next := f.spares[0]
		f.console.Warnf("%v; %s\n", errors.Join(err, f.Close()), next.action)
		f.spares = f.spares[1:]
		if f.current, err = next.open(); err == nil {
			err = try(f.current)
		}
	}
	return err
}

func (f *failover) Close() error {
	closing := f.current
	if f.current = nil; closing == nil {
		return nil
	}
	return closing.Close()
}
