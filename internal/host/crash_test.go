package host

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/console"
)

const crashVariable = "TEMBLOR_TEST_CRASH"

// runAsProgram runs an engine to its end, with a command that calls meanwhile. With no script, its set-up calls it.
func runAsProgram(t *testing.T, base, script string, meanwhile func()) string {
	t.Helper()
	o, err := ParseArgs([]string{"-basedir", base, "-userdir", filepath.Join(base, "user"), "-headless", "-renderer", "none"})
	if err != nil {
		t.Fatal(err)
	}
	o.Script = script
	o.Mod.Setup = func(h *Host) error {
		h.Console.AddCommand("meanwhile", "", func(console.Args) { meanwhile() })
		if script == "" {
			meanwhile()
		}
		return nil
	}
	var out bytes.Buffer
	if err := RunProgram(t.Context(), o, strings.NewReader(""), &out, &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestACrashLeavesAReportWithVersionLevelAndStack(t *testing.T) {
	if how, base, ok := strings.Cut(os.Getenv(crashVariable), " "); ok {
		runAsProgram(t, base, "map cf_cell\nwait\nmeanwhile\nquit\n", map[string]func(){
			"here":      func() { panic("a slip") },
			"elsewhere": func() { go panic("a slip"); select {} },
			"killed":    func() { os.Exit(9) },
		}[how])
		return
	}
	base := install(t)
	reports := func() []string {
		names, _ := filepath.Glob(filepath.Join(base, "user", "crash-*"))
		return names
	}
	for _, how := range []string{"here", "elsewhere", "killed"} {
		child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), crashVariable+"="+how+" "+base)
		if out, err := child.CombinedOutput(); err == nil || len(reports()) != 1 {
			t.Fatalf("%s: %v, and reports %v:\n%s", how, err, reports(), out)
		}
		said, left := runAsProgram(t, base, "quit\n", nil), reports()
		if how == "killed" {
			if left != nil || strings.Contains(said, "crashed") {
				t.Errorf("a kill was taken for a crash: %v\n%s", left, said)
			}
			continue
		}
		if len(left) != 1 || !strings.Contains(said, left[0]) {
			t.Fatalf("%s: the next run left %v, and said:\n%s", how, left, said)
		}
		report := get(t, left[0], "")
		for _, want := range []string{Version, "Game: id1", "Level: maps/cf_cell.bsp", "panic: a slip", "crash_test.go"} {
			if !strings.Contains(report, want) {
				t.Errorf("%s: %q is not in:\n%s", how, want, report)
			}
		}
		if said := runAsProgram(t, base, "quit\n", nil); strings.Contains(said, "crashed") || os.Remove(left[0]) != nil {
			t.Errorf("%s: the report was announced twice, or lost:\n%s", how, said)
		}
	}

	runAsProgram(t, base, "meanwhile\nquit\n", func() {
		if runAsProgram(t, base, "quit\n", nil); len(reports()) != 1 {
			t.Errorf("a second engine did not leave the first one's report alone: %v", reports())
		}
	})
}

func TestACrashWhileStartingLeavesAReport(t *testing.T) {
	if base := os.Getenv(crashVariable); base != "" {
		runAsProgram(t, base, "", func() { panic("a slip") })
	}
	base := install(t)
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), crashVariable+"="+base)
	out, err := child.CombinedOutput()
	if said := runAsProgram(t, base, "quit\n", nil); !strings.Contains(said, "an earlier run crashed") {
		t.Errorf("the next run said:\n%s\nafter %v:\n%s", said, err, out)
	}
}

func TestWhatIsLostOnQuittingIsKeptForThePlayerToRead(t *testing.T) {
	base := install(t)
	for _, blocked := range []string{"", "config.cfg", "d.dem"} {
		e := launch(t, base, "-userdir", t.TempDir())
		e.play("record d cf_cell")
		if blocked != "" {
			put(t, e.data.UserDir, "id1/"+blocked+"/in the way", "")
		}
		lastWords, err := e.closeAloud()
		if e.stop = func() {}; err != nil || !strings.Contains(lastWords, blocked) || (lastWords == "") != (blocked == "") {
			t.Errorf("with %q blocked: %q, %v", blocked, lastWords, err)
		}
	}
}
