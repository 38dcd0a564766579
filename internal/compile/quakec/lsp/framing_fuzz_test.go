package lsp

import (
	"bufio"
	"bytes"
	"testing"
)

func FuzzFraming(f *testing.F) {
	f.Add([]byte(frame(`{"id":0}`)))
	f.Add([]byte("Content-Length: 67108864\r\n\r\n{}"))
	f.Fuzz(func(t *testing.T, stream []byte) {
		if body, err := readMessage(bufio.NewReader(bytes.NewReader(stream))); err == nil && !bytes.Contains(stream, body) {
			t.Errorf("%q was never sent", body)
		}
	})
}
