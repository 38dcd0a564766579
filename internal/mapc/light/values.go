package light

import (
	"errors"

	"github.com/temblor-engine/temblor/internal/geom"
	"github.com/temblor-engine/temblor/internal/mapc/tool"
)

// The kinds of value that light's flags and keys take, beyond those of package tool.

// ranged adds a number that is moved into a range, as ericw-tools does.
func ranged[N int | float64](f *tool.Flags, p *N, lo, hi float64, names, help string) {
	f.Func(names, "N", help, func(a *tool.Args) error {
		v, err := a.Float()
		if err == nil {
			*p = N(geom.Clamp(v, lo, hi))
		}
		return err
	})
}

func optionalCount(f *tool.Flags, p *int, unstated, most int, names, help string) {
	f.Func(names, "[N]", help, func(a *tool.Args) error {
		*p = unstated
		if v, ok := a.Number(); ok {
			*p = int(geom.Clamp(v, -1, float64(most)))
		}
		return nil
	})
}

// numbers takes up to most numbers.
func numbers(a *tool.Args, most int) (list []float64) {
	for len(list) < most {
		v, ok := a.Number()
		if !ok {
			break
		}
		list = append(list, v)
	}
	return list
}

func threeNumbers(f *tool.Flags, names, args, help string, set func(vec)) {
	f.Func(names, args, help, func(a *tool.Args) error {
		n := numbers(a, 3)
		if len(n) < 3 {
			return errors.New("needs three numbers")
		}
		set(vec{X: n[0], Y: n[1], Z: n[2]})
		return nil
	})
}

func vector(f *tool.Flags, p *vec, names, help string) {
	threeNumbers(f, names, "X Y Z", help, func(v vec) { *p = v })
}

func color(f *tool.Flags, p *rgb, names, help string) {
	threeNumbers(f, names, "R G B", help, func(v vec) { *p = unitColor(v) })
}

// unitColor returns on a scale of 0 to 1 a colour that was typed on that scale or on 0 to 255.
func unitColor(v vec) rgb {
	if min(v.X, v.Y, v.Z) < 0 || max(v.X, v.Y, v.Z) > 1 {
		v = v.Scale(1.0 / 255)
	}
	return v.Vec3()
}

// angles adds a yaw, a pitch and a roll, of which the last two may be left out.
func angles(f *tool.Flags, p *vec, names, help string) {
	f.Func(names, "YAW PITCH ROLL", help, func(a *tool.Args) error {
		n := numbers(a, 3)
		if len(n) == 0 {
			return errors.New("needs a yaw and a pitch")
		}
		n = append(n, 0, 0)
		*p = vec{X: n[0], Y: n[1], Z: n[2]}
		return nil
	})
}
