package client

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/client/atmosphere"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/geom"
)

// A demo can only be read forwards. But each of its messages describes every
// entity in full, so little else has to be remembered to start reading anywhere.
// That little is noted in a bookmark every few seconds, and to go back is to
// return to a bookmark and read on from it, unseen and unheard.

// DemoState is what the demo bar shows.
type DemoState struct {
	Name     string
	Seconds  float64 // from the start
	Progress float32 // through the file, from 0 to 1
	Speed    float32 // negative is backwards
	Touched  int     // goes up while the player changes the speed or the place
}

// timeline is the place in a demo, and the ways back.
type timeline struct {
	clock      float64 // seconds of play up to the newest message
	levelStart int     // the offset of the message that began this level
	marks      []bookmark
	spacing    float64 // seconds between them

	doublings          int // of the speed
	goal               float64
	seeking, skipping  bool
	back, ahead, crawl bool // the buttons that are held
}

type bookmark struct {
	offset, levelStart int
	clock, time        float64
	status             Status
	atmosphere         atmosphere.Moment
	statics            int
	shaded             []shaded
	submerged          bool
}

func cloneStatus(s Status) Status {
	s.Players, s.StatTexts = slices.Clone(s.Players), maps.Clone(s.StatTexts)
	return s
}

// longestPause is the most that one message adds to the clock, since settleTime shows no more.
const longestPause = 0.1

func (c *Client) addDemoControls() {
	con := c.console
	add := func(name, help string, act func(*playback, console.Args)) {
		con.AddCommand(name, help, func(a console.Args) {
			if c.playback != nil && !c.TimeDemo {
				act(c.playback, a)
				c.playback.touched++
			} else if name[0] != '-' {
				con.Print("No demo is playing\n")
			}
		})
	}
	button := func(name, help string, held func(*playback) *bool) {
		add("+"+name, help, func(p *playback, _ console.Args) { *held(p) = true })
		add("-"+name, "End +"+name+".", func(p *playback, _ console.Args) { *held(p) = false })
	}
	button("demo_rewind", "Play the demo backwards, five times as fast.", func(p *playback) *bool { return &p.back })
	button("demo_forward", "Play the demo five times as fast.", func(p *playback) *bool { return &p.ahead })
	button("demo_slow", "Play the demo at a quarter of its speed.", func(p *playback) *bool { return &p.crawl })

	const slowest, fastest = -2, 3
	add("demo_faster", "Let a paused demo go on, or double its speed.", func(p *playback, _ console.Args) {
		if !p.held {
			p.doublings = min(p.doublings+1, fastest)
		}
		p.held = false
	})
	add("demo_slower", "Halve the demo's speed, or at the slowest, pause it.", func(p *playback, _ console.Args) {
		p.held = p.held || p.doublings == slowest
		p.doublings = max(p.doublings-1, slowest)
	})
	const seekHelp = "demo_seek [+|-][MINUTES:]SECONDS: go to a time in the demo, or so far on or back."
	add("demo_seek", seekHelp, func(p *playback, a console.Args) {
		if !p.seeking {
			p.goal = c.demoPosition()
		}
		if goal, ok := parseSeek(a.Word(1), p.goal); ok {
			p.goal, p.seeking = goal, true
		} else {
			con.Printf("%s Now at %.1f.\n", seekHelp, p.goal)
		}
	})
}

func parseSeek(word string, now float64) (goal float64, ok bool) {
	digits := strings.TrimLeft(word, "+-")
	if digits == "" || len(word)-len(digits) > 1 || strings.Trim(digits, "0123456789.:") != "" {
		return 0, false
	}
	for part := range strings.SplitSeq(digits, ":") {
		value, err := strconv.ParseFloat("0"+part, 64)
		// Seeks add up, and two infinite ones would make the clock NaN.
		if goal = 60*goal + value; err != nil || goal > math.MaxFloat32 {
			return 0, false
		}
	}
	switch word[0] {
	case '+':
		return now + goal, true
	case '-':
		return now - goal, true
	}
	return goal, true
}

func (c *Client) demoSpeed() float64 {
	const haste, crawl = 5, 0.25
	p, speed := c.playback, math.Ldexp(float64(c.settings.demoSpeed.Float()), c.playback.doublings)
	switch {
	case c.TimeDemo || c.Phase != Playing:
		return 1
	case p.back && !p.ahead:
		speed = -haste * cmp.Or(speed, 1)
	case p.ahead && !p.back:
		speed = haste * cmp.Or(speed, 1)
	case p.held:
		return 0
	}
	if p.crawl {
		speed *= crawl
	}
	return speed
}

// demoPosition returns the seconds of play up to the moment that is shown.
func (c *Client) demoPosition() float64 {
	if c.Phase != Playing {
		return c.playback.clock
	}
	return max(c.playback.clock+c.Time-c.level.messageTimes[0], 0)
}

