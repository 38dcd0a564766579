package menu

import (
	"fmt"

	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/netchan"
)

// serverList is a list that fills in when the search which it started has ended.
type serverList struct {
	*list
	shows []netchan.Server
}

func (m *Menu) openSearch() {
	m.run("slist")
	m.push(&serverList{list: m.newList("Local Games", "", nil)})
}

func (l *serverList) draw() {
	m := l.menu
	found, searching := m.Servers()
	if l.empty = "No games were found"; searching {
		l.empty = "Searching..."
	}
	if len(found) != len(l.shows) || len(found) > 0 && &found[0] != &l.shows[0] {
		l.shows, l.all = found, nil
		for _, s := range found {
			l.all = append(l.all, item{
				name: s.Name, detail: fmt.Sprintf("%d/%d on %s", s.Players, s.MaxPlayers, s.Map),
				pick: func() { m.leave("connect " + console.Quote(s.Address.String())) },
			})
		}
		l.filter()
	}
	l.list.draw()
}
