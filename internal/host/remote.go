package host

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/netchan"
)

// harmlessCommands are the commands that a remote server or a demo may have this engine run. Those that mods rely on are all here.
const harmlessCommands = `bf v_cshift fog sky skywind centerview impulse togglezoom +zoom -zoom sizeup sizedown help exec cmd
	play playvol stopsound music music_stop music_pause music_resume music_loop cd disconnect
	name color say say_team tell kill pause ping status god notarget noclip fly give setpos
	+forward -forward +back -back +moveleft -moveleft +moveright -moveright +moveup -moveup +movedown -movedown
	+left -left +right -right +lookup -lookup +lookdown -lookdown +speed -speed +strafe -strafe
	+attack -attack +jump -jump +use -use +showscores -showscores`

// errands are questions to other servers, which are asked while the game goes on.
type errands struct {
	ctx     context.Context
	cancel  context.CancelFunc
	running sync.WaitGroup
	search  atomic.Pointer[search]
}

// search is the state of the last search for servers.
type search struct {
	found []netchan.Server
	done  bool
}

func (e *errands) close() {
	e.cancel()
	e.running.Wait()
}

// servers returns what the last search found, and whether it is still going on.
func (e *errands) servers() (found []netchan.Server, searching bool) {
	if s := e.search.Load(); s != nil {
		return s.found, !s.done
	}
	return nil, false
}

func (h *Host) addRemoteCommands(p *player) {
	con, e := h.Console, &p.errands
	e.ctx, e.cancel = context.WithCancel(context.Background())
	address := con.AddVar("rcon_address", "", console.Secret, "The server that rcon talks to; if empty, the last one joined.")
	lan := con.AddVar("net_search", "255.255.255.255", console.Secret, "The address at which slist looks for servers.")

	const rconHelp = "rcon COMMAND: run a command on a server, with rcon_password."
	con.AddCommand("rcon", rconHelp, func(a console.Args) {
		to, route, password := cmp.Or(address.String(), p.lastServer), h.route(), h.session.password.String()
		if a.Len() < 2 || to == "" || password == "" {
			con.Print(rconHelp + " It needs rcon_address too, unless a server has been joined.\n")
		} else if h.mayUseNetwork() {
			e.running.Go(func() {
				output, err := netchan.RunRemote(e.ctx, to, route, password, a.Rest)
				con.Print(output + errorLine(err))
			})
		}
	})
	con.AddCommand("slist", "slist [ADDRESS]: look for servers on the local network, or at an address.", func(a console.Args) {
		if !h.mayUseNetwork() {
			return
		}
		where, route := cmp.Or(a.Word(1), lan.String()), h.route()
		e.search.Store(new(search))
		e.running.Go(func() {
			found, err := netchan.Search(e.ctx, where, route, time.Second)
			for _, s := range found {
				con.Printf("%-22s %-15.15s %-12.12s %2d/%d\n", s.Address, s.Name, s.Map, s.Players, s.MaxPlayers)
			}
			con.Printf("%sServers found: %d\n", errorLine(err), len(found))
			e.search.Store(&search{found, true})
		})
	})
}

func errorLine(err error) string {
	if err == nil {
		return ""
	}
	return fmt.Sprintln(err)
}

func (h *Host) route() netchan.Route {
	return netchan.Route{DefaultPort: h.options.Port, From: h.options.IP, Game: h.options.Mod.Network}
}

func (h *Host) mayUseNetwork() bool {
	if h.options.NoUDP {
		h.Console.Print("There is no network: -noudp was given\n")
	}
	return !h.options.NoUDP
}
