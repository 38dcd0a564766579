package client

import (
	"fmt"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/geom"
)

func (c *Client) addCommands() {
	con := c.console
	c.addDemoControls()
	con.AddCommand("cmd", "cmd COMMAND: have the server run a command for this player.", func(a console.Args) { c.Forward(a.Rest) })
	con.AddCommand("name", "name [NAME]: show or set the player's name.", c.nameCommand)
	con.AddCommand("color", "color [SHIRT [TROUSERS]]: show or set the player's colours, from 0 to 13.", c.colorCommand)
	con.AddCommand("stop", "Stop recording a demo.", func(console.Args) {
		if c.recorder.file == nil {
			con.Print("Not recording a demo.\n")
		}
		c.stopRecording()
	})
	con.AddCommand("pause", "Pause the game or the demo, or let it go on.", func(console.Args) {
		if c.playback == nil {
			c.Forward("pause\n")
		} else if !con.GuestIsRunning() { // a recorded pause has had its effect already
			c.playback.held = !c.playback.held
			c.playback.touched++
		}
	})
	con.AddCommand("viewpos", "Print where the player is and looks.", func(console.Args) {
		if c.Phase == Playing {
			at, look := c.level.entity(c.ViewEntity).origin, c.Controls.Angles
			n := geom.ToInt[float32] // as in QuakeSpasm, whose line scripts read
			con.Printf("Viewpos: (%d %d %d) %d %d %d\n", n(at[0]), n(at[1]), n(at[2]), n(look[0]), n(look[1]), n(look[2]))
		}
	})
	con.AddCommand("net_stats", "Sum up the latest packets from a remote server.", func(console.Args) {
		var sum NetSample
		count := min(c.Net.Count, len(c.Net.Samples))
		for _, s := range c.Net.Samples[:count] {
			sum.Bytes, sum.Lost, sum.Waiting = sum.Bytes+s.Bytes, sum.Lost+s.Lost, max(sum.Waiting, s.Waiting)
		}
		con.Printf("%d packets received. In the last %d: %d bytes, %d lost, at most %d moves unanswered\n", c.Net.Count, count, sum.Bytes, sum.Lost, sum.Waiting)
	})
	con.AddCommand("tracepos", "Print the point of a wall that the crosshair is on.", func(console.Args) {
		if c.Phase == Playing {
			const farthest = 1 << 16
			l := c.level
			forward, _, _ := geom.Basis(l.eye.Angles)
			at := l.reach(l.eye.Origin, l.eye.Origin.AddScaled(farthest, forward))
			con.Printf("Tracepos: (%d %d %d)\n", geom.ToInt(at[0]), geom.ToInt(at[1]), geom.ToInt(at[2]))
		}
	})
	con.AddCommand("entities", "List the entities that the server is describing.", func(console.Args) {
		for i := 0; c.Phase == Playing && i < len(c.level.present); i++ {
			if e := c.level.entity(c.level.present[i]); e.look != nil {
				con.Printf("%4d: %s:%d %.1f %.1f\n", c.level.present[i], e.look.Name, e.Frame, e.origin, e.angles)
			}
		}
	})
}

func (c *Client) nameCommand(a console.Args) {
	const longestName = 15
	if a.Len() == 1 {
		c.console.Printf("\"name\" is \"%s\"\n", c.settings.name)
		return
	}
	name := a.Join(1)
	if c.settings.name.Set(name[:min(len(name), longestName)]); c.link.conn != nil {
		c.sendName()
	}
}

func (c *Client) colorCommand(a console.Args) {
	const lastColor = 13 // the rows past it glow
	if colors := c.settings.color.Int(); a.Len() == 1 {
		c.console.Printf("\"color\" is \"%d %d\"\n", colors>>4, colors&15)
		return
	}
	shirt, trousers := geom.Clamp(a.Int(1), 0, lastColor), geom.Clamp(a.Int(min(2, a.Len()-1)), 0, lastColor)
	if c.settings.color.SetFloat(float32(shirt<<4 | trousers)); c.link.conn != nil {
		c.sendColor()
	}
}

func (c *Client) sendName() { c.Forward("name " + console.Quote(c.settings.name.String()) + "\n") }

func (c *Client) sendColor() {
	colors := c.settings.color.Int()
	c.Forward(fmt.Sprintf("color %d %d\n", colors>>4, colors&15))
}
