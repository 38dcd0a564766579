package atmosphere

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/geom"
)

// wind slides a skybox's clouds by a distance, in a direction, once in a period of seconds.
type wind struct{ distance, yaw, period, pitch float32 }

func (w wind) String() string {
	return fmt.Sprintf("skywind %g %g %g %g", w.distance, w.yaw, w.period, w.pitch)
}

func (w *wind) set(args console.Args) {
	for i, part := range [...]*float32{&w.distance, &w.yaw, &w.period, &w.pitch} {
		if i+1 < args.Len() {
			*part = args.Float(i + 1)
		}
	}
}

func (b *box) windFile() string { return "gfx/env/" + b.name + "wind.cfg" }

func (a *Atmosphere) registerWind() {
	const help = "skywind DISTANCE [YAW [PERIOD [PITCH]]]: make the skybox's clouds drift."
	con, w := a.console, &a.sky.wind
	con.AddCommand("skywind", help, func(args console.Args) {
		if args.Len() == 1 {
			con.Printf("%s\nNow: %v\n", help, *w)
		}
		w.set(args)
	})
	add := func(name, help string, run func(console.Args)) {
		con.AddCommand(name, help, func(args console.Args) {
			if a.sky.name == "" {
				con.Printf("No skybox loaded\n")
			} else {
				run(args)
			}
		})
	}
	add("skywind_load", "Read the skybox's wind from its file again.", func(console.Args) {
		if !a.loadWind() {
			con.Printf("Couldn't load %s\n", a.sky.windFile())
		}
	})
	add("skywind_save", "Keep the skybox's wind in the file that goes with it.", func(console.Args) {
		if err := a.library.Files.Write(a.sky.windFile(), fmt.Appendf(nil, "// distance yaw period pitch\n%v\n", *w)); err != nil {
			con.Warnf("%v\n", err)
		} else {
			con.Printf("Wrote %s\n", a.sky.windFile())
		}
	})
	add("skywind_lookdir", "skywind_lookdir [PERIOD [DISTANCE]]: make the wind blow from where you look.", func(args console.Args) {
		*w = wind{cmp.Or(args.Float(2), w.distance, 1), geom.AngleMod(a.look[geom.Yaw] + 180), cmp.Or(args.Float(1), w.period, 30), -a.look[geom.Pitch]}
	})
	add("skywind_rotate", "skywind_rotate YAW [PITCH]: turn the wind by so many degrees.", func(args console.Args) {
		w.yaw, w.pitch = geom.AngleMod(w.yaw+args.Float(1)), geom.Clamp(w.pitch+args.Float(2), -90, 90)
	})
}

// loadWind reports whether the skybox has a file for its wind. Most have none.
func (a *Atmosphere) loadWind() bool {
	file, err := a.library.Files.Read(a.sky.windFile())
	if err != nil {
		return false
	}
	var args console.Args
	for word, rest, ok := console.NextToken(strings.TrimPrefix(string(file.Data), "\ufeff")); ok; word, rest, ok = console.NextToken(rest) {
		args.Words = append(args.Words, word)
	}
	if strings.EqualFold(args.Word(0), "skywind") {
		a.sky.wind.set(args)
	} else {
		a.console.Warnf("%s: starts with \"%s\", not skywind\n", file.Name, args.Word(0))
	}
	return true
}
