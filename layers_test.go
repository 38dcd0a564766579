package temblor_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

const module = "github.com/temblor-engine/temblor/"

// layers is the table in docs/architecture.md. A package belongs to the longest entry that holds it.
var layers = [...][]string{
	1: {"internal/geom", "internal/format", "internal/gpudev", "internal/atomicfile", "internal/inputfile", "internal/testenv", "sdk/quake"},
	2: {
		"internal/vm", "internal/collide", "internal/protocol", "internal/netchan", "internal/render/stream",
		"internal/platform", "internal/vfs", "internal/console", "internal/compile", "internal/mapc",
	},
	3: {"internal/render", "sdk/draw2d", "sdk/draw3d", "internal/move", "internal/audio", "internal/asset", "game"},
	4: {"internal/server", "internal/client", "internal/ui", "internal/debug", "internal/parity", "internal/inspect", "internal/sandbox"},
	5: {"internal/host"},
	6: {"sdk", "internal/modkit"},
	7: {"cmd", "examples", "web", "release", "bench", "conformance", "game/generate", "game/playtest", "internal/doccheck"},
}

// strangers are pairs of which the first must not import the second, whatever their layers.
var strangers = [][2]string{
	{"internal/server", "internal/client"}, {"internal/client", "internal/server"},
	{"internal/server", "internal/ui"}, {"internal/ui", "internal/server"},
	{"internal/client", "internal/render/gpu"}, {"internal/client", "internal/render/soft"},
	{"internal/ui", "internal/render/gpu"}, {"internal/ui", "internal/render/soft"},
	{"sdk/quake", "internal"},
}

func within(pkg, root string) bool { return pkg == root || strings.HasPrefix(pkg, root+"/") }

func layerOf(pkg string) (layer int) {
	longest := 0
	for n, roots := range layers {
		for _, root := range roots {
			if within(pkg, root) && len(root) > longest {
				layer, longest = n, len(root)
			}
		}
	}
	return layer
}

func TestPackagesImportOnlyDownwards(t *testing.T) {
	imports := 0
	err := filepath.WalkDir(".", func(name string, entry fs.DirEntry, err error) error {
		switch name = filepath.ToSlash(name); {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (entry.Name() == "testdata" || entry.Name()[0] == '.'):
			return fs.SkipDir
		case !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if to, ours := strings.CutPrefix(imported, module); ours {
				imports++
				checkImport(t, name, to)
			}
		}
		return nil
	})
	if err != nil || imports == 0 {
		t.Fatalf("found %d imports: %v", imports, err)
	}
}

func checkImport(t *testing.T, file, to string) {
	t.Helper()
	from := path.Dir(file)
	if layerOf(from) == 0 || layerOf(to) == 0 || layerOf(to) > layerOf(from) {
		t.Errorf("%s (layer %d) imports %s (layer %d)", file, layerOf(from), to, layerOf(to))
	}
	for _, pair := range strangers {
		if within(from, pair[0]) && within(to, pair[1]) {
			t.Errorf("%s imports %s, which %s must know nothing of", file, to, pair[0])
		}
	}
}

func TestArchitectureListsEveryLayer(t *testing.T) {
	page, err := os.ReadFile("docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	for layer, roots := range layers {
		for _, root := range roots {
			row := `(?m)^\| ` + strconv.Itoa(layer) + ` \|[^|]*` + "`" + strings.TrimPrefix(root, "internal/") + "`"
			if !regexp.MustCompile(row).Match(page) {
				t.Errorf("%s is not in layer %d of the table", root, layer)
			}
		}
	}
}
