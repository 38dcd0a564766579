package host

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/netchan"
	"github.com/temblor-engine/temblor/internal/protocol"
)

// Options are what the command line can say.
type Options struct {
	BaseDir, UserDir string
	Mods             []string
	Builtin          bool
	LiveDir          string
	Mod              Mod // never from the command line

	Dedicated, Listen int // the number of players
	IP                string
	Port, Protocol    int
	NoUDP             bool
	WebSocketPort     *int
	Origins           []string
	CertFile, KeyFile string
	LogFile           string
	LogTo             io.Writer // in place of that file

	Renderer           string
	Width, Height      int // 0 leaves it to the config
	Window, Fullscreen bool
	NoSound, Headless  bool
	NoGamepad          bool
	Benchmark          bool
	Validate           bool

	Seed                       *int
	PinnedRandom               *float32
	DumpState, CPUProfile      string
	RecordInput, ReplayInput   string
	DebugAddress, LogicProfile string
	DebugWait                  bool

	Script  string   // the +commands
	Ignored []string // flags of other engines that mean nothing here
	Line    string   // the whole command line
}

// ErrHelp is what ParseArgs returns when it is asked for the usage.
var ErrHelp = errors.New("help was asked for")

// A flag is one -name and what follows it. An operand in brackets may be left out.
type flag struct {
	name, operand, help string
	set                 func(value string) error
}

func text(into *string) func(string) error {
	return func(value string) error { *into = value; return nil }
}

func list(into *[]string) func(string) error {
	return func(value string) error { *into = append(*into, value); return nil }
}

func optional(into **int, hi int) func(string) error {
	return func(value string) error { *into = new(int); return number(*into, 0, hi, 0)(value) }
}

func on(into *bool) func(string) error {
	return func(string) error { *into = true; return nil }
}

func number(into *int, lo, hi, omitted int) func(string) error {
	return func(value string) (err error) {
		if *into = omitted; value == "" {
			return nil
		}
		if *into, err = strconv.Atoi(value); err != nil || *into < lo || *into > hi {
			return fmt.Errorf("%q is not a whole number from %d to %d", value, lo, hi)
		}
		return nil
	}
}

func (o *Options) flags() []flag {
	const usualPlayers = 8
	return []flag{
		{"basedir", "DIR", "the folder that holds id1; by default, an installed Quake, or else the built-in game", text(&o.BaseDir)},
		{"builtin", "", "play the built-in game, even if Quake is installed", on(&o.Builtin)},
		{"game", "MOD", "lay a mod over id1; may be repeated", o.addMod},
		{"hipnotic", "", "Scourge of Armagon", nil},
		{"rogue", "", "Dissolution of Eternity", nil},
		{"quoth", "", "Quoth", nil},
		{"userdir", "DIR", "where configs, saves, demos and screenshots go", text(&o.UserDir)},
		{"live", "DIR", "lay a folder over the game, and take commands from standard input, as qcmod watch does", text(&o.LiveDir)},

		{"dedicated", "[N]", "run only a server, for N players", number(&o.Dedicated, 1, protocol.MaxClients, usualPlayers)},
		{"listen", "[N]", "let others join, up to N players", number(&o.Listen, 1, protocol.MaxClients, usualPlayers)},
		{"ip", "ADDR", "the local address to listen on and connect from; by default, any", text(&o.IP)},
		{"port", "P", "the UDP port", number(&o.Port, 0, math.MaxUint16, 0)},
		{"protocol", "15|666|999", "what the server speaks; by default 999", o.setProtocol},
		{"noudp", "", "open no socket", on(&o.NoUDP)},
		{"wsport", "P", "also take players by WebSocket, on this TCP port", optional(&o.WebSocketPort, math.MaxUint16)},
		{"wsorigin", "HOST", "let pages from there, such as *.example.com, connect; may be repeated", list(&o.Origins)},
		{"tlscert", "FILE", "the certificate that makes WebSockets wss://", text(&o.CertFile)},
		{"tlskey", "FILE", "its key", text(&o.KeyFile)},
		{"log", "FILE", "add the server's events to a file, as lines of JSON; - is standard output, and console text then goes to standard error", text(&o.LogFile)},

		{"renderer", strings.Join(rendererNames(), "|"), "what draws the picture; none is for scripts and bots", o.setRenderer},
		{"width", "W", "of the picture", number(&o.Width, minWidth, maxSide, 0)},
		{"height", "H", "of the picture", number(&o.Height, minHeight, maxSide, 0)},
		{"window", "", "play in a window", on(&o.Window)},
		{"fullscreen", "", "cover the display", on(&o.Fullscreen)},
		{"nosound", "", "open no sound device", on(&o.NoSound)},
		{"nojoy", "", "look for no gamepad", on(&o.NoGamepad)},
		{"headless", "", "draw offscreen, with no display or sound device", on(&o.Headless)},
		{"benchmark", "", "quit after a timedemo", on(&o.Benchmark)},
		{"validate", "", "load Vulkan's validation layers, and print what they say", on(&o.Validate)},

		{"cpuprofile", "FILE", "write a profile of the run, for go tool pprof", text(&o.CPUProfile)},
		{"qcprofile", "FILE", "write such a profile of the game logic, by its source lines", text(&o.LogicProfile)},
		{"qcdbg", "[[HOST:]PORT]", "let an editor debug the game logic; by default from 127.0.0.1:2345", o.setDebugAddress},
		{"qcdbg-wait", "", "hold the first level until an editor has set its breakpoints", on(&o.DebugWait)},
		{"seed", "N", "start the game's random numbers from N", optional(&o.Seed, math.MaxInt32)},
		{"pinrandom", "X", "make the game's random() always return X", o.setPinned},
		{"dumpstate", "FILE", "write the state of every frame as a line of JSON", text(&o.DumpState)},
		{"recordinput", "FILE", "write down all input and the length of every frame", text(&o.RecordInput)},
		{"replayinput", "FILE", "take input and time from such a file, and quit at its end", text(&o.ReplayInput)},
	}
}

