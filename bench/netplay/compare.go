package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/temblor-engine/temblor/bench/internal/peer"
	"github.com/temblor-engine/temblor/bench/internal/proc"
	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/host"
	"github.com/temblor-engine/temblor/internal/protocol"
)

// cost is what a server spends on one tick.
type cost struct{ micros, bytesPerClient float64 }

func (b *bench) compare(ours, theirs string) error {
	base := filepath.Join(b.userDir, "base")
	game := filepath.Join(b.baseDir, "id1")
	packed := filepath.Join(base, "id1")
	if err := errors.Join(os.MkdirAll(packed, 0o755), peer.Pack(filepath.Join(packed, "pak0.pak"), game, filepath.Join(game, "progs.dat"))); err != nil {
		return err
	}
	for round := range 2 {
		var costs [2]cost
		for i, program := range []string{ours, theirs} {
			var err error
			if costs[i], err = b.measure(program, base, 26100+2*round+i); err != nil {
				return fmt.Errorf("%s: %w", program, err)
			}
			fmt.Printf("%-12s %6.0f µs of CPU a tick, %4.0f bytes a tick to each client\n", filepath.Base(program), costs[i].micros, costs[i].bytesPerClient)
		}
		fmt.Printf("ours over theirs: CPU %.2f, bytes %.2f\n", costs[0].micros/costs[1].micros, costs[0].bytesPerClient/costs[1].bytesPerClient)
	}
	return nil
}

// measure runs a server in a process of its own, in real time, with sixteen bots on real sockets.
func (b *bench) measure(program, base string, port int) (c cost, err error) {
	server := exec.Command(program, strings.Fields(fmt.Sprintf(
		"-basedir . -userdir user -dedicated 16 -ip 127.0.0.1 -port %d -protocol %s +sys_ticrate 0.0138889 %s +map %s", port, b.protocol, rules, b.level))...)
	server.Dir = base
	if err := server.Start(); err != nil {
		return c, err
	}
	defer func() { _, _ = server.Process.Signal(syscall.SIGTERM), server.Wait() }()

	var bots []*bot
	defer func() {
		for _, player := range bots {
			err = errors.Join(err, player.Close())
		}
	}()
	ticker := time.NewTicker(time.Second / 72)
	defer ticker.Stop()
	var packets, bytes int
	tick := func() {
		<-ticker.C
		for _, player := range bots {
			player.play()
			player.packets(func(s client.NetSample) { packets, bytes = packets+1, bytes+s.Bytes+headerBytes })
		}
	}
	for i := range protocol.MaxClients {
		// QuakeSpasm takes a second player from one address for the first coming back.
		player, err := b.bot(io.Discard, i, fmt.Sprintf("-ip 127.0.0.%d +connect 127.0.0.1:%d", i+2, port))
		if err != nil {
			return c, err
		}
		bots = append(bots, player)
		for waited := 0; player.Client().Phase != client.Playing; waited++ {
			if tick(); waited > 72*30 {
				return c, fmt.Errorf("bot %d could not join", i)
			}
		}
	}
	packets, bytes = 0, 0
	before := proc.ThreadSeconds(server.Process.Pid)
	for end := time.Now().Add(time.Duration(float64(b.ticks()) * host.TickSeconds * float64(time.Second))); time.Now().Before(end); {
		tick()
	}
	after := proc.ThreadSeconds(server.Process.Pid)
	if after <= before {
		err = errors.New("/proc does not give its CPU time")
	} else if slices.ContainsFunc(bots, func(p *bot) bool { return p.Client().Phase != client.Playing || p.Client().MapName != b.level }) {
		err = fmt.Errorf("a bot was dropped, or the level is %q", bots[0].Client().MapName)
	}
	// Each tick sends each bot a packet, and a reliable one is rare.
	return cost{(after - before) * 1e6 / (float64(packets) / protocol.MaxClients), float64(bytes) / float64(packets)}, err
}

// headerBytes are Quake's own, before each message. Those of UDP and IP, 28 more, are not counted.
const headerBytes = 8
