package parity

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/dem"
	"github.com/temblor-engine/temblor/internal/protocol"
)

// Command is one of those in a server's message.
type Command struct {
	Name   string
	Fields tree
	Bytes  []byte
}

// ReadMessages takes apart the messages of a demo, which is a recording of all that a
// server said to a client. It leaves out the banner in which an engine names itself.
func ReadMessages(path string) (messages [][]Command, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	demo, err := dem.NewReader(path, file)
	d := dissector{baselines: map[int]protocol.EntityState{}}
	for err == nil {
		var message []byte
		if _, message, err = demo.Next(); err != nil {
			break
		}
		commands, err := d.dissect(slices.Clone(message))
		if err != nil {
			return nil, fmt.Errorf("%s: message %d: %w", path, len(messages)+1, err)
		}
		if len(commands) > 1 && commands[0].Name == "print" && commands[1].Name == "serverinfo" {
			commands = commands[1:]
		}
		messages = append(messages, commands)
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return messages, err
}

// Dissect takes apart one message from the middle of a game. It may change baselines.
func Dissect(message []byte, dialect protocol.Dialect, baselines map[int]protocol.EntityState) ([]Command, error) {
	d := dissector{baselines: baselines}
	d.Dialect = dialect
	return d.dissect(message)
}

type dissector struct {
	protocol.Reader
	baselines map[int]protocol.EntityState
}

func (d *dissector) dissect(message []byte) (commands []Command, err error) {
	for d.Reset(message); d.More() && err == nil; {
		start, op := d.Data, protocol.Svc(d.Byte())
		var c Command
		if c.Name, c.Fields, err = d.command(op); d.Overrun {
			err = fmt.Errorf("%s is cut short", c.Name)
		}
		c.Bytes = start[:len(start)-len(d.Data)]
		commands = append(commands, c)
	}
	return commands, err
}

func (d *dissector) command(op protocol.Svc) (name string, fields tree, err error) {
	switch op {
	case protocol.SvcServerInfo:
		info, err := d.ServerInfo()
		clear(d.baselines)
		return "serverinfo", toTree(struct {
			protocol.Dialect
			protocol.ServerInfo
		}{d.Dialect, info}), err
	case protocol.SvcClientData:
		return "clientdata", toTree(d.ClientData()), nil
	case protocol.SvcSpawnBaseline, protocol.SvcSpawnBaseline2:
		entity := d.UShort()
		d.baselines[entity] = d.State(op)
		return fmt.Sprint("baseline ", entity), toTree(d.baselines[entity]), nil
	case protocol.SvcSpawnStatic, protocol.SvcSpawnStatic2:
		return "static", toTree(d.State(op)), nil
	case protocol.SvcSound:
		return "sound", toTree(d.Sound()), nil
	case protocol.SvcSpawnStaticSound, protocol.SvcSpawnStaticSound2:
		return "staticsound", toTree(d.StaticSound(op)), nil
	case protocol.SvcLocalSound:
		return "localsound", toTree(d.LocalSound()), nil
	case protocol.SvcSizedEvent:
		return "event", fmt.Sprintf("% x", d.Sized()), nil
	case protocol.SvcLogicEntities:
		frame, entities := toTree(d.LogicFrame()), []tree{}
		for e := d.LogicEntity(); e.Number != 0; e = d.LogicEntity() {
			entities = append(entities, toTree(e))
		}
		return "logicentities", map[string]tree{"frame": frame, "entities": entities}, nil
	case protocol.SvcLocalizedPrint:
		return "localizedprint", toTree(d.Texts()), nil
	case protocol.SvcPrompt:
		return "prompt", toTree(d.Prompt()), nil
	case protocol.SvcServerVars:
		return "servervars", nil, d.SkipServerVars()
	}
	if op >= protocol.SvcUpdate {
		header := d.UpdateHeader(op)
		base := d.baselines[header.Entity]
		return fmt.Sprint("entity ", header.Entity), toTree(d.Update(header, &base)), nil
	}
	syntax, operands := protocol.SyntaxOf(op, d.Data), map[string]tree{}
	if syntax.Name == "" {
		return "", nil, fmt.Errorf("there is no command %d", op)
	}
	for operand := range strings.FieldsSeq(syntax.Operands) {
		if operand[0] == 't' {
			operands[operand[2:]] = d.Text()
		} else {
			operands[operand[2:]] = d.Number(operand[0])
		}
	}
	return syntax.Name, operands, nil
}

func toTree[T any](value T) (t tree) {
	text, _ := json.Marshal(value) // it is plain data, and the reader lets no NaN through
	_ = json.Unmarshal(text, &t)
	return t
}

// HashMessages identifies a run of messages, to the last byte.
func HashMessages(messages [][]Command) string {
	hash := sha256.New()
	for _, message := range messages {
		for _, c := range message {
			hash.Write(c.Bytes)
		}
		hash.Write([]byte{byte(protocol.SvcBad)}) // which starts no command
	}
	return fmt.Sprintf("%.8x", hash.Sum(nil))
}

// DiffMessages returns how the first command that differs does so, and the number of its message.
func DiffMessages(a, b [][]Command) (number int, differences []Difference) {
	for i := range min(len(a), len(b)) {
		for j := range max(len(a[i]), len(b[i])) {
			x, y := commandAt(a[i], j), commandAt(b[i], j)
			if x.Name != y.Name {
				return i + 1, []Difference{{fmt.Sprint("command ", j+1), x.Name, y.Name}}
			} else if slices.Equal(x.Bytes, y.Bytes) {
				continue
			}
			if differences = compare(nil, x.Name, x.Fields, y.Fields, 0); differences == nil {
				differences = []Difference{{x.Name + ", the same values in other bytes", fmt.Sprintf("% x", x.Bytes), fmt.Sprintf("% x", y.Bytes)}}
			}
			return i + 1, differences
		}
	}
	if len(a) != len(b) {
		return min(len(a), len(b)) + 1, []Difference{{"messages", fmt.Sprint(len(a)), fmt.Sprint(len(b))}}
	}
	return 0, nil
}

func commandAt(message []Command, i int) Command {
	if i < len(message) {
		return message[i]
	}
	return Command{Name: "the end"}
}
