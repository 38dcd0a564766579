package main

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"

	"github.com/temblor-engine/temblor/bench/internal/peer"
	"github.com/temblor-engine/temblor/internal/parity"
)

const (
	width, height = 640, 400
	// mostDifferent is the greatest mean difference allowed, of 255.
	mostDifferent = 2.0
)

// A moment is what happens before a picture is taken.
type moment struct{ name, commands string }

func moments() []moment {
	return []moment{
		{"start", ""},
		{"armed", "impulse 9\n" + peer.Wait(5) + "give h 23\ngive a 150\n" + peer.Wait(100)},
		{"scores", "+showscores\n"},
		{"enlarged", "-showscores\nscr_sbarscale 2\n"},
		{"small", "scr_sbarscale 1.5\nviewsize 110\n"},
	}
}

func (b *bench) compareHUDs() error {
	if err := os.MkdirAll(b.out, 0o750); err != nil {
		return err
	}
	fmt.Println("| HUD | Picture | Whole picture | Where it draws | Pixels there | There, with the stock HUD |\n| --- | --- | ---: | ---: | ---: | ---: |")
	var failures []error
	for _, m := range hudMods() {
		if b.mods.MatchString(m.name) {
			if err := b.compareHUD(m); err != nil {
				failures = append(failures, fmt.Errorf("%s: %w", m.name, err))
			}
		}
	}
	return errors.Join(failures...)
}

// shoot returns an engine's picture of each moment.
func shoot(e *peer.Engine, settings string) (pictures []*image.RGBA, err error) {
	// The view is kept plain and still, so that a difference is the display's.
	script := "host_framerate 0.0138889; host_maxfps 72; con_notifytime 0; scr_centertime 0; crosshair 0; scr_conscale 1; scr_menuscale 1\n" +
		"r_drawentities 0; r_drawviewmodel 0; r_fullbright 1; r_particles 0; gl_polyblend 0; r_dither 0; sv_autosave 0\n" + settings + "\nmap start\n" + peer.Wait(60)
	for _, m := range moments() {
		script += m.commands + peer.Wait(10) + e.Screenshot(m.name, "png")
	}
	result, err := e.Run(peer.Job{Width: width, Height: height, Script: script})
	for i := 0; i < len(moments()) && err == nil; i++ {
		pictures = append(pictures, nil)
		pictures[i], err = result.Picture(moments()[i].name)
	}
	return pictures, err
}

func (b *bench) compareHUD(m mod) error {
	in, err := b.install(m)
	if err != nil {
		return err
	}
	// Both engines get one archive: LibreQuake with its own first level and scripts, and the mod over the rest.
	merged := filepath.Join(in.base, "merged")
	err = errors.Join((&trial{bench: b, installed: in}).supplyModels(), linkTree(b.data, merged))
	_, _ = os.Remove(filepath.Join(in.dir, "maps/start.bsp")), os.Remove(filepath.Join(in.dir, "quake.rc"))
	for _, part := range []string{"gfx", "progs", "maps", "gfx.wad", "csprogs.dat"} {
		if info, missing := os.Stat(filepath.Join(in.dir, part)); missing == nil && info.IsDir() {
			err = errors.Join(err, linkTree(filepath.Join(in.dir, part), filepath.Join(merged, part)))
		} else if missing == nil {
			_ = os.Remove(filepath.Join(merged, part))
			err = errors.Join(err, os.Symlink(filepath.Join(in.dir, part), filepath.Join(merged, part)))
		}
	}
	if err = errors.Join(err, thin(merged), b.flags.Set("data", merged), b.flags.Set("progs", filepath.Join(in.dir, "progs.dat"))); err != nil {
		return err
	}
	defer b.setup.Close()
	if err := b.setup.Open(); err != nil {
		return err
	}
	theirs, err1 := shoot(&b.setup.Ironwail, "")
	ours, err2 := shoot(&b.setup.Temblor, "")
	stock, err3 := shoot(&b.setup.Temblor, "cl_nocsqc 1")
	bare, err4 := shoot(&b.setup.Ironwail, "cl_nocsqc 1; hudstyle 2; viewsize 130")
	if err := errors.Join(err1, err2, err3, err4); err != nil {
		return err
	}
	for i, moment := range moments() {
		drawn := differing(theirs[i], bare[0])
		whole, there := parity.Compare(ours[i], theirs[i]).Difference, meanDifference(ours[i], theirs[i], drawn)
		fmt.Printf("| %s | %s | %.2f | %.2f | %d | %.1f |\n", m.name, moment.name, whole, there, len(drawn), meanDifference(stock[i], theirs[i], drawn))
		if err = errors.Join(err, writePair(filepath.Join(b.out, m.game+"-"+moment.name+".png"), ours[i], theirs[i])); !(max(whole, there) <= mostDifferent) {
			err = errors.Join(err, fmt.Errorf("%s differs too much", moment.name))
		}
	}
	return err
}

// thin removes the sounds, since Ironwail takes no archive of over 2,048 files.
func thin(dir string) error { return os.RemoveAll(filepath.Join(dir, "sound")) }

// differing returns the offsets of the pixels that are not the same in two pictures.
func differing(a, b *image.RGBA) (offsets []int) {
	for i := 0; i < len(a.Pix); i += 4 {
		if !bytes.Equal(a.Pix[i:i+3], b.Pix[i:i+3]) {
			offsets = append(offsets, i)
		}
	}
	return offsets
}

func meanDifference(a, b *image.RGBA, offsets []int) float64 {
	total := 0
	for _, offset := range offsets {
		for i := offset; i < offset+3; i++ {
			total += int(max(a.Pix[i], b.Pix[i]) - min(a.Pix[i], b.Pix[i]))
		}
	}
	return float64(total) / float64(3*len(offsets))
}

// writePair writes Temblor's picture on the left of Ironwail's.
func writePair(path string, ours, theirs *image.RGBA) error {
	sheet := image.NewRGBA(image.Rect(0, 0, 2*width, height))
	draw.Draw(sheet, ours.Rect, ours, image.Point{}, draw.Src)
	draw.Draw(sheet, theirs.Rect.Add(image.Pt(width, 0)), theirs, image.Point{}, draw.Src)
	var encoded bytes.Buffer
	return errors.Join(png.Encode(&encoded, sheet), os.WriteFile(path, encoded.Bytes(), 0o600))
}
