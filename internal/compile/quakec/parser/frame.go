package parser

import (
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
)

// frames numbers a model's poses. A monster's source doubled as the script for
// id's model tool, whose commands start with $; "$frame a b" makes $a 0 and $b 1.
type frames struct {
	byName      map[string]*ast.Frame
	byLowerCase map[string]*ast.Frame // the latest of each name
	next        int                   // starts again in each listed file
}

// frameDirective obeys a $ command, and reports whether t was one.
func (p *preprocessor) frameDirective(in *input, t *token) bool {
	f := &p.frames
	if !t.startsLine && t.text != "$frame" {
		return false
	}
	switch t.text[1:] {
	case "frame":
		for in.skipSpace(true); isNameByte(in.at(0)); in.skipSpace(true) {
			name := token{pos: in.pos()}
			name.text = in.frameName()
			if old := f.byName[name.text]; old == nil || old.Pos.File != name.pos.File {
				p.nameFrame(&name)
			} else if p.settings&ast.QuietDuplicate == 0 {
				p.messages.Warnf(name.pos, "$%s is already frame %d, from line %d, and stays so", name.text, old.Value, old.Pos.Line)
			}
			f.next++
		}
		return true // anything else on the line is source
	case "framesave":
		var name token
		in.scan(&name, true)
		p.nameFrame(&name)
	case "framerestore":
		name := token{kind: tFrame}
		name.text, name.pos = in.word(true)
		name.text = "$" + name.text
		f.next = p.findFrame(&name).Value
	case "framevalue":
		word, pos := in.word(true)
		var err error
		if f.next, err = strconv.Atoi(word); err != nil {
			p.messages.Errorf(pos, "$framevalue needs a whole number")
		}
	case "flush":
		clear(f.byName)
		clear(f.byLowerCase)
		f.next = 0
	case "frame_reset":
		f.next = 0
	case "cd", "origin", "base", "flags", "scale", "skin", "modelname", "sync", "eyeposition",
		"framegroupstart", "framegroupend", "skingroupstart", "skingroupend", "spritename", "type", "load":
		// These are for the model tool alone.
	default:
		return false
	}
	in.skipLine()
	return true
}

func (p *preprocessor) nameFrame(name *token) {
	frame := &ast.Frame{Name: name.text, Pos: name.pos, Value: p.frames.next}
	p.frames.byName[frame.Name], p.frames.byLowerCase[strings.ToLower(frame.Name)] = frame, frame
	p.program.Frames = append(p.program.Frames, frame)
}

func (p *preprocessor) findFrame(t *token) *ast.Frame {
	name := t.text[1:]
	frame := p.frames.byName[name]
	if frame == nil {
		if frame = p.frames.byLowerCase[strings.ToLower(name)]; frame != nil {
			p.messages.Warnf(t.pos, "%s is declared as $%s", t.text, frame.Name)
		}
	}
	if frame == nil {
		p.messages.Errorf(t.pos, "%s is in no $frame line", t.text)
		return &ast.Frame{Name: name}
	}
	if frame.Pos.File != t.pos.File && p.settings&ast.QuietStaleFrame == 0 {
		p.messages.Warnf(t.pos, "%s is a frame of another file, %s", t.text, frame.Pos.FileName())
	}
	return frame
}
