package server

import (
	"fmt"
	"strings"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/format/progs"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/protocol/delta"
	"github.com/temblor-engine/temblor/internal/vm"
)

const (
	unnamed = "unconnected"
	maxName = 15
	maxChat = 254
)

// ClientCommand is a command that a client's console sends on to its server.
type ClientCommand struct {
	Name, Help string
	from       stage // before which it is ignored
	cheat      bool  // ignored in deathmatch
	run        func(l *level, c *client, args console.Args)
}

// ClientCommands lists them. A client also keeps name and color in cvars of its own.
func ClientCommands() []ClientCommand {
	command := func(name string, from stage, run func(*level, *client, console.Args), help string) ClientCommand {
		return ClientCommand{Name: name, Help: help, from: from, run: run}
	}
	cheat := func(name string, run func(*level, *client, console.Args), help string) ClientCommand {
		return ClientCommand{Name: name, Help: help + " Not in deathmatch.", from: stageSpawned, cheat: true, run: run}
	}
	return []ClientCommand{
		command("name", stageLoading, setName, "name TEXT: sets the player's name, of up to 15 characters."),
		command("color", stageLoading, setColor, "color SHIRT [TROUSERS]: sets the player's colours, from 0 to 13. The trousers choose the team."),
		command("say", stageLoading, say, "say TEXT: speaks to every player."),
		command("say_team", stageLoading, say, "say_team TEXT: speaks to the player's team."),
		command("tell", stageLoading, tell, "tell PLAYER TEXT: speaks to one player."),
		command("status", stageLoading, func(l *level, c *client, _ console.Args) { c.print(l.status(c.conn.Local())) }, "Lists the map and the players."),
		command("ping", stageLoading, ping, "Lists each player's delay, in milliseconds."),
		command("kick", stageLoading, kickFor, kickHelp),
		command("pause", stagePlaying, pause, "Pauses the game, or lets it go on."),
		command("kill", stageSpawned, kill, "Kills the player."),
		cheat("god", flagSwitch("godmode", vm.FlagGod), "god [0|1]: takes no damage."),
		cheat("notarget", flagSwitch("notarget", vm.FlagNoTarget), "notarget [0|1]: monsters do not notice the player."),
		cheat("noclip", moveSwitch("noclip", vm.MoveNoClip), "noclip [0|1]: flies through walls."),
		cheat("fly", moveSwitch("flymode", vm.MoveFly), "fly [0|1]: flies."),
		cheat("setpos", setPosition, "setpos X Y Z [PITCH YAW ROLL]: moves the player, and turns on noclip."),
		cheat("give", give, "give 2-8, or give s|n|r|c|h|a AMOUNT: a weapon, or shells, nails, rockets, cells, health or armour."),
	}
}

// clientCommand acts on a line from a client. Game logic may ask to see it first.
func (l *level) clientCommand(c *client, line string) {
	args := console.Tokenize(line)
	switch name := strings.ToLower(args.Word(0)); {
	case !l.mayAsk(c, name):
	case !c.admitted:
		l.answer(c, args)
	case name == protocol.EnableLogic || name == protocol.DisableLogic:
		c.listen(name == protocol.EnableLogic, name == protocol.EnableLogic && args.Int(1) != 0)
	case name == delta.Request:
		l.startDeltas(c)
	case name == "prespawn" || name == "spawn" || name == "begin":
		// Each counts once, in its turn. One out of turn was meant for the last level.
		if name == "prespawn" && c.stage == stageLoading {
			c.stage = stageScenery
		} else if name == "spawn" && c.stage == stageWaiting {
			l.spawn(c)
		} else if name == "begin" && c.stage == stageSpawned {
			l.begin(c)
		}
	case l.parseCommand != 0:
		l.VM.GlobalWords()[progs.OffsetParm0] = uint32(l.VM.Temp([]byte(line)))
		l.CallAs(c.edict, l.parseCommand)
	default:
		l.execute(c, args)
	}
}

func (l *level) execute(c *client, args console.Args) {
	for _, command := range ClientCommands() {
		if strings.EqualFold(command.Name, args.Word(0)) {
			if c.stage >= command.from && !(command.cheat && l.VM.G.Deathmatch != 0) {
				command.run(l, c, args)
			}
			return
		}
	}
	l.Console.Debugf("%s tried to %s\n", c.name, args.Word(0))
}

// oneLine keeps a player's text from passing for a line of someone else's.
func oneLine(text string, limit int) string {
	return strings.NewReplacer("\n", " ", "\r", " ").Replace(text[:min(len(text), limit)])
}

// spoken returns the text of a chat command, without the quotes that a chat line is sent in.
func spoken(text string) string {
	if inner, quoted := strings.CutPrefix(strings.TrimSpace(text), `"`); quoted {
		return strings.TrimSuffix(inner, `"`)
	}
	return strings.TrimSpace(text)
}

func setName(l *level, c *client, args console.Args) {
	if args.Len() < 2 {
		return
	}
	name := oneLine(spoken(args.Rest), maxName)
	if c.name != unnamed && c.name != name {
		l.Console.Printf("%s renamed to %s\n", c.name, name)
	}
	l.rename(c, name)
	c.edict.V.NetName = c.netName
	c.writeName(&l.reliable)
}

