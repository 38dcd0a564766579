package draw2d

// PretendToHold spares a test the half gigabyte that reaches MaxTexels.
func (c *Context) PretendToHold(texels int) { c.texels += texels }

// PretendToShow spares a test the gigabyte that reaches stream.MaxOverlayLoad.
func (c *Context) PretendToShow(bytes int) { c.load += bytes }
