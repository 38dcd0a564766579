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
func Search(ctx context.Context, address string, route Route, wait time.Duration) (found []Server, err error) {
	err = converse(ctx, address, route, wait, greeting(requestServerInfo, route.Game), func(from endpoint, kind int, r *protocol.Reader) bool {
		r.Text() // where it thinks it is, which behind a router is wrong
		s := Server{from.address, Status{Name: r.Text(), Map: r.Text(), Players: r.Byte(), MaxPlayers: r.Byte()}}
		if kind == replyServerInfo && !r.Overrun && !slices.ContainsFunc(found, func(o Server) bool { return o.Address == s.Address }) {
			found = append(found, s)
		}
		return len(found) < MaxFound
	})
	return found, err
}
