package progs

import "github.com/temblor-engine/temblor/internal/format/raw"

type table struct{ Offset, Count int32 }

type header struct {
	Version, CRC                                                   int32
	Statements, GlobalDefs, FieldDefs, Functions, Strings, Globals table
	EntityFields                                                   int32
}

// Decode reads a program's tables. What the statements refer to is for the machine to check.
func Decode(name string, data []byte) (*File, error) {
	c := raw.NewCursor(name, data)
	h := raw.Read[header](c, "header")
	if h.Version != Version {
		c.Failf("is version %d, not %d", h.Version, Version)
	}
	f := &File{
		HeaderCRC:    h.CRC,
		Statements:   read[Statement](c, h.Statements, "statements"),
		GlobalDefs:   read[Def](c, h.GlobalDefs, "global names"),
		FieldDefs:    read[Def](c, h.FieldDefs, "field names"),
		Functions:    read[Function](c, h.Functions, "functions"),
		Strings:      read[byte](c, h.Strings, "strings"),
		Globals:      read[uint32](c, h.Globals, "globals"),
		EntityFields: h.EntityFields,
	}
	if c.Err() != nil {
		return nil, c.Err()
	}
	return f, nil
}

func read[T any](c *raw.Cursor, t table, what string) []T {
	c.Seek(int(t.Offset), what)
	return raw.Table[T](c, int(t.Count), what)
}

// Encode returns the program as a progs.dat.
func (f *File) Encode() []byte {
	out := make([]byte, raw.Size[header]())
	h := header{Version: Version, CRC: f.HeaderCRC, EntityFields: f.EntityFields}
	h.Strings = write(&out, f.Strings)
	h.Statements = write(&out, f.Statements)
	h.Functions = write(&out, f.Functions)
	h.GlobalDefs = write(&out, f.GlobalDefs)
	h.FieldDefs = write(&out, f.FieldDefs)
	h.Globals = write(&out, f.Globals)
	copy(out, raw.BytesOf(&h))
	return out
}

func write[T any](out *[]byte, records []T) table {
	*out = append(*out, make([]byte, -len(*out)&3)...)
	t := table{int32(len(*out)), int32(len(records))}
	*out = append(*out, raw.Bytes(records)...)
	return t
}
