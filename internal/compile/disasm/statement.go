package disasm

import (
	"fmt"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/progs"
)

// A form gives an operation's operands A, B and C a letter each: float, vector,
// string, entity, field (d), function (n), pointer, any type (w), jump or unused
// (-). The one that is written is a capital.
func form(op progs.Op) string {
	const valueTypes, compareTypes = "fvsedn", "fvsen"
	repeat := func(types string, i progs.Op, pattern string) string {
		return strings.NewReplacer("x", types[i:i+1], "X", strings.ToUpper(types[i:i+1])).Replace(pattern)
	}
	switch {
	case op == progs.OpDone || op == progs.OpReturn:
		return "w--"
	case op <= progs.OpSubV:
		return [...]string{"ffF", "vvF", "fvV", "vfV", "ffF", "ffF", "vvV", "ffF", "vvV"}[op-progs.OpMulF]
	case op <= progs.OpNeFn:
		return repeat(compareTypes, (op-progs.OpEqF)%5, "xxF")
	case op <= progs.OpGt, op >= progs.OpBitAnd && op <= progs.OpBitOr:
		return "ffF"
	case op <= progs.OpLoadFn:
		return repeat(valueTypes, op-progs.OpLoadF, "edX")
	case op == progs.OpAddress:
		return "edP"
	case op <= progs.OpStoreFn:
		return repeat(valueTypes, op-progs.OpStoreF, "xX-")
	case op <= progs.OpStorePFn:
		return repeat(valueTypes, op-progs.OpStorePF, "xp-")
	case op <= progs.OpNotFn:
		return repeat(compareTypes, op-progs.OpNotF, "x-F")
	case op <= progs.OpIfNot:
		return "fj-"
	case op <= progs.OpCall8:
		return "n--"
	case op == progs.OpState:
		return "fn-"
	case op == progs.OpGoto:
		return "j--"
	case op <= progs.OpOr:
		return "ffF"
	}
	return "www"
}

func forms() (table [progs.NumOps + 1]string) {
	for op := range table {
		table[op] = form(progs.Op(op))
	}
	return table
}

func operandType(letter byte) progs.Type {
	return progs.Type(max(strings.IndexByte("wsfvednp", letter|0x20), 0))
}

func isWritten(letter byte) bool { return letter >= 'A' && letter <= 'Z' }

// statement returns text such as "ADD_F      health, 25 -> temp91".
func (s scope) statement(i int) string {
	if i < 0 || i >= len(s.file.Statements) {
		return "?"
	}
	st := s.file.Statements[i]
	var inputs []string
	output := ""
	for n, operand := range [...]uint16{st.A, st.B, st.C} {
		switch letter := s.forms[min(st.Op, progs.NumOps)][n]; {
		case letter == '-' || letter == 'w' && operand == 0:
		case letter == 'j':
			inputs = append(inputs, fmt.Sprintf("@%d", i+int(int16(operand))))
		case isWritten(letter):
			output = " -> " + s.operand(operand, operandType(letter))
		default:
			inputs = append(inputs, s.operand(operand, operandType(letter)))
		}
	}
	return strings.TrimSpace(fmt.Sprintf("%-10s %s%s", st.Op, strings.Join(inputs, ", "), output))
}
