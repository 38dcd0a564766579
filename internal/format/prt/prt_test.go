package prt

import (
	"reflect"
	"strings"
	"testing"
)

const (
	opening = "4 0 1 (64 0 0) (64 0 128.5) (64 -32 128.5) (64 -32 0) \n"
	prt1    = "PRT1\n2\n1\n" + opening
	prt2    = "PRT2\n3\n2\n1\n" + opening + "0 2 -1\n1 -1\n"
)

func sample(leafCluster ...int32) *File {
	points := [][3]float64{{64, 0, 0}, {64, 0, 128.5}, {64, -32, 128.5}, {64, -32, 0}}
	return &File{Clusters: 2, Portals: []Portal{{[2]int32{0, 1}, points}}, LeafCluster: leafCluster}
}

func TestEachKindDecodesHoweverItWasSaved(t *testing.T) {
	for text, want := range map[string]*File{
		prt1: sample(0, 1),
		prt2: sample(0, 1, 0),
		"PRT1-AM\n2\n1\n3\n" + opening + "0\n1\n0\n":                sample(0, 1, 0),
		"\xef\xbb\xbf" + strings.ReplaceAll(prt2, "\n", "\r\n\r\n"): sample(0, 1, 0),
		strings.ReplaceAll(prt1, ")", " )"):                         sample(0, 1),
	} {
		if got, err := Decode("a.prt", []byte(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gave %v, %v", text, got, err)
		}
	}
}

func TestClustersChoosePRT2(t *testing.T) {
	for want, f := range map[string]*File{prt1: sample(0, 1), prt2: sample(0, 1, 0)} {
		if got := string(f.Encode()); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestErrorsNameTheLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                              "a.prt:1: not a portal file",
		prt1[:30]:                       "a.prt:4: the file ends before a coordinate",
		"PRT1\n1\n1\n" + opening:        `a.prt:4: expected a portal's leaf or cluster (0 to 0), found "1"`,
		"PRT2\n2\n1\n0\n0 -1\n":         "leaf 1 is in no cluster",
		"PRT1\n2\n1\n3 0 1 (nan 0 0)\n": `expected a coordinate, found "nan"`,
	} {
		if _, err := Decode("a.prt", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(prt1))
	f.Add([]byte(prt2))
	f.Fuzz(func(t *testing.T, data []byte) {
		first, err := Decode("a.prt", data)
		if err != nil {
			return
		}
		if second, err := Decode("b.prt", first.Encode()); err != nil || !reflect.DeepEqual(first, second) {
			t.Errorf("the file changed when written and read again: %v", err)
		}
	})
}
