package client

import (
	"errors"
	"fmt"
	"io"

	"github.com/temblor-engine/temblor/internal/format/dem"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/vfs"
)

type playback struct {
	timeline
	name    string
	file    *vfs.Reader
	demo    *dem.Reader
	angles  [2]geom.Vec3 // where the player looked in the newest message and the one before
	held    bool         // by the pause command
	touched int
}

// PlayDemo leaves any game and plays a demo. A timed one gives a message to each frame, however fast they come.
func (c *Client) PlayDemo(name string, timed bool) error {
	file, err := c.library.Files.Open(name)
	if err != nil {
		return err
	}
	demo, err := dem.NewReader(name, file)
	if err != nil {
		return errors.Join(err, file.Close())
	}
	c.Disconnect()
	c.console.Printf("Playing demo from %s.\n", name)
	c.playback, c.Phase, c.Demo, c.TimeDemo = &playback{name: name, file: file, demo: demo}, Joining, true, timed
	return nil
}

// readDemo reads the messages that are due. C: CL_GetDemoMessage.
func (c *Client) readDemo() error {
	p := c.playback
	if err := c.steerDemo(); err != nil {
		return err
	}
	for played := false; c.Phase != Playing || c.TimeDemo && !played || !c.TimeDemo && c.Time > c.level.messageTimes[0]; {
		played = c.Phase == Playing
		if err := c.readDemoMessage(); err != nil {
			return err
		}
	}
	if p.back || p.ahead {
		p.touched++
	}
	c.Playback = DemoState{p.name, c.demoPosition(), float32(p.demo.Offset()) / float32(p.file.Size), float32(c.demoSpeed()), p.touched}
	return nil
}

func (c *Client) readDemoMessage() error {
	p, offset := c.playback, c.playback.demo.Offset()
	angles, message, err := p.demo.Next()
	if errors.Is(err, io.EOF) {
		return ErrEnded
	} else if err != nil {
		return err
	}
	level, playing, time := c.level, c.Phase == Playing, 0.0
	if playing {
		time = level.messageTimes[0]
	}
	p.angles = [2]geom.Vec3{angles, p.angles[0]}
	if err := c.parse(message); err != nil {
		return fmt.Errorf("%s: %w", p.name, err)
	}
	c.noteMessage(offset, level, time, playing)
	return nil
}
