package srcmap

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
)

var program = []byte("abc")

// The hash is the published one of "abc".
const sample = `{"version":1,"sha256":"ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
	"files":["","a.qc"],"runs":[[1,1,10],[4,1,12],[6,1,10],[7,0,0]],"newKey":true,
	"funcs":[{},{"file":1,"line":9,"locals":[{"name":"p","type":2,"offset":90,"line":9},{"name":"q","type":3,"offset":91,"line":11,"endLine":12}]}]}`

func TestLookups(t *testing.T) {
	m, err := Decode("m", []byte(sample), program)
	if err != nil {
		t.Fatal(err)
	}
	for statement, want := range map[int]string{0: " 0 false", 3: "a.qc 10 true", 4: "a.qc 12 true", 8: " 0 false"} {
		file, line, ok := m.Line(statement)
		if got := fmt.Sprint(file, " ", line, " ", ok); got != want {
			t.Errorf("statement %d: %s", statement, got)
		}
	}
	if statements, line := m.Statements("a.qc", 9); !slices.Equal(statements, []int{1, 6}) || line != 10 {
		t.Errorf("a breakpoint on line 9 goes to %v, on line %d", statements, line)
	}
	for line, want := range map[int]int{10: 1, 12: 2, 13: 1} {
		if got := m.Func(1).LocalsAt(line); len(got) != want {
			t.Errorf("line %d sees %v", line, got)
		}
	}
}

func TestAMapThatWouldMisleadIsRefused(t *testing.T) {
	if _, err := Decode("m", []byte(sample), []byte("abd")); !errors.Is(err, ErrStale) {
		t.Errorf("for another program: %v", err)
	}
	for _, c := range []struct{ old, replacement, want string }{
		{`"version":1`, `"version":2`, "m: is a source map of version 2, not 1"},
		{`{"version"`, `{ "classname" "worldspawn"`, "m: is not a source map"},
		{`[4,1,12]`, `[4,2,12]`, "m: run 1"},
		{`[4,1,12]`, `[1,1,12]`, "m: run 1"},
		{`"offset":91`, `"offset":65535`, `m: variable "q"`},
	} {
		if _, err := Decode("m", []byte(strings.Replace(sample, c.old, c.replacement, 1)), program); err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("want %q, got %v", c.want, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(sample))
	f.Fuzz(func(t *testing.T, data []byte) {
		if m, err := Decode("m", data, program); err == nil {
			m.Line(5)
			m.Statements("a.qc", 1)
			if _, err := Decode("m", m.Encode(), program); err != nil {
				t.Error(err)
			}
		}
	})
}
