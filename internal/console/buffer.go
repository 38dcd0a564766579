package console

import (
	"slices"
	"strings"
)

// Limits on scripts. Only a script that calls itself comes near them.
const (
	MaxBuffered              = 16 << 20  // bytes waiting to run
	MaxNesting               = 1024      // scripts and aliases within one another
	MaxCommandsPerFrame      = 1_000_000 // with no wait between
	MaxGuestCommandsPerFrame = 10_000
	MaxBytesPerFrame         = 16 << 20 // of those commands, since each may be as long as the buffer
	MaxGuestBytesPerFrame    = 1 << 20
)

// buffer is the text waiting to run. Inserted scripts stack up in front of the
// appended text, so neither adding nor taking a command moves any other.
type buffer struct {
	inserted []script
	appended string
	arriving []byte // appended since Execute last reached that far
	turns    []turn // of the appended text
	size     int
	waiting  bool
}

// A turn is a run of appended text that has one origin.
type turn struct {
	bytes int
	origin
}

type script struct {
	text string
	origin
}

// Append adds text to the end of the buffer. A command may arrive in several
// pieces, so the caller supplies the final newline. C: Cbuf_AddText.
func (c *Console) Append(text string) {
	if c.reserve(len(text)) {
		c.queue().append(text, c.origin)
	}
}

// AppendForLogic is Append for game logic's text. See [Console.LogicAsked].
func (c *Console) AppendForLogic(text string) { c.AsLogic(func() { c.Append(text) }) }

// DropLogic takes all that game logic has queued out of the buffer.
func (c *Console) DropLogic() {
	was := *c.queue()
	*c.queue() = buffer{waiting: was.waiting}
	c.requeue(was, func(from origin) bool { return !from.logic })
}

// requeue adds some of another buffer's text to this one, each piece with the origin that it had.
func (c *Console) requeue(other buffer, keep func(origin) bool) {
	defer c.setOrigin(c.origin)
	text := other.appended + string(other.arriving)
	for _, t := range other.turns {
		if c.origin = t.origin; keep(t.origin) {
			c.Append(text[:t.bytes])
		}
		text = text[t.bytes:]
	}
	for _, s := range other.inserted {
		if c.origin = s.origin; keep(s.origin) {
			c.Insert(s.text)
		}
	}
}

func (b *buffer) append(text string, from origin) {
	b.arriving = append(b.arriving, text...)
	if last := len(b.turns) - 1; last >= 0 && b.turns[last].origin == from {
		b.turns[last].bytes += len(text)
	} else if text != "" {
		b.turns = append(b.turns, turn{len(text), from})
	}
}

// endTurns takes so many bytes off the front of the turns, and returns the origin of the first.
func (b *buffer) endTurns(bytes int) origin {
	first := b.turns[0].origin
	for bytes > 0 {
		taken := min(bytes, b.turns[0].bytes)
		if b.turns[0].bytes, bytes = b.turns[0].bytes-taken, bytes-taken; b.turns[0].bytes == 0 {
			b.turns = slices.Delete(b.turns, 0, 1)
		}
	}
	return first
}

// Insert puts a script ahead of everything that is waiting. C: Cbuf_InsertText.
func (c *Console) Insert(text string) {
	b := c.queue()
	text = strings.TrimPrefix(text, "\ufeff")
	if len(b.inserted) >= MaxNesting {
		c.abandon("scripts are nested more than %d deep", MaxNesting)
	} else if text != "" && c.reserve(len(text)) {
		b.inserted = append(b.inserted, script{text, c.origin})
	}
}

func (c *Console) reserve(n int) bool {
	if c.queue().size+n > MaxBuffered {
		c.abandon("more than %d bytes of commands are waiting", MaxBuffered)
		return false
	}
	c.queue().size += n
	return true
}

func (c *Console) abandon(format string, limit int) {
	c.Warnf(format+"; does an alias or a config call itself? Dropping them.\n", limit)
	*c.queue() = buffer{}
}

// Execute runs commands until none is left or one is wait.
func (c *Console) Execute() {
	c.drain(MaxCommandsPerFrame, MaxBytesPerFrame)
	c.asGuest(func() { c.drain(MaxGuestCommandsPerFrame, MaxGuestBytesPerFrame) })
}

