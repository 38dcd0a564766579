package main

import (
	"errors"
	"os"
	"runtime"
	"testing"

	"github.com/temblor-engine/temblor/internal/testenv"
)

func TestMain(m *testing.M) {
	playRole()
	os.Exit(m.Run())
}

func TestAKillInMidWriteLeavesTheEarlierFile(t *testing.T) {
	if _, err := killWhileWriting(t.TempDir(), 2); err != nil {
		t.Fatal(err)
	}
}

func TestAFullOrReadOnlyDiskLosesNothingAndIsReported(t *testing.T) {
	if _, err := checkDisk(t.TempDir()); errors.Is(err, errNoMounts) {
		testenv.Missing(t, "mount namespaces")
	} else if err != nil {
		t.Fatal(err)
	}
}

func TestALevelIsForgottenWhenItIsLeft(t *testing.T) {
	// Each processor's painter grows its buffers when it first gets work, which over so few levels would pass for a leak.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	s, err := begin(t.TempDir(), "-renderer soft", nil)
	if err != nil {
		t.Fatal(err)
	}
	report, err := s.changeLevels(4, "start", "dm1")
	if err = errors.Join(err, s.Close()); err != nil {
		t.Fatal(err, report)
	}
}
