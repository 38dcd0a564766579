package host

import (
	"errors"
	"fmt"
	"image"
	"runtime"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/format/save"
	"github.com/temblor-engine/temblor/internal/render/soft"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/vfs"
)

func (h *Host) save(name string) {
	name = withExtension(name, ".sav")
	data, err := h.encodeSave()
	if err == nil && h.player != nil && h.player.client.Intermission != client.NoIntermission {
		err = errors.New("the level is over")
	}
	report := func(err error) {
		if err != nil {
			h.Console.Warnf("Can't save %s: %v\n", name, err)
		} else {
			h.Console.Printf("Saved %s\n", name)
		}
	}
	if err == nil {
		_, err = h.files.UserPath(name)
	}
	if err != nil {
		report(err)
		return
	}
	h.autosave.note(h.session, name)
	if h.writeSave(name, data, report); h.player == nil || h.options.Headless {
		h.autosave.writing.Wait() // no one is watching the frames, and a script may look for the file
	}
}

func (h *Host) loadGame(name string) bool {
	h.autosave.writing.Wait()
	data, err := h.files.ReadSaved(name)
	if err == nil {
		err = h.enterSavedGame(name, data)
	}
	if err != nil {
		if h.Console.Printf("Can't load %v\n", err); h.player != nil {
			h.player.demos.stop() // or at the start they and the menu would cover the message
		}
		return false
	}
	h.Console.Printf("Loading game from %s...\n", name)
	if !h.startGame(func() error { return h.session.Load(name, data) }) {
		return false
	}
	h.restoreAutomap(data)
	h.autosave.note(h.session, name)
	return true
}

// automapNote is the comment in a saved game that holds what the player has explored.
const automapNote = "automap"

// encodeSave returns the server's saved game, with what only the client knows.
func (h *Host) encodeSave() ([]byte, error) {
	data, err := h.session.Save()
	if err == nil && h.player != nil {
		if note := h.player.ui.Automap().Note(); note != "" {
			data = save.AppendNote(data, automapNote, note)
		}
	}
	return data, err
}

func (h *Host) restoreAutomap(savedGame []byte) {
	if h.player != nil {
		h.player.ui.Automap().Restore(save.FindNote(savedGame, automapNote))
	}
}

// enterSavedGame changes to the game that a save of the re-release names. Other saves name none.
func (h *Host) enterSavedGame(name string, data []byte) error {
	header, _ := save.DecodeHeader(name, data) // loading it will say what is wrong
	wanted := strings.Split(strings.ToLower(header.Game), ";")
	isCurrent := func() bool {
		games := h.files.Games()
		return strings.EqualFold(games[len(games)-1], wanted[len(wanted)-1])
	}
	if header.Game == "" || isCurrent() {
		return nil
	}
	for _, game := range wanted {
		if game != vfs.BaseGame && !slices.Contains(h.data.games(), game) {
			return fmt.Errorf("%s: it is for the game %q, which is not installed", name, game)
		}
	}
	if h.changeGame(console.Args{Words: append([]string{"game"}, wanted...)}); !isCurrent() {
		return fmt.Errorf("%s: it is for the game %q", name, header.Game)
	}
	return nil
}

const thumbnailWidth, thumbnailHeight = 256, 160

// writeSave puts a saved game and a picture of it on the disk while the game goes on, and then calls done there.
//
// A frame is plain data that any renderer can draw. So the picture is drawn in software, on
// the same goroutine: it has no menu over it, and no one waits for the GPU to hand one back.
func (h *Host) writeSave(name string, data []byte, done func(error)) {
	var view *stream.Frame
	// A page has one thread, and would stutter at each autosave.
	stutters := runtime.GOOS == "js" && strings.HasPrefix(name, "autosave/")
	if p := h.player; p != nil && !stutters && p.client.Phase == client.Playing && p.video.renderer.ring != nil {
		view = &stream.Frame{Width: thumbnailWidth, Height: thumbnailHeight}
		p.video.applySettings(&view.Settings)
		p.client.Record(view, image.Rect(0, 0, view.Width, view.Height), false)
		view.Resources = p.library.Registry.Snapshot()
	}
	h.autosave.writing.Wait()
	h.autosave.writing.Go(func() {
		err := h.files.Write(name, data)
		if done(err); err != nil || view == nil {
			return
		}
		if err := h.writeThumbnail(name+".png", view); err != nil {
			h.Console.Warnf("%s has no picture: %v\n", name, err)
		}
	})
}

func (h *Host) writeThumbnail(name string, view *stream.Frame) error {
	var data []byte
	var err error
	view.Capture = func(picture *image.RGBA) { data, err = encodePicture(name, picture, 0) }
	painter := soft.New(soft.Options{Workers: 1})
	if failure := errors.Join(painter.Draw(view), painter.Close()); failure != nil || err != nil {
		return errors.Join(failure, err)
	}
	return h.files.Write(name, data)
}
