package main

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/temblor-engine/temblor/bench/internal/peer"
	"github.com/temblor-engine/temblor/bench/internal/report"
	"github.com/temblor-engine/temblor/internal/format/pak"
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
		{"armed", "impulse 9\n" + peer.Wait(5) + "give h 23\ngive a 150\n" + peer.Wait(75)},
		{"scores", "+showscores\n"},
		{"enlarged", "-showscores\nscr_sbarscale 2\n"},
		{"small", "scr_sbarscale 1.5\nviewsize 110\n"},
	}
}

func (b *bench) compareHUDs() error {
	fmt.Println("| HUD | Stand-in pictures | Picture | Whole picture | Where it draws | Pixels there | There, with the stock HUD |\n| --- | ---: | --- | ---: | ---: | ---: | ---: |")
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

// shoot returns an engine's picture of each moment, then one with no display at all, and what the engine said.
func shoot(e *peer.Engine, settings string) (pictures []*image.RGBA, output string, err error) {
	// The view is kept plain and still, so that a difference is the display's.
	begin := "map start\n" + peer.Wait(20) + "setpos -1152 -672 8 0 180 0\n"
	script := "host_framerate 0.0138889; host_maxfps 72; con_notifytime 0; scr_centertime 0; crosshair 0; scr_conscale 1; scr_menuscale 1\n" +
		"r_drawentities 0; r_drawviewmodel 0; r_fullbright 1; r_particles 0; gl_polyblend 0; r_dither 0; sv_autosave 0\n" + settings + "\n" + begin + peer.Wait(20)
	all := append(moments(), moment{"bare", "cl_nocsqc 1; viewsize 130\n" + begin})
	for _, m := range all {
		script += m.commands + peer.Wait(10) + e.Screenshot(m.name, "png")
	}
	job := peer.Job{Width: width, Height: height, Script: script}
	if e.Name == "ironwail" { // after an error its console is down, and it would ask whether to quit
		job.Until = regexp.MustCompile("Wrote bare")
	}
	result, err := e.Run(job)
	if err != nil {
		return nil, "", err
	}
	if fault := regexp.MustCompile(`(?s).{0,200}(Error:|using the stock HUD).{0,100}`).FindString(result.Output); fault != "" {
		return nil, "", fmt.Errorf("%s: %s", e.Name, fault)
	}
	pictures = make([]*image.RGBA, len(all))
	for i := 0; i < len(all) && err == nil; i++ {
		pictures[i], err = result.Picture(all[i].name)
	}
	return pictures, result.Output, err
}

// pack gives both engines one archive: LibreQuake with its own first level and scripts, and the mod over the rest.
func (b *bench) pack(in *installed) error {
	merged := filepath.Join(in.base, "merged")
	err := linkTree(b.data, merged)
	_ = os.Remove(filepath.Join(in.dir, "maps/start.bsp")) // if it has one
	for _, part := range []string{"gfx", "progs", "maps", "gfx.wad", "csprogs.dat"} {
		if info, missing := os.Stat(filepath.Join(in.dir, part)); missing == nil && info.IsDir() {
			err = errors.Join(err, linkTree(filepath.Join(in.dir, part), filepath.Join(merged, part)))
		} else if missing == nil {
			_ = os.Remove(filepath.Join(merged, part))
			err = errors.Join(err, os.Symlink(filepath.Join(in.dir, part), filepath.Join(merged, part)))
		}
	}
	if err = errors.Join(err, thin(merged)); err != nil {
		return err
	}
	b.setup.Close()
	b.setup.Data, b.setup.Progs = merged, filepath.Join(in.dir, "progs.dat")
	return b.setup.Open()
}

func (b *bench) compareHUD(m mod) error {
	in, err := b.install(m)
	if err != nil {
		return err
	}
	defer b.setup.Close()
	if err := errors.Join(in.shortenNames(), in.supplyModels(), b.pack(in)); err != nil {
		return err
	}
	_, said, err := shoot(&b.setup.Temblor, "developer 1; r_norefresh 1")
	var missing []string
	for _, found := range regexp.MustCompile(`there is no picture (\S+)`).FindAllStringSubmatch(said, -1) {
		missing = append(missing, found[1])
	}
	if err = errors.Join(err, in.supplyPictures(missing), b.pack(in)); err != nil {
		return err
	}
	theirs, _, err1 := shoot(&b.setup.Ironwail, "")
	ours, _, err2 := shoot(&b.setup.Temblor, "")
	stock, _, err3 := shoot(&b.setup.Temblor, "cl_nocsqc 1")
	if err := errors.Join(err1, err2, err3); err != nil {
		return err
	}
	for i, moment := range moments() {
		drawn := differing(theirs[i], theirs[len(theirs)-1])
		whole, there := parity.Compare(ours[i], theirs[i]).Difference, meanDifference(ours[i], theirs[i], drawn)
		fmt.Printf("| %s | %d | %s | %.2f | %.2f | %d | %.1f |\n", m.name, len(missing), moment.name, whole, there, len(drawn), meanDifference(stock[i], theirs[i], drawn))
		if err = errors.Join(err, report.SavePictures(filepath.Join(b.out, m.game+"-"+moment.name+".png"), ours[i], theirs[i])); !(max(whole, there) <= mostDifferent) {
			err = errors.Join(err, fmt.Errorf("%s differs too much", moment.name))
		}
	}
	return err
}

// thin removes what an archive for Ironwail has no room for: names that are too long, and the sounds, which would make more than 2,048 files.
func thin(dir string) error {
	return errors.Join(os.RemoveAll(filepath.Join(dir, "sound")), fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && len(name) > pak.MaxName {
			return os.Remove(filepath.Join(dir, name))
		}
		return err
	}))
}

// shortenNames has the logic ask for another model in place of each that thin removes.
func (in *installed) shortenNames() error {
	data, err := os.ReadFile(filepath.Join(in.dir, "progs.dat"))
	if err != nil {
		return err
	}
	for _, at := range regexp.MustCompile(`progs/[\w/]{46,}\.mdl\x00`).FindAllIndex(data, -1) {
		copy(data[at[0]:], "progs/soldier.mdl\x00")
	}
	return in.put("progs.dat", data)
}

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
