package arb

import (
	"fmt"
	"strings"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/shader"
	"github.com/temblor-engine/temblor/internal/compile/shader/scan"
	"github.com/temblor-engine/temblor/internal/compile/shader/tree"
)

// Limits of one program. Each is above the least that the extensions require.
const (
	MaxInstructions = 4096
	MaxTemporaries  = 256
	MaxParameters   = 256 // in program.env, and in program.local
	maxUnits        = 8   // sets of texture coordinates, lights, clip planes and draw buffers
	maxImages       = 16  // texture image units
)

type role uint8

const (
	temporary role = iota
	attribute
	parameter
	array
	output
	address
)

// A symbol is a declared name.
type symbol struct {
	role    role
	value   func() *tree.Expr // late, so that only what is used is linked
	leaves  []tree.Leaf       // of an array
	repeats bool              // two of them are one piece of state
}

// parser reads one program, and builds its statements as it goes.
type parser struct {
	tree.Builder
	scanner
	stage       shader.Stage
	start       diag.Pos
	symbols     map[string]symbol
	results     map[string]*tree.Var
	varyings    map[string]*tree.Var
	textures    map[int]*tree.Var
	aliased     map[int]string // the name under which each generic attribute is bound
	declared    [address + 1]int
	setup, body []tree.Stmt

	invariant, drawBuffers bool
	fog, precision         string
}

func newParser(stage shader.Stage, start diag.Pos) *parser {
	return &parser{
		Builder: tree.Builder{Pos: start}, stage: stage, start: start, symbols: map[string]symbol{},
		results: map[string]*tree.Var{}, varyings: map[string]*tree.Var{}, textures: map[int]*tree.Var{}, aliased: map[int]string{},
	}
}

func (p *parser) program() {
	for p.scan(); p.accept("OPTION"); p.expect(";") {
		p.option(p.next())
	}
	for p.token != "END" {
		switch {
		case p.accept("TEMP"):
			p.registers(temporary, vec4(), MaxTemporaries)
		case p.stage == shader.Vertex && p.accept("ADDRESS"):
			p.registers(address, tree.Scalar(tree.Int), 1)
		case p.accept("ATTRIB"):
			name := p.newName()
			p.expect("=")
			p.symbols[name] = symbol{role: attribute, value: p.input()}
		case p.accept("OUTPUT"):
			name := p.newName()
			p.expect("=")
			p.symbols[name] = symbol{role: output, value: p.output()}
		case p.accept("ALIAS"):
			name := p.newName()
			p.expect("=")
			p.symbols[name] = p.symbol()
		case p.accept("PARAM"):
			p.parameter()
		default:
			p.instruction()
		}
		p.expect(";")
	}
}

func (p *parser) option(name string) {
	exclusive := func(chosen *string) {
		if *chosen != "" && *chosen != name {
			p.Fail("options %s and %s exclude each other", *chosen, name)
		}
		*chosen = name
	}
	switch fragment := p.stage == shader.Fragment; {
	case !fragment && name == "ARB_position_invariant":
		p.invariant = true
	case fragment && scan.Among(name, "ARB_fog_exp ARB_fog_exp2 ARB_fog_linear"):
		exclusive(&p.fog)
		p.varying("fogcoord")
	case fragment && scan.Among(name, "ARB_precision_hint_fastest ARB_precision_hint_nicest"):
		exclusive(&p.precision)
	case fragment && scan.Among(name, "ARB_draw_buffers ATI_draw_buffers"):
		p.drawBuffers = true
	default:
		p.Fail("option %s is not supported in a %s program", name, p.stage)
	}
}

func (p *parser) reserved(word string) bool {
	_, _, isInstruction := p.opcode(word)
	return isInstruction || scan.Among(word, "ALIAS ATTRIB END OPTION OUTPUT PARAM TEMP program result state") ||
		scan.Among(word, [...]string{"ADDRESS vertex", "fragment texture"}[p.stage])
}

func (p *parser) newName() string {
	if p.token == "" || !isLetter(p.token[0]) || p.reserved(p.token) {
		p.expected("a new name")
	}
	name := p.next()
	if _, taken := p.symbols[name]; taken {
		p.Fail("%s is already declared", name)
	}
	return name
}

func (p *parser) symbol() symbol {
	if p.token == "" || !isLetter(p.token[0]) || p.reserved(p.token) {
		p.expected("a register")
	}
	name := p.next()
	s, ok := p.symbols[name]
	if !ok {
		p.Fail("%s is not declared", name)
	}
	return s
}

func (p *parser) registers(r role, t tree.Type, limit int) {
	for more := true; more; more = p.accept(",") {
		name := p.newName()
		if p.declared[r]++; p.declared[r] > limit {
			p.Fail("a program can have %d registers of this kind", limit)
		}
		v, declaration := p.Declare(name, t, nil)
		p.setup = append(p.setup, declaration)
		p.symbols[name] = symbol{role: r, value: func() *tree.Expr { return p.Ref(v) }}
	}
}

