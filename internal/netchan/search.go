package netchan

import (
	"context"
	"net/netip"
	"slices"
	"time"

	"github.com/temblor-engine/temblor/internal/protocol"
)

// Server is one that has answered a search.
type Server struct {
	Address netip.AddrPort
	Status
}

// MaxFound is the most servers that a search lists.
const MaxFound = 256

// Search asks an address, usually the broadcast one, what servers are there, and waits for the answers.
func Search(ctx context.Context, address string, route Route, wait time.Duration) ([]Server, error) {
	var s search
	err := converse(ctx, address, route, wait, greeting(requestServerInfo, route.Game), s.hear)
	return s.found, err
}

type search struct{ found []Server }

// hear takes a reply, and reports whether there is room for more.
func (s *search) hear(from endpoint, kind int, r *protocol.Reader) bool {
	r.Text() // where it thinks it is, which behind a router is wrong
	server := Server{from.address, Status{Name: r.Text(), Map: r.Text(), Players: r.Byte(), MaxPlayers: r.Byte()}}
	if kind == replyServerInfo && !r.Overrun && !slices.ContainsFunc(s.found, func(o Server) bool { return o.Address == from.address }) {
		s.found = append(s.found, server)
	}
	return len(s.found) < MaxFound
}
