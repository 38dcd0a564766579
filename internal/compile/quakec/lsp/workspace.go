package lsp

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/quakec"
	"github.com/temblor-engine/temblor/internal/compile/quakec/parser"
)

// maxAscent is how many folders above a file its .src is looked for.
const maxAscent = 6

// document is a file that the editor has open, whose text counts in place of the disk's.
type document struct {
	uri, path, text string
	version         protocol.Integer
}

// workspace is the open files, and the programs that they are part of.
type workspace struct {
	defines   []string
	documents map[string]*document // by keyOf
	programs  map[start]*program   // compiled since the files that they read last changed
	wholes    map[start]*program   // the last of each that was no sketch, however old
	hasNews   bool                 // for publish
}

// start says how to compile a program.
type start struct {
	path  string // of the .src, or of a .qc that stands alone
	extra string // the path of a file to take as if it were listed last, or ""
}

func newWorkspace(defines []string) workspace {
	return workspace{defines: defines, documents: map[string]*document{}, programs: map[start]*program{}, wholes: map[start]*program{}}
}

// pathOf returns "" for a URI that is not a file's.
func pathOf(uri string) string {
	u, err := url.Parse(uri)
	if err != nil || u.Scheme != "file" {
		return ""
	}
	path := u.Path
	if u.Host != "" && u.Host != "localhost" {
		path = "//" + u.Host + path
	} else if filepath.VolumeName(strings.TrimPrefix(path, "/")) != "" {
		path = path[1:]
	}
	return filepath.Clean(filepath.FromSlash(path))
}

// keyOf gives one name to the spellings of a path that the system takes for the same.
func keyOf(path string) string {
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return strings.ToLower(path)
	}
	return path
}

func (w *workspace) uriOf(path string) string {
	if doc := w.documents[keyOf(path)]; doc != nil {
		return doc.uri
	}
	u := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	if rest, ok := strings.CutPrefix(u.Path, "//"); ok {
		u.Host, u.Path, _ = strings.Cut(rest, "/")
	}
	return u.String()
}

func (w *workspace) edit(uri, text string, version protocol.Integer) {
	if path := pathOf(uri); path != "" {
		w.documents[keyOf(path)] = &document{uri, path, text, version}
		w.hasNews = true
		maps.DeleteFunc(w.programs, func(_ start, p *program) bool {
			f := p.files[keyOf(path)]
			return p.Info == nil || f != nil && (f.Text != text || p.isOmitted(f))
		})
	}
}

func (w *workspace) close(uri string) {
	delete(w.documents, keyOf(pathOf(uri)))
	w.forget()
}

// forget has the disk read again.
func (w *workspace) forget() {
	w.hasNews = true
	clear(w.programs)
	clear(w.wholes)
}

// programsOf returns the programs that a file is part of, that of a progs.src first. A
// file that none lists is taken as the last of the nearest, since it is most likely new.
func (w *workspace) programsOf(path string) (found []*program) {
	if isSrc(path) {
		return []*program{w.program(start{path: path})}
	}
	var nearest *program
	dir := filepath.Dir(path)
	for range maxAscent {
		for _, src := range sourceLists(dir) {
			p := w.program(start{path: src})
			if nearest = cmp.Or(nearest, p); p.files[keyOf(path)] != nil {
				found = append(found, p)
			}
		}
		if found != nil || dir == filepath.Dir(dir) {
			break
		}
		dir = filepath.Dir(dir)
	}
	switch {
	case found != nil:
		return found
	case nearest == nil:
		return []*program{w.program(start{path: path})}
	case nearest.Info == nil: // it stopped short, perhaps before this file
		return []*program{nearest}
	}
	return []*program{w.program(start{nearest.path, path})}
}

func isSrc(path string) bool { return strings.EqualFold(filepath.Ext(path), ".src") }

func sourceLists(dir string) (paths []string) {
	entries, _ := os.ReadDir(dir) // what cannot be listed holds none
	for _, entry := range entries {
		if path := filepath.Join(dir, entry.Name()); strings.EqualFold(entry.Name(), "progs.src") {
			paths = slices.Insert(paths, 0, path)
		} else if isSrc(path) && !entry.IsDir() {
			paths = append(paths, path)
		}
	}
	return paths
}

