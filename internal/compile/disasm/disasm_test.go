package disasm

import (
	"os"
	"strings"
	"testing"

	"github.com/temblor-engine/temblor/internal/format/progs"
)

func probe(tb testing.TB) []byte {
	tb.Helper()
	data, err := os.ReadFile("../../../conformance/testdata/edict_find.dat")
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

// The source of this function is: void(string name) at = { here = find(world, targetname, name); };
func TestAnotherCompilersProgramIsNamedFromItsOwnTables(t *testing.T) {
	f, err := progs.Decode("probe", probe(t))
	if err != nil {
		t.Fatal(err)
	}
	text, err := New(f, nil).Named("at")
	for _, want := range []string{"world -> parm[0]", ".targetname -> parm[1]", "name -> parm[2]", "CALL3      find", "return -> here"} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in (%v)\n%s", want, err, text)
		}
	}
}

func FuzzListing(f *testing.F) {
	f.Add(probe(f))
	f.Add((&progs.File{
		Statements: []progs.Statement{{}, {Op: 999, A: 65535, B: 65535, C: 65535}, {Op: progs.OpAddV, A: 65535, C: 65535}},
		Functions:  []progs.Function{{}, {FirstStatement: 1, NumParms: 99, Name: -1}, {FirstStatement: 99}},
		GlobalDefs: []progs.Def{{Flags: 77, Offset: 500, Name: 1}}, Strings: []byte("\x00a\x00"),
	}).Encode())
	f.Fuzz(func(t *testing.T, data []byte) {
		if file, err := progs.Decode("p", data); err == nil && !strings.HasPrefix(New(file, nil).Program(), "// version 6") {
			t.Error("the listing has no heading")
		}
	})
}
