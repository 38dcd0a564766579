package console

import (
	"fmt"
	"io"
	"slices"
	"testing"
)

func TestLogicsCommandsStayItsOwnAfterAScriptThatWaits(t *testing.T) {
	c := New(io.Discard)
	var ran []string
	c.AddCommand("ask", "", func(a Args) { c.AppendForLogic(a.Word(1) + "\n") })
	c.AddCommand("note", "", func(a Args) { ran = append(ran, fmt.Sprint(a.Word(1), ":", c.LogicAsked())) })
	c.AddCommand("drop", "", func(Args) { c.DropLogic() })
	c.RunScript(`alias two "wait; note a; drop; note b"; ask two; ask "note c"`)
	c.Append("note d\n")
	if c.Execute(); !slices.Equal(ran, []string{"a:true", "d:false"}) {
		t.Errorf("ran %q", ran)
	}
}
