// Netplay measures multiplayer with real game logic on a real level.
//
//	netplay -basedir DIR predict              how well moves are predicted over a poor link
//	netplay -basedir DIR soak                 sixteen players for half an hour, coming and going
//	netplay -basedir DIR bytes                what deltas save, on a perfect link and a poor one
//	netplay -basedir DIR play N [ARG...]      N players, for bench/limits to time; each engine is given the ARGs
//	netplay -basedir DIR compare OURS THEIRS  a server's CPU and bytes beside QuakeSpasm's
//
// DIR holds an id1 with a progs.dat. QuakeSpasm listens on every address, so run
// compare in a network of its own: unshare -rn sh -c 'ip link set lo up; netplay ...'
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"strings"

	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/host"
	"github.com/temblor-engine/temblor/internal/protocol"
)

// rules keep the monsters in the level, and the players too.
const rules = "+deathmatch 0 +coop 1 +noexit 1"

type bench struct {
	baseDir, userDir, level, protocol string
	minutes                           float64
}

func main() {
	var b bench
	flag.StringVar(&b.baseDir, "basedir", "", "the folder that holds id1")
	flag.StringVar(&b.level, "map", "lq_e1m5", "the level; for soak, the levels, with commas between")
	flag.StringVar(&b.protocol, "protocol", "666", "what both servers speak")
	flag.Float64Var(&b.minutes, "minutes", 0.5, "of game time")
	flag.Parse()
	if err := b.run(flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "netplay:", err)
		os.Exit(1)
	}
}

func (b *bench) run(args []string) (err error) {
	if b.userDir, err = os.MkdirTemp("", "netplay"); err != nil {
		return err
	}
	defer os.RemoveAll(b.userDir)
	switch {
	case len(args) == 1 && args[0] == "predict":
		return b.predict()
	case len(args) == 1 && args[0] == "soak":
		return b.soak()
	case len(args) == 1 && args[0] == "bytes":
		return b.bytes()
	case len(args) >= 2 && args[0] == "play":
		return b.play(args[1], strings.Join(args[2:], " "))
	case len(args) == 3 && args[0] == "compare":
		return b.compare(args[1], args[2])
	}
	return errors.New("say predict, soak, bytes, play N, or compare OURS THEIRS")
}

func (b *bench) ticks() int { return int(b.minutes * 60 / host.TickSeconds) }

// engine starts one in this process.
func (b *bench) engine(out io.Writer, args string) (*host.Host, error) {
	o, err := host.ParseArgs(append([]string{"-basedir", b.baseDir, "-userdir", b.userDir, "-headless", "-renderer", "none"}, strings.Fields(args)...))
	if err != nil {
		return nil, err
	}
	h, err := host.New(o, out)
	if err == nil {
		h.Start(nil)
		h.Frame(0)
	}
	return h, err
}

// A bot plays as a restless person might: it runs, turns, sidesteps, jumps and shoots.
type bot struct {
	*host.Host
	random   *rand.Rand
	peaceful bool
	turn     float32
	seen     int
}

func (b *bench) bot(out io.Writer, seed int, args string) (*bot, error) {
	h, err := b.engine(out, fmt.Sprintf("+cl_startdemos 0 +name bot%d %s", seed, args))
	return &bot{Host: h, random: rand.New(rand.NewPCG(uint64(seed), 0))}, err
}

func (b *bot) play() {
	if c := b.Client(); c.Phase == client.Playing {
		if b.random.IntN(24) == 0 {
			b.turn = float32(b.random.NormFloat64() * 25)
			sign := func(chance float64) string {
				return map[bool]string{true: "+", false: "-"}[b.random.Float64() < chance]
			}
			b.Console.Append(sign(0.85) + "forward;" + sign(0.2) + "moveleft;" + sign(0.3) + "jump\n")
			if !b.peaceful || c.Stats[protocol.StatHealth] <= 0 {
				b.Console.Append(sign(0.2) + "attack\n")
			}
		}
		c.Controls.Mouse(b.turn, 0)
	}
	b.Frame(host.TickSeconds)
}

// packets passes on those that the bot has received since the last call.
func (b *bot) packets(each func(client.NetSample)) {
	net := &b.Client().Net
	for b.seen = min(b.seen, net.Count); b.seen < net.Count; b.seen++ {
		each(net.Samples[b.seen%len(net.Samples)])
	}
}
