package inspect

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/vm"
)

// Journey is one press of a key, at each layer that it passes through.
type Journey struct {
	Commands      []string
	Move          protocol.Move
	Calls         []Call // those made for the player
	Before, After Body
	Updates       []Message // about the player
	// The picture before the press and a moment after it, as data: addresses.
	First, Last   string
	PixelsChanged float64 // from 0 to 1
}

// Call is a function of game logic that ran.
type Call struct {
	Name  string
	Depth int
}

// Driver lets an Inspector move the engine on.
type Driver struct {
	Key  func(down bool)
	Tick func(capture func(*image.RGBA)) error // one frame of one tick; capture may be nil
}

// Follow presses a key, and writes down what the next tick makes of it. The key stays down for long enough to show in the picture.
func (in *Inspector) Follow(d Driver) (j Journey, err error) {
	const heldTicks, mostCalls = 12, 60
	w, player, err := in.player()
	if err != nil {
		return j, err
	}
	var first, last *image.RGBA
	if err := d.Tick(func(p *image.RGBA) { first = shrink(p) }); err != nil {
		return j, err
	}
	if in.World() != w {
		return j, errors.New("the level has ended")
	}
	j.Before, in.commands = describeBody(w, &player.Body), nil
	var depth int
	var running vm.Func
	var calls uint64
	unhook := w.VM.AddHook(func(int) {
		m := w.VM
		entered := m.Depth() > depth || m.Depth() == depth && m.Running() != running || m.Calls() != calls
		if depth, running, calls = m.Depth(), m.Running(), m.Calls(); entered && m.G.Self == player.Entity && len(j.Calls) < mostCalls {
			j.Calls = append(j.Calls, Call{plain(m.FuncName(running)), depth})
		}
	})
	d.Key(true)
	defer d.Key(false)
	err = d.Tick(nil)
	if unhook(); err != nil || in.World() != w {
		return j, errors.Join(err, errors.New("the tick did not finish"))
	}
	for _, c := range in.commands {
		j.Commands = append(j.Commands, c.Line)
	}
	j.Move, j.After = in.move, describeBody(w, &player.Body)
	j.Updates = slices.DeleteFunc(in.DescribeClient().Heard, func(m Message) bool {
		return m.Name != "clientdata" && m.Name != "sound" && m.Name != fmt.Sprint("entity ", player.Number)
	})
	for range heldTicks - 2 {
		err = errors.Join(err, d.Tick(nil))
	}
	if err = errors.Join(err, d.Tick(func(p *image.RGBA) { last = shrink(p) })); first != nil && last != nil && first.Rect == last.Rect {
		j.First, j.Last, j.PixelsChanged = dataAddress(first), dataAddress(last), changed(first, last)
	}
	return j, err
}

func shrink(p *image.RGBA) *image.RGBA {
	step := (p.Rect.Dx() + 319) / 320
	small := image.NewRGBA(image.Rect(0, 0, p.Rect.Dx()/step, p.Rect.Dy()/step))
	for y := range small.Rect.Dy() {
		for x := range small.Rect.Dx() {
			c := p.RGBAAt(x*step, y*step)
			c.A = 255
			small.SetRGBA(x, y, c)
		}
	}
	return small
}

func changed(a, b *image.RGBA) float64 {
	count := 0
	for i := 0; i < len(a.Pix); i += 4 {
		if [3]byte(a.Pix[i:]) != [3]byte(b.Pix[i:]) {
			count++
		}
	}
	return float64(4*count) / float64(max(len(a.Pix), 1))
}
