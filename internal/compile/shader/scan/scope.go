package scan

// Scopes finds what a name means where the parser stands.
type Scopes[T any] struct {
	meanings map[string][]meaning[T]
	declared [][]string // by scope, less the outermost
}

type meaning[T any] struct {
	depth int
	value *T
}

// Open starts a scope.
func (s *Scopes[T]) Open() { s.declared = append(s.declared, nil) }

// Close forgets all that was declared since Open.
func (s *Scopes[T]) Close() {
	last := len(s.declared) - 1
	for _, name := range s.declared[last] {
		s.meanings[name] = s.meanings[name][:len(s.meanings[name])-1]
	}
	s.declared = s.declared[:last]
}

// Global reports whether no scope is open.
func (s *Scopes[T]) Global() bool { return len(s.declared) == 0 }

// Find returns the innermost meaning of a name, or nil, and whether it is in the innermost scope.
func (s *Scopes[T]) Find(name string) (value *T, here bool) {
	all := s.meanings[name]
	if len(all) == 0 {
		return nil, false
	}
	return all[len(all)-1].value, all[len(all)-1].depth == len(s.declared)
}

// Add declares a name in the innermost scope.
func (s *Scopes[T]) Add(name string, value *T) {
	if s.meanings == nil {
		s.meanings = map[string][]meaning[T]{}
	}
	depth := len(s.declared)
	if s.meanings[name] = append(s.meanings[name], meaning[T]{depth, value}); depth > 0 {
		s.declared[depth-1] = append(s.declared[depth-1], name)
	}
}
