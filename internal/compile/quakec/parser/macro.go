package parser

import (
	"slices"
	"strconv"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
)

const restParameter = "__VA_ARGS__"

type macro struct {
	*ast.Macro
	takesArgs bool
	params    []string // restParameter, if it is there, is last
	body      []token
	isActive  bool // being expanded
}

// expansion is tokens that come before the rest of the file.
type expansion struct {
	tokens []token
	macro  *macro // or nil, for an argument or a token that was put back
}

func (p *preprocessor) define(in *input) {
	line := in.lineTokens()
	if len(line) == 0 || line[0].kind != tName {
		p.messages.Errorf(in.pos(), "#define needs a name")
		return
	}
	m := &macro{Macro: &ast.Macro{Name: line[0].text, Pos: line[0].pos}, body: line[1:]}
	if m.takesArgs = len(m.body) > 0 && m.body[0].kind == '(' && !m.body[0].followSpace; m.takesArgs {
		end := slices.IndexFunc(m.body, func(t token) bool { return t.kind == ')' })
		if end < 0 {
			p.messages.Errorf(m.Pos, "the parameters of %s have no closing bracket", m.Name)
			return
		}
		for i, t := range m.body[1:end] {
			switch {
			case i%2 == 0 && t.kind == tName:
				m.params = append(m.params, t.text)
			case i%2 == 0 && t.kind == tEllipsis && i == end-2:
				m.params = append(m.params, restParameter)
			case i%2 == 0 || t.kind != ',':
				p.messages.Errorf(t.pos, "expected the parameters of %s, found %s", m.Name, &t)
				return
			}
		}
		m.body = m.body[end+1:]
	}
	if old := p.macros[m.Name]; old != nil && !slices.EqualFunc(old.body, m.body, func(a, b token) bool { return a.text == b.text }) {
		p.messages.Warnf(m.Pos, "%s was defined otherwise at %s", m.Name, old.Pos)
	}
	p.macros[m.Name] = m
	p.program.Macros = append(p.program.Macros, m.Macro)
}

// unexpanded reads the next token, be it a macro's name or not.
func (p *preprocessor) unexpanded(t *token) {
	for len(p.expansions) > 0 && !p.isStopped {
		top := &p.expansions[len(p.expansions)-1]
		if len(top.tokens) > 0 {
			*t, top.tokens = top.tokens[0], top.tokens[1:]
			return
		}
		if top.macro != nil {
			top.macro.isActive = false
		}
		p.expansions = p.expansions[:len(p.expansions)-1]
	}
	p.fromFile(t)
}

// expand puts a macro's body in the place of its name, and reports whether t was one.
func (p *preprocessor) expand(t *token) bool {
	m := p.macros[t.text]
	switch {
	case m == nil:
		builtinMacro(t)
		return false
	case m.isActive || t.isFinal:
		t.isFinal = true
		return false
	}
	var args [][]token
	if m.takesArgs {
		var open token
		if p.unexpanded(&open); open.kind != '(' {
			p.expansions = append(p.expansions, expansion{tokens: []token{open}})
			return false
		}
		var ok bool
		if args, ok = p.arguments(m, t.pos); !ok {
			return true
		}
	}
	if n := len(m.Uses); n == 0 || m.Uses[n-1] != t.pos {
		m.Uses = append(m.Uses, t.pos)
	}
	tokens := p.substitute(m, args, t.pos)
	m.isActive = true
	p.expansions = append(p.expansions, expansion{tokens, m})
	return true
}

// spend counts tokens that a macro handles, and reports whether it may go on.
func (p *preprocessor) spend(tokens int, pos diag.Pos) bool {
	if p.expanded += tokens; p.expanded > MaxMacroTokens {
		p.stop(pos, "macros expand to more than %d tokens", MaxMacroTokens)
	}
	return !p.isStopped
}

func (p *preprocessor) arguments(m *macro, pos diag.Pos) ([][]token, bool) {
	isVariadic := slices.Contains(m.params, restParameter)
	args := [][]token{nil}
	var t token
	for depth := 0; p.spend(1, pos); {
		switch p.unexpanded(&t); {
		case t.kind == tEOF || t.kind == tFileEnd || t.kind == tLineEnd:
			p.messages.Errorf(pos, "the arguments of the macro %s have no closing bracket", m.Name)
			p.expansions = append(p.expansions, expansion{tokens: []token{t}})
			return nil, false
		case t.kind == ')' && depth == 0:
			if isVariadic && len(args) == len(m.params)-1 {
				args = append(args, nil)
			}
			if len(args) != len(m.params) && (len(m.params) > 0 || len(args) > 1 || args[0] != nil) {
				p.messages.Errorf(pos, "the macro %s takes %d arguments, not %d", m.Name, len(m.params), len(args))
				return nil, false
			}
			return args, true
		case t.kind == ',' && depth == 0 && (!isVariadic || len(args) < len(m.params)):
			args = append(args, nil)
			continue
		case t.kind == '(' || t.kind == '[' || t.kind == '{':
			depth++
		case (t.kind == ')' || t.kind == ']' || t.kind == '}') && depth > 0:
			depth--
		}
		args[len(args)-1] = append(args[len(args)-1], t)
	}
	return nil, false
}

