package inputfile

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestWhatTellsNoSizeIsBoundedToo(t *testing.T) {
	if _, err := Read("/dev/zero"); err == nil || !strings.Contains(err.Error(), "is a device") {
		t.Errorf("a device: %v", err)
	}
	for most, want := range map[int64]string{5: "12345<nil>", 4: "limit of 4 bytes"} {
		r, w, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		defer r.Close()
		fmt.Fprint(w, "12345")
		w.Close()
		if data, err := read(fmt.Sprint("/dev/fd/", r.Fd()), most); !strings.Contains(fmt.Sprint(string(data), err), want) {
			t.Errorf("a pipe of 5 bytes, with room for %d: %q, %v", most, data, err)
		}
	}
}
