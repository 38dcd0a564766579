package doccheck

import (
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
)

const engine = "cmd/temblor"

var (
	spanPattern   = regexp.MustCompile("``.+?``|`[^`]+`")
	linkPattern   = regexp.MustCompile(`\]\(([^)\s]+)\)|(?:src|href)="([^"]+)"`)
	rowOfAFile    = regexp.MustCompile(`^\| \[[^\]]+\]\(([^)]+\.(?:go|wgsl))\)`)
	pathPattern   = regexp.MustCompile(`(?:^|[\s(])(?:\./)?((?:\.ci|\.github|bench|cmd|conformance|deploy|docs|editors|examples|game|internal|release|sdk|web)/[\w./*@-]*)`)
	sourceName    = regexp.MustCompile(`^[a-z]\w*\.(go|wgsl|js|md)$`)
	dottedPattern = regexp.MustCompile(`(?:^|[^\w./-])([A-Za-z]\w*(?:\.[A-Za-z]\w*)+)`)
	namePattern   = regexp.MustCompile(`^\+?[A-Za-z_]\w*$`)
	flagPattern   = regexp.MustCompile(`^\[?--?([A-Za-z][\w-]*)`)
	placeholder   = regexp.MustCompile(`(^|[\W_])[A-Z]+([\W_]|$)`)
	notInAnchor   = regexp.MustCompile(`[^\pL\pN _-]`)
)

// A fault is a name that a page should not have used.
type fault struct {
	line          int
	section       string // the anchor of the heading above it
	name, problem string
}

// checker reads one page.
type checker struct {
	*index
	page, section string
	line          int
	faults        []fault
}

func (x *index) check(page, text string) []fault {
	c := checker{index: x, page: page}
	fenced, afterBreak := false, true
	for line := range strings.Lines(text) {
		c.line++
		trimmed := strings.TrimSpace(line)
		indented := afterBreak && strings.HasPrefix(line, "    ")
		switch afterBreak = indented || trimmed == ""; {
		case strings.HasPrefix(trimmed, "```"):
			fenced = !fenced
		case fenced || indented:
			c.blockLine(trimmed)
		case strings.HasPrefix(line, "#"):
			c.section = anchor(trimmed)
		default:
			c.proseLine(trimmed)
		}
	}
	return c.faults
}

func (c *checker) require(exists bool, name, format string, args ...any) {
	if !exists {
		c.faults = append(c.faults, fault{c.line, c.section, name, fmt.Sprintf(format, args...)})
	}
}

// anchor returns what a link calls a heading, by GitHub's rule.
func anchor(heading string) string {
	return strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(strings.TrimLeft(heading, "# ")), ""), " ", "-")
}

func (c *checker) proseLine(line string) {
	for _, match := range linkPattern.FindAllStringSubmatch(spanPattern.ReplaceAllString(line, ""), -1) {
		c.link(match[1] + match[2])
	}
	var file string
	var inFile []string
	if row := rowOfAFile.FindStringSubmatch(line); row != nil {
		file = path.Join(path.Dir(c.page), row[1])
		text, _ := fs.ReadFile(c.tree, file) // link has reported a missing one
		inFile = wordPattern.FindAllString(string(text), -1)
	}
	for _, span := range spanPattern.FindAllString(line, -1) {
		span = strings.Trim(span, "` ")
		c.span(span)
		if name := span[strings.LastIndexByte(span, '.')+1:]; inFile != nil && namePattern.MatchString(name) {
			c.require(slices.Contains(inFile, name), span, "is not in %s", file)
		}
	}
}

func (c *checker) link(target string) {
	if strings.Contains(target, ":") {
		return
	}
	file, heading, _ := strings.Cut(target, "#")
	if file = path.Join(path.Dir(c.page), file); target[0] == '#' {
		file = c.page
	}
	if _, err := fs.Stat(c.tree, file); err != nil || heading == "" || path.Ext(file) != ".md" {
		c.require(err == nil, target, "is a dead link")
		return
	}
	text, _ := fs.ReadFile(c.tree, file)
	found := slices.ContainsFunc(strings.Split(string(text), "\n"), func(line string) bool { return strings.HasPrefix(line, "#") && anchor(line) == heading })
	c.require(found, target, "links to a heading that is not there")
}

