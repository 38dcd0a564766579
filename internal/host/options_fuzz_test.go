package host

import (
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/protocol"
)

func FuzzCommandLine(f *testing.F) {
	f.Add("-game\na\n-dedicated\n4\n+name\n\"a; b\n-width\n640\n-qcdbg\n:1\n-pinrandom\n.5\n+forward\n-1")
	f.Fuzz(func(t *testing.T, lines string) {
		o, err := ParseArgs(strings.Split(lines, "\n"))
		if err == nil && (max(o.Dedicated, o.Listen) > protocol.MaxClients || max(o.Width, o.Height) > maxSide || min(o.Dedicated, o.Listen, o.Width, o.Height, o.Port) < 0) {
			t.Errorf("accepted %+v", o)
		}
	})
}