func setColor(l *level, c *client, args console.Args) {
	if args.Len() < 2 {
		return
	}
	const lastColor = 13 // the rows after it glow in the dark
	shirt, trousers := min(args.Int(1)&15, lastColor), min(args.Int(min(args.Len()-1, 2))&15, lastColor)
	if l.changeTeam == 0 || c.stage < stageSpawned {
		l.dress(c, shirt<<4|trousers)
		return
	}
	l.VM.GlobalWords().SetFloat(progs.OffsetParm0, float32(shirt<<4|trousers))
	l.CallAs(c.edict, l.changeTeam)
}

// dress sets a player's colours. The trousers' is its team.
func (l *level) dress(c *client, colors int) {
	c.colors, c.edict.V.Team = colors, float32(colors&15+1)
	c.writeColors(&l.reliable)
}

func say(l *level, c *client, args console.Args) {
	if args.Len() < 2 {
		return
	}
	teamOnly := strings.EqualFold(args.Word(0), "say_team") && l.Settings.Teamplay.Bool()
	l.chat(c.name+": "+spoken(args.Rest), func(to *client) bool { return !teamOnly || to.edict.V.Team == c.edict.V.Team })
}

func (l *level) chat(text string, hears func(*client) bool) {
	l.server.log.Info("say", "text", plain(oneLine(text, maxChat-1)))
	text = oneLine(text, maxChat-1) + "\n"
	for c := range l.connected {
		if c.stage == stagePlaying && hears(c) {
			c.print("\x01" + text) // which makes the client beep
		}
	}
	if l.server.opts.Dedicated {
		l.Console.Print(text)
	}
}

func (l *level) clientNamed(name string) *client {
	for c := range l.connected {
		if strings.EqualFold(c.name, name) {
			return c
		}
	}
	return nil
}

func tell(l *level, c *client, args console.Args) {
	_, text, _ := console.NextToken(args.Rest)
	switch to := l.clientNamed(args.Word(1)); {
	case args.Len() < 3:
		c.print("usage: tell PLAYER TEXT\n")
	case to == nil || to.stage != stagePlaying:
		c.printf("%s is not playing\n", args.Word(1))
	default:
		to.print(oneLine(c.name+": "+spoken(text), maxChat) + "\n")
	}
}

// status lists the players. Their addresses are only for whoever runs the server.
func (l *level) status(withAddresses bool) string {
	s := l.server.Status()
	text := fmt.Appendf(nil, "host:    %s\nversion: Temblor, protocol %d\nmap:     %s\nplayers: %d active (%d max)\n\n",
		s.Name, l.dialect.Version, s.Map, s.Players, s.MaxPlayers)
	for c := range l.connected {
		seconds, address := int(l.server.clock-c.joinedAt), "private"
		if withAddresses {
			address = c.conn.Address()
		}
		text = fmt.Appendf(text, "#%-2d %s%*s  %3d  %2d:%02d:%02d\n   %s\n",
			c.slot+1, c.name, maxName+1-len(c.name), "", c.frags, seconds/3600, seconds/60%60, seconds%60, address)
	}
	return string(text)
}

func ping(l *level, asker *client, _ console.Args) {
	asker.print("Client ping times:\n")
	for c := range l.connected {
		var total float32
		for _, seconds := range c.pings {
			total += seconds
		}
		asker.printf("%4.0f %s\n", total/float32(len(c.pings))*1000, c.name)
	}
}

const kickHelp = "kick NAME [REASON], or kick # NUMBER [REASON]: disconnects a player. Only for whoever runs the server."

func kickFor(l *level, c *client, args console.Args) {
	if !c.conn.Local() {
		c.print("Only the server may kick.\n")
	} else if problem := l.kick(c, c.name, args); problem != "" {
		c.print(problem)
	}
}

// kick returns what to tell the kicker if it fails. by is nil for the console.
func (l *level) kick(by *client, byName string, args console.Args) (problem string) {
	target, reason := l.clientNamed(args.Word(1)), args.Join(2)
	if slot := args.Int(2) - 1; args.Word(1) == "#" && slot >= 0 && slot < l.Players {
		target, reason = l.server.clients[slot], args.Join(3)
	}
	if target == nil || target.conn == nil || target == by {
		return "There is no such other player; see status.\n"
	}
	if reason != "" {
		reason = ": " + reason
	}
	target.printf("Kicked by %s%s\n", byName, reason)
	l.drop(target)
	return ""
}

func pause(l *level, c *client, _ console.Args) {
	if !l.server.vars.pausable.Bool() {
		c.print("Pause not allowed.\n")
		return
	}
	verb := " unpaused"
	if l.paused = !l.paused; l.paused {
		verb = " paused"
	}
	l.broadcast(c.name + verb + " the game\n")
	l.writePause(&l.reliable)
}

func kill(l *level, c *client, _ console.Args) {
	if c.edict.V.Health <= 0 {
		c.print("Can't suicide -- already dead!\n")
		return
	}
	l.CallAs(c.edict, l.VM.G.ClientKill)
}
