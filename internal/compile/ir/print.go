package ir

import (
	"fmt"
	"strconv"
	"strings"
)

// String returns the type's name.
func (t Type) String() string {
	return [...]string{"void", "string", "float", "vector", "entity", "field", "function", "pointer"}[t]
}

// String returns the operation's name.
func (op Op) String() string {
	return strings.Fields(`nop move add sub mul div bitand bitor eq ne lt le gt ge and or not load address
		store state call index setindex mark goto if ifnot return`)[op]
}

// PrintFunc returns a function as text, such as
//
//	func half(x float)
//		t0 = mul x, 0.5
//		return t0
func (p *Program) PrintFunc(f *Func) string {
	var params []string
	for _, v := range f.Locals[:f.NumParams] {
		params = append(params, strings.TrimSpace(v.Name+" "+v.Type.String()))
	}
	var out strings.Builder
	fmt.Fprintf(&out, "func %s(%s)", f.Name, strings.Join(params, ", "))
	if f.IsBuiltin {
		fmt.Fprintf(&out, " = #%d", f.Builtin)
	}
	out.WriteString("\n")
	for i := range f.Code {
		if f.Code[i].Op != Mark {
			out.WriteString("\t")
		}
		out.WriteString(p.instruction(f, &f.Code[i]) + "\n")
	}
	return out.String()
}

func (p *Program) instruction(f *Func, in *Instr) string {
	var operands []string
	for _, v := range []Value{in.A, in.B} {
		if v.Kind != None {
			operands = append(operands, p.operand(f, v))
		}
	}
	switch {
	case in.Op == Mark:
		return fmt.Sprintf("L%d:", in.N)
	case in.Op.IsJump():
		operands = append(operands, fmt.Sprintf("L%d", in.N))
	case in.Op == Call:
		operands = append(operands, strconv.Itoa(int(in.N)))
	}
	text := strings.Join(operands, ", ")
	if in.Op != Move {
		text = strings.TrimSpace(in.Op.String() + " " + text)
	}
	if in.Dst.Kind != None {
		text = p.operand(f, in.Dst) + " = " + text
	}
	return text
}

func (p *Program) operand(f *Func, v Value) string {
	if v.Kind == Const {
		return p.constant(v)
	}
	name := [...]string{Global: "g", Local: "l", Temp: "t", Parm: "parm", Result: "result"}[v.Kind] + strconv.Itoa(int(v.Index))
	if variable := p.Var(f, v); variable != nil && variable.Name != "" {
		name = variable.Name
	}
	if v.Offset != 0 {
		name += "+" + strconv.Itoa(int(v.Offset))
	}
	return name
}

func (p *Program) constant(v Value) string {
	switch {
	case v.Type == Float:
		return fmt.Sprint(v.Number())
	case v.Type == Vector:
		c := p.Components(v)
		return fmt.Sprintf("'%v %v %v'", c[0], c[1], c[2])
	case v.Type == FieldRef:
		for _, f := range p.Fields {
			if f.Value() == v {
				return "." + f.Name
			}
		}
		return fmt.Sprintf(".%d", v.Index)
	case v.Index == 0:
		return "null"
	case v.Type == String:
		return strconv.Quote(p.Text(v))
	}
	return p.Func(v).Name
}
