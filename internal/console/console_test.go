package console

import (
	"slices"
	"strings"
	"testing"
)

// run executes a script in a new console with two variables, and returns what was printed.
func run(script string) (*Console, *strings.Builder) {
	out := new(strings.Builder)
	c := New(out)
	c.AddVar("fov", "90", Archive, "Field of view.")
	c.AddVar("registered", "1", ReadOnly, "Full game.")
	c.Insert(script)
	c.Execute()
	return c, out
}

func TestTokenizeSplitsAsQuakeDoes(t *testing.T) {
	for line, want := range map[string][]string{
		`bind  x "say a; b" // note`: {"bind", "x", "say a; b"},
		`connect host:26000`:         {"connect", "host:26000"},
		`a{b}(c) :d it's`:            {"a", "{", "b", "}", "(", "c", ")", ":", "d", "it", "'", "s"},
		`a /* b */ "" "open`:         {"a", "", "open"},
		"a\tb\r\nc":                  {"a", "b"},
	} {
		if got := Tokenize(line).Words; !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
	if got := Tokenize(`say  "hi" there` + "\n").Rest; got != `"hi" there` {
		t.Errorf("the rest is %q", got)
	}
}

func TestNumbers(t *testing.T) {
	for text, want := range map[string]float32{"-.5": -0.5, " 3px": 3, "0x1F": 31, "'a": 97, "1e3": 1, "x": 0, "": 0, "2.": 2} {
		if got := ParseFloat(text); got != want {
			t.Errorf("%q is %g, want %g", text, got, want)
		}
	}
	for value, want := range map[float32]string{-3: "-3", 0.25: "0.25", 1e-7: "0.0"} {
		if got := FormatFloat(value); got != want {
			t.Errorf("%g is %q, want %q", value, got, want)
		}
	}
}

func TestScripts(t *testing.T) {
	for script, want := range map[string]string{
		`echo a; echo "b;c" // d; echo e`:             "a \nb;c \n",
		"\ufeffECHO a\r\n\r\necho \"b\r\n":            "a \nb \n",
		"// 6\" nails\recho a\recho \"\rb\"\r":        "a \nb \n",
		`echo "http://x"; echo y`:                     "http://x \ny \n",
		`alias a "echo 1; echo 2"; A; echo 3`:         "1 \n2 \n3 \n",
		`hudstyle 2`:                                  "Unknown command \"hudstyle\"\n",
		`FOV 100; fov`:                                "\"fov\" is \"100\" (default: \"90\")\n",
		`registered 0; toggle registered; registered`: strings.Repeat("\"registered\" is read-only\n", 2) + "\"registered\" is \"1\" (default)\n",
		`apropos VIEW.`:                               "fov  Field of view.\n",
	} {
		if _, out := run(script); out.String() != want {
			t.Errorf("%q printed %q, want %q", script, out, want)
		}
	}
}

func TestChangingVariables(t *testing.T) {
	for script, want := range map[string]string{
		"inc fov": "91", "inc fov -0.5": "89.5", "toggle fov": "0", "fov 1; reset fov": "90", "fov 1; resetcfg": "90",
		"cycle fov 80 90.0 100": "100", "cycleback fov 80 90 100": "80", "cycle fov 1 2": "1", "cycle fov 1 90": "1",
	} {
		if c, _ := run(script); c.Var("fov").String() != want {
			t.Errorf("%q left %q, want %q", script, c.Var("fov"), want)
		}
	}
}

func TestWatchersHearOnlyOfChanges(t *testing.T) {
	c, _ := run("")
	calls := 0
	stop := c.Var("fov").OnChange(func() { calls++ })
	c.Run("fov 90")
	c.Run("fov 91")
	stop()
	if c.Run("fov 92"); calls != 1 {
		t.Errorf("%d calls", calls)
	}
}

func TestWaitHoldsUntilResumeAndAppendedPiecesJoin(t *testing.T) {
	c, out := run("echo 1; wait; echo 2")
	c.Append("echo ")
	c.Append("3\n")
	if c.Execute(); out.String() != "1 \n" {
		t.Errorf("before the tick: %q", out)
	}
	c.Resume()
	if c.Execute(); out.String() != "1 \n2 \n3 \n" || c.Pending() {
		t.Errorf("after it: %q", out)
	}
}

func TestALoopWithAWaitRunsForEver(t *testing.T) {
	c, out := run(`alias spin "inc fov; wait; spin"; spin`)
	for range 2 * MaxNesting {
		c.Resume()
		c.Execute()
	}
	if c.Var("fov").Int() != 91+2*MaxNesting || out.Len() > 0 {
		t.Errorf("fov is %s; printed %q", c.Var("fov"), out)
	}
}

func TestAScriptThatCallsItselfIsStopped(t *testing.T) {
	for _, script := range []string{"alias a a; a", `alias a "a; a"; a`} {
		if c, out := run(script); !strings.Contains(out.String(), "call itself") || c.Pending() {
			t.Errorf("%q printed %q", script, out)
		}
	}
}

func TestAConfigCannotBeMadeToHoldCommands(t *testing.T) {
	c, _ := run("")
	c.Var("fov").Set("x\"; echo out\necho out")
	again, out := run(string(c.AppendConfig(nil)))
	if want := "x'; echo out echo out"; out.Len() > 0 || again.Var("fov").String() != want {
		t.Errorf("printed %q, and fov is %q", out, again.Var("fov"))
	}
}

func TestCompletion(t *testing.T) {
	c, _ := run("alias refill x")
	for line, want := range map[string][]string{"echo; RE": {"refill", "registered", "reset", "resetall", "resetcfg"}, "toggle f": {"fov"}, "echo f": nil} {
		if start, got := c.Complete(line); !slices.Equal(got, want) || start != strings.LastIndex(line, " ")+1 {
			t.Errorf("%q: got %q from %d, want %q", line, got, start, want)
		}
	}
}

func TestTheLogKeepsColourButTheTerminalGetsPlainText(t *testing.T) {
	c, out := run("")
	c.Print("\x02A b\n")
	c.Print("\x1b[2J\x10")
	c.Print("\x12\x11")
	var lines []string
	for line := range c.Backward {
		lines = append(lines, string(line.Text))
	}
	if !slices.Equal(lines, []string{"\x1b[2J\x10\x12\x11", "\xc1 \xe2"}) || out.String() != "A b\n9[2J[0]" {
		t.Errorf("kept %q, wrote %q", lines, out)
	}
}

func FuzzScript(f *testing.F) {
	f.Add(`alias a "echo /* x */ 1; wait"; a // b`)
	f.Fuzz(func(t *testing.T, script string) {
		if got := Tokenize("x " + Quote(script)); got.Len() != 2 || len(got.Words[1]) != len(script) {
			t.Errorf("quoted, it is %q", got.Words)
		}
		if c, _ := run(script); c.buffer.size < 0 {
			t.Errorf("%d bytes are waiting", c.buffer.size)
		}
	})
}

func TestAGuestCannotBorrowThePlayersRights(t *testing.T) {
	c, out := run(`alias wipe "resetall"; alias mine "echo mine"`)
	c.AddVar("password", "x", Secret, "A secret.")
	c.AppendAsGuest("wipe; alias mine resetall; alias later resetall; alias fov resetall; password; toggle password\n")
	c.Execute()
	c.Insert("mine; later; fov")
	c.Execute()
	refused := "The server may not use \"resetall\"\n"
	if want := refused + "\"password\" is set\nThe server may not use \"password\"\nmine \n\"fov\" is \"90\" (default)\n" + refused; out.String() != want {
		t.Errorf("printed %q, want %q", out, want)
	}
}

func TestRunScriptGoesAheadOfAWait(t *testing.T) {
	c, out := run("wait; echo 3")
	if got := c.Capture(func() { c.RunScript("echo 1; wait; echo 2") }); got != "1 \n" {
		t.Errorf("captured %q", got)
	}
	c.Resume()
	if c.Execute(); out.String() != "1 \n2 \n3 \n" {
		t.Errorf("printed %q", out)
	}
}
