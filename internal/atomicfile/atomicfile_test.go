package atomicfile

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestTheOldFileStandsUntilCommit(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "quick.sav")
	holds := func(want string) {
		t.Helper()
		if got, err := os.ReadFile(path); string(got) != want {
			t.Fatalf("holds %q (%v), want %q", got, err, want)
		}
	}
	if err := Write(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	f, err := Create(path)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := f.WriteString("half"); err != nil {
		t.Fatal(err)
	}
	holds("old")
	f.Discard()
	holds("old")
	if err := Write(path, []byte("new")); err != nil {
		t.Fatal(err)
	}
	holds("new")
	if left, _ := os.ReadDir(dir); len(left) != 1 {
		t.Errorf("left behind: %v", left)
	}
}

func TestSweepRemovesOnlyWhatWasAbandoned(t *testing.T) {
	dir := t.TempDir()
	for _, c := range []struct {
		name  string
		age   time.Duration
		stays bool
	}{{"a.sav", 2 * time.Hour, false}, {"a.sav", time.Minute, true}, {"a.sav.png", 2 * time.Hour, true}} {
		f, err := Create(filepath.Join(dir, c.name))
		if err != nil {
			t.Fatal(err)
		}
		if err := errors.Join(f.Close(), os.Chtimes(f.Name(), time.Time{}, time.Now().Add(-c.age))); err != nil {
			t.Fatal(err)
		}
		Sweep(filepath.Join(dir, "a.sav"))
		if _, err := os.Stat(f.Name()); (err == nil) != c.stays {
			t.Errorf("%+v: %v", c, err)
		}
	}
}
