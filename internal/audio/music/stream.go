// Package music plays long compressed files a little at a time.
//
// Decoding is too slow and uneven for the goroutine that runs frames, and for
// the one that feeds the sound device. So each track has a goroutine of its own,
// which keeps half a second of sound ready in a queue. A track loops by being
// decoded again into the same resampler and queue, with the silence that its
// encoder added cut from both ends, so nothing marks the join.
// Its counterparts in the C engine are snd_codec.c and the decoders beside it.
package music

import (
	"errors"
	"fmt"
	"io"
	"sync/atomic"
)

// Frame is one instant of sound: the left sample and the right, from -1 to 1.
type Frame = [2]float32

const (
	chunkFrames = 2048
	queueChunks = 12
)

// A Stream is a track being decoded. One goroutine may Read it while others
// call its other methods.
type Stream struct {
	loop        atomic.Bool
	ready, free chan []Frame // every chunk is in one of these or being used
	stop        chan struct{}
	err         error // set before ready is closed
	ended       atomic.Bool

	chunk, unread []Frame // the reader's
}

var errStopped = errors.New("stopped")

// Play starts to decode file, in whatever format it proves to be, at rate
// frames a second. It closes the file when it is done.
func Play(name string, file io.ReadSeekCloser, rate int, loop bool) *Stream {
	s := &Stream{ready: make(chan []Frame, queueChunks), free: make(chan []Frame, queueChunks), stop: make(chan struct{})}
	s.loop.Store(loop)
	for range queueChunks {
		s.free <- make([]Frame, 0, chunkFrames)
	}
	go func() {
		defer close(s.ready)
		defer func() { _ = file.Close() }()
		defer func() {
			// The libraries trust a file's tables, and index with them.
			if problem := recover(); problem != nil {
				s.err = fmt.Errorf("%s: the file is damaged: %v", name, problem)
			}
		}()
		if err := s.decode(name, file, rate); !errors.Is(err, errStopped) {
			s.err = err
		}
	}()
	return s
}

func (s *Stream) decode(name string, file io.ReadSeeker, rate int) error {
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	var r *resampler
	for {
		d, err := openDecoder(name, io.NewSectionReader(readerAt{file}, 0, size))
		if err != nil {
			return err
		}
		if r == nil {
			r = newResampler(d.rate, rate)
		}
		if err := s.decodeOnce(d, r); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if !s.loop.Load() {
			r.finish()
			return s.queue(r, 1)
		}
	}
}

func (s *Stream) decodeOnce(d *decoder, r *resampler) error {
	for frames := 0; ; {
		samples, err := d.next()
		frames += len(samples) / d.channels
		r.write(samples, d.channels)
		if err := s.queue(r, chunkFrames); err != nil {
			return err
		}
		switch {
		case errors.Is(err, io.EOF) && frames == 0:
			return errors.New("the file holds no sound")
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return fmt.Errorf("at %.1f seconds: %w", float64(frames)/float64(d.rate), err)
		}
	}
}

// queue passes on what r holds, for as long as that is at least so many frames.
func (s *Stream) queue(r *resampler, least int) error {
	for r.available() >= least {
		select {
		case chunk := <-s.free:
			chunk = chunk[:min(r.available(), chunkFrames)]
			r.read(chunk)
			s.ready <- chunk
		case <-s.stop:
			return errStopped
		}
	}
	return nil
}

// Read fills out with as many frames as are ready and returns their number. It never waits.
func (s *Stream) Read(out []Frame) (n int) {
	for {
		copied := copy(out[n:], s.unread)
		n, s.unread = n+copied, s.unread[copied:]
		if n == len(out) {
			return n
		}
		select {
		case chunk, ok := <-s.ready:
			if !ok {
				s.ended.Store(true)
				return n
			}
			if s.chunk != nil {
				s.free <- s.chunk
			}
			s.chunk, s.unread = chunk, chunk
		default:
			return n
		}
	}
}

// SetLoop says whether the track starts again when it ends.
func (s *Stream) SetLoop(loop bool) { s.loop.Store(loop) }

// Ended reports whether Read has given the last frame, and if that came early, why.
func (s *Stream) Ended() (bool, error) {
	if !s.ended.Load() {
		return false, nil
	}
	return true, s.err
}

// Close abandons the track, without waiting for its decoder. Call it once.
func (s *Stream) Close() { close(s.stop) }

// readerAt lets one goroutine read a file at any offset.
type readerAt struct{ file io.ReadSeeker }

func (r readerAt) ReadAt(p []byte, offset int64) (int, error) {
	if _, err := r.file.Seek(offset, io.SeekStart); err != nil {
		return 0, err
	}
	n, err := io.ReadFull(r.file, p)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = io.EOF
	}
	return n, err
}
