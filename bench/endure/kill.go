package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
)

// killWhileWriting goes on until so many kills have come in mid-write. After every
// kill, in time or late, each file must hold just what it did or just what it was to.
func killWhileWriting(dir string, kills int) (string, error) {
	earlier, _, err := written(dir, earlierScript)
	if err != nil {
		return "", err
	}
	later, _, err := written(dir, laterScript)
	if err != nil {
		return "", err
	}
	dice, inTime, tries := rand.New(rand.NewPCG(1, 1)), 0, 0
	for ; inTime < kills; tries++ {
		if tries > 10*kills+100 {
			return "", fmt.Errorf("only %d of %d kills came in mid-write", inTime, tries)
		}
		err := errors.Join(os.RemoveAll(gameDir(dir)), os.Mkdir(gameDir(dir), 0o700))
		for name, text := range earlier {
			err = errors.Join(err, os.WriteFile(filepath.Join(gameDir(dir), name), []byte(text), 0o600))
		}
		if err == nil {
			err = killAtFirstTouch(dir, precious()[inTime%2], time.Duration(dice.IntN(300))*time.Microsecond)
		}
		if err != nil {
			return "", err
		}
		for _, name := range precious() {
			if data, err := os.ReadFile(filepath.Join(gameDir(dir), name)); string(data) != earlier[name] && string(data) != later[name] {
				return "", errors.Join(fmt.Errorf("kill %d left %s with %d bytes that are neither the old nor the new", tries, name, len(data)), err)
			}
		}
		if entries, _ := os.ReadDir(gameDir(dir)); len(entries) > len(earlier) { // the replacement was begun, and not put in place
			inTime++
		}
	}
	if _, said, err := written(dir, "+load a"); err != nil || !strings.Contains(said, "Loading game") {
		return "", fmt.Errorf("the game did not load after the last kill: %w", errors.Join(err, errors.New(said)))
	}
	if reports, _ := filepath.Glob(filepath.Join(dir, "crash-*")); reports != nil {
		return "", fmt.Errorf("kills left crash reports: %v", reports)
	}
	return fmt.Sprintf("kill: both files were whole after %d kills, of which %d came in mid-write", tries, inTime), nil
}

// killAtFirstTouch kills an engine a moment after it has begun on a file, or on one that is named after it.
func killAtFirstTouch(dir, name string, delay time.Duration) error {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	defer watcher.Close()
	if err := watcher.Add(gameDir(dir)); err != nil {
		return err
	}
	engine := play(dir, laterScript)
	if err := engine.Start(); err != nil {
		return err
	}
	defer func() { _, _ = engine.Process.Kill(), engine.Wait() }()
	for patience := time.After(time.Minute); ; {
		select {
		case event := <-watcher.Events:
			if strings.Contains(filepath.Base(event.Name), name) {
				for began := time.Now(); time.Since(began) < delay; { // a sleep is too coarse
				}
				return nil
			}
		case <-patience:
			return fmt.Errorf("the engine never wrote %s", name)
		}
	}
}
