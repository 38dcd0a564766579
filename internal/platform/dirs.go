package platform

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

// UserDir returns the default folder for the player's configs, saves, demos and
// screenshots. It may not exist yet.
func UserDir() (string, error) {
	parent, name := dataHome, "temblor"
	if runtime.GOOS != "linux" { // %AppData%, or ~/Library/Application Support
		parent, name = os.UserConfigDir, "Temblor"
	}
	dir, err := parent()
	if err != nil {
		return "", fmt.Errorf("no folder for saves (name one with -userdir): %w", err)
	}
	return filepath.Join(dir, name), nil
}

// dataHome follows the XDG Base Directory Specification, which ignores a relative path.
func dataHome() (string, error) {
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return dir, nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}

// OtherEnginesConfigs returns where Ironwail and QuakeSpasm keep a player's settings, when that is not beside the game.
func OtherEnginesConfigs() []string {
	home, err := os.UserHomeDir()
	if err != nil {
		return nil
	}
	var paths []string
	for _, dir := range []string{".ironwail", "Library/Application Support/Ironwail", "Saved Games/Ironwail"} {
		for _, edition := range []string{"", ".original", "original", ".rerelease", "rerelease"} { // a store's copies have their own
			paths = append(paths, filepath.Join(home, dir, edition, "id1", "ironwail.cfg"))
		}
	}
	for _, dir := range []string{".quakespasm", "Library/Application Support/QuakeSpasm"} {
		paths = append(paths, filepath.Join(home, dir, "id1", "config.cfg"))
	}
	return paths
}
