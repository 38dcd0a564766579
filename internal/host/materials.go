package host

// AddMaterialFile gives every game a material's or a program's file, unless it has one of that name. A dedicated server has no use for it.
func (h *Host) AddMaterialFile(name, text string) {
	if h.player != nil {
		h.player.materials.Add(name, text)
	}
}
