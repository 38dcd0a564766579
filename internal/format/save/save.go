// Package save reads and writes saved games.
//
// A save is text: a header with one value a line, then the game logic's globals
// and every entity as blocks of keys and values, like a map's. It holds no
// memory image, so any engine that runs the same game logic can load it. Its
// counterpart in the C engine is in host_cmd.c.
package save

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/ent"
)

// The versions. The re-release's adds the name of the game.
const (
	Version          = 5
	VersionRerelease = 6
)

const (
	commentLength = 39
	titleLength   = 22
	notePrefix    = "// temblor "
	modelLine     = "sv.model_precache"
	maxModels     = 1 << 16
)

// Header is what comes before the blocks: enough for a menu.
type Header struct {
	Game        string // the mod, in a re-release save; Encode does not write it
	Comment     string // as stored, with underscores for spaces
	SpawnParms  [16]float32
	Skill       int
	Map         string
	Time        float64
	LightStyles [64]string
}

// File is a saved game.
type File struct {
	Header
	Globals  ent.Entity
	Entities []ent.Entity // by number; one with no pairs is free
	// Models names the models by number, if the file does; a part of the map has no name here.
	Models []string
	// Notes is state that the format has no place for. It is written as
	// comments, which other engines skip. A key is one word, a value one line.
	Notes ent.Entity
}

// Comment returns the line that load menus show.
func Comment(title string, killed, total int) string {
	text := []byte(title[:min(len(title), titleLength)])
	text = fmt.Appendf(text, "%*skills:%3d/%3d%*s", titleLength-len(text), "", killed, total, commentLength, "")
	for i, c := range text {
		if c <= ' ' {
			text[i] = '_'
		}
	}
	return string(text[:commentLength])
}

// Encode returns the game in the layout that every engine loads.
func (f *File) Encode() []byte {
	out := fmt.Appendf(nil, "%d\n%s\n", Version, oneWord(f.Comment, "_"))
	for _, parm := range f.SpawnParms {
		out = append(strconv.AppendFloat(out, float64(parm), 'f', -1, 32), '\n')
	}
	out = fmt.Appendf(out, "%d\n%s\n%s\n", f.Skill, f.Map, strconv.FormatFloat(f.Time, 'f', -1, 64))
	for _, style := range f.LightStyles {
		out = append(append(out, oneWord(style, "m")...), '\n')
	}
	out = f.Globals.Append(out)
	for i := range f.Entities {
		out = f.Entities[i].Append(out)
	}
	for index, name := range f.Models {
		if name != "" && name[0] != '*' && !strings.ContainsAny(name, "\"}\n") {
			out = fmt.Appendf(out, "// %s %d \"%s\"\n", modelLine, index, name)
		}
	}
	for _, note := range f.Notes.Pairs {
		out = AppendNote(out, note.Key, note.Value)
	}
	return out
}

// oneWord makes text safe for the C engines, which read the header word by word.
func oneWord(text, ifEmpty string) string {
	if text = strings.Join(strings.FieldsFunc(text, isSpace), "_"); text == "" {
		return ifEmpty
	}
	return text
}

func isSpace(r rune) bool { return r <= ' ' }

// DecodeHeader reads only the header.
func DecodeHeader(name string, data []byte) (Header, error) {
	r := newReader(name, data)
	h := r.header()
	return h, r.err
}

// Decode reads a saved game.
func Decode(name string, data []byte) (*File, error) {
	r := newReader(name, data)
	f := &File{Header: r.header()}
	if r.err != nil {
		return nil, r.err
	}
	blocks, err := ent.Parse(name, r.rest, r.line+1)
	if err != nil {
		return nil, err
	}
	if len(blocks) < 3 {
		return nil, fmt.Errorf("%s: is cut short: it must hold the globals, the world and a player", name)
	}
	f.Globals, f.Entities = blocks[0], blocks[1:]
	for line := range strings.Lines(r.rest[strings.LastIndexByte(r.rest, '}'):]) {
		if note, ok := strings.CutPrefix(strings.TrimSpace(line), notePrefix); ok {
			key, value, _ := strings.Cut(note, " ")
			f.Notes.Pairs = append(f.Notes.Pairs, ent.Pair{Key: key, Value: value})
		} else {
			f.noteModel(strings.TrimLeft(line, "/ "))
		}
	}
	return f, nil
}

// noteModel takes a line such as QuakeSpasm-Spiked and vkQuake write in a comment at the end, and skips any other.
func (f *File) noteModel(line string) {
	if rest, ok := strings.CutPrefix(line, modelLine+" "); ok {
		number, name, _ := strings.Cut(rest, " ")
		if index, err := strconv.Atoi(number); err == nil && index > 0 && index < maxModels {
			f.Models = append(f.Models, make([]string, max(index+1-len(f.Models), 0))...)
			f.Models[index] = strings.Trim(name, "\"\r\n ")
		}
	}
}

type reader struct {
	name, rest string
	line       int // the one last read
	err        error
}

func newReader(name string, data []byte) *reader {
	return &reader{name: name, rest: strings.TrimPrefix(string(data), "\ufeff")}
}

func (r *reader) failf(format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf("%s:%d: %s", r.name, max(r.line, 1), fmt.Sprintf(format, args...))
	}
}

func (r *reader) nextLine() (line string) {
	line, r.rest, _ = strings.Cut(r.rest, "\n")
	r.line++
	return strings.TrimFunc(line, isSpace)
}

// text returns the next line that is not blank.
func (r *reader) text(what string) string {
	for r.rest != "" {
		if line := r.nextLine(); line != "" {
			return line
		}
	}
	r.failf("the file ends before %s", what)
	return ""
}

func (r *reader) number(what string) float64 {
	text := r.text(what)
	x, err := strconv.ParseFloat(strings.Replace(text, "-nan", "nan", 1), 64)
	if err != nil {
		r.failf("expected %s, found %.20q", what, text)
	}
	return x
}

func (r *reader) header() (h Header) {
	switch version := r.number("the version of a saved game"); version {
	case Version:
	case VersionRerelease:
		h.Game = r.text("the name of the game")
	default:
		r.failf("the saved game is version %v, not %d or %d", version, Version, VersionRerelease)
	}
	h.Comment = r.text("the comment")
	for i := range h.SpawnParms {
		h.SpawnParms[i] = float32(r.number("a spawn parm"))
	}
	// Early versions of the game wrote the skill as a float.
	if skill := r.number("the skill") + 0.1; skill > 0 {
		h.Skill = int(min(skill, 3))
	}
	h.Map = r.text("the name of the map")
	if h.Time = r.number("the time"); !(h.Time >= 0 && h.Time < math.MaxFloat32) {
		r.failf("the time is %v", h.Time)
	}
	r.lightStyles(&h)
	return h
}

// lightStyles reads up to the first block. The C engines write an empty style as
// a blank line, so those count if the styles would be too few without them.
func (r *reader) lightStyles(h *Header) {
	var all, filled []string
	for r.err == nil && r.rest != "" && !strings.HasPrefix(strings.TrimLeft(r.rest, " \t"), "{") && len(filled) <= len(h.LightStyles) {
		line := r.nextLine()
		if len(all) <= len(h.LightStyles) {
			all = append(all, line)
		}
		if line != "" {
			filled = append(filled, line)
		}
	}
	if len(all) != len(h.LightStyles) {
		all = filled
	}
	if len(all) != len(h.LightStyles) {
		r.failf("expected %d light styles, found %d", len(h.LightStyles), len(all))
	}
	copy(h.LightStyles[:], all)
}
