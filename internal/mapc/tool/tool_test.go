package tool

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/format/texinfo"
)

type settings struct {
	fast, dry   bool
	level, mode int
	scale       float64
	paths       []string
}

func command(s *settings) *Command {
	c := New("demo", "MAP", 1)
	c.Bool(&s.fast, "fast quick", "hurry")
	c.OnByDefault(&s.dry, "water", "wet")
	Number(&c.Flags, &s.level, "level", "")
	Number(&c.Flags, &s.scale, "scale", "")
	Choice(&c.Flags, &s.mode, "mode", "", "auto", "none")
	c.Strings(&s.paths, "wadpath", "DIR", "")
	c.Ignore(2, "pair")
	return c
}

func run(c *Command, line string, err error) (status int, output string) {
	var out strings.Builder
	return c.Run(strings.Fields(line), &out, &out, func([]string, *Log) error { return err }), out.String()
}

func TestFlagsTakeTheFormsThatMappersType(t *testing.T) {
	s := settings{}
	files, ignored, err := command(&s).Parse(strings.Fields("--Quick 1 -nowater -level 2.7 -scale -.5 -pair 1 2 a.map -mode NONE -wadpath x -wadpath y"))
	if err != nil || !slices.Equal(files, []string{"a.map"}) || !slices.Equal(ignored, []string{"-pair"}) {
		t.Fatal(files, ignored, err)
	}
	if !s.fast || !s.dry || s.level != 2 || s.scale != -0.5 || s.mode != 1 || !slices.Equal(s.paths, []string{"x", "y"}) {
		t.Errorf("got %+v", s)
	}
}

func TestTheCommandLineBeatsAKey(t *testing.T) {
	s := settings{fast: true}
	c := command(&s)
	run(c, "-level 3 a", nil)
	err := errors.Join(c.Set("_level", "1"), c.Set("_scale", " 2 "), c.Set("fast", "0.0"), c.Set("message", "hi"), c.Set("mode", ""))
	if err != nil || s.level != 3 || s.scale != 2 || s.fast || !c.Given("scale") || c.Given("mode") {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestExitStatusAndMessages(t *testing.T) {
	for _, c := range []struct {
		line   string
		err    error
		status int
		want   string
	}{
		{"-help", nil, 0, "-fast, -quick"},
		{"-quiet -pair 1 2 a", nil, 0, "WARNING: -pair is not supported"},
		{"a", errors.New("a.map:3: broken"), 1, "demo: a.map:3: broken"},
		{"-fats a", nil, 2, "unknown flag -fats"},
		{"-level a.map", nil, 2, `-level needs a number, not "a.map"`},
		{"-fast", nil, 2, "no file"},
		{"my map", nil, 2, "too many file names"},
	} {
		if status, out := run(command(&settings{}), c.line, c.err); status != c.status || !strings.Contains(out, c.want) {
			t.Errorf("%s: status %d, output %q; want %d, %q", c.line, status, out, c.status, c.want)
		}
	}
}

func TestLogFileHoldsWhatWasPrinted(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out.log")
	var out strings.Builder
	command(&settings{}).Run([]string{"-logfile", path, "a"}, &out, &out, func(_ []string, log *Log) error {
		log.Parallel("Counting", 2, 5, func(int, int) {})
		return errors.New("stop")
	})
	if got, _ := os.ReadFile(path); string(got) != out.String() || !strings.HasPrefix(out.String(), "Counting") {
		t.Errorf("printed %q, logged %q", out.String(), got)
	}
}

func TestALevelIsNamedByAnyOfItsFiles(t *testing.T) {
	for in, want := range map[string]string{"e1": "e1.bsp", "e1.map": "e1.bsp", "E1.BSP": "E1.BSP", "e1_v1.2": "e1_v1.2.bsp"} {
		if got := WithExt(in, ".bsp"); got != want {
			t.Errorf("%s gave %s, want %s", in, got, want)
		}
	}
}

// Limits: tool.maxThreads.
func TestThreadsStopAt1024(t *testing.T) {
	c := command(&settings{})
	if status, out := run(c, "-threads 1000000 a.map", nil); status != 0 || c.Threads != 1024 {
		t.Errorf("%d threads, and status %d: %s", c.Threads, status, out)
	}
}

func TestAMissingSideFileIsSilentAndADamagedOneAWarning(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.content.json")
	for _, c := range []struct {
		text, said string
		hints      []bool
	}{{"", "", []bool{false, false}}, {`[[],["SOLID"]]`, "", []bool{true, false}}, {"[[]]", "not 1; it is ignored", []bool{false, false}}} {
		if c.text != "" {
			if err := Replace(path, []byte(c.text)); err != nil {
				t.Fatal(err)
			}
		}
		var out strings.Builder
		hints := ReadHints(path, 2, texinfo.DecodeOpen, NewLog(&out))
		if !slices.Equal(hints, c.hints) || !strings.Contains(out.String(), c.said) || (c.said == "") != (out.Len() == 0) {
			t.Errorf("%q: %v, and %q", c.text, hints, &out)
		}
	}
}