// blockLine checks a line of an example. Its variables may have packages' names, so only the sdk's count as packages.
func (c *checker) blockLine(line string) {
	if typed, atConsole := strings.CutPrefix(line, "] "); atConsole {
		for command := range strings.SplitSeq(typed, ";") {
			name, _, _ := strings.Cut(strings.TrimSpace(command), " ")
			c.consoleName(name)
		}
		return
	}
	c.paths(line)
	c.commandLine(strings.Fields(strings.TrimPrefix(line, "$ ")))
	for _, match := range dottedPattern.FindAllStringSubmatch(line, -1) {
		if pkg, _, _ := strings.Cut(match[1], "."); slices.Contains([]string{"sdk", "quake", "sim", "draw2d", "draw3d", "display"}, pkg) {
			c.symbol(match[1])
		}
	}
}

func (c *checker) span(span string) {
	words := strings.Fields(span)
	if len(words) == 0 {
		return
	}
	c.paths(span)
	c.commandLine(words)
	for _, match := range dottedPattern.FindAllStringSubmatch(span, -1) {
		c.symbol(match[1])
	}
	first, _, _ := strings.Cut(words[0], "(")
	switch flag := flagPattern.FindStringSubmatch(first); {
	case flag != nil && first[0] == '-':
		taken := slices.ContainsFunc(c.programs, func(dir string) bool { return c.takes(dir, flag[1]) })
		c.require(taken || c.console[first], first, "is not a flag of any program")
	case sourceName.MatchString(first):
		c.require(c.baseNames[first], first, "is not the name of a file")
	case !namePattern.MatchString(first) || placeholder.MatchString(first) && !strings.HasPrefix(first, "TEMBLOR_"):
	case first[0] == '+' || len(family(first)) > 1 && c.families[family(first)] > 1 && first == strings.ToLower(first):
		c.require(c.console[first] || c.console[strings.TrimPrefix(first, "+")], first, "is not a command or a cvar")
	default: // a map's keys are known with or without an underscore in front
		name := strings.ToLower(first)
		c.require(c.words[name] || c.words[strings.TrimPrefix(name, "_")] || c.console[name], first, "is nowhere in the source")
	}
}

func (c *checker) paths(text string) {
	for _, match := range pathPattern.FindAllStringSubmatch(text, -1) {
		name := strings.TrimRight(match[1], "./")
		found, _ := fs.Glob(c.tree, name) // a bad pattern finds nothing
		c.require(found != nil || placeholder.MatchString(name), name, "is not a file or a folder")
	}
}

// symbol checks package.Name, Type.Member, or a chain of them. Any other start is a variable or a file.
func (c *checker) symbol(dotted string) {
	parts := strings.Split(dotted, ".")
	exported := func(name string) bool { return name[0] <= 'Z' }
	if c.packages[parts[0]] && exported(parts[1]) {
		c.require(c.symbols[parts[0]+"."+parts[1]], dotted, "is not declared in package %s", parts[0])
		parts = parts[1:]
	} else if !exported(parts[0]) || !c.types[parts[0]] && (placeholder.MatchString(parts[0]) || !exported(parts[1])) {
		return
	}
	for ; len(parts) > 1; parts = parts[1:] {
		const deepest = 4
		c.require(c.hasMember(parts[0], parts[1], deepest), dotted, "is wrong: no %s has a %s", parts[0], parts[1])
	}
}

func (c *checker) consoleName(name string) {
	c.require(c.console[strings.ToLower(name)], name, "is not a command or a cvar")
}

// commandLine checks the arguments, if the words run one of our programs.
func (c *checker) commandLine(words []string) {
	var dir string
	if run := slices.Index(words, "run"); run > 0 && words[run-1] == "go" && run+1 < len(words) {
		dir, words = strings.TrimPrefix(strings.TrimPrefix(words[run+1], module), "./"), words[run+2:]
	} else if len(words) > 0 {
		dir, words = "cmd/"+strings.TrimPrefix(words[0], "bin/"), words[1:]
	}
	if len(words) == 0 || !slices.Contains(c.programs, dir) {
		return
	}
	if slices.Contains([]string{"cmd/qcmod", "cmd/parity", "cmd/bspdiag"}, dir) && namePattern.MatchString(words[0]) && !placeholder.MatchString(words[0]) {
		c.require(c.takes(dir, words[0]), words[0], "is not a subcommand of %s", dir)
	}
	quoted := false
	for _, word := range words {
		switch flag := flagPattern.FindStringSubmatch(word); {
		case strings.Count(word, `"`) == 1:
			quoted = !quoted
		case quoted:
		case slices.Contains([]string{"|", "&&", "#"}, word):
			return
		case word == "--": // what follows is passed on
			dir = engine
		case flag != nil:
			c.require(c.takes(dir, flag[1]), "-"+flag[1], "is not a flag of %s", dir)
		case dir == engine && word[0] == '+' && !placeholder.MatchString(word):
			c.consoleName(word[1:])
		}
	}
}