// addMod drops the slash with which a shell completes a folder's name.
func (o *Options) addMod(name string) error {
	o.Mods = append(o.Mods, strings.TrimRight(name, `/\`))
	return nil
}

func (o *Options) setProtocol(value string) (err error) {
	if o.Protocol, err = strconv.Atoi(value); err != nil {
		return fmt.Errorf("%q is not a number", value)
	}
	_, err = protocol.NewDialect(o.Protocol)
	return err
}

func (o *Options) setRenderer(value string) error {
	for _, name := range rendererNames() {
		if strings.EqualFold(value, name) {
			o.Renderer = name
			return nil
		}
	}
	return fmt.Errorf("%q is not one of %s", value, strings.Join(rendererNames(), ", "))
}

func (o *Options) setPinned(value string) error {
	x, err := strconv.ParseFloat(value, 32)
	if o.PinnedRandom = new(float32(x)); err != nil || !(x >= 0 && x <= 1) {
		return fmt.Errorf("%q is not a number from 0 to 1", value)
	}
	return nil
}

// foreignFlags are other engines', which launchers and mods' instructions pass as a matter of course.
const foreignFlags = " heapsize zone mem winmem particles bpp nocdaudio noipx nolan noaddons nohome nomouse dinput " +
	"condebug consize current refreshrate fsaa sndspeed mixspeed minmemory nosteamapi nomapchecks fitz "

// ParseArgs reads Quake's kind of command line: -flags and +commands in any
// order, each taking the words up to the next.
func ParseArgs(args []string) (Options, error) {
	o := Options{Port: netchan.DefaultPort, Protocol: protocol.RMQ, Line: strings.Join(args, " ")}
	packs := map[string]bool{}
	for len(args) > 0 {
		n := 1
		for n < len(args) && !startsItem(args[n]) {
			n++
		}
		item, words := args[0], args[1:n]
		args = args[n:]
		if strings.HasPrefix(item, "+") {
			o.addCommand(item[1:], words)
		} else if err := o.setFlag(item, words, packs); err != nil {
			return o, err
		}
	}
	for _, pack := range []string{"quoth", "hipnotic", "rogue"} { // under every -game, wherever they were given
		if packs[pack] {
			o.Mods = append([]string{pack}, o.Mods...)
		}
	}
	if o.Dedicated > 0 && o.Listen > 0 {
		return o, errors.New("-dedicated and -listen cannot both be given")
	}
	if o.WebSocketPort == nil && (o.CertFile != "" || o.KeyFile != "" || o.Origins != nil) || o.WebSocketPort != nil && o.NoUDP {
		return o, errors.New("-wsorigin, -tlscert and -tlskey need -wsport, and that cannot go with -noudp")
	}
	return o, nil
}

// startsItem tells a flag or a command from an operand, which may be a negative number.
func startsItem(word string) bool {
	return len(word) > 1 && (word[0] == '+' || word[0] == '-') && !strings.Contains("0123456789.", word[1:2])
}

func (o *Options) addCommand(name string, words []string) {
	o.Script += name
	for _, word := range words {
		if word == "" || strings.ContainsAny(word, " \t\n;\"") {
			word = console.Quote(word)
		}
		o.Script += " " + word
	}
	o.Script += "\n"
}

func (o *Options) setFlag(item string, words []string, packs map[string]bool) error {
	name := strings.ToLower(strings.TrimLeft(item, "-"))
	if long, ok := map[string]string{"w": "window", "f": "fullscreen"}[name]; ok {
		name = long
	}
	switch {
	case !startsItem(item):
		return fmt.Errorf("%q is neither a -flag nor a +command", item)
	case name == "help" || name == "h" || name == "?":
		return ErrHelp
	case strings.Contains(foreignFlags, " "+name+" "):
		o.Ignored = append(o.Ignored, item)
		return nil
	}
	for _, f := range o.flags() {
		switch {
		case f.name != name:
			continue
		case len(words) > 1 || len(words) == 1 && f.operand == "":
			return fmt.Errorf("%s: did not expect %q", item, words[len(words)-1])
		case len(words) == 0 && f.operand != "" && f.operand[0] != '[':
			return fmt.Errorf("%s: needs %s", item, f.operand)
		case f.set == nil:
			packs[name] = true
		default:
			if err := f.set(strings.Join(words, "")); err != nil {
				return fmt.Errorf("%s: %w", item, err)
			}
		}
		return nil
	}
	return fmt.Errorf("there is no flag %s", item)
}

// PrintUsage explains the command line.
func PrintUsage(w io.Writer) {
	usage := "Usage: temblor [-FLAG ...] [+COMMAND ...]\n       temblor install FILE.zip|URL\n\nA +COMMAND is any console command, as in: temblor +skill 2 +map e1m1\n\n"
	for _, f := range new(Options).flags() {
		usage += fmt.Sprintf("  %-24s %s\n", "-"+f.name+" "+f.operand, f.help)
	}
	_, _ = io.WriteString(w, usage)
}
