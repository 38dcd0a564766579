package conview

import (
	"cmp"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/platform"
	"github.com/temblor-engine/temblor/internal/ui/edit"
	"github.com/temblor-engine/temblor/internal/ui/keys"
	"github.com/temblor-engine/temblor/internal/vfs"
)

// MaxCommand is the length of the longest line that can be typed.
const MaxCommand = 1024

// prompt is the command being typed.
type prompt struct {
	console   *console.Console
	line      edit.Line
	history   history
	touchedAt float64
	columns   *console.Var

	hint string // the rest of the first word that Tab would offer
	help string // for the name being typed

	// While Tab is pressed again and again, the words that it goes through.
	offers     []string
	offered    int
	offerStart int
}

func newPrompt(con *console.Console, files *vfs.FS, clipboard func() string) prompt {
	columns := con.AddVar("con_maxcols", "0", console.Archive, "The most words in a row of a long list of completions; 0 is as many as fit.")
	return prompt{console: con, columns: columns, line: edit.Line{Limit: MaxCommand, Clipboard: clipboard}, history: history{files: files}}
}

func (p *prompt) reset() {
	p.line.Set("")
	p.history.rewind()
	p.offers, p.hint, p.help = nil, "", ""
}

func (p *prompt) typeChar(char rune) {
	p.line.Type(char)
	p.offers = nil
	p.advise()
}

func (p *prompt) key(s keys.Stroke) {
	switch key := s.Key; {
	case key == platform.KeyTab:
		p.complete(s.Shift)
		p.advise()
		return
	case key == platform.KeyEnter:
		p.submit()
	case key == platform.KeyUp:
		p.line.Set(p.history.step(p.line.String(), +1))
	case key == platform.KeyDown:
		p.line.Set(p.history.step(p.line.String(), -1))
	case key == 'c' && s.Ctrl:
		p.console.Print("]" + p.line.String() + "\n")
		p.reset()
	case !p.line.Key(s):
		return
	}
	p.offers = nil
	p.advise()
}

func (p *prompt) submit() {
	text := p.line.String()
	p.console.Print("]" + text + "\n")
	p.console.Append(text + "\n")
	if err := p.history.add(text); err != nil {
		p.console.Warnf("%v\n", err)
	}
	p.reset()
}

// typed returns the text before the cursor.
func (p *prompt) typed() string { return p.line.String()[:p.line.Cursor()] }

// complete finishes the word at the cursor as far as is certain, and lists the
// choices. Further presses go through them.
func (p *prompt) complete(backward bool) {
	if count := len(p.offers); count > 0 {
		if backward {
			p.offered = (max(p.offered, 0) + count - 1) % count
		} else {
			p.offered = (p.offered + 1) % count
		}
		p.line.Replace(p.offerStart, p.offers[p.offered])
		return
	}
	if strings.TrimSpace(p.typed()) == "" {
		return
	}
	switch start, options := p.console.Complete(p.typed()); len(options) {
	case 0:
	case 1:
		p.line.Replace(start, options[0]+" ")
	default:
		p.list(options)
		p.line.Replace(start, commonPrefix(options))
		p.offers, p.offered, p.offerStart = options, -1, start
	}
}

func commonPrefix(words []string) string {
	prefix := words[0]
	for _, word := range words {
		for len(prefix) > len(word) || !strings.EqualFold(prefix, word[:len(prefix)]) {
			prefix = prefix[:len(prefix)-1]
		}
	}
	return prefix
}

// list prints a few choices a line each, a variable with its value, and many as a paragraph.
func (p *prompt) list(options []string) {
	const few = 12
	p.console.Print("]" + p.line.String() + "\n")
	if len(options) > few {
		for row := range slices.Chunk(options, cmp.Or(max(p.columns.Int(), 0), len(options))) {
			p.console.Print(strings.Join(row, "  ") + "\n")
		}
		return
	}
	for _, option := range options {
		if v := p.console.Var(option); v != nil {
			option += console.Highlight(" " + console.Quote(v.String()))
		}
		p.console.Print("   " + option + "\n")
	}
}

// advise finds the hint and the help for the command at the cursor.
func (p *prompt) advise() {
	p.hint, p.help = "", ""
	typed := p.typed()
	words := console.Tokenize(typed[strings.LastIndexByte(typed, ';')+1:])
	if words.Len() == 0 {
		return
	}
	name := words.Word(0)
	if start, options := p.console.Complete(typed); len(options) > 0 && start < len(typed) && len(typed) == p.line.Len() {
		p.hint = options[0][min(len(typed)-start, len(options[0])):]
		if words.Len() == 1 {
			name += p.hint
		}
	}
	p.help, _ = p.console.Help(name)
	if v := p.console.Var(name); v != nil {
		p.help = console.Highlight(console.Quote(v.String())) + " " + p.help
	}
}
