package console

import (
	"slices"
	"strings"
)

func (c *Console) addHelpCommands() {
	c.AddCommand("cmdlist", "cmdlist [PREFIX]: list commands.", func(a Args) {
		for _, cmd := range c.Commands() {
			if hasPrefix(cmd.Name, a.Word(1)) {
				c.Printf("   %s\n", cmd.Name)
			}
		}
	})
	c.AddCommand("cvarlist", "cvarlist [PREFIX]: list variables; * marks those that the config keeps.", func(a Args) {
		for _, v := range c.Vars() {
			mark := ' '
			if v.Flags&Archive != 0 {
				mark = '*'
			}
			switch {
			case !hasPrefix(v.Name, a.Word(1)):
			case v.Flags&Secret != 0:
				c.Printf("%c  %s\n", mark, v.Name)
			default:
				c.Printf("%c  %s \"%s\"\n", mark, v.Name, v.text)
			}
		}
	})
	for _, name := range []string{"apropos", "find"} {
		c.AddCommand(name, name+" TEXT: explain the commands and variables whose name or help holds the text.", func(a Args) {
			c.apropos(fold(a.Join(1)))
		}).Complete = c.names
	}
}

func (c *Console) apropos(text string) {
	found := 0
	for _, name := range c.names() {
		if help, ok := c.Help(name); ok && strings.Contains(fold(name+" "+help), text) {
			c.Printf("%s  %s\n", Highlight(name), help)
			found++
		}
	}
	if found == 0 {
		c.Printf("No command or variable mentions \"%s\"\n", text)
	}
}

// Help returns the explanation of a command or variable.
func (c *Console) Help(name string) (text string, ok bool) {
	if cmd := c.Command(name); cmd != nil {
		return cmd.Help, true
	}
	if v := c.Var(name); v != nil {
		return v.Help, true
	}
	return "", false
}

func (c *Console) names() []string {
	names := append(c.varNames(), c.aliasNames()...)
	for _, cmd := range c.commands {
		names = append(names, cmd.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func hasPrefix(s, prefix string) bool { return strings.HasPrefix(fold(s), fold(prefix)) }

// Complete returns the ways to finish the last word of a line that is being
// typed, in order, and the offset at which that word starts.
func (c *Console) Complete(line string) (start int, options []string) {
	start = strings.LastIndexAny(line, " ;") + 1
	switch before := Tokenize(line[strings.LastIndexByte(line[:start], ';')+1 : start]); before.Len() {
	case 0:
		options = c.names()
	case 1:
		if cmd := c.Command(before.Word(0)); cmd != nil && cmd.Complete != nil {
			options = slices.Clone(cmd.Complete())
		}
	}
	options = slices.DeleteFunc(options, func(o string) bool { return !hasPrefix(o, line[start:]) })
	slices.Sort(options)
	return start, slices.Compact(options)
}
