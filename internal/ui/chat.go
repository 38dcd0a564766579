package ui

import (
	"strings"

	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/console"
	"github.com/temblor-engine/temblor/internal/platform"
	"github.com/temblor-engine/temblor/internal/ui/keys"
)

// MaxChat is the length of the longest line that can be typed to other players.
const MaxChat = 255

func (u *UI) openChat(command string) {
	if u.status.Phase == client.Playing && !u.status.Demo {
		u.Dismiss()
		u.chat.Set("")
		u.chatCommand, u.chatLabel = command, command+":"
	}
}

func (u *UI) chatKey(s keys.Stroke) {
	switch s.Key {
	case platform.KeyEnter:
		if text := u.chat.String(); strings.TrimSpace(text) != "" {
			u.console.Append(u.chatCommand + " " + console.Quote(text) + "\n")
		}
		u.chatCommand = ""
	case platform.KeyEscape:
		u.chatCommand = ""
	default:
		u.chat.Key(s)
	}
}
