package client

import (
	"fmt"
	"maps"
	"strings"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/netchan"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/vm"
)

// stuff takes text that the server wants typed at our console. It is run a whole line at a time.
func (c *Client) stuff(text string) error {
	c.link.stuffed += text
	for {
		line, rest, complete := strings.Cut(c.link.stuffed, "\n")
		if !complete {
			break
		}
		c.link.stuffed = rest
		// Commands that other engines are to skip are disguised as comments.
		switch args := console.Tokenize(strings.TrimPrefix(line, "//")); args.Word(0) {
		case "reconnect": // a new level follows at once, so this cannot wait for the buffer
			if !c.Demo {
				c.link.signon, c.Phase = 0, Joining
			}
		case "st", "sts":
			c.setStat(args)
		case "ctfscores":
			c.noteFlags(args)
		case "v_water":
			if c.level != nil {
				c.level.submerged = args.Int(1) != 0
			}
		case protocol.ShadingCommand:
			if c.level != nil {
				c.level.setShading(args.Words[1:])
			}
		case "challenge":
			c.Forward("password_proof " + netchan.Proof(c.settings.password.String(), args.Word(1), "join"))
		default:
			c.Obey(line + "\n")
		}
	}
	if len(c.link.stuffed) > protocol.MaxMessage {
		return fmt.Errorf("a command is longer than %d bytes", protocol.MaxMessage)
	}
	return nil
}

// Obey queues commands from the server, or from logic, in whose mouth a server can put words.
// Only our own server, whose mod the player chose to install, is trusted.
func (c *Client) Obey(commands string) {
	if c.IsLocal() {
		c.console.AppendForLogic(commands)
	} else if c.skippingDemo() {
		c.obeyInPassing(commands)
	} else {
		c.console.AppendAsGuest(commands)
	}
}

// setStat takes "st INDEX NUMBER" or "sts INDEX TEXT", by which a server gives a mod's own HUD what the protocol cannot.
func (c *Client) setStat(args console.Args) {
	switch stat := args.Int(1); {
	case stat < 0 || stat >= len(c.Stats):
	case args.Word(0) == "st":
		value := vm.Atof(args.Word(2))
		c.Stats[stat] = geom.ToInt(value)
		c.StatFractions[stat] = float32(value - float64(c.Stats[stat]))
	default:
		texts := map[int]string{} // a demo's bookmarks hold the old one
		maps.Copy(texts, c.StatTexts)
		texts[stat], c.StatTexts = args.Word(2), texts
	}
}
