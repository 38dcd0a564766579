package server

import (
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/protocol"
	"github.com/temblor-engine/temblor/internal/vm"
)

// addCommands adds those that are for the server's own console.
func (s *Server) addCommands() {
	inGame := func(name, help string, run func(l *level, args console.Args)) {
		s.con.AddCommand(name, help, func(args console.Args) {
			err := ErrNoGame
			if l := s.level; l != nil {
				err = s.protect(func() { run(l, args) })
			}
			if err != nil {
				s.con.Printf("%s: %v\n", name, err)
			}
		})
	}
	inGame("edicts", "Lists every entity's fields.", func(l *level, _ console.Args) { l.PrintEdicts() })
	inGame("edict", "edict NUMBER: lists one entity's fields.", printEdict)
	inGame("edictcount", "Counts the entities.", countEdicts)
	inGame("profile", "Lists the ten functions of game logic that have run the most statements since the last profile.", printProfile)
	s.con.AddCommand("maxplayers", "maxplayers [NUMBER]: the most players in the next game. More than one also sets deathmatch.", s.maxPlayers)
	if s.opts.Dedicated {
		inGame("status", "Lists the map and the players.", func(l *level, _ console.Args) { s.con.Print(l.status(true)) })
		inGame("kick", kickHelp, func(l *level, args console.Args) { s.con.Print(l.kick(nil, "Console", args)) })
		inGame("say", "say TEXT: speaks to every player.", func(l *level, args console.Args) {
			l.chat("<"+s.vars.hostname.String()+"> "+spoken(args.Rest), func(*client) bool { return true })
		})
	}
}

func (s *Server) maxPlayers(args console.Args) {
	switch n := args.Int(1); {
	case args.Len() < 2:
		s.con.Printf("\"maxplayers\" is \"%d\"\n", s.opts.MaxClients)
	case s.level != nil:
		s.con.Print("maxplayers cannot be changed while a game is running\n")
	default:
		if s.setMaxClients(n); n != s.opts.MaxClients {
			s.con.Printf("maxplayers is from 1 to %d; it is now %d\n", protocol.MaxClients, s.opts.MaxClients)
		}
	}
}

func printEdict(l *level, args console.Args) {
	if n := args.Int(1); args.Len() == 2 && n >= 0 && n < len(l.Edicts) {
		l.PrintEdict(l.Edicts[n])
	} else {
		l.Console.Printf("usage: edict NUMBER, from 0 to %d\n", len(l.Edicts)-1)
	}
}

func countEdicts(l *level, _ console.Args) {
	count := func(label string, is func(v *vm.Fields) bool) {
		n := 0
		for _, e := range l.Edicts {
			if !e.Free && is(e.V) {
				n++
			}
		}
		l.Console.Printf("%-10s:%3d\n", label, n)
	}
	l.Console.Printf("num_edicts:%3d\n", len(l.Edicts))
	count("active", func(*vm.Fields) bool { return true })
	count("view", func(v *vm.Fields) bool { return v.Model != 0 })
	count("touch", func(v *vm.Fields) bool { return v.Solid != vm.SolidNot })
	count("step", func(v *vm.Fields) bool { return v.MoveType == vm.MoveStep })
}

func printProfile(l *level, _ console.Args) {
	costs := l.VM.TakeProfile()
	for _, cost := range costs[:min(len(costs), 10)] {
		l.Console.Printf("%7d %s\n", cost.Statements, l.VM.FuncName(cost.Func))
	}
}
