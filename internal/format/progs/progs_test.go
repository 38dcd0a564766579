package progs

import (
	"reflect"
	"testing"

	"github.com/temblor-engine/temblor/internal/format/raw"
	"github.com/temblor-engine/temblor/internal/testenv"
)

func sample() *File {
	return &File{
		HeaderCRC: HeaderCRC, EntityFields: 3, Strings: []byte("\x00main\x00"), Globals: []uint32{0, 7},
		Statements: []Statement{{}, {OpAddF, 1, 2, 3}}, Functions: []Function{{}, {FirstStatement: 1, Name: 1}},
		GlobalDefs: []Def{{uint16(Float) | Saved, 1, 1}}, FieldDefs: []Def{{uint16(Vector), 0, 1}},
	}
}

// The sizes and numbers are those of pr_comp.h.
func TestRecordsAndOpcodesAreQuakes(t *testing.T) {
	if got := [...]int{raw.Size[header](), raw.Size[Statement](), raw.Size[Def](), raw.Size[Function]()}; got != [...]int{60, 8, 8, 36} {
		t.Errorf("sizes %v", got)
	}
	for op, want := range map[Op]string{6: "ADD_F", 30: "ADDRESS", 43: "RETURN", 51: "CALL0", 60: "STATE", 65: "BITOR", 66: "OP_66"} {
		if op.String() != want {
			t.Errorf("opcode %d is %s, want %s", uint16(op), op, want)
		}
	}
}

func TestRoundTripAndTruncation(t *testing.T) {
	data := sample().Encode()
	if got, err := Decode("progs.dat", data); !reflect.DeepEqual(got, sample()) || got.String(1) != "main" {
		t.Errorf("got %+v, %v", got, err)
	}
	for n := range len(data) {
		_, err := Decode("progs.dat", data[:n])
		testenv.WantError(t, err, "progs.dat: ")
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(sample().Encode())
	f.Fuzz(func(t *testing.T, data []byte) {
		if file, err := Decode("f.dat", data); err == nil {
			if again, err := Decode("f.dat", file.Encode()); !reflect.DeepEqual(again, file) {
				t.Errorf("changed on the way round: %v", err)
			}
		}
	})
}
