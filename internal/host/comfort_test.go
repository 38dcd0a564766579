package host

import (
	"archive/zip"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/protocol"
)

func zipped(t *testing.T, name, contents string) string {
	var out strings.Builder
	archive := zip.NewWriter(&out)
	file, err := archive.Create(name)
	if err == nil {
		_, err = file.Write([]byte(contents))
	}
	if err != nil || archive.Close() != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestMessagesAreTranslatedFromTheReReleasesArchiveOrAModsPK3(t *testing.T) {
	base := install(t)
	put(t, base, "QuakeEX.kpf", zipped(t, "localization/loc_english.txt", "got = \"You got the {}{}\"\nkey = \"gold key\""))
	put(t, base, "id1/French.PK3", zipped(t, "Localization/loc_french.txt", "got = \"{1} Prise : {0}\"\nkey = \"clé\""))
	e := launch(t, base)
	for language, want := range map[string]string{"klingon": "You got the gold key!", "french": "! Prise : cle"} {
		e.play("language " + language + "; map cf_cell")
		e.run("impulse 28", 3)
		e.wantSaid(want)
	}
}

// Since its update of 2026, the re-release's archive holds only a placeholder, and the games have the strings.
func TestANewEpisodesStringsComeWithItsGame(t *testing.T) {
	base := install(t)
	put(t, base, "QuakeEX.kpf", zipped(t, "localization/loc_english.txt", `placeholder = "placeholder"`))
	put(t, base, "id1/localization/loc_english.txt", "got = \"Old {}{}\"\nkey = \"key\"")
	put(t, base, "episode/localization/loc_english.txt", "got = \"New {}{}\"\nkey = \"rune\"")
	e := launch(t, base, "+language", "english")
	for _, step := range [][2]string{{"", "Old key!"}, {"game episode", "New rune!"}} {
		e.run(step[0], 3)
		e.play("map cf_cell")
		e.run("impulse 28", 3)
		e.wantSaid(step[1])
	}
}

func TestAutosaveWaitsForCalmAndADeathGoesBackToIt(t *testing.T) {
	base := install(t)
	e := launch(t, base, "+sv_autosave_interval", "2")
	saved := func() bool {
		e.autosave.writing.Wait()
		_, err := os.Stat(filepath.Join(base, "user/id1/autosave/cf_yard.sav"))
		return err == nil
	}
	health := func() int32 { return e.Client().Stats[protocol.StatHealth] }
	e.play("map cf_yard")
	if e.run("give h 80; +attack", 5*72); saved() {
		t.Error("saved while firing")
	}
	if e.run("-attack", 2*72); saved() {
		t.Error("saved two seconds after a shot")
	}
	if e.run("", 2*72); !saved() {
		t.Fatal("not saved after four quiet seconds")
	}
	if e.play("impulse 29"); health() != 80 {
		t.Errorf("after a death the health is %d", health())
	}
	if e.play("sv_autoload 0; impulse 29"); health() != 100 {
		t.Errorf("after a death with no autoload the health is %d", health())
	}
}
