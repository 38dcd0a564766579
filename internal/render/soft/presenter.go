package soft

import (
	"fmt"
	"image"
)

// presenter copies each picture to the screen while the next is being drawn.
type presenter struct {
	screen  Screen
	showing image.RGBA
	spare   []uint32 // the memory of showing
	begin   chan struct{}
	done    chan error
	busy    bool
}

func (p *presenter) start(screen Screen) {
	if p.screen = screen; screen == nil {
		return
	}
	p.begin, p.done = make(chan struct{}, 1), make(chan error, 1)
	go func() {
		for range p.begin {
			p.done <- screen.Present(&p.showing)
		}
	}()
}

// show takes a picture and its memory, and leaves that of the one before in its place.
func (p *presenter) show(picture image.RGBA, memory *[]uint32) error {
	if err := p.wait(); err != nil || p.screen == nil {
		return err
	}
	p.showing, p.busy = picture, true
	p.spare, *memory = *memory, p.spare
	p.begin <- struct{}{}
	return nil
}

func (p *presenter) wait() error {
	if !p.busy {
		return nil
	}
	p.busy = false
	if err := <-p.done; err != nil {
		return fmt.Errorf("software renderer: %w", err)
	}
	return nil
}

func (p *presenter) stop() error {
	if p.screen != nil {
		defer close(p.begin)
	}
	return p.wait()
}
