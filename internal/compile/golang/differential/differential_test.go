package differential

import "testing"

func TestGeneratedProgramsDoTheSameNativelyAndAsBytecode(t *testing.T) {
	var programs []Program
	for seed := range uint64(40) {
		programs = append(programs, Generate(seed))
	}
	result, err := Compare(".", programs)
	if err != nil {
		t.Fatal(err)
	}
	for _, d := range result.Differences {
		t.Errorf("%s: %s", d.Program.Name, d.Detail)
	}
	if result.Lines < 50*len(programs) {
		t.Errorf("%d programs wrote only %d values", len(programs), result.Lines)
	}
}

// 2^24 + 1 is the first integer that bytecode cannot hold.
func TestADifferenceIsNoticed(t *testing.T) {
	result, err := Compare(".", []Program{{"big", `func init() { quake.Export("big", func() { n := 1 << 24; quake.ToAll.Long(n + 1) }) }`}})
	const want = `line 1 of the output is "16777217" natively and "16777216" in bytecode`
	if err != nil || len(result.Differences) != 1 || result.Differences[0].Detail != want {
		t.Errorf("got %+v, %v", result, err)
	}
}
