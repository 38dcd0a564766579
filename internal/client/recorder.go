package client

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/temblor-engine/temblor/internal/atomicfile"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/format/dem"
	"github.com/temblor-engine/temblor/internal/protocol"
)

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
		for _, message := range slices.Concat(r.signon, c.stuffedSoFar(), [][]byte{c.catchUp()}) {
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
	w.Svc(protocol.SvcSetView)
	w.Short(c.ViewEntity)
	return about(protocol.SvcSignonNum, 3).Data
}

// stuffedSoFar repeats what the server has said once, as text. Each line has a message of its own, as together they may fit in none.
func (c *Client) stuffedSoFar() (messages [][]byte) {
	stuff := func(line string) {
		var w protocol.Writer
		w.Svc(protocol.SvcStuffText)
		w.Text(line)
		messages = append(messages, w.Data)
	}
	for stat := protocol.StatItems + 1; stat < len(c.Stats); stat++ {
		if value := float64(c.Stats[stat]) + float64(c.StatFractions[stat]); value != 0 {
			stuff(fmt.Sprintf("//st %d %.10g\n", stat, value))
		}
		if text := c.StatTexts[stat]; text != "" {
			stuff(fmt.Sprintf("//sts %d %s\n", stat, console.Quote(text)))
		}
	}
	for _, e := range c.level.shaded {
		stuff(e.Text(e.number))
	}
	if c.level.submerged {
		stuff("//v_water 1\n")
	}
	return messages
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
