package main

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"
)

// A session is a qcmod that is running, or has run.
type session struct {
	t     *testing.T
	input io.WriteCloser
	done  chan error

	mu   sync.Mutex
	text strings.Builder
	seen int
}

func (s *session) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.Write(p)
}

func (s *session) unread() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.String()[s.seen:]
}

func launch(t *testing.T, args ...string) *session {
	from, to, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	s, root := &session{t: t, input: to, done: make(chan error, 1)}, newRoot()
	root.SetArgs(withDoubleDashes(root, args))
	root.SetIn(from)
	root.SetOut(s)
	root.SetErr(s)
	go func() { s.done <- root.ExecuteContext(t.Context()) }()
	t.Cleanup(func() {
		s.finish()
		_ = from.Close()
	})
	return s
}

func (s *session) send(line string) { _, _ = io.WriteString(s.input, line+"\n") } // if it has ended, expect says so

// expect waits for text that comes after what was last expected. It waits five minutes, since a first build may be slow.
func (s *session) expect(text string) (skipped string) {
	s.t.Helper()
	for tries := 0; !strings.Contains(s.unread(), text); tries++ {
		if len(s.done) > 0 && !strings.Contains(s.unread(), text) || tries == 5*60*100 {
			s.t.Fatalf("%q does not come in:\n%s", text, s.unread())
		}
		time.Sleep(10 * time.Millisecond)
	}
	skipped, _, _ = strings.Cut(s.unread(), text)
	s.seen += len(skipped) + len(text)
	return skipped
}

func (s *session) finish() {
	s.t.Helper()
	_ = s.input.Close()
	err := <-s.done
	if s.done <- nil; err != nil {
		s.t.Fatalf("%v:\n%s", err, s.unread())
	}
}

func replaceIn(t *testing.T, file, old, replacement string) {
	t.Helper()
	text, err := os.ReadFile(file)
	if err != nil || !strings.Contains(string(text), old) {
		t.Fatalf("%s lacks %q: %v", file, old, err)
	}
	writeTree(t, map[string]string{file: strings.Replace(string(text), old, replacement, 1)})
}

// checkout is found before any test changes the working folder.
var checkout, _ = filepath.Abs("../..")

// TestTutorial does what each block of docs/modding.md says, to the file that was last named before it.
func TestTutorial(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(checkout, "docs", "modding.md"))
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	r := reader{t: t}
	parts := strings.Split(strings.ReplaceAll(string(page), "\r\n", "\n"), "```")
	for i := 1; i < len(parts); i += 2 {
		kind, block, _ := strings.Cut(parts[i], "\n")
		file := ""
		if names := regexp.MustCompile("`(\\w+/[\\w.]+)`:\\s*$").FindStringSubmatch(parts[i-1]); names != nil {
			file = names[1]
		}
		switch kind {
		case "console":
			for line := range strings.Lines(block) {
				r.follow(strings.TrimSuffix(line, "\n"))
			}
		case "diff":
			old, replacement, _ := strings.Cut(block[1:], "\n+")
			replaceIn(t, file, old+"\n", replacement)
		default:
			writeTree(t, map[string]string{file: block})
		}
	}
	r.end()
	if r.commands < 7 {
		t.Errorf("the page has only %d commands", r.commands)
	}
}

type reader struct {
	t        *testing.T
	running  *session
	watching bool
	commands int
}

func (r *reader) follow(line string) {
	switch words := strings.Fields(line); {
	case strings.HasPrefix(line, "$ cd "):
		r.end()
		r.t.Chdir(words[2])
		shareTheEngine(r.t)
	case strings.HasPrefix(line, "$ qcmod "):
		r.end()
		if r.watching = words[2] == "watch"; r.watching {
			words = append(words, "--", "-headless", "-renderer", "none", "-userdir", r.t.TempDir(), "+map", "start")
		} else if words[2] == "init" {
			words = append(words, "-engine", checkout)
		}
		r.running, r.commands = launch(r.t, words[2:]...), r.commands+1
	case words[0] == "(sim)":
		r.running.send(strings.TrimPrefix(line, "(sim) "))
	case words[0] == "mygame:" && runtime.GOOS == "windows":
		r.running.expect(strings.Replace(line, ":", ".exe:", 1))
	default:
		r.running.expect(line)
	}
}

func (r *reader) end() {
	if r.watching {
		r.tryFaultsAndArt()
		r.running.send("quit")
	}
	if r.running != nil {
		r.running.finish()
	}
	r.running, r.watching = nil, false
}

// tryFaultsAndArt checks the rest of what the page says of watching, while there is a game to watch.
func (r *reader) tryFaultsAndArt() {
	t, s := r.t, r.running
	replaceIn(t, "logic/railgun.go", "g.fireRail()", "g.fireRial()")
	s.expect("railgun.go:22")
	s.send("mapname")
	s.expect(`"mapname" is "start"`)
	replaceIn(t, "logic/railgun.go", "g.fireRial()", "g.fireRail()")
	s.expect("Reloaded.")

	other, err := os.ReadFile("textures/brick.png")
	if err != nil {
		t.Fatal(err)
	}
	writeTree(t, map[string]string{"textures/unused.png": string(other)})
	s.expect("textures: made")
	writeTree(t, map[string]string{"assets/sound/new/a.wav": "in a new folder"})
	if said := s.expect("a.wav: made"); strings.Contains(said, ": made") {
		t.Errorf("a texture that the map does not use has led to more work:\n%s", said)
	}
	s.expect("Reloaded.")
	writeTree(t, map[string]string{"textures/ashlar.png": string(other)})
	s.expect("maps/start.map: made")
	s.expect("Reloaded.")
}
