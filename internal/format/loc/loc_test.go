package loc

import (
	"strings"
	"testing"
)

const sample = `// a = "comment"
got = "{} a pris {}\n" // he took it
  swap="{1}, {0}{7}"

key = "la clé d’or \"ß\" 雪"
key = "a second"
bare = no quotes  
`

func TestMessages(t *testing.T) {
	for _, text := range []string{sample, "\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n")} {
		table := Parse(text)
		for parts, want := range map[string]string{
			"$got|Ranger|$key": "Ranger a pris la cle d'or \"ss\" \v\n", "$swap|a|b": "b, a", "$bare|!|$gone": "no quotes!$gone", "$a": "$a",
		} {
			if got := table.Append(nil, strings.Split(parts, "|")); string(got) != want {
				t.Errorf("%s: got %q, want %q", parts, got, want)
			}
		}
	}
	if got := Table(nil).Append(nil, []string{"{} ", "x"}); string(got) != "{} x" {
		t.Errorf("with no table: %q", got)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, text string) {
		table := Parse(text)
		for key := range table {
			if got := table.Append(nil, []string{key}); strings.ContainsFunc(string(got), func(r rune) bool { return r > 127 }) {
				t.Errorf("%q is not in the font", got)
			}
		}
	})
}
