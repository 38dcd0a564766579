package vfs

import (
	"archive/zip"
	"bytes"
	"errors"
	"testing"
	"testing/fstest"

	"github.com/temblor-engine/temblor/internal/format/pak"
)

func FuzzArchivesOnTheSearchPath(f *testing.F) {
	var zipped bytes.Buffer
	w := zip.NewWriter(&zipped)
	packed, err := pak.Encode(map[string][]byte{"maps/a.bsp": []byte("a map")})
	if err := errors.Join(err, w.AddFS(fstest.MapFS{"Maps/a.bsp": {Data: []byte("a map")}}), w.Close()); err != nil {
		f.Fatal(err)
	}
	f.Add(packed)
	f.Add(zipped.Bytes())
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, name := range []string{"id1/pak0.pak", "id1/a.pk3"} {
			files, err := Mount(Options{Base: fstest.MapFS{name: {Data: data}}})
			if err != nil {
				continue
			}
			for _, level := range files.List("maps", ".bsp") {
				const bestDeflate = 1032
				if file, _ := files.Read("maps/" + level + ".bsp"); len(file.Data) > bestDeflate*len(data) {
					t.Errorf("%d bytes of %s hold %d", len(data), name, len(file.Data))
				}
			}
			if err := files.Close(); err != nil {
				t.Error(err)
			}
		}
	})
}
