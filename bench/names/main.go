// Names compares Ironwail's commands and cvars with Temblor's, by asking both
// programs for their lists. It fails if Temblor lacks one for which
// docs/ironwail.md gives no reason, or has one that that page calls absent.
// Its flags are those of package peer.
//
//	go run ./bench/names -temblor ./temblor -ironwail PATH -data DIR -progs FILE
package main

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/bench/internal/peer"
)

func main() {
	setup := peer.Flags(flag.CommandLine)
	page := flag.String("reasons", "docs/ironwail.md", "the `file` that says why names are absent")
	flag.Parse()
	if err := run(setup, *page); err != nil {
		fmt.Fprintln(os.Stderr, "names:", err)
		os.Exit(1)
	}
}

// list returns an engine's commands and cvars, in lower case, and whether the config keeps each.
func list(engine *peer.Engine) (map[string]bool, error) {
	result, err := engine.Run(peer.Job{Width: 320, Height: 200, Script: "echo NAMES; cmdlist; cvarlist; echo LISTED; quit", Until: regexp.MustCompile("LISTED")})
	if err != nil {
		return nil, err
	}
	_, output, _ := strings.Cut(result.Output, "NAMES")
	names := map[string]bool{}
	for _, match := range regexp.MustCompile(`(?m)^([* ])[s ] (\S+)(?: ".*")?\r?$`).FindAllStringSubmatch(output, -1) {
		names[strings.ToLower(match[2])] = match[1] == "*"
	}
	if _, hasCommands := names["bind"]; !hasCommands || !names["sensitivity"] {
		return nil, fmt.Errorf("%s gave no lists; it said:\n%s", engine.Name, result.Output)
	}
	return names, nil
}

// explained returns the names in the first column of the page's table of what is absent.
func explained(page string) (names []string) {
	_, section, _ := strings.Cut(page, "\n## Absent")
	section, _, _ = strings.Cut(section, "\n## ")
	for line := range strings.Lines(section) {
		if cells := strings.Split(line, "|"); len(cells) > 3 && strings.TrimSpace(cells[2]) != "" {
			for _, match := range regexp.MustCompile("`([^`]+)`").FindAllStringSubmatch(cells[1], -1) {
				names = append(names, match[1])
			}
		}
	}
	return names
}

func run(setup *peer.Setup, pagePath string) error {
	page, err := os.ReadFile(pagePath)
	if err != nil {
		return err
	}
	defer setup.Close()
	if err := setup.Open(); err != nil {
		return err
	}
	theirs, err := list(&setup.Ironwail)
	if err != nil {
		return err
	}
	ours, err := list(&setup.Temblor)
	if err != nil {
		return err
	}

	reasons := explained(string(page))
	var shared int
	var unexplained, forgotten []string
	for _, name := range slices.Sorted(maps.Keys(theirs)) {
		if kept, present := ours[name]; present {
			if shared++; theirs[name] && !kept {
				forgotten = append(forgotten, name)
			}
		} else if !slices.Contains(reasons, name) {
			unexplained = append(unexplained, name)
		}
	}
	stale := slices.DeleteFunc(slices.Clone(reasons), func(name string) bool {
		_, inOurs := ours[name]
		_, inTheirs := theirs[name]
		return inTheirs && !inOurs
	})
	fmt.Printf("Ironwail has %d commands and cvars. Temblor has %d of them, and %d others.\n", len(theirs), shared, len(ours)-shared)
	fmt.Printf("%d are absent for a stated reason.\n", len(theirs)-shared-len(unexplained))
	if len(forgotten) > 0 {
		fmt.Printf("Kept in Ironwail's config but not in Temblor's: %s\n", strings.Join(forgotten, " "))
	}
	if len(unexplained) > 0 {
		err = fmt.Errorf("absent with no reason: %s", strings.Join(unexplained, " "))
	}
	if len(stale) > 0 {
		err = errors.Join(err, fmt.Errorf("%s is out of date on: %s", pagePath, strings.Join(stale, " ")))
	}
	return err
}
