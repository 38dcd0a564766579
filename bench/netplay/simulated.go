package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"strconv"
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

// fill connects so many bots. args gives each one's command line.
func (b *bench) fill(m *match, players int, out io.Writer, args func(i int) string) error {
	for i := range players {
		player, err := b.bot(out, i, args(i))
		if err != nil {
			return err
		}
		m.bots = append(m.bots, player)
		m.connect(player)
	}
	return nil
}

func (m *match) close() error {
	err := m.server.Close()
	for _, b := range m.bots {
		err = errors.Join(err, b.Close())
	}
	return err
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
	return m.close()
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
	if err := b.fill(&m, protocol.MaxClients, &out, func(i int) string { return fmt.Sprint("+cl_delta ", count(i%4 > 0)) }); err != nil {
		return err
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
	return m.close()
}

// play does the same work in every run, since its link and its clock are simulated.
func (b *bench) play(number, args string) error {
	players, err := strconv.Atoi(number)
	if err != nil {
		return err
	}
	server, err := b.engine(io.Discard, args+" -dedicated 16 -noudp -seed 1 "+rules+" +map "+b.level)
	if err != nil {
		return err
	}
	sent := 0
	m := match{server: server, link: &badlink.Link{Spy: func(_ bool, packet []byte) { sent += len(packet) }}}
	if err := b.fill(&m, players, io.Discard, func(int) string { return args }); err != nil {
		return err
	}
	for range b.ticks() {
		m.tick()
	}
	for i, player := range m.bots {
		if player.Client().Phase != client.Playing {
			return fmt.Errorf("bot %d is not in the game", i)
		}
	}
	fmt.Println(sent, "bytes sent")
	return m.close()
}

// bytes plays the same match with and without deltas. Without, our server's messages are QuakeSpasm's.
func (b *bench) bytes() error {
	for _, link := range []struct {
		name string
		open func() *badlink.Link
	}{{"perfect", func() *badlink.Link { return new(badlink.Link) }}, {"poor", badlink.Poor}} {
		with, err1 := b.bytesPerTick(link.open(), true)
		without, err2 := b.bytesPerTick(link.open(), false)
		if err := errors.Join(err1, err2); err != nil {
			return err
		}
		fmt.Printf("%s link: %.0f bytes a tick to each client with deltas, %.0f without: %.2f\n", link.name, with, without, with/without)
	}
	return nil
}

func (b *bench) bytesPerTick(link *badlink.Link, deltas bool) (float64, error) {
	server, err := b.engine(io.Discard, fmt.Sprint("-dedicated 16 -noudp -seed 1 -protocol ", b.protocol, " +sv_delta ", count(deltas), " ", rules, " +map ", b.level))
	if err != nil {
		return 0, err
	}
	m, sent := match{server: server, link: link}, 0
	if err := b.fill(&m, protocol.MaxClients, io.Discard, func(int) string { return "" }); err != nil {
		return 0, err
	}
	for range 72 * 30 { // to join, and to spread out
		m.tick()
	}
	link.Spy = func(toServer bool, packet []byte) { sent += len(packet) * count(!toServer) }
	for range b.ticks() {
		m.tick()
	}
	perTick := float64(sent) / float64(b.ticks()) / protocol.MaxClients // before the goodbyes
	return perTick, m.close()
}
