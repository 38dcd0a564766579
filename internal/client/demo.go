package client

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/temblor-engine/temblor/internal/atomicfile"
	"github.com/temblor-engine/temblor/internal/format/dem"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/protocol"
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

type recorder struct {
	name   string
	file   *atomicfile.File
	buffer []byte
	signon [][]byte // how the level was introduced, for a recording that starts later
}

// maxSignon is the most messages that are kept for that.
const maxSignon = 256

// StartRecording writes what the server says to a demo, until the stop command or the end of the game.
func (c *Client) StartRecording(name string, track int) error {
	switch {
	case c.Demo:
		return errors.New("can't record while a demo is playing")
	case c.Phase == Joining && c.level != nil:
		return errors.New("can't record yet: try again when the level has loaded")
	}
	c.stopRecording()
	file, err := c.library.Files.Create(name)
	if err != nil {
		return err
	}
	c.console.Printf("Recording to %s.\n", name)
	r := &c.recorder
	r.name, r.file, r.buffer = name, file, dem.AppendHeader(r.buffer[:0], track)
	if c.Phase == Playing {
		for _, message := range append(r.signon, c.catchUp()) {
			c.record(message, false)
		}
	}
	return nil
}

// catchUp returns a message that takes a client which has been through the signon to the present.
func (c *Client) catchUp() []byte {
	w := protocol.Writer{Dialect: c.link.reader.Dialect}
	about := func(op protocol.Svc, index int) *protocol.Writer {
		w.Svc(op)
		w.Byte(index)
		return &w
	}
	for slot, p := range c.Players {
		about(protocol.SvcUpdateName, slot).Text(p.Name)
		about(protocol.SvcUpdateFrags, slot).Short(p.Frags)
		about(protocol.SvcUpdateColors, slot).Byte(int(p.Colors))
	}
	for style := range protocol.MaxLightStyles {
		about(protocol.SvcLightStyle, style).Text(c.atmosphere.Style(style))
	}
	for stat := protocol.StatTotalSecrets; stat <= protocol.StatMonsters; stat++ {
		about(protocol.SvcUpdateStat, stat).Long(int(c.Stats[stat]))
	}
	c.writeCustomStats(&w)
	c.writeShading(&w)
	w.Svc(protocol.SvcSetView)
	w.Short(c.ViewEntity)
	return about(protocol.SvcSignonNum, 3).Data
}

func (c *Client) record(message []byte, isSignon bool) {
	const flushAt = 1 << 16
	r := &c.recorder
	if isSignon && len(r.signon) < maxSignon {
		r.signon = append(r.signon, bytes.Clone(message))
	}
	if r.file == nil {
		return
	}
	if r.buffer = dem.AppendBlock(r.buffer, c.Controls.Angles, message); len(r.buffer) >= flushAt {
		c.flushRecording()
	}
}

func (c *Client) flushRecording() bool {
	r := &c.recorder
	_, err := r.file.Write(r.buffer)
	if r.buffer = r.buffer[:0]; err != nil {
		c.console.Warnf("%s: recording stopped: %v\n", r.name, err)
		r.file.Discard()
		r.file = nil
	}
	return err == nil
}

func (c *Client) stopRecording() {
	r := &c.recorder
	if r.file == nil {
		return
	}
	if r.buffer = dem.AppendBlock(r.buffer, c.Controls.Angles, []byte{byte(protocol.SvcDisconnect)}); !c.flushRecording() {
		return
	}
	if err := r.file.Commit(); err != nil {
		c.console.Warnf("%v\n", err)
	} else {
		c.console.Printf("Completed demo %s\n", r.name)
	}
	r.file = nil
}
