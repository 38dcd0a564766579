package host

import (
	"errors"
	"image"
	"runtime"
	"strings"

	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/render/soft"
	"github.com/temblor-engine/temblor/internal/render/stream"
)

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
