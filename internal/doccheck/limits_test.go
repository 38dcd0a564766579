package doccheck

import (
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// limitValues returns each "package.MaxName" that is a plain number. Two packages may have one name.
func limitValues(t *testing.T, tree fs.FS) map[string][]int64 {
	values := map[string][]int64{}
	err := fs.WalkDir(tree, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") || strings.Contains(name, "testdata/") || name[0] == '.' {
			return err
		}
		text, _ := fs.ReadFile(tree, name) // the parser reports an empty file
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
		for node := range ast.Preorder(file) {
			if spec, ok := node.(*ast.ValueSpec); ok && len(spec.Names) == len(spec.Values) {
				for i, id := range spec.Names {
					if !strings.HasPrefix(strings.ToLower(id.Name), "max") {
						continue
					}
					if v, err := types.Eval(token.NewFileSet(), nil, token.NoPos, types.ExprString(spec.Values[i])); err == nil && v.Value != nil {
						n, _ := constant.Int64Val(constant.ToInt(v.Value))
						values[file.Name.Name+"."+id.Name] = append(values[file.Name.Name+"."+id.Name], n)
					}
				}
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return values
}

func TestEachLimitIsThatOfItsConstant(t *testing.T) {
	page, err := os.ReadFile("../../docs/limits.md")
	if err != nil {
		t.Fatal(err)
	}
	values := limitValues(t, os.DirFS("../.."))
	rows := regexp.MustCompile("(?m)^\\|[^|]+\\| ([^|]+) \\| `(.+)` \\|$").FindAllStringSubmatch(string(page), -1)
	for _, row := range rows {
		stated, names := strings.Split(row[1], "; "), strings.Split(row[2], "`; `")
		if len(stated) != len(names) {
			t.Fatalf("each number needs its constant: %s", row[0])
		}
		for i, name := range names {
			digits, unit, _ := strings.Cut(stated[i], " ")
			n, _ := strconv.ParseInt(strings.ReplaceAll(digits, ",", ""), 10, 64)
			n <<= map[string]int{"KiB": 10, "MiB": 20, "GiB": 30}[unit]
			if !slices.Contains(values[name], n) {
				t.Errorf("docs/limits.md says %s, but %s is %v", stated[i], name, values[name])
			}
		}
	}
	if len(rows) < 50 {
		t.Errorf("only %d rows were understood", len(rows))
	}
}