// inUse returns the programs of all the open files.
func (w *workspace) inUse() (programs []*program) {
	for _, key := range slices.Sorted(maps.Keys(w.documents)) {
		for _, p := range w.programsOf(w.documents[key].path) {
			if !slices.Contains(programs, p) {
				programs = append(programs, p)
			}
		}
	}
	return programs
}

func (w *workspace) program(from start) *program {
	if whole := w.wholes[from]; w.programs[from] != nil {
		return w.programs[from]
	} else if whole != nil && whole.Info != nil {
		w.programs[from] = w.sketch(whole)
	} else {
		w.adopt(w.compile(context.Background(), from, nil))
	}
	return w.programs[from]
}

// compile takes the texts in trial, by keyOf, in place of any others. If ctx ends it stops short.
func (w *workspace) compile(ctx context.Context, from start, trial map[string]string) *program {
	p := &program{start: from, dir: filepath.Dir(from.path)}
	disk := parser.Dir(p.dir)
	p.Unit = quakec.Compile(func(name string) (string, string, error) {
		if tried, ok := trial[keyOf(p.pathOf(name))]; ok || ctx.Err() != nil {
			return name, tried, ctx.Err()
		}
		trueName, text, err := disk(name)
		if errors.Is(err, fs.ErrNotExist) {
			trueName = name
		}
		key := keyOf(p.pathOf(trueName))
		if tried, ok := trial[key]; ok {
			return trueName, tried, nil
		} else if doc := w.documents[key]; doc != nil {
			text, err = doc.text, nil
		}
		if key == keyOf(from.path) && from.extra != "" {
			way, _ := filepath.Rel(p.dir, from.extra) // it lies under the folder
			text += "\n#include \"" + filepath.ToSlash(way) + "\"\n"
		}
		return trueName, text, err
	}, filepath.Base(from.path), w.defines, &p.messages)
	p.files = map[string]*file{}
	for _, f := range p.Syntax.Files {
		path := p.pathOf(f.Name)
		p.files[keyOf(path)] = &file{File: f, path: path}
	}
	return p
}

// diagnostics returns what the programs in use have to say, by URI. Each open file has an entry.
func (w *workspace) diagnostics() map[string][]protocol.Diagnostic {
	found := map[string][]protocol.Diagnostic{}
	for _, doc := range w.documents {
		found[doc.uri] = []protocol.Diagnostic{}
	}
	type finding struct {
		uri, text string
		at        protocol.Range
	}
	seen := map[finding]bool{}
	add := func(path string, at protocol.Range, severity protocol.DiagnosticSeverity, text string) {
		if f := (finding{w.uriOf(path), text, at}); !seen[f] {
			seen[f] = true
			found[f.uri] = append(found[f.uri], protocol.Diagnostic{Range: at, Severity: &severity, Source: new("qcmod"), Message: text})
		}
	}
	addMessages := func(p *program, counts func(*file) bool) {
		for _, m := range p.messages.Messages {
			severity := protocol.DiagnosticSeverityError
			if m.Severity == diag.Warning {
				severity = protocol.DiagnosticSeverityWarning
			}
			switch f := p.fileOf(m.Pos); {
			case !counts(f):
			case f == nil:
				add(p.path, protocol.Range{}, severity, m.Text)
			case p.extra == "" || f.path == p.extra:
				add(f.path, f.span(m.Pos, max(len(wordAt(f.from(m.Pos))), 1)), severity, m.Text)
			}
		}
	}
	for _, p := range w.inUse() {
		if p.extra != "" {
			add(p.extra, protocol.Range{}, protocol.DiagnosticSeverityInformation, filepath.Base(p.path)+" does not list this file, so it is not compiled")
		}
		addMessages(p, func(f *file) bool { return !p.isOmitted(f) })
		if p.whole != nil {
			addMessages(p.whole, p.isOmitted)
		}
	}
	return found
}
