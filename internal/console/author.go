package console

// A player has one set of settings for every mod, but each mod's scripts set
// things too. So every script has an author, which whatever it starts inherits,
// and what is not the player's is only on loan: it is never written to the
// config, and it ends when the game changes.

// Author says whose a script is.
type Author uint8

// The authors.
const (
	Player Author = iota
	Game          // a game's first scripts, whose loans give way to what the player has chosen
	InGame        // its logic, and the player's scripts for it alone, whose loans do not
)

// origin is what a command inherits from whatever started it.
type origin struct {
	author Author
	logic  bool // apart from the author, as logic may run the player's scripts, and a dedicated server's has no loans
}

func (c *Console) setOrigin(to origin) (was origin) {
	was, c.origin = c.origin, to
	return was
}

// AsLogic runs a job whose commands count as game logic's.
func (c *Console) AsLogic(job func()) {
	defer c.setOrigin(c.setOrigin(origin{c.author, true}))
	job()
}

// LogicAsked reports whether game logic queued the running command, or the script or alias that holds it.
func (c *Console) LogicAsked() bool { return c.logic }

// ownership is a variable's part in the loans.
type ownership struct {
	chosen bool // by the player
	lent   bool
	own    string // the value before the loan
}

// InsertBy is Insert for a script that has an author of its own.
func (c *Console) InsertBy(author Author, script string) {
	defer c.SetAuthor(c.SetAuthor(author))
	c.Insert(script)
}

// SetAuthor says whose the changes and the commands that follow are, and returns whose they were.
func (c *Console) SetAuthor(author Author) (was Author) {
	was, c.author = c.author, author
	return was
}

// Author returns that of the command that is running.
func (c *Console) Author() Author { return c.author }

// EndLoans gives every variable back the player's own value.
func (c *Console) EndLoans() {
	for _, v := range c.Vars() {
		if v.lent {
			v.lent = false
			v.change(v.own)
		}
	}
}

// admit comes before every change to a variable, so that it sees those made through
// a command or a watcher. It reports whether the change may be made.
func (c *Console) admit(v *Var) bool {
	switch {
	case c.guest.running:
	case c.author == Player, c.author == InGame && v.Flags&Made != 0: // a mod's own variables are for it to keep
		v.chosen, v.lent = v.Flags&Archive != 0, false
	case c.author == Game && v.chosen:
		c.Debugf("The game would change %s, but the player's choice stands\n", v.Name)
		return false
	case !v.lent:
		v.lent, v.own = true, c.ownValue(v)
	}
	c.guest.noteChange(v)
	return true
}

// ownValue returns a variable's value, less any change by a game or a guest.
func (c *Console) ownValue(v *Var) string {
	if v.lent {
		return v.own
	}
	return c.LessGuests(v)
}
