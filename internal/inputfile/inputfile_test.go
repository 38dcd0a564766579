package inputfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAFileIsReadUpToTheLimitAndNoFurther(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.map")
	if _, err := Read(path); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file: %v", err)
	}
	if err := os.WriteFile(path, []byte("12345"), 0o600); err != nil {
		t.Fatal(err)
	}
	if data, err := read(path, 5); string(data) != "12345" || err != nil {
		t.Errorf("at the limit: %q, %v", data, err)
	}
	if data, err := read(path, 4); data != nil || err == nil || !strings.Contains(err.Error(), "a.map: is larger than the limit of 4 bytes") {
		t.Errorf("past it: %q, %v", data, err)
	}
}
