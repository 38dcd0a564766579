package parity

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
)

// dump reads a -dumpstate file a frame at a time, since one can be far larger than memory.
type dump struct {
	*os.File
	decoder *json.Decoder
	frames  int
}

func openDump(path string) (*dump, error) {
	file, err := os.Open(path)
	return &dump{File: file, decoder: json.NewDecoder(file)}, err
}

// next reports whether there was another frame.
func next[T any](d *dump, frame *T) (bool, error) {
	err := d.decoder.Decode(frame)
	if errors.Is(err, io.EOF) && d.frames > 0 {
		return false, nil
	} else if d.frames++; err != nil {
		return false, fmt.Errorf("%s: line %d is not a frame of a state dump: %w", d.Name(), d.frames, err)
	}
	return true, nil
}

// DiffStates returns all that differs in the first frame where anything does, and that frame's line in the files.
func DiffStates(pathA, pathB string, tolerance float64) (line int, differences []Difference, err error) {
	a, errA := openDump(pathA)
	b, errB := openDump(pathB)
	defer a.Close()
	defer b.Close()
	for err = errors.Join(errA, errB); err == nil && differences == nil; line++ {
		var frameA, frameB map[string]tree
		moreA, errA := next(a, &frameA)
		moreB, errB := next(b, &frameB)
		switch err = errors.Join(errA, errB); {
		case !moreA && !moreB:
			return line, nil, err
		case moreA != moreB:
			differences = []Difference{{"another frame", fmt.Sprint(moreA), fmt.Sprint(moreB)}}
		default:
			differences = compare(nil, "", frameA, frameB, tolerance)
		}
	}
	return line, differences, err
}

// HashState identifies the server's part of a state dump, to the last bit.
func HashState(path string) (string, error) {
	d, err := openDump(path)
	if err != nil {
		return "", err
	}
	defer d.Close()
	hash, served := sha256.New(), false
	for more := true; more; {
		var frame struct{ Server json.RawMessage }
		if more, err = next(d, &frame); err != nil {
			return "", err
		}
		hash.Write(frame.Server)
		served = served || frame.Server != nil && string(frame.Server) != "null"
	}
	if !served { // any two such runs would look the same
		return "", fmt.Errorf("%s: has no server's state; in a demo or on another's server there is none to dump", path)
	}
	return fmt.Sprintf("%.8x", hash.Sum(nil)), nil
}
