package diag

import (
	"testing"
)

// Limits: diag.MaxMessages.
func TestWarningsPastTheLimitAreCountedAndHideNoError(t *testing.T) {
	var l List
	for i := range 1500 {
		l.Warnf(Pos{}, "warning %d", i)
	}
	l.Errorf(Pos{}, "the error")
	if len(l.Messages) != 1001 || l.Count(Warning) != 1500 || l.Err() == nil {
		t.Errorf("%d messages of %d warnings, and the error is %v", len(l.Messages), l.Count(Warning), l.Err())
	}
}