func (c *Console) drain(mostCommands, mostBytes int) {
	defer c.setOrigin(c.origin)
	b := c.queue()
	for count, bytes := 0, 0; b.size > 0 && !b.waiting; count++ {
		if count == mostCommands {
			c.abandon("%d commands have run without a wait", mostCommands)
			return
		} else if bytes > mostBytes {
			c.abandon("more than %d bytes of commands have run without a wait", mostBytes)
			return
		}
		var command string
		command, c.origin = b.next()
		bytes += len(command)
		c.Run(command)
	}
}

// RunScript executes a script now, ahead of the buffer. What it leaves after a wait goes to the buffer's front.
func (c *Console) RunScript(script string) {
	held := c.buffer
	c.buffer = buffer{}
	c.Insert(script)
	c.drain(MaxCommandsPerFrame, MaxBytesPerFrame)
	left := c.buffer
	c.buffer = held
	c.requeue(left, func(origin) bool { return true })
}

// Pending reports whether any text is waiting to run.
func (c *Console) Pending() bool { return c.buffer.size > 0 }

// Resume ends a wait. The host calls it after each tick.
func (c *Console) Resume() { c.buffer.waiting, c.guest.waiting = false, false }

func (b *buffer) next() (command string, from origin) {
	source := &b.appended
	if len(b.inserted) > 0 {
		top := &b.inserted[len(b.inserted)-1]
		source, from = &top.text, top.origin
	} else if len(b.arriving) > 0 && !strings.Contains(b.appended, "\n") {
		b.appended, b.arriving = b.appended+string(b.arriving), b.arriving[:0]
	}
	command, rest := cutCommand(*source)
	b.size -= len(*source) - len(rest)
	if source == &b.appended {
		from = b.endTurns(len(*source) - len(rest))
	}
	*source = rest
	// Dropping a script before its last command runs lets an alias loop for ever in no space.
	if n := len(b.inserted); n > 0 && rest == "" {
		b.inserted = b.inserted[:n-1]
	}
	return command, from
}

// cutCommand splits text at the first line break, or semicolon outside quotes and comments.
// In quotes, a carriage return is one of the font's pictures.
func cutCommand(text string) (command, rest string) {
	quoted, comment := false, false
	for i := range len(text) {
		switch c := text[i]; {
		case c == '\n', c == '\r' && (comment || !quoted), c == ';' && !quoted && !comment:
			return strings.TrimSuffix(text[:i], "\r"), text[i+1:]
		case c == '"':
			quoted = !quoted
		case !quoted && strings.HasPrefix(text[i:], "//"):
			comment = true
		}
	}
	return text, ""
}

func (c *Console) addScriptCommands() {
	c.AddCommand("wait", "Hold the remaining commands until after the next tick.", func(Args) { c.queue().waiting = true })
	c.AddCommand("echo", "echo TEXT: print text.", func(a Args) { c.Print(a.Join(1) + " \n") })
	c.AddCommand("clear", "Empty the console.", func(Args) { c.Clear() })
	c.AddCommand("alias", "alias [NAME [COMMANDS]]: list aliases, show one, or give commands a name.", c.alias).Complete = c.aliasNames
	c.AddCommand("unalias", "unalias NAME: remove an alias.", func(a Args) {
		if !c.HasAlias(a.Word(1)) {
			c.Printf("No alias named \"%s\"\n", a.Word(1))
		}
		delete(c.aliases, fold(a.Word(1)))
	}).Complete = c.aliasNames
	c.AddCommand("unaliasall", "Remove every alias.", func(Args) { clear(c.aliases) })
}

func (c *Console) alias(args Args) {
	name := args.Word(1)
	if args.Len() > 2 {
		c.defineAlias(alias{name, args.Join(2)})
		return
	}
	for _, a := range sortedValues(c.aliases) {
		if name == "" || strings.EqualFold(name, a.name) {
			c.Printf("   %s: %s\n", a.name, a.text)
		}
	}
}

func (c *Console) aliasNames() (names []string) {
	for _, a := range sortedValues(c.aliases) {
		names = append(names, a.name)
	}
	return names
}
