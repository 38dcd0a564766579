package host

import (
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/testenv"
)

// Limits: host.maxNetworkName.
func TestALongNetworkNameIsRefused(t *testing.T) {
	var h Host
	if err := h.applyMod(&Mod{Network: strings.Repeat("n", 32)}); err != nil {
		t.Error(err)
	}
	testenv.WantError(t, h.applyMod(&Mod{Network: strings.Repeat("n", 33)}), "at most 32 bytes")
}