func (p *parser) parameter() {
	name := p.newName()
	if !p.accept("[") {
		p.expect("=")
		leaf := p.binding(false)[0]
		p.symbols[name] = symbol{role: parameter, value: func() *tree.Expr { return p.load(leaf) }}
		return
	}
	size := -1
	if p.token != "]" {
		size = p.integer(shader.MaxVectors + 1)
	}
	p.expect("]")
	p.expect("=")
	p.expect("{")
	var leaves []tree.Leaf
	for more := true; more; more = p.accept(",") {
		bound := p.binding(true)
		if p.declared[array] += len(bound); p.declared[array] > shader.MaxVectors {
			p.Fail("the arrays hold more than %d parameters", shader.MaxVectors)
		}
		leaves = append(leaves, bound...)
	}
	if p.expect("}"); size >= 0 && size != len(leaves) {
		p.Fail("%s has a size of %d, but %d values", name, size, len(leaves))
	}
	v := &tree.Var{Name: name, Type: p.Array(vec4(), len(leaves)), Storage: tree.Uniform, Leaf: func(i int) tree.Leaf { return leaves[i] }}
	p.symbols[name] = symbol{role: array, leaves: leaves, repeats: repeats(leaves), value: func() *tree.Expr { return p.Ref(v) }}
}

func repeats(leaves []tree.Leaf) bool {
	seen := map[string]bool{}
	for _, leaf := range leaves {
		key := fmt.Sprint(leaf)
		if seen[key] && leaf.Kind != shader.FromConstant {
			return true
		}
		seen[key] = true
	}
	return false
}

// register reads a source operand up to its swizzle.
func (p *parser) register() *tree.Expr {
	switch {
	case p.token == p.stage.String():
		return p.input()()
	case p.atNumber() || scan.Among(p.token, "{ state program"):
		return p.load(p.binding(false)[0])
	}
	name := p.token
	switch s := p.symbol(); s.role {
	case output, address:
		p.Fail("%s cannot be read", name)
	case array:
		return p.element(s)
	default:
		return s.value()
	}
	return nil
}

func (p *parser) element(s symbol) *tree.Expr {
	if p.expect("["); p.atNumber() || p.stage == shader.Fragment {
		leaf := s.leaves[p.integer(len(s.leaves))]
		p.expect("]")
		return p.load(leaf)
	}
	index := p.addressRegister()
	if s.repeats {
		p.Fail("an array that binds one parameter twice cannot have a relative index")
	}
	if scan.Among(p.token, "+ -") {
		index = p.Binary(p.next(), index, p.Constant(index.Type, float64(p.integer(shader.MaxVectors))))
	}
	p.expect("]")
	return p.Element(s.value(), index)
}

func (p *parser) addressRegister() *tree.Expr {
	name := p.token
	s := p.symbol()
	if s.role != address {
		p.Fail("%s is not an ADDRESS register", name)
	}
	p.expect(".")
	p.expect("x")
	return s.value()
}

// lanes returns the components that a swizzle or mask names, or nil.
func (p *parser) lanes(word string) []int {
	for _, set := range []string{"xyzw", "rgba"}[:1+p.stage] {
		if word != "" && strings.Trim(word, set) == "" {
			lanes := make([]int, len(word))
			for i := range word {
				lanes[i] = strings.IndexByte(set, word[i])
			}
			return lanes
		}
	}
	return nil
}

// source reads an operand: four floats, or one if scalar.
func (p *parser) source(scalar bool) *tree.Expr {
	negated, bare := p.sign() < 0, p.atNumber()
	x := p.register()
	switch {
	case p.accept("."):
		lanes := p.lanes(p.token)
		if len(lanes) != 1 && scalar {
			p.expected("one component")
		} else if len(lanes) != 1 && len(lanes) != 4 {
			p.expected("a swizzle of one or four components")
		}
		if p.next(); len(lanes) == 1 && !scalar {
			lanes = []int{lanes[0], lanes[0], lanes[0], lanes[0]}
		}
		x = p.Swizzle(x, lanes...)
	case scalar && bare:
		p.expected("a component such as .x, even after a number")
	case scalar:
		p.expected("a component such as .x")
	}
	if negated {
		return p.Unary("-", x)
	}
	return x
}

// destination reads a register and the components to write.
func (p *parser) destination() (*tree.Expr, []int) {
	var to *tree.Expr
	if name := p.token; name == "result" {
		to = p.output()()
	} else if s := p.symbol(); s.role == temporary || s.role == output {
		to = s.value()
	} else {
		p.Fail("%s cannot be written", name)
	}
	if !p.accept(".") {
		return to, []int{0, 1, 2, 3}
	}
	mask := p.lanes(p.token)
	for i := range max(len(mask), 1) {
		if mask == nil || i > 0 && mask[i] <= mask[i-1] {
			p.expected("a write mask, with its components in order")
		}
	}
	p.next()
	return to, mask
}
