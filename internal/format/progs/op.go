package progs

import (
	"fmt"
	"strings"
)

// Op is an operation. The last letters of a name give the operands' types.
type Op uint16

// The operations. Unless a comment says otherwise they compute C from A and B.
const (
	OpDone Op = iota // as OpReturn
	OpMulF
	OpMulV // the dot product
	OpMulFV
	OpMulVF
	OpDivF
	OpAddF
	OpAddV
	OpSubF
	OpSubV
	OpEqF
	OpEqV
	OpEqS
	OpEqE
	OpEqFn
	OpNeF
	OpNeV
	OpNeS
	OpNeE
	OpNeFn
	OpLe
	OpGe
	OpLt
	OpGt
	OpLoadF // C = field B of entity A
	OpLoadV
	OpLoadS
	OpLoadEnt
	OpLoadFld
	OpLoadFn
	OpAddress // C = a pointer to field B of entity A
	OpStoreF  // B = A
	OpStoreV
	OpStoreS
	OpStoreEnt
	OpStoreFld
	OpStoreFn
	OpStorePF // what B points to = A
	OpStorePV
	OpStorePS
	OpStorePEnt
	OpStorePFld
	OpStorePFn
	OpReturn // with the three words at A
	OpNotF   // C = !A
	OpNotV
	OpNotS
	OpNotEnt
	OpNotFn
	OpIf    // jump by B if any bit of A is set
	OpIfNot // jump by B if none is
	OpCall0 // call A; the number counts the arguments
	OpCall1
	OpCall2
	OpCall3
	OpCall4
	OpCall5
	OpCall6
	OpCall7
	OpCall8
	OpState // self.frame = A, self.think = B, self.nextthink = time + 0.1
	OpGoto  // jump by A
	OpAnd
	OpOr
	OpBitAnd
	OpBitOr
	NumOps
)

const opNames = `DONE MUL_F MUL_V MUL_FV MUL_VF DIV_F ADD_F ADD_V SUB_F SUB_V
	EQ_F EQ_V EQ_S EQ_E EQ_FNC NE_F NE_V NE_S NE_E NE_FNC LE GE LT GT
	LOAD_F LOAD_V LOAD_S LOAD_ENT LOAD_FLD LOAD_FNC ADDRESS
	STORE_F STORE_V STORE_S STORE_ENT STORE_FLD STORE_FNC
	STOREP_F STOREP_V STOREP_S STOREP_ENT STOREP_FLD STOREP_FNC
	RETURN NOT_F NOT_V NOT_S NOT_ENT NOT_FNC IF IFNOT
	CALL0 CALL1 CALL2 CALL3 CALL4 CALL5 CALL6 CALL7 CALL8
	STATE GOTO AND OR BITAND BITOR`

// String returns the name that QuakeC tools use.
func (op Op) String() string {
	if op >= NumOps {
		return fmt.Sprintf("OP_%d", uint16(op))
	}
	return strings.Fields(opNames)[op]
}
