package servertest

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/netchan"
	"github.com/temblor-engine/temblor/internal/protocol"
)

// Player is the least that can be a client. It reads every message to its end,
// so it also checks what the server and the game logic write.
type Player struct {
	// Move is sent in each tick. Its Impulse is then cleared, and the server may set its Angles.
	Move protocol.Move

	Playing, Disconnected bool
	Info                  protocol.ServerInfo
	Data                  protocol.ClientData
	Stats                 [protocol.MaxStats]int
	Seen                  []protocol.Update // in the last snapshot
	Statics               []protocol.EntityState
	// Heard has a line for each text, sound and effect, such as "sound 1 weapons/guncock.wav".
	// The caller may empty it. While Deaf is set nothing is added, and nothing allocated.
	Heard []string
	Deaf  bool

	name      string
	conn      netchan.Conn
	in        protocol.Reader
	out       protocol.Writer
	baselines map[int]protocol.EntityState
}

func newPlayer(conn netchan.Conn, name string) *Player {
	return &Player{conn: conn, name: name, Seen: make([]protocol.Update, 0, 1024)}
}

// Script steers a player, once in each tick.
type Script func(*Player)

// Roam returns a script that runs, turns, jumps, fires and changes weapons at random.
func Roam(seed uint64) Script {
	dice := rand.New(rand.NewPCG(seed, 1))
	var turn float32
	return func(p *Player) {
		m := &p.Move
		if dice.IntN(30) == 0 {
			turn = float32(dice.IntN(9) - 4)
			m.Forward, m.Side, m.Up = float32(dice.IntN(600)-200), float32(dice.IntN(3)-1)*350, float32(dice.IntN(3)-1)*200
			m.Angles[geom.Pitch], m.Buttons = float32(dice.IntN(60)-30), uint8(dice.IntN(4))
		}
		if dice.IntN(200) == 0 {
			m.Impulse = uint8(1 + dice.IntN(8))
		}
		m.Angles[geom.Yaw] = geom.AngleMod(m.Angles[geom.Yaw] + turn)
	}
}

// Command sends a command, such as "god", for the server's next tick.
func (p *Player) Command(line string) {
	p.out.Reset()
	p.out.Clc(protocol.ClcStringCmd)
	p.out.Text(line)
	p.Send(p.out.Data)
}

// Send sends any bytes as a message.
func (p *Player) Send(message []byte) {
	if p.conn.SendReliable(message) != nil {
		p.Disconnected = true
	}
}

func (p *Player) send() {
	if p.Playing && !p.Disconnected {
		p.out.Reset()
		p.out.Move(&p.Move)
		p.Send(p.out.Data)
		p.Move.Impulse = 0
	}
}

func (p *Player) receive() error {
	for {
		message, err := p.conn.Receive()
		if message == nil {
			p.Disconnected = p.Disconnected || err != nil
			return nil
		}
		for p.in.Reset(message); p.in.More(); {
			op := protocol.Svc(p.in.Byte())
			if err := p.read(op); err != nil {
				return err
			}
			if p.in.Overrun {
				return fmt.Errorf("the server's command %d is cut short", op)
			}
		}
	}
}

func (p *Player) read(op protocol.Svc) (err error) {
	in := &p.in
	if op >= protocol.SvcUpdate {
		header := in.UpdateHeader(op)
		base, ok := p.baselines[header.Entity]
		if !ok {
			base.Scale = protocol.ScaleOne
		}
		p.Seen = append(p.Seen, in.Update(header, &base))
		return nil
	}
	switch op {
	case protocol.SvcServerInfo:
		p.Info, err = in.ServerInfo()
		p.out.Dialect, p.baselines, p.Statics, p.Playing = in.Dialect, map[int]protocol.EntityState{}, nil, false
	case protocol.SvcSignonNum:
		p.answer(in.Byte())
	case protocol.SvcDisconnect:
		p.Disconnected = true
	case protocol.SvcTime:
		p.Move.Time, p.Seen = in.Float(), p.Seen[:0]
	case protocol.SvcClientData:
		p.Data = in.ClientData()
	case protocol.SvcSetAngle:
		p.Move.Angles = geom.Vec3{in.Angle(), in.Angle(), in.Angle()}
	case protocol.SvcUpdateStat:
		stat := in.Byte()
		p.Stats[stat] = in.Long()
	case protocol.SvcSpawnBaseline, protocol.SvcSpawnBaseline2:
		entity := in.UShort()
		if p.baselines == nil {
			return fmt.Errorf("a baseline came before the server's description")
		}
		p.baselines[entity] = in.State(op)
	case protocol.SvcSpawnStatic, protocol.SvcSpawnStatic2:
		p.Statics = append(p.Statics, in.State(op))
	case protocol.SvcSpawnStaticSound, protocol.SvcSpawnStaticSound2:
		in.StaticSound(op)
	case protocol.SvcSound:
		s := in.Sound()
		if s.Index >= len(p.Info.Sounds) {
			return fmt.Errorf("there is no sound %d", s.Index)
		}
		if !p.Deaf {
			p.Heard = append(p.Heard, fmt.Sprintf("sound %d %s", s.Entity, p.Info.Sounds[s.Index]))
		}
	case protocol.SvcLocalSound:
		in.LocalSound()
	default:
		syntax := protocol.SyntaxOf(op, in.Data)
		if syntax.Name == "" {
			return fmt.Errorf("the server sent the unknown command %d", op)
		}
		p.skim(syntax)
	}
	return err
}

func (p *Player) answer(signon int) {
	switch signon {
	case 1:
		p.Command("prespawn")
	case 2:
		p.Command("name " + p.name)
		p.Command("color 0 0")
		p.Command("spawn")
	case 3:
		p.Command("begin")
		p.Playing = true
	}
}

// skim reads a command's operands, and notes them.
func (p *Player) skim(syntax protocol.Syntax) {
	in, line := &p.in, syntax.Name
	for operand := range strings.FieldsSeq(syntax.Operands) {
		switch kind := operand[0]; {
		case p.Deaf && kind == 't':
			for in.Byte() != 0 {
			}
		case p.Deaf:
			in.Number(kind)
		case kind == 't':
			line += " " + in.Text()
		default:
			line += fmt.Sprint(" ", float32(in.Number(kind)))
		}
	}
	if !p.Deaf {
		p.Heard = append(p.Heard, line)
	}
}
