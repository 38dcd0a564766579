package debug

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/vm"
)

// These turn what a person types, or an editor sends, into functions, files and statements.

// findFunction takes a name in the source or in the program. A Go name may lack
// its package or its type if no other ends so, and a method may be written (*T).name.
func (p *Program) findFunction(name string) (vm.Func, error) {
	name = strings.NewReplacer("(*", "", "(", "", ")", "").Replace(strings.TrimSpace(name))
	if fn := p.VM.Function(name); fn != 0 {
		return fn, nil
	}
	var endings, similar []string
	var found vm.Func
	for fn := vm.Func(1); int(fn) < len(p.file.Functions); fn++ {
		switch own := p.FuncName(fn); {
		case p.isAccessor(fn):
		case own == name:
			return fn, nil
		case strings.HasSuffix(own, "."+name):
			found, endings = fn, append(endings, own)
		case strings.Contains(strings.ToLower(own), strings.ToLower(name)):
			similar = append(similar, own)
		}
	}
	switch {
	case len(endings) == 1:
		return found, nil
	case len(endings) > 1:
		return 0, fmt.Errorf("%s could be %s", name, someOf(endings))
	case len(similar) > 0 && name != "":
		return 0, fmt.Errorf("there is no function %s; there is %s", name, someOf(similar))
	}
	return 0, fmt.Errorf("there is no function %s", name)
}

func someOf(names []string) string {
	const most = 5
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}

// findFile returns the map's name for a file that is given by its whole path, or by enough of its end.
func (p *Program) findFile(name string) (string, error) {
	if p.listed(name) != 0 || slices.Contains(p.Files(), name) {
		return name, nil
	}
	if p.Map == nil {
		if p.MapError != nil {
			return "", p.MapError
		}
		return "", fmt.Errorf("the program has no source map, so %s is unknown; break on a function, or compile with qcmod build", filepath.Base(name))
	}
	given, givenErr := os.Stat(name)
	wanted := "/" + strings.ToLower(path.Clean(strings.ReplaceAll(name, `\`, "/")))
	var longest string
	var endings []string
	for _, file := range p.Files() {
		own := strings.ToLower(path.Clean("/" + file)) // which drops any ../
		if path.Base(own) != path.Base(wanted) {
			continue
		}
		info, err := os.Stat(p.Path(file))
		switch {
		case err == nil && givenErr == nil && os.SameFile(info, given):
			return file, nil
		case strings.HasSuffix(own, wanted):
			endings = append(endings, file)
		case (err != nil || givenErr != nil) && strings.HasSuffix(wanted, own) && len(file) > len(longest):
			longest = file // the source has moved since it was compiled
		}
	}
	switch {
	case len(endings) == 1:
		return endings[0], nil
	case len(endings) > 1:
		return "", fmt.Errorf("%s could be %s", name, someOf(endings))
	case longest == "":
		return "", fmt.Errorf("%s is not part of the program", name)
	}
	if givenErr == nil && !strings.HasPrefix(longest, "../") { // now it is known where the rest is too
		p.Root = filepath.Join(name, strings.Repeat("../", strings.Count(longest, "/")+1))
	}
	return longest, nil
}

// statementsAt returns where to stop for a line, or for the next that has code.
func (p *Program) statementsAt(file string, line int) (statements []int) {
	if fn := p.listed(file); fn != 0 {
		if line = max(line, 2); line-2 < p.end(fn)-p.first(fn) {
			return []int{p.first(fn) + line - 2}
		}
		return nil
	}
	// A line's code may be in several pieces, as when a call's arguments have lines of
	// their own. One stop is enough for each function, and one for each turn of a loop.
	pieces, _ := p.Map.Statements(file, line)
	for _, piece := range pieces {
		if piece >= len(p.file.Statements) || p.FuncAt(piece) == 0 || p.isAccessor(p.FuncAt(piece)) {
			continue
		}
		if n := len(statements); n == 0 || p.FuncAt(piece) != p.FuncAt(statements[n-1]) || p.loopsWithout(piece, statements[n-1]) {
			statements = append(statements, piece)
		}
	}
	return statements
}

// loopsWithout reports whether a statement is in a loop that an earlier one is not in.
func (p *Program) loopsWithout(statement, earlier int) bool {
	for i, end := statement, p.end(p.FuncAt(statement)); i < end; i++ {
		target := i
		switch s := p.file.Statements[i]; s.Op {
		case progs.OpGoto:
			target += int(int16(s.A))
		case progs.OpIf, progs.OpIfNot:
			target += int(int16(s.B))
		}
		if target < i && target > earlier && target <= statement {
			return true
		}
	}
	return false
}

// callsOf returns the statements that call a function by name.
func (p *Program) callsOf(fn vm.Func) (statements []int) {
	for i, s := range p.file.Statements {
		if isCall(s.Op) && int(s.A) < len(p.file.Globals) && p.file.Globals[s.A] == uint32(fn) {
			statements = append(statements, i)
		}
	}
	return statements
}
