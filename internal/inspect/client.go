package inspect

import (
	"encoding/json"
	"fmt"

	"github.com/temblor-engine/temblor/internal/parity"
	"github.com/temblor-engine/temblor/internal/protocol"
)

// ClientState is the last that went each way between the client and the server.
type ClientState struct {
	Protocol, Bytes int
	Sent            protocol.Move
	Heard           []Message
}

// Message is one command from the server.
type Message struct {
	Name, Hex string
	Size      int
	Fields    string // JSON
}

// DescribeClient takes the server's last messages apart. One that makes no sense ends the list.
func (in *Inspector) DescribeClient() ClientState {
	const mostBytesShown = 32
	dialect := in.Client.Dialect()
	s := ClientState{Protocol: dialect.Version, Sent: in.move}
	for _, message := range in.messages {
		commands, _ := parity.Dissect(message, dialect, in.Client.Baselines())
		for _, c := range commands {
			fields, _ := json.Marshal(c.Fields) // it came from JSON
			s.Heard = append(s.Heard, Message{c.Name, fmt.Sprintf("% x", c.Bytes[:min(len(c.Bytes), mostBytesShown)]), len(c.Bytes), string(fields)})
		}
		s.Bytes += len(message)
	}
	return s
}
