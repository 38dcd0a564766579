//go:build !js

package host

import (
	"context"

	"github.com/temblor-engine/temblor/internal/platform"
)

// play runs frames in a window. On a desktop the host's own clock paces them.
func (h *Host) play(ctx context.Context, _ *platform.Window) error { return h.loop(ctx) }
