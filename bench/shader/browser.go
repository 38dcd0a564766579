//go:build linux

package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"syscall"
	"time"
)

// page compiles each module, and posts a list of their first errors.
const page = `<script type="module">
const device = await (await navigator.gpu.requestAdapter()).requestDevice(), faults = [];
for (const code of await (await fetch("/modules")).json()) {
	device.pushErrorScope("validation");
	device.createShaderModule({code});
	faults.push((await device.popErrorScope())?.message ?? "");
}
await fetch("/faults", {method: "POST", body: JSON.stringify(faults)});
</script>`

func checkInBrowser(browser string, trials []*trial) error {
	modules := []string{"fn wrong() -> f32 { return 1u; }"} // shows that the browser does object
	for _, t := range trials {
		modules = append(modules, t.module)
	}
	answer := make(chan []string, 1)
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, page) })
	mux.HandleFunc("GET /modules", func(w http.ResponseWriter, _ *http.Request) { _ = json.NewEncoder(w).Encode(modules) })
	mux.HandleFunc("POST /faults", func(_ http.ResponseWriter, r *http.Request) {
		var faults []string
		_ = json.NewDecoder(r.Body).Decode(&faults) // a short list is an error below
		answer <- faults
	})
	server := httptest.NewServer(mux)
	defer server.Close()
	profile, err := os.MkdirTemp("", "shader")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(profile) }()

	ctx, stop := context.WithTimeout(context.Background(), 10*time.Minute)
	defer stop()
	cmd := exec.CommandContext(ctx, browser, "--headless", "--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader",
		"--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--user-data-dir="+profile, server.URL)
	if os.Getuid() == 0 {
		cmd.Args = append(cmd.Args, "--no-sandbox")
	}
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	if err := cmd.Start(); err != nil {
		return err
	}
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	var faults []string
	select {
	case faults = <-answer:
		stop()
		<-ended
	case err := <-ended:
		return errors.Join(fmt.Errorf("%s ended without an answer", browser), err)
	}
	if len(faults) != len(modules) || faults[0] == "" {
		return fmt.Errorf("%s did not check the modules", browser)
	}
	return verdict("Chromium", trials, func(i int) error {
		if fault := faults[i+1]; fault != "" {
			return errors.New(fault)
		}
		return nil
	})
}