// noteMessage moves the clock on by a message, given the level and its time before that.
func (c *Client) noteMessage(offset int, level *level, time float64, wasPlaying bool) {
	const firstSpacing, mostMarks = 2, 1024
	const mostShaded = 1 << 16 // in all the marks together, since each has a copy
	p, l := c.playback, c.level
	if l != level {
		p.levelStart = offset
	}
	if c.Phase != Playing || c.TimeDemo {
		return
	}
	if wasPlaying {
		p.clock += geom.Clamp(l.messageTimes[0]-time, 0, longestPause)
	}
	if n := len(p.marks); n > 0 && (offset < p.marks[n-1].offset || wasPlaying && p.clock < p.marks[n-1].clock+max(p.spacing, firstSpacing)) {
		return
	}
	// A long demo gets sparser marks, not more of them.
	if n := len(p.marks); n == mostMarks || n > 1 && n*len(l.shaded) > mostShaded {
		for i := range n / 2 {
			p.marks[i] = p.marks[2*i]
		}
		p.marks, p.spacing = slices.Delete(p.marks, n/2, n), 2*max(p.spacing, firstSpacing)
	}
	p.marks = append(p.marks, bookmark{
		offset: p.demo.Offset(), levelStart: p.levelStart, clock: p.clock, time: l.messageTimes[0],
		status: cloneStatus(c.Status), atmosphere: c.atmosphere.Moment(),
		statics: len(l.statics), shaded: slices.Clone(l.shaded), submerged: l.submerged,
	})
}

// steerDemo makes any jump that is due before this frame's messages are read.
func (c *Client) steerDemo() error {
	p := c.playback
	if c.Phase != Playing {
		return nil
	}
	times := c.level.messageTimes
	if !p.seeking && c.demoSpeed() < 0 && c.Time < max(times[1], times[0]-longestPause) {
		p.goal, p.seeking = c.demoPosition(), true
	}
	if !p.seeking {
		return nil
	}
	p.seeking = false
	return c.skipTo(max(p.goal, 0))
}

func (c *Client) skipTo(goal float64) error {
	const runUp = 0.25 // so that there are two messages to blend
	p, centerCount := c.playback, c.CenterCount
	p.skipping = true
	c.mixer.Skip(true)
	defer func() { p.skipping = false; c.mixer.Skip(false) }()

	if goal < p.clock && len(p.marks) > 0 {
		after, _ := slices.BinarySearchFunc(p.marks, goal-runUp, func(m bookmark, clock float64) int { return cmp.Compare(m.clock, clock) })
		if err := c.returnTo(p.marks[max(after-1, 0)]); err != nil {
			return err
		}
	}
	for p.clock < goal || c.Phase != Playing || len(c.level.present) == 0 {
		if c.Phase == Playing {
			c.Time = c.level.messageTimes[0]
			c.atmosphere.SetTime(c.Time)
		}
		if err := c.readDemoMessage(); err != nil {
			return err
		}
	}
	c.Time, c.CenterCount = c.level.messageTimes[0]-(p.clock-goal), centerCount
	c.level.effects.Clear()
	c.view.Jump()
	c.mixer.PauseMusic(c.Paused)
	return nil
}

func (c *Client) returnTo(mark bookmark) error {
	p := c.playback
	if mark.levelStart != p.levelStart {
		if err := p.demo.Return(p.file, mark.levelStart); err != nil {
			return err
		}
		for left := c.level; c.level == left || c.Phase != Playing; {
			if err := c.readDemoMessage(); err != nil {
				return err
			}
		}
	}
	l := c.level
	p.clock, c.Status = mark.clock, cloneStatus(mark.status)
	c.atmosphere.Return(mark.atmosphere)
	c.logic.ForgetEntities()
	l.statics, l.submerged = l.statics[:min(mark.statics, len(l.statics))], mark.submerged
	l.shaded = append(l.shaded[:0], mark.shaded...)
	// The gap in the count tells each entity that it has no past to blend from.
	l.messageTimes, l.messages, l.present = [2]float64{mark.time, mark.time}, l.messages+2, l.present[:0]
	return p.demo.Return(p.file, mark.offset)
}

func (c *Client) skippingDemo() bool { return c.playback != nil && c.playback.skipping }

// obeyInPassing runs, of the commands in a part of a demo that is skipped, those that leave a mark on the level.
func (c *Client) obeyInPassing(commands string) {
	for command := range strings.SplitSeq(commands, ";") {
		if args := console.Tokenize(command); args.Len() > 1 && slices.Contains([]string{"fog", "sky", "skywind"}, args.Word(0)) {
			c.console.Run(command)
		}
	}
}
