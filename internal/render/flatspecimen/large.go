package flatspecimen

import (
	"errors"
	"fmt"
	"image"

	"github.com/temblor-engine/temblor/sdk/draw2d"
)

// Crowd is a scene of so many small opaque sprites, piled so deep that any change in their order shows.
func Crowd(count int) Scene {
	return Scene{fmt.Sprint("crowd-of-", count), func(*draw2d.Context) (Draw, error) {
		d, list := NewDice(8), new(draw2d.Sprites)
		one := func() draw2d.Sprite {
			s := d.Sprite(draw2d.Region{})
			s.Size, s.Rotation, s.Color[3] = vec{3, 3}, 0, 255
			return s
		}
		all, err := list.Rewrite(count)
		for i := range all {
			all[i] = one()
		}
		return func(c *draw2d.Context, frame int) (err error) {
			for range count / 100 {
				err = errors.Join(err, list.Set(d.IntN(count), one()))
			}
			look(c, frame)
			c.DrawSprites(list)
			return err
		}, err
	}}
}

// Largest is a scene with a texture, a grid and strokes that are each as large as draw2d allows. It shows the end of each.
func Largest() Scene {
	return Scene{"largest", func(c *draw2d.Context) (Draw, error) {
		const side, width, each = draw2d.MaxTextureSize, 8192, 1 << 10
		d, picture, shades := NewDice(9), image.NewNRGBA(image.Rect(0, 0, side, side)), make([]uint16, draw2d.MaxCells)
		for i := range picture.Pix {
			picture.Pix[i] = uint8(i%picture.Stride/4*(1+i%4)) | uint8(i%4/3*255)
		}
		for i := range shades {
			shades[i] = uint16((i%width + i/width) * 3 % draw2d.RampSize)
		}
		lines, list := make([]draw2d.Stroke, draw2d.MaxPoints/each), new(draw2d.Strokes)
		for i := range lines {
			for lines[i].Color = d.Color(); len(lines[i].Points) < each; {
				lines[i].Points = append(lines[i].Points, vec{float32(len(lines[i].Points) - each/2), float32(20*(i-len(lines))) + d.Between(0, 2)})
			}
		}
		region, err := c.NewAtlas().Add(picture)
		grid, gridErr := draw2d.NewCells(width, len(shades)/width, shades)
		if err = errors.Join(err, gridErr); err != nil {
			return nil, err
		}
		grid.Sync()
		return func(c *draw2d.Context, frame int) error {
			look(c, frame)
			c.DrawCells(grid)
			c.Draw(draw2d.Sprite{Position: vec{side / 2, -side / 2}, Size: vec{-side, side}, Color: draw2d.White(), Region: region})
			c.DrawStrokes(list)
			return nil
		}, errors.Join(grid.Place(vec{-width, -float32(len(shades) / width)}, vec{1, 1}), list.SetAll(lines))
	}}
}
