package glsl

import (
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/shader/scan"
	"github.com/temblor-engine/temblor/internal/compile/shader/tree"
)

// The extensions that a source may ask for.
const (
	textureLOD       = "GL_ARB_shader_texture_lod"
	textureRectangle = "GL_ARB_texture_rectangle"
	extensions       = textureLOD + " " + textureRectangle
)

const maxTokenLength = 1024

// dialect is what a source's directives say of its language.
type dialect struct {
	version int
	enabled map[string]bool
}

type preprocessor struct {
	dialect
	macros     map[string]*macro
	conditions []condition
	expanded   int // tokens that macros have made
	braces     int // that are open
	line, file int // what #line adds to __LINE__, and makes __FILE__
}

// A condition is an #if that has not ended.
type condition struct {
	pos             diag.Pos
	active, settled bool // settled: no later branch may be taken
	sawElse         bool
}

// preprocess obeys directives and expands macros.
func preprocess(tokens []scan.Token) ([]scan.Token, dialect) {
	p := &preprocessor{dialect: dialect{110, map[string]bool{}}, macros: map[string]*macro{}}
	for name := range strings.FieldsSeq(extensions) {
		p.macros[name] = &macro{body: []scan.Token{{Kind: scan.Number, Text: "1"}}}
	}
	for _, t := range tokens {
		if t.Text == `\` {
			tree.Fail(t.Pos, "GLSL 1.10 and 1.20 cannot continue a line with a backslash")
		} else if len(t.Text) > maxTokenLength {
			tree.Fail(t.Pos, "a name or number is longer than %d characters", maxTokenLength)
		}
	}
	isDirective := func(t scan.Token) bool { return t.First && t.Text == "#" || t.Kind == scan.End }
	out := make([]scan.Token, 0, len(tokens))
	for first := true; ; first = false {
		n := slices.IndexFunc(tokens, isDirective)
		if p.active() {
			out = p.expandAll(out, tokens[:n])
		}
		if tokens = tokens[n:]; tokens[0].Kind == scan.End {
			break
		}
		length := 1 + slices.IndexFunc(tokens[1:], func(t scan.Token) bool { return t.First })
		if length > 1 {
			p.directive(tokens[1], tokens[2:length], first && n == 0)
		}
		tokens = tokens[length:]
	}
	if len(p.conditions) > 0 {
		tree.Fail(p.conditions[len(p.conditions)-1].pos, "this #if has no #endif")
	}
	return append(out, tokens[0]), p.dialect
}

func (p *preprocessor) active() bool {
	return len(p.conditions) == 0 || p.conditions[len(p.conditions)-1].active
}

func reader(at scan.Token, tokens []scan.Token) *scan.Reader {
	return &scan.Reader{Builder: tree.Builder{Pos: at.Pos}, Rest: append(slices.Clip(tokens), scan.Token{Pos: at.Pos})}
}

func word(r *scan.Reader) string {
	if r.Rest[0].Kind != scan.Word {
		r.Expected("a name")
	}
	return r.Next().Text
}

func finish(r *scan.Reader) {
	if !r.At("") {
		r.Expected("the end of the line")
	}
}

func (p *preprocessor) directive(name scan.Token, rest []scan.Token, first bool) {
	if scan.Among(name.Text, "if ifdef ifndef elif else endif") {
		p.conditional(name, rest)
		return
	}
	if !p.active() {
		return
	}
	switch r := reader(name, rest); name.Text {
	case "define":
		p.define(r)
	case "undef":
		delete(p.macros, macroName(r))
		finish(r)
	case "version":
		if !first {
			r.Fail("#version must come before anything else")
		}
		if p.version = map[string]int{"110": 110, "120": 120}[r.Peek(0)]; p.version == 0 {
			r.Expected("version 110 or 120, the only ones supported")
		}
		r.Next()
		finish(r)
	case "extension":
		p.extension(r)
	case "line":
		r = reader(name, p.expandAll(nil, rest))
		if p.line = int(evaluate(r, 0, true)) - int(name.Pos.Line); !r.At("") {
			p.file = int(evaluate(r, 0, true))
		}
		finish(r)
	case "error":
		var text strings.Builder
		for _, t := range rest {
			if t.Spaced {
				text.WriteByte(' ')
			}
			text.WriteString(t.Text)
		}
		r.Fail("#error%s", &text)
	case "pragma":
		if r.Accept("optimize") || r.Accept("debug") {
			if p.braces > 0 {
				r.Fail("this #pragma cannot be used inside a function")
			}
			if r.Expect("("); !r.Accept("on") {
				r.Expect("off")
			}
			r.Expect(")")
			finish(r)
		}
	default:
		r.Fail("#%s is not a directive of GLSL", name.Text)
	}
}

func (p *preprocessor) extension(r *scan.Reader) {
	name := word(r)
	r.Expect(":")
	behavior := r.Peek(0)
	if !scan.Among(behavior, "warn disable") && (name == "all" || !scan.Among(behavior, "require enable")) {
		r.Expected("warn or disable, or for one extension, require or enable")
	}
	r.Next()
	finish(r)
	if behavior == "require" && !scan.Among(name, extensions) {
		r.Fail("extension %s is not supported; these are: %s", name, extensions)
	}
	for known := range strings.FieldsSeq(extensions) {
		if name == known || name == "all" {
			p.enabled[known] = behavior != "disable"
		}
	}
}

func (p *preprocessor) conditional(name scan.Token, rest []scan.Token) {
	r := reader(name, rest)
	if strings.HasPrefix(name.Text, "if") {
		if len(p.conditions) == tree.MaxNesting {
			r.Fail("#if nests more than %d deep", tree.MaxNesting)
		}
		p.conditions = append(p.conditions, condition{pos: name.Pos, settled: !p.active()})
	} else if len(p.conditions) == 0 {
		r.Fail("#%s has no #if", name.Text)
	}
	c := &p.conditions[len(p.conditions)-1]
	switch {
	case name.Text == "endif":
		finish(r)
		p.conditions = p.conditions[:len(p.conditions)-1]
		return
	case c.sawElse:
		r.Fail("#%s comes after #else", name.Text)
	case name.Text == "else":
		finish(r)
		c.active, c.sawElse = !c.settled, true
	case c.settled:
		c.active = false
	case name.Text == "ifdef" || name.Text == "ifndef":
		c.active = p.defined(word(r)) == (name.Text == "ifdef")
		finish(r)
	default:
		r = reader(name, p.expand(nil, pending(rest), true))
		c.active = evaluate(r, 0, true) != 0
		finish(r)
	}
	c.settled = c.settled || c.active
}

// precedence returns how tightly a binary operator binds, or 0 for any other token.
func precedence(op string) int {
	for i, ops := range [...]string{"||", "^^", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"} {
		if scan.Among(op, ops) {
			return i + 1
		}
	}
	return 0
}

// evaluate reads an #if expression whose operators bind tighter than above. If it is not live, its value cannot matter.
func evaluate(r *scan.Reader, above int, live bool) float64 {
	r.Enter()
	defer r.Leave()
	number := func(x float64) *tree.Expr { return r.Constant(tree.Scalar(tree.Int), x) }
	truth := func(x float64) *tree.Expr { return r.Bool(x != 0) }
	var x float64
	switch t := r.Rest[0]; {
	case t.Kind == scan.Word: // one that is not a macro
		r.Next()
	case t.Kind == scan.Number:
		x = integer(r, r.Next().Text)
	case r.Accept("("):
		x = evaluate(r, 0, live)
		r.Expect(")")
	case r.Accept("+"):
		x = evaluate(r, precedence("*"), live)
	case r.Accept("!"):
		x = 1 - truth(evaluate(r, precedence("*"), live)).Value[0]
	case r.At("-", "~"):
		x = r.Unary(r.Next().Text, number(evaluate(r, precedence("*"), live))).Value[0]
	default:
		r.Expected("a whole number")
	}
	for precedence(r.Peek(0)) > above && !r.At("^^") {
		op := r.Next().Text
		if op == "&&" || op == "||" {
			x = r.Logical(op, truth(x), truth(evaluate(r, precedence(op), live && (x != 0) == (op == "&&")))).Value[0]
			continue
		}
		y := evaluate(r, precedence(op), live)
		if y == 0 && live && (op == "/" || op == "%") {
			r.Fail("division by zero")
		}
		x = r.Binary(op, number(x), number(y)).Value[0]
	}
	return x
}
