package netchan

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"time"

	"github.com/temblor-engine/temblor/internal/protocol"
)

// Proof shows that one knows a password without giving it away. It holds only
// for one challenge and one purpose, so overhearing it is of no use.
func Proof(password, challenge, purpose string) string {
	mac := hmac.New(sha256.New, []byte(password))
	mac.Write([]byte(challenge + "\x00" + purpose))
	return hex.EncodeToString(mac.Sum(nil))
}

// Proves reports whether a proof is right, in a time that says nothing of how nearly.
func Proves(proof, password, challenge, purpose string) bool {
	return hmac.Equal([]byte(proof), []byte(Proof(password, challenge, purpose)))
}

// The limits of remote control.
const (
	challengeLife                  = 10 // seconds
	maxChallenges                  = 256
	guessesPerSecond, guessBurst   = 0.5, 5
	maxReplyPiece, maxReplyPackets = 1200, 32
)

// remoteControl is the server's side of rcon.
type remoteControl struct {
	challenges []challenge // oldest first
	guesses    [256]Bucket // wrong passwords, by the last bytes of the address
}

type challenge struct {
	to     endpoint
	text   string
	issued float64
}

func (rc *remoteControl) answer(game Game, from endpoint, kind int, r *protocol.Reader, now float64) []byte {
	password := game.RemotePassword()
	if password == "" {
		return nil
	}
	if kind == requestChallenge {
		c := challenge{from, rand.Text(), now}
		rc.challenges = append(rc.challenges[max(len(rc.challenges)+1-maxChallenges, 0):], c)
		return textPacket(replyChallenge, c.text)
	}
	// Only who has received a challenge can name it, so past here the address is real.
	text, proof, command := r.Text(), r.Text(), r.Text()
	at := slices.IndexFunc(rc.challenges, func(c challenge) bool { return c.to == from && c.text == text && now-c.issued < challengeLife })
	if at < 0 {
		return nil
	}
	rc.challenges = slices.Delete(rc.challenges, at, at+1)

	guesses := &rc.guesses[sha256.Sum256(household(from.address.Addr()).AsSlice())[0]]
	before, output := *guesses, "Wrong rcon_password.\n"
	if !guesses.Take(now, guessesPerSecond, guessBurst) {
		output = "Too many wrong passwords: wait a while.\n"
	} else if Proves(proof, password, text, "rcon "+command) {
		*guesses, output = before, game.RunRemote(from.address, command)
	}
	for pieces := 1; len(output) > maxReplyPiece; pieces++ {
		if pieces == maxReplyPackets {
			output = "\n(There was more.)\n"
			break
		}
		from.send(outputPacket(output[:maxReplyPiece], true))
		output = output[maxReplyPiece:]
	}
	return outputPacket(output, false)
}

func outputPacket(text string, more bool) []byte {
	return controlPacket(replyCommand, func(w *protocol.Writer) {
		if w.Text(text); more {
			w.Byte(1)
		}
	})
}

// converse sends a control packet to an address, and passes on the replies until hear returns false or the time is up.
func converse(ctx context.Context, address string, route Route, wait time.Duration, first []byte,
	hear func(from endpoint, kind int, r *protocol.Reader) bool,
) error {
	socket, to, err := socketFor(address, route)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	context.AfterFunc(ctx, func() { _ = socket.Close() })
	if _, err := socket.WriteToUDPAddrPort(first, to.address); err != nil {
		return fmt.Errorf("cannot reach %s: %w", address, err)
	}
	readPackets(socket, func(packet []byte, from netip.AddrPort) {
		if kind, r := parseControl(packet); ctx.Err() == nil && !hear(endpoint{from, to.via}, kind, &r) {
			cancel()
		}
	})
	return nil
}

// RunRemote has a server run a command, and returns what that printed.
func RunRemote(ctx context.Context, address string, route Route, password, command string) (output string, err error) {
	call := remoteCall{password: password, command: command}
	err = converse(ctx, address, route, 5*time.Second, greeting(requestChallenge, route.Game), call.hear)
	if err == nil && !call.complete {
		err = errors.New(address + " does not answer: it may have no rcon_password")
	}
	return call.output, err
}

// remoteCall is the client's side of rcon.
type remoteCall struct {
	password, command string
	server            endpoint // the first to send a challenge
	output            string
	complete          bool
}

// hear takes a reply, and reports whether more are wanted.
func (c *remoteCall) hear(from endpoint, kind int, r *protocol.Reader) bool {
	if text := r.Text(); kind == replyChallenge && c.server.via == nil {
		c.server = from
		from.send(controlPacket(requestCommand, func(w *protocol.Writer) {
			w.Text(text)
			w.Text(Proof(c.password, text, "rcon "+c.command))
			w.Text(c.command)
		}))
	} else if kind == replyCommand && from == c.server {
		c.output, c.complete = c.output+text, !r.More()
	}
	return !c.complete && len(c.output) <= maxReplyPiece*maxReplyPackets
}
