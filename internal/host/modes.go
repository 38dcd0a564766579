package host

import (
	"fmt"
	"math"

	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/protocol"
)

// modeSettings are the lesser settings of the window. A display's mode is never changed, since that
// rearranges every other window. What a lower one would have given is had by other means.
type modeSettings struct {
	borderless, adapter, desktopMode, refreshRate, saveResize, titleStats *console.Var

	fallback mode    // what vid_test goes back to
	trialEnd float64 // and when; 0 if there is no trial
}

// The values of vid_adapter.
const (
	adapterFastest = iota
	adapterFrugal
	adapterSoftware
)

func (h *Host) addModeCommands(p *player) {
	con, v := h.Console, p.video
	add := func(name, value, help string) *console.Var { return con.AddVar(name, value, console.Archive, help) }
	v.borderless = add("vid_borderless", "0", "Give the window no frame.")
	v.adapter = add("vid_adapter", "0", "What draws, after vid_restart: 0 the fastest GPU, 1 the one that uses least power, 2 the processor.")
	v.desktopMode = add("vid_desktopfullscreen", "1", "In fullscreen: 1 draws the view at the desktop's size; 0 at about vid_height, and enlarges it.")
	v.refreshRate = add("vid_refreshrate", "0", "In fullscreen with vid_desktopfullscreen 0 and vid_vsync 1, the most frames a second; 0 is the display's rate.")
	v.saveResize = add("vid_saveresize", "1", "Remember the size to which the window is dragged.")
	v.titleStats = add("cl_titlestats", "1", "Put the level's name, kills and secrets in the window's title.")

	con.AddCommand("vid_unlock", "Let vid_restart act at once, even while a game's first scripts run.", func(console.Args) { v.unlock() })
	con.AddCommand("vid_test", "As vid_restart, but go back after ten seconds unless the player agrees.", func(console.Args) {
		const seconds = 10
		before := v.mode
		if v.apply(); v.mode != before {
			v.fallback, v.trialEnd = before, h.clock.now+seconds
			p.ui.Ask("Keep this size?", func() { v.trialEnd = 0 })
		}
	})
	con.AddCommand("vid_describecurrentmode", "Print the size of the picture.", func(console.Args) {
		width, height := v.size()
		con.Printf("%dx%d %s\n", width, height, map[bool]string{true: "fullscreen", false: "windowed"}[v.mode.fullscreen])
	})
	con.AddCommand("vid_describemodes", "List the sizes that the menu offers.", func(console.Args) {
		for _, size := range v.modes() {
			con.Printf("   %4d x %4d\n", size.X, size.Y)
		}
	})
}

// endTrial undoes a vid_test that has not been agreed to.
func (p *player) endTrial(now float64) {
	if v := p.video; v.trialEnd != 0 && (now > v.trialEnd || !p.ui.Asking()) {
		v.mode, v.trialEnd = v.fallback, 0
		v.publish()
		v.apply()
		p.ui.Withdraw()
	}
}

func (v *video) imitatesMode() bool { return v.mode.fullscreen && !v.desktopMode.Bool() }

// coarseness returns how many of the picture's pixels stand for one of the mode's.
func (v *video) coarseness(height int) int {
	if !v.imitatesMode() {
		return 1
	}
	return max(int(math.Round(float64(height)/float64(v.mode.size.Y))), 1)
}

// refreshInterval returns the seconds between the refreshes of the mode, or 0.
func (v *video) refreshInterval() float64 {
	if rate := float64(v.refreshRate.Float()); v.imitatesMode() && v.vsync.Bool() && rate >= 10 {
		return 1 / rate
	}
	return 0
}

// caption is what the window's title says of the game.
type caption struct {
	level                          string
	kills, monsters, found, hidden int32
}

func (v *video) captionOf(s *client.Status) caption {
	if !v.titleStats.Bool() || s.Phase != client.Playing {
		return caption{}
	}
	return caption{s.LevelName, s.Stats[protocol.StatMonsters], s.Stats[protocol.StatTotalMonsters], s.Stats[protocol.StatSecrets], s.Stats[protocol.StatTotalSecrets]}
}

func (c caption) before(game string) string {
	if c.monsters+c.hidden > 0 {
		game = fmt.Sprintf("%d/%d kills, %d/%d secrets - %s", c.kills, c.monsters, c.found, c.hidden, game)
	}
	if c.level == "" {
		return game
	}
	return string(console.AppendPlain(nil, c.level)) + " - " + game
}
