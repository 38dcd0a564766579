package host

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/format/picture"
	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

func (p *player) addCaptureCommands(clock *clock) {
	p.shotName = p.console.AddVar("cl_screenshotname", "", console.Archive, "The name of a screenshot that is given none. It may hold %map%, %maptitle%, %date%, %time%, and %year% to %sec%.")
	const help = "screenshot [NAME | png | tga | jpg] [QUALITY]: keep the picture in the game's user folder."
	p.console.AddCommand("screenshot", help, func(a console.Args) {
		name, quality := p.screenshotName(a.Word(1)), 90
		if a.Len() > 2 {
			quality = geom.Clamp(a.Int(2), 1, 100)
		}
		p.capture(clock.now, func(f *stream.Frame) {
			f.Capture = func(picture *image.RGBA) { p.keepPicture(name, picture, quality) }
		})
	})
	p.console.AddCommand("r_hash", "Identify what the view shows, in a way that is the same for any renderer and window.", func(console.Args) {
		p.console.Print(p.renderHash() + "\n")
	})
	p.console.AddCommand("r_dumptargets", "Keep every render target of this frame as a PNG file, in the user folder's targets.", func(console.Args) {
		p.capture(clock.now, func(f *stream.Frame) {
			f.CaptureTargets = func(name string, picture image.Image) { p.keepPicture("targets/"+name+".png", picture, 0) }
		})
	})
}

func (p *player) renderHash() string {
	f := &stream.Frame{Width: 640, Height: 480}
	p.client.Record(f, image.Rect(0, 0, f.Width, f.Height), true)
	f.Resources = p.library.Registry.Snapshot()
	return fmt.Sprintf("%016x", f.Hash())
}

// screenshotName returns the file for a name, a format or neither.
func (p *player) screenshotName(word string) string {
	formats, format := []string{".png", ".tga", ".jpg"}, "."+strings.ToLower(word)
	switch {
	case slices.Contains(formats, strings.ToLower(path.Ext(word))):
		return word
	case word == "":
		format = formats[0]
	case !slices.Contains(formats, format):
		return word + formats[0]
	}
	p.writing.Wait() // so that the last number is taken
	stem := p.expandShotName(time.Now())
	for n := 0; ; n++ {
		name := fmt.Sprintf("%s%04d%s", cmp.Or(stem, "temblor"), n, format)
		if n == 0 && stem != "" {
			name = stem + format
		}
		if _, taken := p.library.Files.Find(name); !taken {
			return name
		}
	}
}

func (p *player) expandShotName(now time.Time) string {
	safe := func(text string) string { // a server chooses the title
		return strings.Map(func(r rune) rune {
			if strings.ContainsRune("\"*./:<>?\\|\n\t", r) {
				return '_'
			}
			return r
		}, string(console.AppendPlain(nil, text)))
	}
	pairs := []string{"%map%", safe(cmp.Or(p.client.MapName, "menu")), "%maptitle%", safe(cmp.Or(p.client.LevelName, "menu"))}
	for name, layout := range map[string]string{"date": time.DateOnly, "time": "15-04-05", "year": "2006", "month": "01", "day": "02", "hour": "15", "min": "04", "sec": "05"} {
		pairs = append(pairs, "%"+name+"%", now.Format(layout))
	}
	return strings.NewReplacer(pairs...).Replace(p.shotName.String())
}

// capture draws a frame at once, so that a script's next command cannot change or forestall it.
func (p *player) capture(now float64, ask func(*stream.Frame)) {
	f, err := p.video.begin()
	if f != nil {
		ask(f) // first, as a frame that is to be kept waits for its materials
		p.record(f, now)
		p.video.submit(f)
	}
	if err == nil {
		err = p.video.renderer.finish()
	}
	if err != nil {
		p.console.Warnf("no picture was taken: %v\n", err)
	}
}

// keepPicture encodes and writes a picture while the game goes on.
func (p *player) keepPicture(name string, m image.Image, quality int) {
	p.writing.Go(func() {
		data, err := encodePicture(name, m, quality)
		if err == nil {
			err = p.library.Files.Write(name, data)
		}
		if err != nil {
			p.console.Warnf("the picture was not kept: %v\n", err)
		} else {
			p.console.Printf("Wrote %s\n", name)
		}
	})
}

func encodePicture(name string, m image.Image, quality int) (data []byte, err error) {
	var out bytes.Buffer
	switch rgba, _ := m.(*image.RGBA); strings.ToLower(path.Ext(name)) {
	case ".tga":
		return picture.EncodeTGA(rgba), nil
	case ".jpg":
		err = jpeg.Encode(&out, m, &jpeg.Options{Quality: quality})
	default:
		err = png.Encode(&out, m)
	}
	return out.Bytes(), err
}
