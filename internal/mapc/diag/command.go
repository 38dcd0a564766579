package diag

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/temblor-engine/temblor/internal/atomicfile"
	"github.com/temblor-engine/temblor/internal/inputfile"
	"github.com/temblor-engine/temblor/internal/mapc/tool"
	"github.com/temblor-engine/temblor/internal/mapc/winding"
)

// A report is an answer, which can be printed as a table or as JSON.
type report interface{ print(w io.Writer) }

type subcommand struct {
	name, args, help string // args follow the BSP; those in brackets may be left out
	run              func(l *Level, args []string) (report, error)
}

func subcommands() []subcommand {
	plain := func(ask func(*Level) report) func(*Level, []string) (report, error) {
		return func(l *Level, _ []string) (report, error) { return ask(l), nil }
	}
	return []subcommand{
		{"info", "", "the level at a glance", plain(func(l *Level) report { return l.Info() })},
		{"check", "", "look for faults; the exit status is 1 if there is an error", plain(func(l *Level) report { return l.Check() })},
		{"lumps", "", "the size of each table", runLumps},
		{"entities", "", "the entities", func(l *Level, _ []string) (report, error) { all, err := l.entities(); return entityList(all), err }},
		{"textures", "", "the textures, and how many faces use each", plain(func(l *Level) report { return l.textures() })},
		{"at", "X Y Z", "what is at a point", runAt},
		{"pvs", "", "how much each leaf sees, and whether anything in plain sight is culled", plain(func(l *Level) report { return l.VisStats(defaultPoints) })},
		{"liquids", "", "which liquids are lit, and which may be drawn translucent", plain(func(l *Level) report { return l.liquids() })},
		{"lightmaps", "[PNG]", "draw the lightmaps, as NAME-lightmaps-N.png", runLightmaps},
		{"overview", "[PNG] [PIXELS]", "draw the level from above, as NAME-overview.png", runOverview},
		{"diff", "BSP [POINTS]", "compare contents, traces, surfaces, visibility and light with another level's", runDiff},
	}
}

const defaultPoints = 100_000

// errUsage marks an error in the command line.
var errUsage = errors.New("run bspdiag -help for usage")

// Main runs the bspdiag command and returns its exit status.
func Main(args []string, stdout, stderr io.Writer) int {
	var words []string
	var asJSON bool
	for _, arg := range args {
		switch arg {
		case "-json", "--json":
			asJSON = true
		case "-help", "--help", "-h":
			printHelp(stdout)
			return 0
		default:
			words = append(words, arg)
		}
	}
	answer, err := run(words)
	if err == nil {
		err = write(stdout, answer, asJSON)
	}
	if err != nil {
		if fmt.Fprintln(stderr, "bspdiag:", err); errors.Is(err, errUsage) {
			return 2
		}
		return 1
	}
	if problems, ok := answer.(Problems); ok && problems.HasErrors() {
		return 1
	}
	return 0
}

func printHelp(w io.Writer) {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, "usage: bspdiag COMMAND BSP ... [-json]\n\n")
	for _, c := range subcommands() {
		fmt.Fprintf(table, "  %s BSP %s\t%s\n", c.name, c.args, c.help)
	}
	_ = table.Flush() // there is nowhere left to report to
}

func run(words []string) (report, error) {
	for _, word := range words {
		// Not package flag, to which a negative coordinate would be a flag.
		if _, err := strconv.ParseFloat(word, 64); err != nil && strings.HasPrefix(word, "-") {
			return nil, fmt.Errorf("unknown flag %s; %w", word, errUsage)
		}
	}
	if len(words) == 0 {
		return nil, fmt.Errorf("no command was given; %w", errUsage)
	}
	all := subcommands()
	i := slices.IndexFunc(all, func(c subcommand) bool { return c.name == words[0] })
	if i < 0 {
		return nil, fmt.Errorf("unknown command %q; %w", words[0], errUsage)
	}
	c := all[i]
	if most := len(strings.Fields(c.args)); len(words)-2 > most || len(words)-2 < most-strings.Count(c.args, "[") {
		return nil, fmt.Errorf("%s takes %s; %w", c.name, strings.TrimSpace("BSP "+c.args), errUsage)
	}
	l, err := Open(tool.WithExt(words[1], ".bsp"))
	if err != nil {
		return nil, err
	}
	return c.run(l, words[2:])
}

func write(w io.Writer, answer report, asJSON bool) error {
	if asJSON {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(answer)
	}
	if entities, ok := answer.(entityList); ok { // their values must come out unchanged
		entities.print(w)
		return nil
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	answer.print(table)
	return table.Flush()
}

// count reads args[i], if it is there, as a whole number from 1 to most.
func count(args []string, i, fallback, most int) (int, error) {
	if i >= len(args) {
		return fallback, nil
	}
	n, err := strconv.Atoi(args[i])
	if err != nil || n < 1 || n > most {
		return 0, fmt.Errorf("%q is not a number from 1 to %d; %w", args[i], most, errUsage)
	}
	return n, nil
}

func runLumps(l *Level, _ []string) (report, error) {
	data, err := inputfile.Read(l.Name)
	if err != nil {
		return nil, err
	}
	return l.lumps(data), nil
}

func runAt(l *Level, args []string) (report, error) {
	var p winding.Vec
	for axis, word := range args {
		v, err := strconv.ParseFloat(word, 32)
		if err != nil || math.IsNaN(v) || math.IsInf(v, 0) {
			return nil, fmt.Errorf("%q is not a coordinate; %w", word, errUsage)
		}
		p = p.With(axis, v)
	}
	return l.placeAt(p), nil
}

func runDiff(l *Level, args []string) (report, error) {
	points, err := count(args, 1, defaultPoints, 100_000_000)
	if err != nil {
		return nil, err
	}
	other, err := Open(tool.WithExt(args[0], ".bsp"))
	if err != nil {
		return nil, err
	}
	return Diff(l, other, points), nil
}

type fileList []string

func (all fileList) print(w io.Writer) { fmt.Fprintln(w, strings.Join(all, "\n")) }

// pictureName returns where to write a picture, without ".png". It must end in that, so a slip cannot overwrite a level.
func pictureName(l *Level, args []string, kind string) (string, error) {
	if len(args) == 0 {
		return l.Name[:len(l.Name)-len(".bsp")] + "-" + kind, nil
	}
	if !strings.HasSuffix(strings.ToLower(args[0]), ".png") {
		return "", fmt.Errorf("%q does not end in .png; %w", args[0], errUsage)
	}
	return args[0][:len(args[0])-len(".png")], nil
}

func (all *fileList) add(name string, picture image.Image) error {
	var data bytes.Buffer
	if err := png.Encode(&data, picture); err != nil {
		return err
	}
	*all = append(*all, name+".png")
	return atomicfile.Write(name+".png", data.Bytes())
}

func runLightmaps(l *Level, args []string) (report, error) {
	name, err := pictureName(l, args, "lightmaps")
	if err != nil {
		return nil, err
	}
	var written fileList
	for i, page := range l.LightmapPages() {
		if err := written.add(fmt.Sprint(name, "-", i), page); err != nil {
			return nil, err
		}
	}
	if len(written) == 0 {
		return nil, fmt.Errorf("%s: has no lightmaps", l.Name)
	}
	return written, nil
}

func runOverview(l *Level, args []string) (report, error) {
	name, nameErr := pictureName(l, args, "overview")
	size, err := count(args, 1, 1024, 8192)
	if err = errors.Join(nameErr, err); err != nil {
		return nil, err
	}
	var written fileList
	err = written.add(name, l.Overview(size))
	return written, err
}
