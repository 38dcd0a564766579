package csqc

import (
	"maps"
	"slices"

	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/vm"
)

// Event has CSQC_Parse_Event read one, and reports whether it could.
func (m *Module) Event(r *protocol.Reader) bool {
	return m.running != nil && m.running.entry.parseEvent != 0 && m.run(func(p *program) {
		p.message = r
		p.call(p.entry.parseEvent)
		if p.message = nil; r.Overrun {
			p.vm.Failf("CSQC_Parse_Event read more than the server wrote")
		}
	})
}

// Entity takes news of an entity that the server's logic describes for itself.
func (m *Module) Entity(news protocol.LogicEntity, dialect protocol.Dialect) {
	if m.running == nil || m.running.entry.entUpdate == 0 {
		return
	}
	m.run(func(p *program) {
		e := p.sent[news.Number]
		if e != nil && (news.Removed || news.Life != e.life) {
			p.release(e)
			e = nil
		}
		isNew := e == nil
		if news.Removed || isNew && !news.Whole {
			return
		}
		if isNew {
			e = p.spawn()
			e.serverNumber, e.life, p.sent[news.Number] = news.Number, news.Life, e
			p.f.entNum.SetFloat(e.words, float32(news.Number))
		}
		p.update = protocol.Reader{Dialect: dialect, Data: news.Data}
		p.message = &p.update
		p.callAs(e, p.entry.entUpdate, truth(isNew))
		// The halves disagree, and the fields already read may be nonsense.
		if p.message = nil; p.update.Overrun {
			p.vm.Failf("CSQC_Ent_Update read more than the %d bytes that the server wrote for entity %d", len(news.Data), news.Number)
		} else if p.update.More() {
			p.vm.Failf("CSQC_Ent_Update read %d of the %d bytes that the server wrote for entity %d", len(news.Data)-len(p.update.Data), len(news.Data), news.Number)
		}
	})
}

// ForgetEntities removes all that stand for the server's.
func (m *Module) ForgetEntities() {
	m.run(func(p *program) {
		for _, number := range slices.Sorted(maps.Keys(p.sent)) {
			if e := p.sent[number]; e != nil {
				p.release(e)
			}
		}
	})
}

// release parts an entity from the server's. CSQC_Ent_Remove may keep it, to fade it out.
func (p *program) release(e *entity) {
	if delete(p.sent, e.serverNumber); p.entry.entRemove == 0 {
		p.remove(e)
	}
	p.callAs(e, p.entry.entRemove)
	p.f.entNum.SetFloat(e.words, 0)
}

func (p *program) reader() *protocol.Reader {
	if p.message == nil {
		p.vm.Failf("there is no message to read outside CSQC_Parse_Event and CSQC_Ent_Update")
	}
	return p.message
}

func (p *program) messageBuiltins() []vm.Builtin {
	whole := func(read func(*protocol.Reader) int) func(*vm.Machine) {
		return func(m *vm.Machine) { m.ReturnFloat(float32(read(p.reader()))) }
	}
	number := func(read func(*protocol.Reader) float32) func(*vm.Machine) {
		return func(m *vm.Machine) { m.ReturnFloat(read(p.reader())) }
	}
	return []vm.Builtin{
		{Name: "sendevent", Number: 359, Func: p.sendEvent},
		{Name: "readbyte", Number: 360, Func: whole((*protocol.Reader).Byte)},
		{Name: "readchar", Number: 361, Func: whole((*protocol.Reader).Char)},
		{Name: "readshort", Number: 362, Func: whole((*protocol.Reader).Short)},
		{Name: "readlong", Number: 363, Func: whole((*protocol.Reader).Long)},
		{Name: "readcoord", Number: 364, Func: number((*protocol.Reader).Coord)},
		{Name: "readangle", Number: 365, Func: number((*protocol.Reader).Angle)},
		{Name: "readstring", Number: 366, Func: func(*vm.Machine) { p.returnText(p.reader().Text()) }},
		{Name: "readfloat", Number: 367, Func: number((*protocol.Reader).Float)},
		{Name: "readentitynum", Number: 368, Func: whole((*protocol.Reader).UShort)},
	}
}

// sendEvent asks the server to run CSEv_NAME_TYPES, with the arguments that follow those two.
func (p *program) sendEvent(m *vm.Machine) {
	const first = 2
	out, types := &p.request, m.Text(1)
	if len(types) != m.NumArgs()-first {
		m.Failf("sendevent %s: the types %q are for %d arguments, not %d", m.Text(0), types, len(types), m.NumArgs()-first)
	}
	out.Reset()
	out.Text(m.Text(0))
	out.Text(types)
	for i := range len(types) {
		switch argument := first + i; types[i] {
		case 'v':
			for _, f := range m.Vector(argument) {
				out.Float(f)
			}
		case 'f', 'i':
			out.Long(int(m.Word(argument)))
		case 's':
			out.Text(m.Text(argument))
		case 'e':
			out.Short(p.f.entNum.Int(p.arg(argument).words))
		default:
			m.Failf("sendevent %s: %q is not one of the types e, f, i, s and v", m.Text(0), types[i])
		}
	}
	if !p.Client.Request(out.Data) {
		p.Console.Debugf("sendevent %s: too many are waiting for the server\n", m.Text(0))
	}
}
