package keys

import (
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/platform"
)

// A loan is a key that is bound for one game only. See console.Author.
type loan struct {
	active bool
	own    string // the player's bind
}

func (b *Binds) own(key platform.Key) string {
	if l := b.loans[key]; l.active {
		return l.own
	}
	return b.Command(key)
}

// assign binds a key for whoever is running. A game gets only keys that
// are free, and only for actions to which the player has given none.
func (b *Binds) assign(key platform.Key, text string) {
	author, own := b.console.Author(), b.own(key)
	if author == console.Game {
		for other := range b.Keys(text) {
			if !b.loans[other].active {
				return
			}
		}
		if own != "" {
			if text != "" {
				b.console.Debugf("The game would bind %s to \"%s\", but the player's bind stands\n", key, text)
			}
			return
		}
	}
	b.Set(key, text)
	b.loans[key] = loan{author != console.Player, own}
}

// EndLoans leaves only the player's own binds.
func (b *Binds) EndLoans() {
	for key := range b.loans {
		b.Set(platform.Key(key), b.own(platform.Key(key)))
	}
}
