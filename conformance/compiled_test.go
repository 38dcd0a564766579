package conformance

import (
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/compile/build"
	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/server"
	"github.com/temblor-engine/temblor/internal/server/servertest"
)

// compileProbe builds a probe with our own compiler, and returns the file.
func compileProbe(t *testing.T, name string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/lib")); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, name+".qc"), read(t, "testdata/"+name+".qc"), 0o644); err != nil {
		t.Fatal(err)
	}
	var messages diag.List
	salt := fmt.Sprint("SALT=", crc32.ChecksumIEEE([]byte(name))&0xffff)
	programs := build.Source{Dir: dir, File: name + ".qc"}.Compile(build.Options{Defines: []string{salt}}, &messages)
	if err := messages.Err(); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(programs[0].Path, programs[0].Data, 0o644); err != nil {
		t.Fatal(err)
	}
	return programs[0].Path
}

// The expected files come from fteqcc's unoptimised builds, so they also judge our compiler and its optimiser.
func TestProbesPrintTheSameWhenWeCompileThem(t *testing.T) {
	sources, _ := filepath.Glob("testdata/*.qc")
	usesAsm := regexp.MustCompile(`\basm\s*\{`)
	for _, source := range sources {
		text, name := read(t, source), strings.TrimSuffix(filepath.Base(source), ".qc")
		if usesAsm.Match(text) {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := parseProbe(string(text))
			opts := server.Options{Protocol: protocol.FitzQuake}
			if !p.listen {
				opts.Dedicated, opts.MaxClients = true, 2
			}
			var output strings.Builder
			g, err := servertest.New(servertest.Config{Files: gameFiles(t, compileProbe(t, name)), Output: &output, Options: opts})
			if err != nil {
				t.Fatal(err)
			}
			if err := p.play(g); (err == nil) != (p.failure == nil) || err != nil && !p.failure.MatchString(err.Error()) {
				t.Errorf("the error is %v, and should match %v", err, p.failure)
			}
			compare(t, tagged(output.String()), strings.Split(strings.TrimSuffix(string(read(t, "testdata/"+name+".expected")), "\n"), "\n"))
		})
	}
}
