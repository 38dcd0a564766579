package protocol

import "fmt"

// ServerInfo opens a level: it says what the client must load.
type ServerInfo struct {
	MaxClients int
	Deathmatch bool
	LevelName  string
	// Entry 0 of each list is unused, since index 0 means none. Model 1 is the map.
	Models, Sounds []string
}

// ServerInfo writes the command that carries info and the writer's dialect.
func (w *Writer) ServerInfo(info *ServerInfo) {
	w.Svc(SvcServerInfo)
	w.Long(w.Version)
	if w.Version == RMQ {
		w.Long(int(w.Flags))
	}
	w.Byte(info.MaxClients)
	w.Byte(int(flag(info.Deathmatch, 1)))
	w.Text(info.LevelName)
	for _, names := range [...][]string{info.Models, info.Sounds} {
		for i := 1; i < len(names) && (i <= 0xff || w.Extended()); i++ {
			w.Text(names[i])
		}
		w.Byte(0)
	}
}

// ServerInfo reads the operands of SvcServerInfo, and takes on the dialect that they name.
func (r *Reader) ServerInfo() (info ServerInfo, err error) {
	if r.Dialect, err = NewDialect(r.Long()); err != nil {
		return info, err
	}
	if r.Version == RMQ {
		r.Flags = Flags(r.Long())
	}
	info.MaxClients, info.Deathmatch, info.LevelName = r.Byte(), r.Byte() == 1, r.Text()
	info.Models, info.Sounds = r.names(), r.names()
	switch {
	case info.MaxClients < 1 || info.MaxClients > MaxClients:
		err = fmt.Errorf("the server has room for %d players, not 1 to %d", info.MaxClients, MaxClients)
	case len(info.Models) < 2:
		err = fmt.Errorf("the server names no map for %q", info.LevelName)
	case len(info.Models) > MaxModels || len(info.Sounds) > MaxSounds:
		err = fmt.Errorf("the server names %d models and %d sounds; the limits are %d and %d",
			len(info.Models), len(info.Sounds), MaxModels, MaxSounds)
	}
	return info, err
}

func (r *Reader) names() []string {
	names := []string{""}
	for name := r.Text(); name != ""; name = r.Text() {
		names = append(names, name)
	}
	return names
}
