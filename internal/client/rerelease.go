package client

import (
	"errors"
	"strings"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/protocol"
)

// parseRerelease handles the commands of the 2021 re-release.
func (c *Client) parseRerelease(r *protocol.Reader, op protocol.Svc) error {
	switch op {
	case protocol.SvcAchievement:
		c.console.Debugf("Achievement: %s\n", r.Text())
	case protocol.SvcLocalizedPrint:
		c.console.Print(string(c.level.translations().Append(nil, r.Texts())))
	case protocol.SvcPrompt:
		prompt, table := r.Prompt(), c.level.translations()
		text := table.Text(prompt.Text)
		for _, choice := range prompt.Choices {
			text += "\n" + table.Text(choice.Text)
		}
		c.ShowCentered(text)
	case protocol.SvcServerVars:
		return r.SkipServerVars()
	// These are for its lobbies, its scoreboard and its prediction.
	case protocol.SvcUpdatePing, protocol.SvcUpdateSocial, protocol.SvcUpdateVitals, protocol.SvcSequence, protocol.SvcLevelCompleted, protocol.SvcBackToLobby:
		for operand := range strings.FieldsSeq(protocol.SyntaxOf(op, nil).Operands) {
			r.Number(operand[0])
		}
	case protocol.SvcBotChat, protocol.SvcSpawnedMonster, protocol.SvcSetViews, protocol.SvcChat:
		return errors.New("it is one of the re-release's whose operands are not published")
	default:
		return errors.New("there is no such command")
	}
	return nil
}

// noteFlags takes "ctfscores RED BLUE STATE", in which each team's flag has three bits: at home, carried and dropped.
func (c *Client) noteFlags(args console.Args) {
	c.Flags.Known = true
	for i := range c.Flags.Teams {
		state := args.Int(3) >> (3 * i)
		c.Flags.Teams[i] = Team{Score: args.Int(1 + i), Carried: state&2 != 0, Dropped: state&4 != 0}
	}
}
