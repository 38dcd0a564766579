package episode

import "github.com/temblor-engine/temblor/sdk/quake"

// The music tracks between levels.
const (
	storyMusic = 2
	TallyMusic = 3
)

// Narrate writes text across every screen, letter by letter, to a music track.
func Narrate(text string, track int) {
	playMusic(track)
	showText(text)
}

func showText(text string) {
	quake.ToAll.Byte(quake.SvcFinale)
	quake.ToAll.String(text)
}

func playMusic(track int) {
	quake.ToAll.Byte(quake.SvcCDTrack)
	quake.ToAll.Byte(track)
	quake.ToAll.Byte(TallyMusic) // the track to loop, which engines ignore
}

// The stock maps have no key that marks the end of an episode, so they are
// known by name. A line holds 40 letters.
var stories = [...]struct{ lastMap, text string }{
	{"e1m7", "The lava closes over the giant, and\n" +
		"for the first time the ground is still.\n\n" +
		"The rune is heavier than it looks.\n" +
		"One edge is broken, as if it were\n" +
		"a quarter of something larger."},
	{"e2m6", "The castle's bells stop in mid-swing.\n\n" +
		"This rune is cold, and it hums when\n" +
		"you turn it towards the gates. Far\n" +
		"below them, something that has never\n" +
		"been afraid begins to count its doors."},
	{"e3m6", "The furnaces gutter out behind you,\n" +
		"one after another, down the long halls.\n\n" +
		"The rune has burned its shape into\n" +
		"your glove. You close your hand on it\n" +
		"and walk on."},
	{"e4m7", "No one built this place. It was here\n" +
		"before there was anyone to build.\n\n" +
		"You pry the rune from its socket, and\n" +
		"the dark leans after it like water\n" +
		"after an oar."},
}

const allRunesStory = "The four runes slide together, and\n" +
	"the seams vanish. It is a key.\n\n" +
	"Under the hall where you began, a\n" +
	"floor grinds open. The mother of all\n" +
	"that you have fought is waiting there."

func storyOf(mapName string) string {
	for _, s := range stories {
		if s.lastMap == mapName {
			return s.text
		}
	}
	return ""
}
