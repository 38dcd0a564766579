package audio

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/format/wav"
	"github.com/temblor-engine/temblor/internal/vfs"
)

// A Sound is a file under sound/. A nil one is silence.
type Sound struct {
	name   string
	kept   bool  // from level to level
	loaded bool  // or found not to load
	clip   *clip // nil if it did not
}

// A clip is a sound's samples. It never changes, so voices share it freely.
type clip struct {
	name      string
	samples   []int16 // mono, and at least one
	rate      int
	loops     bool
	loopStart int
	// Panning can double a level. C's table for 8-bit sounds stops at 255, so
	// one of those, as all of id's are, gets no louder for being to one side.
	loudest int32
}

// A library holds the sounds that are in use.
type library struct {
	con    *console.Console
	files  *vfs.FS
	sounds map[string]*Sound
}

func (l *library) find(name string) *Sound {
	s := l.sounds[name]
	if s == nil {
		s = &Sound{name: name}
		l.sounds[name] = s
	}
	return s
}

// keepOnly returns the named sounds and forgets the others. It remembers
// those that failed, so as to complain of each only once.
func (l *library) keepOnly(names []string) []*Sound {
	sounds, wanted := make([]*Sound, len(names)), make(map[string]bool, len(names))
	for i, name := range names {
		if name != "" {
			sounds[i], wanted[name] = l.find(name), true
		}
	}
	maps.DeleteFunc(l.sounds, func(name string, s *Sound) bool {
		return !wanted[name] && !s.kept && (s.clip != nil || !s.loaded)
	})
	return sounds
}

func (l *library) unload() {
	for _, s := range l.sounds {
		s.loaded, s.clip = false, nil
	}
}

// load reads those sounds that are not loaded, and reports failures in order.
func (l *library) load(sounds ...*Sound) {
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	failures := make([]error, len(sounds))
	for i, s := range sounds {
		if s != nil && !s.loaded {
			s.loaded = true
			workers.Go(func() error {
				s.clip, failures[i] = l.read("sound/" + s.name)
				return nil
			})
		}
	}
	_ = workers.Wait() // no worker returns an error
	for _, err := range failures {
		if err != nil {
			l.con.Printf("Couldn't load %v\n", err)
		}
	}
}

func (l *library) read(name string) (*clip, error) {
	file, err := l.files.Read(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: not found", name)
	} else if err != nil {
		return nil, err
	}
	s, err := wav.Decode(name, file.Data)
	if err != nil {
		return nil, err
	}
	if len(s.Samples) == 0 {
		return nil, fmt.Errorf("%s: it has no samples", name)
	}
	c := &clip{name: name, samples: toMono(s.Samples, s.Channels), rate: s.Rate, loops: s.Loops, loopStart: s.LoopStart, loudest: math.MaxInt32}
	if s.Bits == 8 {
		c.loudest = 255
	}
	return c, nil
}

// toMono averages the channels: a sound's place in the world decides its balance.
func toMono(samples []int16, channels int) []int16 {
	if channels == 1 {
		return samples
	}
	mono := make([]int16, len(samples)/channels)
	for i := range mono {
		sum := 0
		for _, sample := range samples[i*channels:][:channels] {
			sum += int(sample)
		}
		mono[i] = int16(sum / channels)
	}
	return mono
}
