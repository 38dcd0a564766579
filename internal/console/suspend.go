package console

import "slices"

// suspension is a console that has been set aside in the middle of its work.
type suspension struct {
	mayRun   func(command string) bool
	deferred []string
}

// Suspend sets aside all that is waiting, even in the middle of a command, as
// when a debugger has stopped game logic. Until resume is called, new commands
// run only if mayRun says so, and the rest are kept for then. Variables can be set.
func (c *Console) Suspend(mayRun func(command string) bool) (resume func()) {
	held, guests, guestRunning := c.buffer, c.guest.buffer, c.guest.running
	c.buffer, c.guest.buffer, c.guest.running = buffer{}, buffer{}, false
	c.suspension = &suspension{mayRun: mayRun}
	from := c.setOrigin(origin{author: Player})
	return func() {
		defer c.setOrigin(from)
		left, deferred := c.buffer, c.suspension.deferred
		c.buffer, c.guest.buffer, c.suspension = held, guests, nil
		for _, line := range deferred {
			c.Append(line + "\n")
		}
		for _, script := range slices.Backward(left.inserted) {
			c.Append(script.text + "\n")
		}
		c.Append(left.appended + string(left.arriving))
		c.guest.running = guestRunning
	}
}

// postpones reports whether a command must wait for the end of a suspension, and if so keeps its line.
func (c *Console) postpones(cmd *Command, line string) bool {
	s := c.suspension
	if s == nil || s.mayRun(cmd.Name) {
		return false
	}
	if len(s.deferred) < MaxNesting {
		s.deferred = append(s.deferred, line)
		c.Printf("%s will run when the game goes on\n", cmd.Name)
	} else {
		c.Warnf("%s is dropped: %d commands are waiting for the game to go on\n", cmd.Name, MaxNesting)
	}
	return true
}
