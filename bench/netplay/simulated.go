package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"strings"
	"sync"

	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/host"
	"github.com/temblor-engine/temblor/internal/netchan/badlink"
	"github.com/temblor-engine/temblor/internal/protocol"
)

// match is a server and bots in this process, on a simulated link and clock.
type match struct {
	server *host.Host
	link   *badlink.Link
	bots   []*bot
}

func (m *match) connect(b *bot) {
	ours, theirs := m.link.Connect()
	m.server.Admit(theirs)
	b.Join(ours)
}

func (m *match) tick() {
	for _, b := range m.bots {
		b.play()
	}
	m.link.Advance(host.TickSeconds)
	m.server.Frame(host.TickSeconds)
}

func (b *bench) predict() error {
	server, err := b.engine(io.Discard, "-dedicated 2 -noudp +deathmatch 1 +noexit 0 +map "+b.level)
	if err != nil {
		return err
	}
	player, err := b.bot(io.Discard, 1, "")
	if err != nil {
		return err
	}
	player.peaceful = true
	m := match{server, badlink.Poor(), []*bot{player}}
	m.connect(player)
	var reports, within, exact, swimming int
	for range b.ticks() {
		m.tick()
		player.packets(func(s client.NetSample) {
			if s.Waiting > 0 {
				reports, within, exact = reports+1, within+count(s.Miss <= 0.125), exact+count(s.Miss == 0)
				swimming += count(player.Client().Listener().Underwater)
			}
		})
	}
	percent := func(n int) float64 { return 100 * float64(n) / float64(reports) }
	fmt.Printf("%s: of %d reports, %.2f%% within 0.125 units and %.2f%% exact; %.0f%% were under water\n",
		b.level, reports, percent(within), percent(exact), percent(swimming))
	return errors.Join(player.Close(), server.Close())
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}

// errorCounter keeps the errors that engines print.
type errorCounter struct {
	mu     sync.Mutex
	errors []string
}

func (c *errorCounter) Write(text []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if bytes.HasPrefix(text, []byte("Error: ")) {
		c.errors = append(c.errors, string(text))
	}
	return len(text), nil
}

func (b *bench) soak() error {
	const levelTicks, churnTicks = 72 * 150, 72 * 10
	var out errorCounter
	levels := strings.Split(b.level, ",")
	server, err := b.engine(&out, "-dedicated 16 -noudp +deathmatch 1 +noexit 1 +map "+levels[0])
	if err != nil {
		return err
	}
	m := match{server: server, link: badlink.Poor()}
	for i := range protocol.MaxClients {
		player, err := b.bot(&out, i, fmt.Sprint("+cl_delta ", count(i%4 > 0)))
		if err != nil {
			return err
		}
		m.bots = append(m.bots, player)
		m.connect(player)
	}
	random, joins, playing := rand.New(rand.NewPCG(1, 1)), 0, 0
	var away *bot
	for tick := 1; tick <= b.ticks(); tick++ {
		m.tick()
		for _, player := range m.bots {
			playing += count(player.Client().Phase == client.Playing)
		}
		switch {
		case tick%levelTicks == 0:
			server.Console.Append("changelevel " + levels[tick/levelTicks%len(levels)] + "\n")
		case tick%(levelTicks*len(levels)) == levelTicks-churnTicks/4: // at the same point of the first level each time
			var memory runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&memory)
			fmt.Printf("minute %4.1f: %3d MB live, %d goroutines\n", float64(tick)/72/60, memory.HeapAlloc>>20, runtime.NumGoroutine())
		case tick%churnTicks == 1 && away != nil:
			m.connect(away)
			joins++
		case tick%churnTicks == churnTicks/2:
			// The kick stands for a time-out, in case the link loses the bot's goodbye.
			index := random.IntN(len(m.bots))
			away = m.bots[index]
			away.Console.Run("disconnect")
			server.Console.Run(fmt.Sprint("kick bot", index))
		}
	}
	fmt.Printf("%d players left and came back; %.1f were playing on average; %d errors\n", joins, float64(playing)/float64(b.ticks()), len(out.errors))
	if len(out.errors) > 0 {
		return errors.New(strings.Join(out.errors[:min(len(out.errors), 5)], ""))
	}
	return nil
}

// bytes plays the same match with and without deltas. Without, our server's messages are QuakeSpasm's.
func (b *bench) bytes() error {
	for name, link := range map[string]func() *badlink.Link{"perfect": func() *badlink.Link { return new(badlink.Link) }, "poor": badlink.Poor} {
		var perTick [2]float64
		for deltas := range 2 {
			server, err := b.engine(io.Discard, fmt.Sprint("-dedicated 16 -noudp -seed 1 -protocol ", b.protocol, " +sv_delta ", deltas, " ", rules, " +map ", b.level))
			if err != nil {
				return err
			}
			m, sent := match{server: server, link: link()}, 0
			for i := range protocol.MaxClients {
				player, err := b.bot(io.Discard, i, "")
				if err != nil {
					return err
				}
				m.bots = append(m.bots, player)
				m.connect(player)
			}
			for range 72 * 30 { // to join, and to spread out
				m.tick()
			}
			m.link.Spy = func(toServer bool, packet []byte) { sent += len(packet) * count(!toServer) }
			for range b.ticks() {
				m.tick()
			}
			perTick[deltas] = float64(sent) / float64(b.ticks()) / protocol.MaxClients
		}
		fmt.Printf("%s link: %.0f bytes a tick to each client with deltas, %.0f without: %.2f\n", name, perTick[1], perTick[0], perTick[1]/perTick[0])
	}
	return nil
}
