// Package inputfile reads a whole file for a tool. Unlike os.ReadFile it refuses,
// before it takes any memory, a file that is far larger than any a user means.
// Its counterpart in id's tools is LoadFile in cmdlib.c.
package inputfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// MaxSize is the most bytes in a file. The engine loads none that is larger.
const MaxSize = 1 << 30

// Read returns the contents of a file or a pipe. Its errors are *fs.PathError.
func Read(path string) ([]byte, error) { return read(path, MaxSize) }

func read(path string, most int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	refuse := func(cause error) ([]byte, error) { return nil, &fs.PathError{Op: "read", Path: path, Err: cause} }
	tooLarge := fmt.Errorf("is larger than the limit of %d bytes", most)
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, err
	case info.Mode()&fs.ModeDevice != 0:
		return refuse(errors.New("is a device, not a file"))
	case info.Size() > most:
		return refuse(tooLarge)
	}
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	if size, err := data.ReadFrom(io.LimitReader(file, most+1)); err != nil {
		return nil, err
	} else if size > most { // a pipe does not tell its size
		return refuse(tooLarge)
	}
	return data.Bytes(), nil
}
