package server

import (
	"fmt"
	"strings"

	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/vm"
)

const (
	maxChoices = 9 // as many as there are keys to choose them
	// promptEvery is the seconds after which a prompt is shown again, before a client's centred message fades.
	promptEvery = 1
)

// prompt is a question that the re-release's logic has put to a player. It is sent
// as a centred message and answered by ordinary moves, so any engine's client will do.
type prompt struct {
	protocol.Prompt
	cursor int
	due    float64
	last   protocol.Move
}

func (b *builtins) openPrompt(m *vm.Machine) {
	if c := b.addressee(m); c != nil {
		if c.prompt == nil {
			c.prompt = &prompt{last: c.move}
		}
		c.prompt.Prompt = protocol.Prompt{Text: b.translations.Text(m.Keep(vm.String(m.Word(1))))}
	}
}

func (b *builtins) addChoice(m *vm.Machine) {
	if c := b.addressee(m); c != nil && c.prompt != nil && len(c.prompt.Choices) < maxChoices {
		text := b.translations.Text(m.Keep(vm.String(m.Word(1))))
		c.prompt.Choices = append(c.prompt.Choices, protocol.Choice{Text: text, Impulse: uint8(m.Int(2))})
	}
}

func (b *builtins) clearPrompt(m *vm.Machine) {
	if c := b.addressee(m); c != nil {
		c.closePrompt()
	}
}

func (c *client) closePrompt() {
	if c.prompt != nil {
		c.prompt = nil
		c.centerPrint("")
	}
}

func (c *client) centerPrint(text string) {
	c.out().Svc(protocol.SvcCenterPrint)
	c.message.Text(text[:min(len(text), vm.MaxTemp)])
}

func (c *client) showPrompt(clock float64) {
	const arrow = "\x8d"
	p := c.prompt
	if p == nil || clock < p.due || c.stage != stagePlaying {
		return
	}
	var text strings.Builder
	text.WriteString(strings.TrimRight(p.Text, "\n") + "\n")
	width := 0
	for _, choice := range p.Choices {
		width = max(width, len(choice.Text))
	}
	for i, choice := range p.Choices {
		mark := " "
		if i == p.cursor {
			mark = arrow
		}
		fmt.Fprintf(&text, "\n%s %d %s%s", mark, i+1, choice.Text, strings.Repeat(" ", width-len(choice.Text)))
	}
	p.due = clock + promptEvery
	c.centerPrint(text.String())
}

// answerPrompt lets a number choose, or else forward and back move the arrow and attack choose.
func (c *client) answerPrompt(m *protocol.Move) {
	p := c.prompt
	if p == nil || len(p.Choices) == 0 {
		return
	}
	count, chosen := len(p.Choices), -1
	switch {
	case m.Impulse >= 1 && int(m.Impulse) <= count:
		chosen = int(m.Impulse) - 1
	case m.Buttons&^p.last.Buttons&protocol.ButtonAttack != 0:
		chosen = p.cursor % count
	case m.Forward > 0 && p.last.Forward <= 0:
		p.cursor, p.due = (p.cursor+count-1)%count, 0
	case m.Forward < 0 && p.last.Forward >= 0:
		p.cursor, p.due = (p.cursor+1)%count, 0
	}
	p.last = *m
	if m.Forward, m.Buttons = 0, m.Buttons&^protocol.ButtonAttack; chosen >= 0 {
		m.Impulse = p.Choices[chosen].Impulse
		c.closePrompt()
	}
}
