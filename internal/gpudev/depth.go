package gpudev

// ReadingDepth is a Barrier after which shaders may read a depth target, or if
// not reading, after which a pass may again keep and use it.
func (c *Commands) ReadingDepth(target *Texture, reading bool) {
	if c.dev.fixes != nil && c.err == nil {
		c.dev.fixes.readingDepth(target, reading)
	}
}
