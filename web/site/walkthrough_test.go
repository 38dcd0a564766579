//go:build linux

package site

import (
	"fmt"
	"os"
	"strings"

	"github.com/temblor-engine/temblor/internal/testenv/browser"
)

func (v *visit) click(id string) {
	v.Await(fmt.Sprintf(`document.getElementById(%q)`, id))
	browser.Eval[bool](v.Page, fmt.Sprintf(`document.getElementById(%q).click(), true`, id))
}

func (v *visit) shows(text string) {
	v.Await(fmt.Sprintf(`document.getElementById("walkthrough").innerText.toLowerCase().includes(%q)`, strings.ToLower(text)))
}

// look keeps a screenshot at a laptop's width and a phone's, if screenshots are wanted.
func (v *visit) look(name string) {
	if os.Getenv("TEMBLOR_SCREENS") == "" {
		return
	}
	for device, size := range map[string][2]int{"laptop": {1366, 800}, "phone": {390, 844}} {
		v.Resize(size[0], size[1])
		browser.Eval[bool](v.Page, "new Promise((wake) => setTimeout(wake, 2500, true))")
		if picture := v.Screenshot(); picture != nil {
			keep(v.t, name+"-"+device, picture)
		}
	}
}

// beginTour is for a player who is on the tour's own level, and who says no at first.
func (v *visit) beginTour() {
	choose := func(yes bool) {
		v.answer(yes)
		browser.Eval[bool](v.Page, `{ const tour = document.getElementById("tour"); tour.value = "0"; tour.onchange(); } true`)
		v.awaitQuestion("The tour moves you")
	}
	before := v.position()
	choose(false)
	v.Await(`document.getElementById("tour").value == ""`)
	if after := v.position(); after != before {
		v.t.Errorf("a tour that was refused moved the player from %v to %v", before, after)
	}
	choose(true)
	v.shows("1 of 3")
	v.answer(false) // its later stops ask nothing
}

// walkThrough opens every layer, pauses and steps, follows a key, and stops on a breakpoint.
func (v *visit) walkThrough() {
	v.click("open-walkthrough")
	v.Await(`document.getElementById("tour")`)
	browser.Eval[bool](v.Page, `document.getElementById("fullscreen").focus(), true`)
	v.Press("Tab")
	v.Await(`document.activeElement.closest("#walkthrough")`) // and not the game, which would keep the key
	v.beginTour()
	v.click("tour-Next")
	v.shows("2 of 3: The cloister")
	v.Run(`name "<img src=x>"`)
	for _, layer := range [][2]string{
		{"files", "maps/e1m1.bsp"}, {"console", "<img src=x>"}, {"frame", "ticks a frame"}, {"physics", "on the ground"}, {"client", "clientdata"}, {"renderer", "your leaf"},
	} {
		v.click("tab-" + layer[0])
		v.shows(layer[1])
		v.look(layer[0])
	}

	const time = `temblor.state.physics().then((s) => s.Time)`
	v.click("pause")
	v.shows("paused at frame")
	before := browser.Eval[float64](v.Page, time)
	v.click("step")
	v.shows("Resume")
	if ticks := 72 * (browser.Eval[float64](v.Page, time) - before); v.Err() == nil && (ticks < 0.999 || ticks > 1.001) {
		v.t.Errorf("a step was %g ticks", ticks)
	}
	v.click("tab-key")
	v.click("follow-w")
	v.shows("+forward")
	v.shows("pixels changed")
	v.look("key")
	v.click("pause")

	// The debugger opens on the player's jump.
	v.click("tab-logic")
	v.shows("func (p *Player) jump")
	v.click(browser.Eval[string](v.Page, `document.querySelector('.code button[tabindex="0"]').id`))
	v.Await(`document.querySelector('.code [aria-pressed="true"]')`)
	browser.Eval[bool](v.Page, `temblor.inject("space", true).then(() => true)`)
	v.shows("Stopped: breakpoint")
	v.shows("player.BeforeMove")
	v.click("go-over")
	v.shows("Stopped: step")
	v.look("logic")
	v.click("open-walkthrough")
	browser.Eval[bool](v.Page, `temblor.inject("space", false).then(() => true)`)
	v.Expect("godmode OFF")
	v.Resize(width, height+headerHeight)
	v.check()
}
