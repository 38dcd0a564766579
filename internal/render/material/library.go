// Package material turns a game's materials/*.mtr, and the programs and images
// that they name, into the stream.Shading that a frame is drawn with.
//
//	parse    every .mtr file, after the engine's own                 package mtr
//	choose   the materials that the level shows, and the effects
//	         that have been switched on                              wants.go
//	link     each stage to a version of its program, and each of
//	         the program's parameters and textures to a value        build.go, link.go
//
// That is done again, on another goroutine, whenever a file is saved or the
// level changes; frames go on with the old Shading until the new one is whole.
// Translations are kept by the hash of their source, failures too, so only what
// was edited costs anything. The C engine has no counterpart.
package material

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/shader/files"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/format/mtr"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/vfs"
)

// MaxCvars is the most that files can declare.
const MaxCvars = 256

// Library is one search path's materials. Its methods belong to the goroutine that records frames.
type Library struct {
	console  *console.Console
	enabled  *console.Var
	builder  builder // its goroutine's, while there is a build
	versions *versions
	declared int

	built    result
	vars     map[string]*console.Var // that the expressions read
	wants    wants
	outdated bool // wants or files have changed since the last build began
	reload   reload
	building chan result // nil if there is no build
}

// reload says why files are read again.
type reload uint8

const (
	notReloading reload = iota
	fileSaved
	commanded
)

// NewLibrary reads a search path's materials, declares their cvars, and adds its commands.
func NewLibrary(game *vfs.FS, con *console.Console) *Library {
	l := &Library{
		console: con, versions: newVersions(&con.Log),
		enabled: con.AddVar("r_materials", "1", console.Archive, "Draw the stages of materials, and projected lights."),
	}
	l.builder = builder{files: game, versions: l.versions, translate: files.Pair.Translate}
	for _, name := range []string{"reloadMaterials", "reloadGLSLprograms", "reloadARBprograms"} {
		con.AddCommand(name, "Read materials, their programs and their images again.", func(console.Args) { l.reload, l.outdated = commanded, true })
	}
	con.AddCommand("reportShaderPrograms", "List each version of the materials' programs, and how it has fared.", func(console.Args) {
		l.settle()
		con.Print(l.versions.report())
	})
	l.Open()
	return l
}

// Open reads the search path anew, before a game's scripts set the cvars that it declares.
func (l *Library) Open() {
	l.wants, l.outdated = wants{}, false
	l.versions.forgetReports()
	l.adopt(l.builder.build(l.request()))
}

// Add gives the engine a file of its own, such as "materials/x.mtr" or "glprogs/x.wgsl", in every game. A game's file of that name replaces it.
func (l *Library) Add(name, text string) {
	l.await()
	name = strings.ToLower(name)
	l.builder.added = append(slices.DeleteFunc(l.builder.added, func(f mtr.File) bool { return f.Name == name }), mtr.File{Name: name, Text: text})
	l.outdated = true
	l.settle()
}

// Close lets go of the search path, until the next Open.
func (l *Library) Close() {
	l.await()
	l.builder.watcher.close()
}

// Record gives a frame, whose scene and resources are set, its Shading. If the
// picture is to be kept it waits for all that the frame needs; otherwise it never waits.
func (l *Library) Record(f *stream.Frame) {
	l.versions.clock.Add(1)
	if l.builder.watcher.settled() {
		l.reload, l.outdated = max(l.reload, fileSaved), true
	}
	select {
	case r := <-l.building:
		l.adopt(r)
	default:
	}
	for l.look(f); f.Capture != nil || f.CaptureTargets != nil; l.look(f) {
		if !l.outdated && l.building == nil {
			break
		}
		l.settle()
	}
	l.begin()
	f.Shading = l.built.shading
}

// look gives the frame its cvars, and notes what it needs.
func (l *Library) look(f *stream.Frame) {
	if f.Cvars == nil {
		f.Cvars = map[string]float32{}
	}
	clear(f.Cvars)
	for name, v := range l.vars {
		f.Cvars[name] = v.Float()
	}
	l.outdated = l.wants.update(f, l.built.set, l.enabled.Bool()) || l.outdated
}

// begin starts a build if one is due, and the last is done.
func (l *Library) begin() {
	if !l.outdated || l.building != nil {
		return
	}
	request, done := l.request(), make(chan result, 1)
	l.building, l.outdated, l.reload = done, false, notReloading
	go func() { done <- l.builder.build(request) }()
}

func (l *Library) request() request {
	r := request{wants: l.wants, reload: l.reload, cvars: map[string]bool{}}
	r.effects = maps.Clone(r.effects)
	for _, v := range l.console.Vars() {
		r.cvars[strings.ToLower(v.Name)] = v.Flags&console.Secret == 0
	}
	return r
}

func (l *Library) await() {
	if l.building != nil {
		l.adopt(<-l.building)
	}
}

// settle waits until all that has been asked for is built.
func (l *Library) settle() {
	l.await()
	l.begin()
	l.await()
}

func (l *Library) adopt(r result) {
	l.built, l.building = r, nil
	for _, c := range r.set.Cvars {
		switch {
		case l.console.Var(c.Name) != nil:
		case l.console.Command(c.Name) != nil:
			l.versions.warn(nil, "cvar "+c.Name+" cannot be declared, as that is a command")
		case l.declared == MaxCvars:
			l.versions.warn(nil, fmt.Sprintf("materials can declare at most %d cvars", MaxCvars))
		default:
			l.console.AddVar(c.Name, c.Default, console.Archive, c.Help)
			l.declared++
		}
	}
	l.vars = map[string]*console.Var{}
	for _, name := range r.cvars {
		if v := l.console.Var(name); v != nil && v.Flags&console.Secret == 0 {
			l.vars[name] = v
		}
	}
}
