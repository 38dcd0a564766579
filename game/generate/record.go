package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	levels "github.com/temblor-engine/temblor/game/maps"
	"github.com/temblor-engine/temblor/game/maps/kit"
	"github.com/temblor-engine/temblor/game/playtest"
	"github.com/temblor-engine/temblor/internal/host"
)

// The attract demo is the start of the recorded run of one level.
const (
	demoLevel   = "e1m1"
	demoSeconds = 27
)

// record has the bot finish each level that has a route, keeps its input for the tests, and adds the demo to the game.
func record(game files) (err error) {
	dir, err := os.MkdirTemp("", "temblor")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	if err := writeAll(filepath.Join(dir, "id1"), game); err != nil {
		return err
	}
	for _, level := range levels.Levels() {
		if len(level.Route) == 0 {
			continue
		}
		if err := finish(dir, level); err != nil {
			return err
		}
		input, err := os.ReadFile(filepath.Join(dir, level.Name))
		if err != nil {
			return err
		}
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		_, err = w.Write(input)
		if err := errors.Join(err, w.Close(), writeAll("playtest/testdata", files{level.Name + ".input.gz": packed.Bytes()})); err != nil {
			return err
		}
	}
	game["demo1.dem"], err = film(dir)
	return err
}

// finish tries seeds until the bot lives to leave a level, and records that run in a file named after it.
func finish(dir string, level *kit.Level) (failures error) {
	const tries = 12
	for seed := 1; seed <= tries; seed++ {
		var console strings.Builder
		session, err := playtest.Start(level.Name, &console, "-basedir", dir, "-userdir", filepath.Join(dir, "user", level.Name, strconv.Itoa(seed)),
			"-seed", strconv.Itoa(seed), "-recordinput", filepath.Join(dir, level.Name))
		if err != nil {
			return err
		}
		result, err := session.Play(level.Route)
		if err == nil {
			fmt.Printf("%s: finished in %.0f seconds with %d of %d kills and %d health (seed %d)\n",
				level.Name, result.Seconds, result.Kills, result.Monsters, result.Health, seed)
			return nil
		} else if result.Seconds == 0 {
			return fmt.Errorf("%w:\n%s", err, &console)
		}
		failures = errors.Join(failures, err)
	}
	return failures
}

func film(dir string) ([]byte, error) {
	user := filepath.Join(dir, "user", "film")
	session, err := playtest.Start(demoLevel, io.Discard, "-basedir", dir, "-userdir", user, "-replayinput", filepath.Join(dir, demoLevel), "+record", "demo1")
	if err != nil {
		return nil, err
	}
	for range int(demoSeconds / host.TickSeconds) {
		session.Frame(host.TickSeconds)
	}
	if err := session.Close(); err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(user, "id1", "demo1.dem"))
}
