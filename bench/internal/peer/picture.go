package peer

import (
	"image"

	"github.com/temblor-engine/temblor/internal/parity"
)

// Picture reads a screenshot that the script saved.
func (r *Result) Picture(name string) (*image.RGBA, error) {
	path, err := r.Screenshot(name)
	if err != nil {
		return nil, err
	}
	return parity.LoadPicture(path)
}
