package vm

import (
	"cmp"
	"slices"
)

// Executed returns the number of statements run since the program was loaded.
func (m *Machine) Executed() uint64 { return m.spent + uint64(MaxStatements-m.fuel) }

// Cost is the number of statements run in one function, without those it called.
type Cost struct {
	Func       Func
	Statements uint64
}

// TakeProfile returns the costs since it was last called, the highest first.
func (m *Machine) TakeProfile() []Cost {
	var costs []Cost
	for i := 1; i < len(m.functions); i++ {
		if fn := &m.functions[i]; fn.executed > 0 {
			costs = append(costs, Cost{Func(i), fn.executed / uint64(instrSize)})
			fn.executed = 0
		}
	}
	slices.SortStableFunc(costs, func(a, b Cost) int { return cmp.Compare(b.Statements, a.Statements) })
	return costs
}
