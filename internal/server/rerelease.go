package server

import (
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/vm"
	"github.com/temblor-engine/temblor/internal/vm/builtin"
)

// rerelease returns the builtins of the 2021 re-release, which its later editions bind by name.
func (b *builtins) rerelease() []vm.Builtin {
	list := []vm.Builtin{
		{Name: "ex_centerprint", Func: b.printer(protocol.SvcCenterPrint)},
		{Name: "ex_bprint", Func: b.bprint},
		{Name: "ex_sprint", Func: b.printer(protocol.SvcPrint)},
		{Name: "finaleFinished", Number: 79, Func: b.finaleFinished},
		{Name: "ex_finaleFinished", Func: b.finaleFinished},
		{Name: "localsound", Number: 80, Func: b.localSound},
		{Name: "ex_localsound", Func: b.localSound},
		// Its flags stop a new weapon from being taken in hand. With none, that is as in the original game.
		{Name: "ex_CheckPlayerEXFlags", Func: func(m *vm.Machine) { m.ReturnFloat(0) }},
		{Name: "ex_prompt", Func: b.openPrompt},
		{Name: "ex_promptchoice", Func: b.addChoice},
		{Name: "ex_clearprompt", Func: b.clearPrompt},
		{Name: "setcolor", Number: 401, Func: b.setColor},
		builtin.CheckExtension("EX_PROMPT", "EX_EXTENDED_EF", "DP_SV_SETCOLOR"),
	}
	// Its first edition gave three of them numbers that mean other things in other engines.
	for i, name := range [...]string{"centerprint", "bprint", "sprint"} {
		if number := 90 + i; builtin.Number(b.VM, name) == number {
			list[i].Number = number
		}
	}
	return list
}

// writeString also notices a finale's text, which logic writes by hand after the command's byte.
func (b *builtins) writeString(out *protocol.Writer, m *vm.Machine) {
	const charsPerSecond = 8 // as clients type it
	text := b.translations.Text(m.Text(1))
	if n := out.Len(); n > 0 && (protocol.Svc(out.Data[n-1]) == protocol.SvcFinale || protocol.Svc(out.Data[n-1]) == protocol.SvcCutscene) {
		b.finaleTypedAt = b.Time() + float64(len(text))/charsPerSecond
	}
	out.Text(text)
}

// finaleFinished is true while a player holds a button, once the ending has been typed out.
func (b *builtins) finaleFinished(m *vm.Machine) {
	pressed := false
	for c := range b.connected {
		pressed = pressed || c.move.Buttons != 0
	}
	m.ReturnBool(pressed && b.Time() >= b.finaleTypedAt)
}

func (b *builtins) setColor(m *vm.Machine) {
	if c := b.addressee(m); c != nil {
		b.dress(c, m.Int(1)&0xff)
	}
}
