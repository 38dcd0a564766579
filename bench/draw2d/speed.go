package main

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/temblor-engine/temblor/bench/internal/report"
	"github.com/temblor-engine/temblor/internal/render/flatspecimen"
	"github.com/temblor-engine/temblor/sdk/draw2d"
	"github.com/temblor-engine/temblor/sdk/draw2d/display"
)

type vec = draw2d.Vec2

const million = 1_000_000

// A load makes its world, and returns what is done in every frame: the game's own work as well as the drawing.
type load struct {
	name   string
	target bool // it must reach 60 frames a second
	build  func(*display.Display) (frame func() error, err error)
}

func loads() []load {
	return []load{
		{"nothing", false, func(*display.Display) (func() error, error) { return func() error { return nil }, nil }},
		{"1M moving sprites", true, func(d *display.Display) (func() error, error) { return movingSprites(d, runtime.GOMAXPROCS(0)) }},
		{"1M moving sprites, one goroutine", false, func(d *display.Display) (func() error, error) { return movingSprites(d, 1) }},
		{"4096x4096 cells, 1% scattered", true, func(d *display.Display) (func() error, error) { return changingCells(d, runtime.GOMAXPROCS(0)) }},
		{"4096x4096 cells, one goroutine", false, func(d *display.Display) (func() error, error) { return changingCells(d, 1) }},
		{"1M segments, 1% moving", true, func(d *display.Display) (func() error, error) { return segments(d, 100) }},
		{"1M segments, all moving", false, func(d *display.Display) (func() error, error) { return segments(d, 1) }},
	}
}

func speed(o options) error {
	var failures error
	named := false
	for _, l := range loads() {
		if !strings.Contains(l.name, o.only) {
			continue
		}
		err := display.Run(display.Options{Headless: true, Width: o.width, Height: o.height, Renderer: o.renderer}, func(d *display.Display) error {
			if !named {
				fmt.Printf("%s, %dx%d, %d processors, %d frames\n\n", d.Renderer(), o.width, o.height, runtime.GOMAXPROCS(0), o.frames)
				fmt.Printf("%-34s %8s %9s %9s %10s %10s\n", "load", "fps", "99% ms", "record ms", "triangles", "KB a frame")
				named = true
			}
			fps, err := l.measure(d, o)
			if err == nil && l.target && fps < 60 {
				failures = errors.Join(failures, fmt.Errorf("%s: under 60 frames a second", l.name))
			}
			return err
		})
		if err != nil {
			return fmt.Errorf("%s: %w", l.name, err)
		}
	}
	return failures
}

// measure times frames from when the renderer is idle until it is again.
func (l load) measure(d *display.Display, o options) (fps float64, err error) {
	frame, err := l.build(d)
	var (
		intervals []time.Duration
		recording time.Duration
	)
	play := func(frames int) {
		intervals, recording = intervals[:0], 0
		for last := time.Now(); len(intervals) < frames && err == nil && d.Next(); {
			began := time.Now()
			err = frame()
			now := time.Now()
			intervals, recording, last = append(intervals, now.Sub(last)), recording+now.Sub(began), now
		}
		err = errors.Join(err, d.Finish())
	}
	play(min(o.frames, 10))
	began := time.Now()
	if play(o.frames); err != nil {
		return 0, err
	}
	fps = float64(o.frames) / time.Since(began).Seconds()
	slices.Sort(intervals)
	fmt.Printf("%-34s %8.1f %9.2f %9.2f %10d %10d\n", l.name, fps, 1000*intervals[len(intervals)*99/100].Seconds(),
		1000*recording.Seconds()/float64(o.frames), d.Stats().Triangles, d.Stats().BytesUploaded/1024)
	if o.out == "" || !d.Next() {
		return fps, nil
	}
	err = frame()
	picture, pictureErr := d.Picture()
	if err = errors.Join(err, pictureErr); err != nil {
		return 0, err
	}
	return fps, report.SavePictures(filepath.Join(o.out, strings.NewReplacer(" ", "-", ",", "", "%", "").Replace(l.name)+".png"), picture)
}

// share is the game's own work, on so many goroutines.
func share(items, workers int, do func(first, end int)) {
	var all sync.WaitGroup
	for w := range workers {
		all.Go(func() { do(w*items/workers, (w+1)*items/workers) })
	}
	all.Wait()
}

