package menu

import (
	"bufio"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/ui/canvas"
	"github.com/temblor-engine/temblor/internal/ui/keys"
	"github.com/temblor-engine/temblor/internal/ui/screen"
)

const (
	numSlots  = 20
	quickSave = "quick"
)

// saves is the page of saved games, for loading or for saving.
type saves struct {
	cursor
	heading heading
	items   []item // whose details are the names of their pictures
}

// comment returns the line that describes a saved game, if the game being played has one of that name.
func (m *Menu) comment(name string) (string, bool) {
	const headerSize, rereleaseVersion = 1024, "6"
	file, err := m.Files.Open(name + ".sav")
	if err != nil {
		return "", false
	}
	defer file.Close()
	lines := bufio.NewScanner(io.LimitReader(file, headerSize))
	next := func() string {
		lines.Scan()
		return strings.TrimSpace(lines.Text())
	}
	if strings.TrimPrefix(next(), "\ufeff") == rereleaseVersion {
		next() // the name of the game
	}
	// A damaged file is listed all the same: load says what is wrong with it, and a slot is not taken for free.
	text := strings.TrimSpace(strings.ReplaceAll(next(), "_", " "))
	if text == "" {
		text = name + ".sav"
	}
	return text, file.Rank == len(m.Files.Games())-1
}

func slotName(slot int) string { return "s" + strconv.Itoa(slot) }

func thumbnailOf(name string, used bool) string {
	if !used {
		return ""
	}
	return name + ".sav"
}

// slots returns a line for each numbered slot, and pick is told which is picked.
func (m *Menu) slots(pick func(name string, used bool)) (items []item) {
	for slot := range numSlots {
		comment, used := m.comment(slotName(slot))
		if !used {
			comment = "--- UNUSED SLOT ---"
		}
		items = append(items, item{name: comment, detail: thumbnailOf(slotName(slot), used), pick: func() { pick(slotName(slot), used) }})
	}
	return items
}

func (m *Menu) openLoad() {
	load := func(name string, used bool) {
		if used {
			m.leave("load " + console.Quote(name))
		}
	}
	items := m.slots(load)
	// After the slots come the quick save, those named at the console, and the autosaves.
	others := m.Files.List(".", ".sav")
	for slot := range numSlots {
		others = slices.DeleteFunc(others, func(name string) bool { return name == slotName(slot) })
	}
	if i := slices.Index(others, quickSave); i > 0 {
		others = slices.Insert(slices.Delete(others, i, i+1), 0, quickSave)
	}
	for _, level := range m.Files.List("autosave", ".sav") {
		others = append(others, "autosave/"+level)
	}
	for _, name := range others {
		if comment, ok := m.comment(name); ok {
			if len(items) == numSlots {
				items = append(items, item{})
			}
			items = append(items, item{name: name + ": " + screen.OneLine(comment), detail: thumbnailOf(name, true), pick: func() { load(name, true) }})
		}
	}
	m.pushSaves(heading{"gfx/p_load", "LOAD"}, items)
}

// whyNotSave returns the reason why the game cannot be saved now, or "".
func (m *Menu) whyNotSave() string {
	switch running, slots := m.Server(); {
	case !running:
		return "Not playing a local game."
	case slots != 1:
		return "Can't save multiplayer games."
	case m.Status.Intermission != client.NoIntermission:
		return "Can't save in intermission."
	}
	return ""
}

func (m *Menu) openSave() {
	if m.whyNotSave() == "" {
		m.pushSaves(heading{"gfx/p_save", "SAVE"}, m.slots(func(name string, _ bool) { m.leave("save " + name) }))
	}
}

func (m *Menu) pushSaves(h heading, items []item) {
	m.ForgetPhoto()
	// Both pages remember one place, so that loading offers the slot last saved to.
	m.push(&saves{m.newCursor("saves", len(items), func(i int) bool { return items[i].pick != nil }), h, items})
}

// layout returns the y of the first row in sight.
func (s *saves) layout() int {
	const top = 32
	s.fit(max((s.menu.room().Max.Y-top)/cell-1, numSlots))
	return top
}

func (s *saves) draw() {
	const left, columns = 2 * cell, 39
	m, top := s.menu, s.layout()
	m.Banner(4, s.heading.pic, s.heading.text)
	s.drawOverflow(left, top, columns)
	for i := s.first; i < s.end(); i++ {
		y, seconds := top+(i-s.first)*cell, 0.0
		if i == s.at {
			m.drawArrow(left-cell, y)
			seconds = m.Now - s.movedAt - 1
		}
		m.Marquee(left, y, columns*cell, s.items[i].name, canvas.Bronze, seconds)
	}
	s.drawThumbnail(left+columns*cell, top)
}

// drawThumbnail puts the picture beside the rows if there is room, and else over those far from the cursor.
func (s *saves) drawThumbnail(right, top int) {
	const width, height = 128, 80
	m := s.menu
	pic := m.Photo(s.items[s.at].detail)
	if pic == nil {
		return
	}
	x, y := right+cell, top
	if float32(x+width) > m.Right {
		if x = floor(m.Right) - width - 2; (s.at-s.first)*cell <= height {
			y += height + 2*cell
		}
	}
	m.Fill(canvas.Box(x-1, y-1, width+2, height+2), canvas.Gray(0.4, 1))
	m.Stretch(canvas.Box(x, y, width, height), pic)
}

func (s *saves) key(stroke keys.Stroke) bool {
	s.layout()
	if isAccept(stroke.Key) {
		s.menu.play(soundEnter)
		s.items[s.at].pick()
		return true
	}
	return s.move(stroke.Key)
}

func (s *saves) char(rune) {}

func (s *saves) point(_, y int) bool { return s.hover(y-s.layout(), cell) }
