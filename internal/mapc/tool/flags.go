package tool

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Flags is a table of settings in the style of ericw-tools, which the standard
// flag package cannot parse: a setting may take several words or an optional
// one, and may come from an entity's key instead of the command line.
//
// Wherever a method takes names, they are separated by spaces and the first is
// the main one. The zero value is an empty table.
type Flags struct {
	list   []*flag
	byName map[string]*flag
}

type flag struct {
	names      []string
	args, help string
	parse      func(*Args) error
	ignored    bool
	given      bool
	pinned     bool // given on the command line, which beats the map
}

// Args is the words that follow a setting's name.
type Args struct {
	Name  string // the name that was typed
	IsKey bool   // the words are an entity's value, not the command line
	words []string
}

// Word takes the next word.
func (a *Args) Word() (string, error) {
	if len(a.words) == 0 {
		return "", errors.New("needs a value")
	}
	word := a.words[0]
	a.words = a.words[1:]
	return word, nil
}

// Number takes the next word if it is a finite number.
func (a *Args) Number() (v float64, ok bool) {
	if len(a.words) == 0 {
		return 0, false
	}
	v, err := strconv.ParseFloat(a.words[0], 64)
	if err != nil || math.IsNaN(v) || math.IsInf(v, 0) {
		return 0, false
	}
	a.words = a.words[1:]
	return v, true
}

// Float takes the next word, which must be a number.
func (a *Args) Float() (float64, error) {
	if v, ok := a.Number(); ok {
		return v, nil
	}
	if len(a.words) == 0 {
		return 0, errors.New("needs a number")
	}
	return 0, fmt.Errorf("needs a number, not %q", a.words[0])
}

// Truth takes an optional 1, 0 or -1. With none it is true.
func (a *Args) Truth() bool {
	if len(a.words) > 0 && (a.IsKey || slices.Contains([]string{"1", "0", "-1"}, a.words[0])) {
		if v, ok := a.Number(); ok {
			return v > 0
		}
	}
	return true
}

// Func adds a setting that parse reads. args shows its words in the help.
func (f *Flags) Func(names, args, help string, parse func(*Args) error) {
	entry := &flag{names: strings.Fields(names), args: args, help: help, parse: parse}
	if f.byName == nil {
		f.byName = map[string]*flag{}
	}
	for _, name := range entry.names {
		f.byName[name] = entry
	}
	f.list = append(f.list, entry)
}

// Bool adds a setting that is turned on by its name, or by its name and 1, and off by its name and 0.
func (f *Flags) Bool(p *bool, names, help string) {
	f.Func(names, "", help, func(a *Args) error { *p = a.Truth(); return nil })
}

// OnByDefault adds a setting that 0 after its name, or "no" before it, turns off.
func (f *Flags) OnByDefault(isOff *bool, names, help string) {
	plain := strings.Fields(names)
	f.Func(names+" no"+strings.Join(plain, " no"), "", help, func(a *Args) error {
		*isOff = a.Truth() != slices.Contains(plain, a.Name)
		return nil
	})
}

// Number adds a setting of one number. An integer drops any fraction.
func Number[N int | float32 | float64](f *Flags, p *N, names, help string) {
	f.Func(names, "N", help, func(a *Args) error {
		v, err := a.Float()
		if err == nil && math.Abs(v) > math.MaxInt32 {
			err = fmt.Errorf("%g is out of range", v)
		}
		if err == nil {
			*p = N(v)
		}
		return err
	})
}

// String adds a setting of one word.
func (f *Flags) String(p *string, names, arg, help string) {
	f.Func(names, arg, help, func(a *Args) (err error) { *p, err = a.Word(); return err })
}

// Strings adds a setting of one word that may be given many times.
func (f *Flags) Strings(p *[]string, names, arg, help string) {
	f.Func(names, arg, help, func(a *Args) error {
		word, err := a.Word()
		if err == nil {
			*p = append(*p, word)
		}
		return err
	})
}

// Choice adds a setting that is one of choices, by name in any letter case or by number, and stores its index.
func Choice[N ~int](f *Flags, p *N, names, help string, choices ...string) {
	f.Func(names, strings.Join(choices, "|"), help, func(a *Args) error {
		word, err := a.Word()
		if err != nil {
			return err
		}
		for i, choice := range choices {
			if strings.EqualFold(word, choice) || word == strconv.Itoa(i) {
				*p = N(i)
				return nil
			}
		}
		return fmt.Errorf("needs one of %s, not %q", strings.Join(choices, ", "), word)
	})
}

// Ignore adds settings of ericw-tools that are accepted with a warning, and do
// nothing. Each name is a setting of its own that takes that many words; with
// words 0, it may be followed by a number.
func (f *Flags) Ignore(words int, names string) {
	for name := range strings.FieldsSeq(names) {
		f.Func(name, "", "", func(a *Args) error {
			if words == 0 {
				a.Number()
			}
			if !a.IsKey && len(a.words) < words {
				return errors.New("needs a value")
			}
			a.words = a.words[min(words, len(a.words)):]
			return nil
		})
		f.byName[name].ignored = true
	}
}

// Given reports whether a setting was named, on the command line or by a key.
func (f *Flags) Given(name string) bool { return f.byName[name].given }

// Pin keeps keys from changing a setting, as if it were on the command line.
func (f *Flags) Pin(name string) { f.byName[name].given, f.byName[name].pinned = true, true }

// ErrIgnored is what Set returns for a setting that was added by Ignore.
var ErrIgnored = errors.New("not supported, and has no effect")

// Set applies an entity's key, with or without its leading underscore. It skips
// empty values, keys that are not in the table, and what the command line has set.
func (f *Flags) Set(key, value string) error {
	name := strings.TrimLeft(key, "_")
	entry, words := f.byName[name], strings.Fields(value)
	switch {
	case entry == nil || entry.pinned || len(words) == 0:
		return nil
	case entry.ignored:
		return ErrIgnored
	}
	err := entry.parse(&Args{Name: name, words: words, IsKey: true})
	entry.given = entry.given || err == nil
	return err
}

// errHelp is what Parse returns when it is asked for help.
var errHelp = errors.New("help")

// Parse reads a command line. It returns the words that belong to no flag, and the flags that it ignored.
func (f *Flags) Parse(words []string) (files, ignored []string, err error) {
	for a := (&Args{words: words}); len(a.words) > 0; {
		word, _ := a.Word()
		if !strings.HasPrefix(word, "-") {
			files = append(files, word)
			continue
		}
		a.Name = strings.ToLower(strings.TrimLeft(word, "-_"))
		entry := f.byName[a.Name]
		switch {
		case a.Name == "help" || a.Name == "h" || a.Name == "?":
			return nil, nil, errHelp
		case entry == nil:
			return nil, nil, fmt.Errorf("unknown flag %s", word)
		case entry.ignored:
			ignored = append(ignored, word)
		}
		if err := entry.parse(a); err != nil {
			return nil, nil, fmt.Errorf("%s %w", word, err)
		}
		entry.given, entry.pinned = true, true
	}
	return files, ignored, nil
}

func (f *Flags) printHelp(w io.Writer) {
	for _, entry := range f.list {
		if !entry.ignored {
			fmt.Fprintf(w, "  %s\n      %s\n", strings.TrimSpace("-"+strings.Join(entry.names, ", -")+" "+entry.args), entry.help)
		}
	}
}
