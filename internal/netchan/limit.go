package netchan

import (
	"hash/maphash"
	"net/netip"
)

// A Bucket allows so many things a second, and a burst of them after a quiet spell. The zero value is full.
type Bucket struct {
	spent, at float64
}

// Take reports whether one more is allowed at a time in seconds, and if so counts it.
func (b *Bucket) Take(now, perSecond, burst float64) bool {
	return b.takeMany(1, now, perSecond, burst)
}

func (b *Bucket) takeMany(n int, now, perSecond, burst float64) bool {
	b.spent, b.at = max(b.spent-(now-b.at)*perSecond, 0), now
	if b.spent+float64(n) > burst {
		return false
	}
	b.spent += float64(n)
	return true
}

// What a stranger may have of a server. Anyone can put any address on a packet,
// so without these the server could be made to flood someone else with replies.
const (
	repliesPerAddress, replyBurstPerAddress = 20, 64 // a browser asks about each player and rule in turn
	repliesInAll, replyBurstInAll           = 500, 500
)

// replyLimits shares a fixed number of buckets among all addresses, so that a flood of them takes no memory.
type replyLimits struct {
	seed      maphash.Seed
	byAddress [1024]Bucket
	// Queries and attempts to join are counted apart, so that a flood of one kind does not shut out the other.
	queries, joins Bucket
}

func (l *replyLimits) allow(from netip.Addr, joining bool, now float64) bool {
	all := &l.queries
	if joining {
		all = &l.joins
	}
	own := &l.byAddress[maphash.Comparable(l.seed, household(from))%uint64(len(l.byAddress))]
	return own.Take(now, repliesPerAddress, replyBurstPerAddress) && all.Take(now, repliesInAll, replyBurstInAll)
}

// household returns what one subscriber controls: an IPv4 address, or a whole IPv6 network.
func household(a netip.Addr) netip.Addr {
	if a.Is6() {
		return netip.PrefixFrom(a, 64).Masked().Addr()
	}
	return a
}
