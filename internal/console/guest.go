package console

// A server or a demo can put commands in a player's console, and mods depend on
// that. But it is a stranger, so its commands go through a buffer of their own,
// and whatever they start runs as a guest too. A guest may use only the commands
// marked as harmless, cannot touch secrets, and has its changes undone when it leaves.

// guest is what a stranger has queued and changed.
type guest struct {
	buffer
	running bool
	aliases map[string]alias
	saved   map[*Var]string // the player's own values
}

// AllowGuests marks commands as harmless: they write no file, change nothing
// for good, and reveal nothing. It skips names that are not commands here.
func (c *Console) AllowGuests(names ...string) {
	for _, name := range names {
		if cmd := c.Command(name); cmd != nil {
			cmd.harmless = true
		}
	}
}

// AppendAsGuest is Append for a stranger's text.
func (c *Console) AppendAsGuest(text string) { c.asGuest(func() { c.Append(text) }) }

// GuestIsRunning reports whether the command that is running is a stranger's.
func (c *Console) GuestIsRunning() bool { return c.guest.running }

// DismissGuest drops what a stranger has queued, and undoes its changes.
func (c *Console) DismissGuest() {
	was := c.guest
	c.guest = guest{}
	for v, text := range was.saved {
		v.change(text)
	}
	c.guest.running = was.running
}

func (c *Console) asGuest(job func()) {
	was := c.guest.running
	c.guest.running = true
	defer func() { c.guest.running = was }()
	job()
}

// queue returns the buffer of whoever is running.
func (c *Console) queue() *buffer {
	if c.guest.running {
		return &c.guest.buffer
	}
	return &c.buffer
}

func (c *Console) refuse(name string) {
	c.Printf("The server may not use \"%s\"\n", name)
}

// maxGuestAliases bounds the memory that a stranger can take.
const maxGuestAliases = 1024

func (c *Console) defineAlias(a alias) {
	if !c.guest.running {
		c.aliases[fold(a.name)] = a
		delete(c.guest.aliases, fold(a.name))
		return
	}
	if c.guest.aliases == nil {
		c.guest.aliases = map[string]alias{}
	}
	if len(c.guest.aliases) < maxGuestAliases && len(a.text) <= MaxLineLength {
		c.guest.aliases[fold(a.name)] = a
	}
}

// setAs changes a variable by a command.
func (c *Console) setAs(v *Var, text string) {
	if !c.guest.running {
		delete(c.guest.saved, v) // the player's own choice stands
	}
	if v.lent && text == v.text { // which may be to keep what a game has lent
		c.admit(v)
	}
	v.Set(text)
}

func (g *guest) noteChange(v *Var) {
	if _, borrowed := g.saved[v]; g.running && !borrowed {
		if g.saved == nil {
			g.saved = map[*Var]string{}
		}
		g.saved[v] = v.text
	} else if !g.running && v.Flags&Archive != 0 {
		delete(g.saved, v) // the player has chosen, in a menu
	}
}

// LessGuests returns a variable's value, less any change by a guest.
func (c *Console) LessGuests(v *Var) string {
	if text, ok := c.guest.saved[v]; ok {
		return text
	}
	return v.text
}
