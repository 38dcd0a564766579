package netchan

import (
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"time"

	"github.com/temblor-engine/temblor/internal/protocol"
)

// MaxUnverified is how many players' slots one address may hold without having shown that it is real.
const MaxUnverified = 4

// goneAfter is the silence after which a player who asks to join again is taken to have crashed and come back.
// It is less than the 2.5 seconds between a C client's three tries: the second frees the slot, and the third gets it.
const goneAfter = 2 * time.Second

// answerJoin returns the reply to one who asks for a connection, if there is any.
func (l *Listener) answerJoin(game Game, status Status, from endpoint, version int) []byte {
	if old := l.peerAt(from); old == nil {
		conn, refusal := l.admit(status, from, version)
		if conn == nil {
			return textPacket(replyReject, refusal)
		}
		game.Accept(conn)
	} else if old.verified() {
		// It has had our acceptance. So this is a late copy or a forgery, which must not throw a live
		// player out; or a new program on the old port, which goes on asking while it gets no answer.
		if old.silence() > goneAfter {
			old.inbox.fail(ErrClosed)
		}
		return nil
	}
	return controlPacket(replyAccept, func(w *protocol.Writer) {
		w.Long(int(l.Address().Port()))
		w.Bytes([]byte(samePort))
	})
}

// admit returns a connection for an endpoint that has none, or the reason why not.
func (l *Listener) admit(status Status, from endpoint, version int) (conn Conn, refusal string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	held, unverified := 0, 0
	for e, p := range l.peers {
		if household(e.address.Addr()) == household(from.address.Addr()) {
			if held++; !p.verified() {
				unverified++
			}
		}
	}
	switch {
	case version != handshakeVersion:
		return nil, "Incompatible version.\n"
	case l.banned(from.address.Addr()):
		return nil, "You have been banned.\n"
	case status.Players >= status.MaxPlayers:
		return nil, "Server is full.\n"
	case l.PerAddress > 0 && held >= l.PerAddress:
		return nil, fmt.Sprintf("This server takes at most %d from one address.\n", l.PerAddress)
	case unverified >= MaxUnverified:
		return nil, "Too many are joining from your address: try again in a moment.\n"
	}
	return l.addPeer(from).channel, ""
}

func (l *Listener) addPeer(from endpoint) *peer {
	p := new(peer)
	p.channel = newChannel(from.address.String(), time.Now, from.send, func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		if l.peers[from] == p {
			delete(l.peers, from)
		}
	})
	p.stranger, l.peers[from] = true, p
	return p
}

func (l *Listener) peerAt(e endpoint) *peer {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.peers[e]
}

// SetBans shuts out some addresses, and disconnects those of them that are playing.
func (l *Listener) SetBans(bans []netip.Prefix) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.bans = slices.Clone(bans)
	for e, p := range l.peers {
		if l.banned(e.address.Addr()) {
			p.inbox.fail(errors.New("banned"))
		}
	}
}

func (l *Listener) banned(a netip.Addr) bool {
	return slices.ContainsFunc(l.bans, func(p netip.Prefix) bool { return p.Contains(a.WithZone("")) })
}
