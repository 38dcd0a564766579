package host

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"

	"github.com/temblor-engine/temblor/internal/atomicfile"
)

// jsonLines is a file being written with one JSON value to a line.
type jsonLines struct {
	*json.Encoder
	buffer *bufio.Writer
	file   *atomicfile.File
}

func createJSONLines(path string) (*jsonLines, error) {
	file, err := atomicfile.Create(path)
	if err != nil {
		return nil, err
	}
	buffer := bufio.NewWriter(file)
	return &jsonLines{json.NewEncoder(buffer), buffer, file}, nil
}

func (j *jsonLines) close() error {
	if err := j.buffer.Flush(); err != nil {
		j.file.Discard()
		return err
	}
	return j.file.Commit()
}

// A journal records every frame's input, or plays it back. With the seed, that
// is all a run depends on but its files, so a replay repeats it exactly. A nil journal does neither.
type journal struct {
	path   string
	out    *jsonLines
	in     *json.Decoder
	inFile *os.File
	frame  int
}

const journalVersion = 1

type journalHeader struct {
	Version int `json:"temblorInput"`
	Seed    int `json:"seed"`
}

// openJournal opens the one that the options ask for. It gives them a seed.
func openJournal(o *Options) (*journal, error) {
	switch {
	case o.RecordInput != "" && o.ReplayInput != "":
		return nil, errors.New("input cannot be both recorded and replayed")
	case o.RecordInput != "":
		out, err := createJSONLines(o.RecordInput)
		if err != nil {
			return nil, err
		}
		if o.Seed == nil {
			o.Seed = new(int(rand.Int32()))
		}
		return &journal{path: o.RecordInput, out: out}, out.Encode(journalHeader{journalVersion, *o.Seed})
	case o.ReplayInput != "":
		file, err := os.Open(o.ReplayInput)
		if err != nil {
			return nil, err
		}
		j := &journal{path: o.ReplayInput, in: json.NewDecoder(file), inFile: file}
		var header journalHeader
		if err := j.in.Decode(&header); err != nil || header.Version != journalVersion {
			return j, fmt.Errorf("%s: is not a recording of input, version %d", j.path, journalVersion)
		}
		o.Seed = &header.Seed
		return j, nil
	}
	return nil, nil
}

func (j *journal) replaying() bool { return j != nil && j.in != nil }

// exchange writes a frame's input down, or replaces it. At the end of a replay the error is io.EOF.
func (j *journal) exchange(in *input) (err error) {
	if j == nil {
		return nil
	}
	if j.frame++; j.out != nil {
		err = j.out.Encode(in)
	} else {
		*in, err = j.read()
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return fmt.Errorf("%s: frame %d: %w", j.path, j.frame, err)
	}
	return err
}

func (j *journal) read() (in input, err error) {
	const century = 100 * 365 * 24 * 60 * 60
	if err := j.in.Decode(&in); err != nil {
		return input{}, err
	} else if in.Seconds < 0 || in.Seconds > century {
		return input{}, fmt.Errorf("a frame cannot take %g seconds", in.Seconds)
	}
	return in, nil
}

func (j *journal) close() error {
	switch {
	case j == nil:
		return nil
	case j.out != nil:
		return j.out.close()
	}
	return j.inFile.Close()
}
