package netchan

import (
	"encoding/binary"
	"errors"
	"fmt"
	"sync"
	"time"
)

// A packet starts with two big-endian words: these flags with its length, and
// a sequence number. A control packet has only the first.
const (
	flagData       = 0x00010000
	flagAck        = 0x00020000
	flagEnd        = 0x00080000
	flagUnreliable = 0x00100000
	flagControl    = 0x80000000
	lengthMask     = 0xffff

	headerSize = 8
	maxPacket  = 65536
	// fragmentSize is the most that id's engine accepts in a packet.
	fragmentSize = 1024
)

const (
	// A fragment is sent again after a few round trips, within these bounds. The C engines always wait for the longer.
	minResend, maxResend = 100 * time.Millisecond, time.Second
	// Timeout is how long a silent peer is waited for. Loading a level can take it a good part of that.
	Timeout = 300 * time.Second
	// FirstTimeout is how long a peer has to acknowledge anything at all, and so show that its address is its own.
	FirstTimeout = 10 * time.Second
)

// channel is a Conn over packets that may be lost, repeated or reordered.
// Packets are handled as they arrive, on the socket's goroutine, so a long
// message flows at the link's pace and not at one fragment a frame.
type channel struct {
	transmit func(packet []byte)
	now      func() time.Time
	address  string
	closed   func()
	stranger bool // the peer called us, so its address may be forged
	inbox    queue

	mu        sync.Mutex
	packet    []byte
	heardAt   time.Time
	outgoing  []byte // the reliable message on its way
	acked     int    // how much of it has arrived
	sentAt    time.Time
	resends   int           // of the fragment on its way
	roundTrip time.Duration // smoothed; 0 until the peer has acknowledged something
	openedAt  time.Time
	incoming  []byte // the fragments so far of the next reliable message

	sendSeq, receiveSeq                     uint32
	unreliableSendSeq, unreliableReceiveSeq uint32
}

func newChannel(address string, now func() time.Time, transmit func([]byte), closed func()) *channel {
	return &channel{transmit: transmit, now: now, address: address, closed: closed, heardAt: now(), openedAt: now()}
}

func (c *channel) send(flags, sequence uint32, payload []byte) {
	c.packet = binary.BigEndian.AppendUint32(c.packet[:0], flags|uint32(headerSize+len(payload)))
	c.packet = append(binary.BigEndian.AppendUint32(c.packet, sequence), payload...)
	c.transmit(c.packet)
}

func (c *channel) busy() bool { return c.acked < len(c.outgoing) }

func (c *channel) sendFragment() {
	rest, flags := c.outgoing[c.acked:], uint32(flagData|flagEnd)
	if len(rest) > fragmentSize {
		rest, flags = rest[:fragmentSize], flagData
	}
	c.send(flags, c.sendSeq, rest)
	c.sentAt = c.now()
}

// handle takes in one packet from the peer.
func (c *channel) handle(packet []byte) {
	if len(packet) < headerSize {
		return
	}
	flags, sequence := binary.BigEndian.Uint32(packet), binary.BigEndian.Uint32(packet[4:])
	if flags&flagControl != 0 || int(flags&lengthMask) != len(packet) {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.heardAt = c.now()
	switch payload := packet[headerSize:]; {
	case flags&flagUnreliable != 0:
		// A forged number far ahead would make all that follow look late.
		if sequence-c.unreliableReceiveSeq < 1<<16 {
			c.unreliableReceiveSeq = sequence + 1
			c.inbox.put(payload)
		}
	case flags&flagAck != 0:
		if c.busy() && sequence == c.sendSeq {
			if took := c.heardAt.Sub(c.sentAt); c.roundTrip == 0 {
				c.roundTrip = max(took, time.Millisecond)
			} else if c.resends == 0 { // otherwise it is not known which copy is being answered
				c.roundTrip += (took - c.roundTrip) / 4
			}
			c.sendSeq, c.resends = c.sendSeq+1, 0
			if c.acked += fragmentSize; c.busy() {
				c.sendFragment()
			}
		}
	case flags&flagData != 0:
		c.handleFragment(sequence, payload, flags&flagEnd != 0)
	}
}

func (c *channel) handleFragment(sequence uint32, payload []byte, last bool) {
	if full, _ := c.inbox.state(); full || sequence > c.receiveSeq {
		return
	}
	// A repeat is acknowledged too: it means that our first answer was lost.
	c.send(flagAck, sequence, nil)
	if sequence != c.receiveSeq {
		return
	}
	if len(c.incoming)+len(payload) > MaxMessage {
		c.inbox.fail(fmt.Errorf("%s sent a message of more than %d bytes", c.address, MaxMessage))
		return
	}
	c.receiveSeq++
	if c.incoming = append(c.incoming, payload...); last {
		c.inbox.put(c.incoming)
		c.incoming = c.incoming[:0]
	}
}

// poll does what depends on the clock, and reports whether a reliable message may be sent.
func (c *channel) poll() (ready bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := c.now()
	if now.Sub(c.heardAt) > Timeout {
		c.inbox.fail(fmt.Errorf("%s has been silent for %v", c.address, Timeout))
	}
	patience := min(max(2*c.roundTrip, minResend)<<min(c.resends, 4), maxResend)
	if c.roundTrip == 0 {
		if patience = maxResend; c.busy() && c.stranger && now.Sub(c.openedAt) > FirstTimeout {
			c.inbox.fail(fmt.Errorf("%s has not answered in %v", c.address, FirstTimeout))
		}
	}
	if c.busy() && now.Sub(c.sentAt) >= patience {
		c.resends++
		c.sendFragment()
	}
	return !c.busy()
}

// streaming reports whether more fragments wait behind the one on its way.
func (c *channel) streaming() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.outgoing)-c.acked > fragmentSize
}

func (c *channel) verified() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.roundTrip != 0
}

// silence returns how long it is since the peer was heard.
func (c *channel) silence() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.now().Sub(c.heardAt)
}

func (c *channel) CanSend() bool { return c.poll() }

func (c *channel) SendReliable(message []byte) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.busy():
		return errors.New("the last reliable message has not arrived yet")
	case len(message) > MaxMessage:
		return fmt.Errorf("a message of %d bytes is past the limit of %d", len(message), MaxMessage)
	case len(message) > 0:
		c.outgoing, c.acked = append(c.outgoing[:0], message...), 0
		c.sendFragment()
	}
	_, err := c.inbox.state()
	return err
}

func (c *channel) SendUnreliable(message []byte) error {
	if len(message) > MaxMessage-headerSize {
		return fmt.Errorf("a message of %d bytes does not fit a packet", len(message))
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.send(flagUnreliable, c.unreliableSendSeq, message)
	c.unreliableSendSeq++
	_, err := c.inbox.state()
	return err
}

func (c *channel) Receive() ([]byte, error) {
	c.poll()
	return c.inbox.get()
}

func (c *channel) Local() bool     { return false }
func (c *channel) Address() string { return c.address }

func (c *channel) Close() {
	c.inbox.fail(ErrClosed)
	c.closed()
}

// Pair returns the two ends of a connection whose packets the caller carries, on a clock of its
// own. That is how tests put delay and loss between a real client and a real server.
func Pair(now func() time.Time, carry func(toServer bool, packet []byte, deliver func([]byte))) (client, server Conn) {
	var c, s *channel
	c = newChannel("test server", now, func(packet []byte) { carry(true, packet, s.handle) }, func() {})
	s = newChannel("test client", now, func(packet []byte) { carry(false, packet, c.handle) }, func() {})
	return c, s
}
