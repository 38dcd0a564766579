package csqc

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/vm"
)

// roster is the players in the order of the scoreboard.
type roster struct{ ranking []int }

func (p *program) statusBuiltins() []vm.Builtin {
	return []vm.Builtin{
		{Name: "getstati", Number: 330, Func: func(m *vm.Machine) {
			whole, _ := p.stat(m.Int(0))
			m.ReturnWord(uint32(whole))
		}},
		{Name: "getstatf", Number: 331, Func: p.statAsFloat},
		{Name: "getstats", Number: 332, Func: func(m *vm.Machine) {
			p.text = append(p.text[:0], p.Client.StatTexts[m.Int(0)]...)
			p.returnAnyText()
		}},
		{Name: "getplayerkeyvalue", Number: 348, Func: func(m *vm.Machine) {
			p.text = p.appendPlayerKey(p.text[:0], m.Int(0), m.Text(1))
			p.returnAnyText()
		}},
		{Name: "getplayerkeyfloat", Func: func(m *vm.Machine) {
			p.text = p.appendPlayerKey(p.text[:0], m.Int(0), m.Text(1))
			m.ReturnFloat(float32(vm.Atof(string(p.text))))
		}},
		{Name: "serverkey", Number: 354, Func: p.serverKey},
	}
}

// returnAnyText returns p.text, or for none the null string, which alone is false to an if.
func (p *program) returnAnyText() {
	if p.vm.ReturnWord(0); len(p.text) > 0 {
		p.vm.ReturnText(p.text)
	}
}

func (p *program) stat(index int) (whole int32, fraction float32) {
	if index < 0 || index >= protocol.MaxStats {
		return 0, 0
	}
	return p.Client.Stats[index], p.Client.StatFractions[index]
}

// statAsFloat can also pick bits, since a float cannot hold all 32.
func (p *program) statAsFloat(m *vm.Machine) {
	whole, fraction := p.stat(m.Int(0))
	if m.NumArgs() < 2 {
		m.ReturnFloat(float32(float64(whole) + float64(fraction)))
		return
	}
	count := 1
	if m.NumArgs() > 2 {
		count = m.Int(2)
	}
	m.ReturnFloat(float32(whole >> (m.Int(1) & 31) & (1<<(count&31) - 1)))
}

func (p *program) rank() {
	players := p.Client.Players
	p.ranking = p.ranking[:0]
	for slot := range players {
		if players[slot].Name != "" {
			p.ranking = append(p.ranking, slot)
		}
	}
	slices.SortStableFunc(p.ranking, func(a, b int) int { return cmp.Compare(players[b].Frags, players[a].Frags) })
}

// appendPlayerKey adds a fact about the player in a slot. Slot -1 is the leader, -2 the next, and so on.
func (p *program) appendPlayerKey(out []byte, slot int, key string) []byte {
	if slot < 0 && -1-slot < len(p.ranking) {
		slot = p.ranking[-1-slot]
	}
	number := func(n int) []byte { return strconv.AppendInt(out, int64(n), 10) }
	if slot >= 0 && slot < protocol.MaxClients && key == "viewentity" {
		return number(slot + 1)
	} else if slot < 0 || slot >= len(p.Client.Players) || p.Client.Players[slot].Name == "" {
		return out
	}
	player := &p.Client.Players[slot]
	shirt, trousers := int(player.Colors>>4), int(player.Colors&15)
	switch key {
	case "name":
		return append(out, player.Name...)
	case "frags":
		return number(player.Frags)
	case "entertime": // which no server tells
		return number(0)
	case "topcolor":
		return number(shirt)
	case "bottomcolor":
		return number(trousers)
	case "team":
		return number(trousers + 1)
	case "topcolor_rgb":
		return p.appendShade(out, shirt)
	case "bottomcolor_rgb":
		return p.appendShade(out, trousers)
	}
	return out
}

// appendShade adds the middle colour of a row of the palette, as a vector.
func (p *program) appendShade(out []byte, row int) []byte {
	shade := p.screen.Paint(uint8(row<<4 + 8))
	for _, level := range shade[:3] {
		out = append(strconv.AppendFloat(out, float64(level)/255, 'g', 6, 64), ' ')
	}
	return out[:len(out)-1]
}

func (p *program) serverKey(m *vm.Machine) {
	c := p.Client
	switch p.text = p.text[:0]; m.Text(0) {
	case "deathmatch":
		p.text = append(p.text, '0'+byte(truth(c.Deathmatch)))
	case "coop":
		p.text = append(p.text, '0'+byte(truth(!c.Deathmatch && len(c.Players) > 1)))
	case "maxplayers":
		p.text = strconv.AppendInt(p.text, int64(len(c.Players)), 10)
	case "map":
		p.text = append(p.text, c.MapName...)
	}
	p.returnAnyText()
}
