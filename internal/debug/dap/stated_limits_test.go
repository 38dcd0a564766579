package dap

import (
	"errors"
	"io"
	"net"
	"testing"
)

// Limits: dap.MaxUnread.
func TestAnEditorThatDoesNotReadIsCutOff(t *testing.T) {
	ours, theirs := net.Pipe()
	l, mebibyte := &link{stream: ours}, make([]byte, 1<<20)
	for i := range 34 {
		if _, err := l.Write(mebibyte); (err != nil) != (i > 32) {
			t.Fatalf("with %d MiB unread: %v", i, err)
		}
	}
	if _, err := theirs.Read(mebibyte); !errors.Is(err, io.EOF) {
		t.Errorf("the editor reads %v", err)
	}
}
