// Package gputest gives tests a GPU that is being watched. Software Vulkan
// draws correctly even when barriers are missing, so only the validation
// layers can tell whether a real GPU would.
package gputest

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/gogpu/naga"

	"github.com/temblor-engine/temblor/internal/gpudev"
	"github.com/temblor-engine/temblor/internal/testenv"
)

// Open returns a headless device that is closed when the test ends. Any
// validation message fails the test, which must not be a parallel one.
func Open(tb testing.TB) *gpudev.Device {
	tb.Helper()
	return OpenWarning(tb, func(message string) { tb.Error(message) })
}

// OpenWarning is Open for a test that wants the messages itself.
func OpenWarning(tb testing.TB, warn func(message string)) *gpudev.Device {
	tb.Helper()
	tb.Setenv("VK_LAYER_SETTINGS_PATH", layerSettings(tb))
	if os.Getenv("XDG_RUNTIME_DIR") == "" { // or Mesa complains
		tb.Setenv("XDG_RUNTIME_DIR", tb.TempDir())
	}
	dev, err := gpudev.Open(gpudev.Options{Validate: true, Warn: warn})
	if errors.Is(err, gpudev.ErrNoAdapter) {
		testenv.Missing(tb, "a Vulkan driver (Debian package mesa-vulkan-drivers)")
	}
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(dev.Close)
	if !dev.Validating() {
		testenv.Missing(tb, "Vulkan's validation layers (Debian package vulkan-validationlayers)")
	}
	return dev
}

// layerSettings writes a file that turns on the checking of barriers.
func layerSettings(tb testing.TB) string {
	const settings = "khronos_validation.enables = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT\n"
	return write(tb, "vk_layer_settings.txt", []byte(settings))
}

// CheckShader fails the test unless naga turns the WGSL into valid SPIR-V.
func CheckShader(tb testing.TB, source string) {
	tb.Helper()
	code, err := naga.Compile(source)
	if err != nil {
		tb.Fatal(err)
	}
	validator := testenv.Program(tb, "spirv-val", "spirv-tools")
	if out, err := exec.Command(validator, "--target-env", "vulkan1.2", write(tb, "shader.spv", code)).CombinedOutput(); err != nil {
		tb.Errorf("spirv-val: %v\n%s", err, out)
	}
}

func write(tb testing.TB, name string, data []byte) string {
	path := filepath.Join(tb.TempDir(), name)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		tb.Fatal(err)
	}
	return path
}
