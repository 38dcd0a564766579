package differential

import (
	"fmt"
	"math"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/vm"
)

// Execute calls the named functions of a program in turn, and returns what they
// wrote. A call of quake.Error ends that with "panic"; other faults are errors.
// The engine is the twin of testdata/engine.go.
func Execute(file *progs.File, functions ...string) (string, error) {
	m, err := vm.New("progs.dat", file, vm.Options{})
	if err != nil {
		return "", err
	}
	var out strings.Builder
	panicked := false
	m.Bind(
		vm.Builtin{Number: 6, Func: runFrame},
		vm.Builtin{Number: 10, Func: func(m *vm.Machine) { panicked = true; m.Failf("%s", m.Text(0)) }},
		vm.Builtin{Number: 14, Func: func(m *vm.Machine) {
			m.SetNumEntities(m.NumEntities() + 1)
			m.ReturnEntity(m.NumEntities() - 1)
		}},
		vm.Builtin{Number: 18, Func: find},
		vm.Builtin{Number: 22, Func: chainAll},
		vm.Builtin{Number: 37, Func: func(m *vm.Machine) { m.ReturnFloat(float32(math.Floor(float64(m.Float(0))))) }},
		vm.Builtin{Number: 47, Func: func(m *vm.Machine) { m.ReturnEntity((m.Entity(0) + 1) % m.NumEntities()) }},
		// An integer is printed as the float that it is, to show a fraction or a -0.
		vm.Builtin{Number: 55, Func: func(m *vm.Machine) { fmt.Fprintf(&out, "%.9g\n", m.Float(1)) }},
		vm.Builtin{Number: 56, Func: func(m *vm.Machine) { fmt.Fprintln(&out, m.Float(1)) }},
		vm.Builtin{Number: 58, Func: func(m *vm.Machine) { fmt.Fprintf(&out, "%q\n", m.Text(1)) }},
		vm.Builtin{Number: 59, Func: func(m *vm.Machine) { fmt.Fprintf(&out, "entity %d\n", m.Entity(1)) }},
	)
	for _, name := range functions {
		if err := m.Run(m.Function(name)); panicked {
			return out.String() + "panic\n", nil
		} else if err != nil {
			return out.String(), fmt.Errorf("%s: %w", name, err)
		}
	}
	return out.String(), nil
}

func runFrame(m *vm.Machine) {
	self := m.G.Self
	m.G.Time += 0.1
	for n := range m.NumEntities() {
		e := m.Fields(n)
		if m.G.Self = m.EntityAt(n); e.NextThink > 0 && e.Think != 0 {
			e.NextThink = 0
			m.Call(e.Think)
		}
		if m.G.Self = m.EntityAt(n); e.Touch != 0 {
			m.Call(e.Touch)
		}
	}
	m.G.Self = self
}

func find(m *vm.Machine) {
	for n := m.Entity(0) + 1; n < m.NumEntities(); n++ {
		if m.Lookup(vm.String(m.EntityWords(n)[m.Word(1)])) == m.Text(2) {
			m.ReturnEntity(n)
			return
		}
	}
	m.ReturnEntity(0)
}

// chainAll is a findradius that finds everything.
func chainAll(m *vm.Machine) {
	for n := 1; n < m.NumEntities(); n++ {
		m.Fields(n).Chain = m.EntityAt(n - 1)
	}
	m.ReturnEntity(m.NumEntities() - 1)
}
