package host

import (
	"fmt"
	"runtime"
	"strings"

	"github.com/temblor-engine/temblor/internal/platform/crash"
)

// reportCrashes has a crash of the process leave a report in the user directory, until the function that it returns is called.
func (h *Host) reportCrashes() (withdraw func()) {
	if runtime.GOOS == "js" { // the page shows the stack
		return func() {}
	}
	for _, path := range crash.Collect(h.data.UserDir) {
		h.Console.Warnf("an earlier run crashed; its report is %s\n", path)
	}
	report, err := crash.Begin(h.data.UserDir, Version)
	if err != nil {
		h.Console.Warnf("the user directory cannot be written to: %v\n", err)
		return func() {}
	}
	h.crashReport = report
	return report.Withdraw
}

func (h *Host) noteLevel(file string) {
	if h.crashReport != nil {
		// On a full disk the player hears of it when something that matters is lost.
		_ = h.crashReport.Note(fmt.Sprintf("Game: %s\nLevel: %s\n", strings.Join(h.files.Games(), " "), file))
	}
}
