package main

import (
	"hash/crc32"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/temblor-engine/temblor/internal/format/picture"
	"github.com/temblor-engine/temblor/internal/format/wad"
)

// standInPicture returns a pattern of its own for each name, so that drawing the wrong one, or the wrong part, shows.
func standInPicture(name string) []byte {
	const side, clear = 24, 255
	seed := int(crc32.ChecksumIEEE([]byte(name)) >> 8)
	pic := picture.Picture{Width: side, Height: side, Indexed: make([]byte, side*side)}
	for i := range pic.Indexed {
		x, y := i%side, i/side
		if pic.Indexed[i] = byte((seed+x/6+y/8*3)%8*16 + 4 + (x+y)/4); x+y < 6 {
			pic.Indexed[i] = clear
		}
	}
	return picture.EncodeLMP(pic)
}

// supplyPictures stands in for those that a HUD has asked for. Ironwail draws rubbish for one that is missing.
func (in *installed) supplyPictures(names []string) error {
	from := filepath.Join(in.dir, "gfx.wad")
	if _, err := os.Stat(from); err != nil {
		from = filepath.Join(in.base, "id1", "gfx.wad")
	}
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	archive, err := wad.Decode(from, data)
	if err != nil {
		return err
	}
	for _, name := range names {
		if lump := strings.TrimPrefix(name, "gfx/"); path.Ext(name) == "" && len(lump) < 16 {
			archive.Lumps = append(archive.Lumps, wad.Lump{Name: lump, Type: wad.TypePic, Data: standInPicture(name)})
		} else if err := in.put(name, standInPicture(name)); err != nil {
			return err
		}
	}
	if data, err = archive.Encode(); err != nil {
		return err
	}
	return in.put("gfx.wad", data)
}