// A piece is what one token of a macro's body becomes.
type piece struct {
	tokens      []token
	isOwn       bool // it is the macro's text, and not an argument's
	pastesAfter bool // ## follows it
}

// substitute returns a macro's body with the arguments in it. Those keep their own positions.
func (p *preprocessor) substitute(m *macro, args [][]token, pos diag.Pos) []token {
	pieces, size := p.pieces(m, args, pos)
	if p.isStopped {
		return nil
	}
	out := make([]token, 0, size)
	joins := false // the last piece was not empty, and ## follows it
	for _, piece := range pieces {
		tokens := piece.tokens
		if joins && len(tokens) > 0 {
			out, tokens = p.paste(out, tokens[0]), tokens[1:]
		}
		if out = append(out, tokens...); piece.isOwn && len(tokens) > 0 {
			out[len(out)-1].pos = pos
		}
		joins = (joins || len(piece.tokens) > 0) && len(out) > 0 && piece.pastesAfter
	}
	return out
}

// pieces finds the parts of an expansion and counts their tokens, so that one too large is refused before it is made.
func (p *preprocessor) pieces(m *macro, args [][]token, pos diag.Pos) (pieces []piece, size int) {
	parameter := func(i int) int {
		if i < len(m.body) && m.body[i].kind == tName {
			return slices.Index(m.params, m.body[i].text)
		}
		return -1
	}
	isPaste := func(i int) bool { return i >= 0 && i < len(m.body) && m.body[i].kind == tPaste }
	pieces = make([]piece, 0, len(m.body))
	expanded := make([][]token, len(args)) // each argument once, however often the body names it
	for i := 0; i < len(m.body) && !p.isStopped; i++ {
		tokens, n := m.body[i:i+1], parameter(i)
		switch {
		case isPaste(i):
			continue
		case n >= 0 && (isPaste(i-1) || isPaste(i+1)):
			tokens = args[n]
		case n >= 0:
			if expanded[n] == nil {
				expanded[n] = p.expandAll(args[n], pos)
			}
			tokens = expanded[n]
		case tokens[0].kind == '#' && parameter(i+1) >= 0:
			i++
			quoted := tokens[0]
			quoted.kind, quoted.text = tString, quote(spell(args[parameter(i)]))
			p.spend(len(quoted.text), pos)
			tokens = []token{quoted}
		}
		p.spend(1+len(tokens), pos)
		pieces, size = append(pieces, piece{tokens, n < 0, isPaste(i + 1)}), size+len(tokens)
	}
	return pieces, size
}

// paste joins t to the last of tokens.
func (p *preprocessor) paste(tokens []token, t token) []token {
	last := tokens[len(tokens)-1]
	p.spend(len(last.text)+len(t.text), last.pos)
	s := newScanner(&ast.File{File: last.pos.File, Text: last.text + t.text}, &diag.List{})
	tokens = tokens[:len(tokens)-1]
	for _, joined := range s.lineTokens() {
		joined.pos, joined.followSpace = last.pos, last.followSpace
		tokens = append(tokens, joined)
	}
	return tokens
}

// expandAll expands the macros within tokens, without reading past them.
func (p *preprocessor) expandAll(tokens []token, pos diag.Pos) []token {
	if p.macroDepth++; p.macroDepth > MaxNesting {
		p.stop(pos, "macros nest more than %d deep", MaxNesting)
	}
	p.expansions = append(p.expansions, expansion{tokens: []token{{kind: tLineEnd}}}, expansion{tokens: tokens})
	var out []token
	var t token
	for p.unexpanded(&t); t.kind != tLineEnd && !p.isStopped; p.unexpanded(&t) {
		if t.kind != tName || !p.expand(&t) {
			out = append(p.makeRoom(out), t)
		}
	}
	p.macroDepth--
	return out
}

// makeRoom grows a full list for the rest of the expansion that is being read. Append would take many steps, and copy at each.
func (p *preprocessor) makeRoom(tokens []token) []token {
	if len(tokens) < cap(tokens) {
		return tokens
	}
	return slices.Grow(tokens, 1+max(len(tokens), len(p.expansions[len(p.expansions)-1].tokens)))
}

func spell(tokens []token) string {
	var text strings.Builder
	for i, t := range tokens {
		if i > 0 && t.followSpace {
			text.WriteByte(' ')
		}
		text.WriteString(t.text)
	}
	return text.String()
}

func quote(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(text) + `"`
}

// predefine defines a macro from NAME or NAME=TEXT.
func (p *preprocessor) predefine(text string) {
	name, body, ok := strings.Cut(text, "=")
	if !ok {
		body = "1"
	}
	file := &ast.File{File: &diag.File{Name: "-D " + name}, Text: name + " " + body}
	p.define(&input{scanner: newScanner(file, p.messages)})
}

// builtinMacro replaces t by its value, if it is one of the names that C predefines.
// The date and time are C's for when they are unknown, since every build must give the same bytes.
func builtinMacro(t *token) {
	switch t.text {
	case "__LINE__":
		t.kind, t.text = tNumber, strconv.Itoa(int(t.pos.Line))
	case "__FILE__":
		t.kind, t.text = tString, quote(t.pos.FileName())
	case "__DATE__":
		t.kind, t.text = tString, `"??? ?? ????"`
	case "__TIME__":
		t.kind, t.text = tString, `"??:??:??"`
	}
}
