// Command editors has Neovim use the kit as a person would, set up by editors/nvim.
//
//	go run ./bench/editors -nvim nvim -dap nvim-dap -base librequake -id idqc copper/src ...
//
// Neovim's own LSP client edits id's QuakeC and each other mod named, and times
// the diagnostics. With -dap, nvim-dap debugs id's QuakeC and the built-in game's
// Go, each in the simulator and in the engine. Sources are copied, and never
// written to. The exit status is 1 if any step fails.
package main

import (
	"bufio"
	"embed"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"

	"github.com/temblor-engine/temblor/bench/internal/proc"
)

//go:embed *.lua
var scripts embed.FS

type bench struct {
	nvim, dap, base, id string
	checkout, scratch   string
}

// job is what a script is told, as JSON.
type job struct {
	Qcmod    string `json:"qcmod"`
	Source   string `json:"source"`
	Language string `json:"language,omitempty"`
	Port     int    `json:"port,omitempty"` // of an engine to attach to
}

func main() {
	var b bench
	flag.StringVar(&b.nvim, "nvim", "nvim", "Neovim 0.11 or later")
	flag.StringVar(&b.dap, "dap", "", "a checkout of github.com/mfussenegger/nvim-dap")
	flag.StringVar(&b.base, "base", "", "the folder that holds id1, for QuakeC in the engine (required with -dap)")
	flag.StringVar(&b.id, "id", "", "the folder of id's QuakeC (required)")
	flag.Parse()
	if b.id == "" || b.dap != "" && b.base == "" {
		flag.Usage()
		os.Exit(2)
	}
	if err := b.run(flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "editors:", err)
		os.Exit(1)
	}
}

func (b *bench) in(names ...string) string {
	return filepath.Join(append([]string{b.scratch}, names...)...)
}

func (b *bench) run(mods []string) (err error) {
	if b.checkout, err = proc.Checkout(); err != nil {
		return err
	}
	if b.scratch, err = os.MkdirTemp("", "editors"); err != nil {
		return err
	}
	defer os.RemoveAll(b.scratch)
	_, err = proc.Run(b.checkout, "go", "build", "-o", b.scratch, "./cmd/qcmod", "./cmd/temblor")
	if err = errors.Join(err, os.CopyFS(b.scratch, scripts)); err != nil {
		return err
	}
	var failures []error
	for i, mod := range append([]string{b.id}, mods...) {
		fmt.Println("LSP,", mod)
		copied := b.in("mod " + strconv.Itoa(i))
		if err = os.CopyFS(copied, os.DirFS(mod)); err == nil {
			err = b.script("lsp.lua", job{Source: copied})
		}
		failures = append(failures, err)
	}
	if b.dap == "" {
		return errors.Join(failures...)
	}
	for _, j := range []job{{Source: b.in("mod 0"), Language: "quakec"}, {Source: filepath.Join(b.checkout, "game", "logic"), Language: "go"}} {
		fmt.Printf("DAP, %s in the simulator\n", j.Language)
		failures = append(failures, b.script("dap.lua", j))
		fmt.Printf("DAP, %s in the engine\n", j.Language)
		failures = append(failures, b.attach(j))
	}
	return errors.Join(failures...)
}

func (b *bench) script(name string, j job) error {
	j.Qcmod = b.in("qcmod")
	text, _ := json.Marshal(j) // strings and a number cannot fail
	cmd := exec.Command(b.nvim, "--clean", "--headless", "-n", "-l", b.in("run.lua"), b.in(name), string(text), filepath.Join(b.checkout, "editors", "nvim"), b.dap)
	cmd.Env = append(os.Environ(), "XDG_STATE_HOME="+b.scratch, "XDG_CACHE_HOME="+b.scratch)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%s on %s: %w", name, j.Source, err)
	}
	return nil
}

// attach starts an engine that waits for a debugger, and runs the script on it.
func (b *bench) attach(j job) error {
	if _, err := proc.Run("", b.in("qcmod"), "build", j.Source, "-o", b.in("user", j.Language, "progs.dat")); err != nil {
		return err
	}
	data := []string{"-builtin"}
	if j.Language == "quakec" {
		data = []string{"-basedir", b.base}
	}
	engine := exec.Command(b.in("temblor"), append(data, "-userdir", b.in("user"), "-game", j.Language,
		"-headless", "-renderer", "soft", "-width", "320", "-height", "200", "-qcdbg", "0", "-qcdbg-wait", "+host_maxfps", "30", "+map", "start")...)
	output, err := engine.StdoutPipe()
	if engine.Stderr = os.Stderr; err != nil {
		return err
	} else if err := engine.Start(); err != nil {
		return err
	}
	for lines := bufio.NewScanner(output); j.Port == 0 && lines.Scan(); {
		_, _ = fmt.Sscanf(lines.Text(), "Waiting for a debugger on 127.0.0.1:%d", &j.Port) // most lines are something else
	}
	go func() { _, _ = io.Copy(io.Discard, output) }()
	if err = errors.New("the engine did not wait for a debugger"); j.Port != 0 {
		err = b.script("dap.lua", j)
	}
	return errors.Join(err, engine.Process.Signal(os.Interrupt), engine.Wait())
}