// movingSprites are textured, translucent, turning, 4 pixels wide, and all in view.
func movingSprites(d *display.Display, workers int) (func() error, error) {
	type body struct {
		at, speed vec
		color     draw2d.Color
	}
	regions, err := flatspecimen.Regions(&d.Context)
	dice, size, bodies := flatspecimen.NewDice(1), d.Camera().Visible().Size(), make([]body, million)
	for i := range bodies {
		bodies[i] = body{vec{dice.Between(0, size[0]), dice.Between(0, size[1])}, draw2d.Heading(dice.Between(0, 7)).Scale(dice.Between(0.5, 2)), dice.Color()}
	}
	var list draw2d.Sprites
	return func() error {
		sprites, err := list.Rewrite(len(bodies))
		share(len(sprites), workers, func(first, end int) {
			for i := first; i < end; i++ {
				b, s := &bodies[i], &sprites[i]
				for axis := range 2 {
					if next := b.at[axis] + b.speed[axis]; next < 0 || next > size[axis] {
						b.speed[axis] = -b.speed[axis]
					}
					b.at[axis] += b.speed[axis]
				}
				s.Position, s.Size, s.Rotation, s.Color, s.Region, s.Layer = b.at, vec{4, 4}, b.at[0]/20, b.color, regions[1], 0
			}
		})
		d.DrawSprites(&list)
		return err
	}, err
}

// changingCells changes one cell at random in every hundred, which is the worst case for dirty ranges.
// All of it is in view, filling the picture.
func changingCells(d *display.Display, workers int) (func() error, error) {
	const side = 4096
	array := make([]uint16, side*side)
	for i := range array {
		array[i] = uint16(1 + (i%side+i/side)/8)
	}
	grid, err := draw2d.NewCells(side, side, array)
	if err != nil {
		return nil, err
	}
	return func() error {
		const band = side * draw2d.ChunkSide
		share(len(array)/band, workers, func(firstBand, endBand int) {
			dice := flatspecimen.NewDice(uint64(d.Frame*side + firstBand))
			for first, end := firstBand*band, endBand*band; first < end; first += 100 {
				i := first + dice.IntN(min(100, end-first))
				array[i] = array[i]%(draw2d.RampSize-1) + 1
				grid.Touch(i%side, i/side)
			}
		})
		grid.Sync()
		d.DrawCells(grid)
		return nil
	}, grid.Place(vec{}, d.Camera().Visible().Size().Scale(1.0/side))
}

// segments are mitred, 4 pixels long and 1.5 wide, in lines of 100, all in view of a moving camera, and not simplified.
// One line in so many moves in each frame.
func segments(d *display.Display, oneIn int) (func() error, error) {
	const each, margin = 100, 10
	dice, size, lines := flatspecimen.NewDice(3), d.Camera().Visible().Size(), make([]draw2d.Stroke, million/each)
	for i := range lines {
		at, heading := vec{dice.Between(margin, size[0]-margin), dice.Between(margin, size[1]-margin)}, dice.Between(0, 7)
		for lines[i] = (draw2d.Stroke{Width: 1.5, Color: dice.Color()}); len(lines[i].Points) <= each; heading += dice.Between(-0.6, 0.6) {
			if next := at.Add(draw2d.Heading(heading).Scale(4)); min(next[0], next[1], size[0]-next[0], size[1]-next[1]) > margin {
				at, lines[i].Points = next, append(lines[i].Points, next)
			}
		}
	}
	var list draw2d.Strokes
	return func() (err error) {
		step := vec{float32(d.Frame/oneIn%2) - 0.5}
		for i := d.Frame % oneIn; i < len(lines) && err == nil; i += oneIn {
			for n, p := range lines[i].Points {
				lines[i].Points[n] = p.Add(step)
			}
			if oneIn > 1 {
				err = list.Set(i, lines[i])
			}
		}
		if oneIn == 1 {
			err = list.SetAll(lines)
		}
		d.SetCamera(draw2d.Camera{Center: size.Scale(0.5).Add(draw2d.Heading(float32(math.Mod(d.Time, 2*math.Pi))).Scale(margin / 2))})
		d.DrawStrokes(&list)
		return err
	}, list.SetAll(lines)
}
