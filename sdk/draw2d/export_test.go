package draw2d

// PretendToHold spares a test the half gigabyte that reaches MaxTexels.
func (c *Context) PretendToHold(texels int) { c.texels += texels }
