package client

import "github.com/temblor-engine/temblor/internal/protocol"

// Phase is how far the client is from playing.
type Phase int

// The phases.
const (
	Disconnected Phase = iota
	Joining            // connected, or playing a demo, but the level is not there yet
	Playing
)

// Intermission is the kind of screen shown between levels.
type Intermission int

// The kinds of intermission.
const (
	NoIntermission Intermission = iota
	Tally                       // time, secrets and kills, or the scoreboard
	Finale                      // a banner, and CenterText typed out
	Cutscene                    // CenterText alone
)

// Player is a line of the scoreboard. An empty slot has no name.
type Player struct {
	Name   string
	Frags  int
	Colors uint8 // the shirt's in the high four bits, the trousers' in the low
}

// NetSample is one packet from a remote server.
type NetSample struct {
	Bytes   int
	Lost    int     // packets that should have come just before it; known only from a Temblor
	Waiting int     // moves that the server had yet to answer, which is the delay in ticks
	Miss    float32 // how far the prediction was out
}

// NetHistory is the latest packets.
type NetHistory struct {
	Samples [256]NetSample // a ring
	Count   int
}

// Flags is the state of the re-release's capture the flag.
type Flags struct {
	Known bool
	Teams [2]Team // red and blue
}

// Team is one side's score, and where its flag is if not at home.
type Team struct {
	Score            int
	Carried, Dropped bool
}

// Status is what the client knows that the status bar, the scoreboard and the menus show.
type Status struct {
	Phase          Phase
	Demo, TimeDemo bool
	Playback       DemoState
	Paused         bool
	Time           float64 // game seconds

	LevelCount         int // goes up with each level, as a demo can leave one and join the next within a frame
	MapName, LevelName string
	Deathmatch         bool
	Players            []Player // one for each slot on the server
	ViewEntity         int      // the player's own slot, plus 1

	Stats [protocol.MaxStats]int32
	// A mod's own stats need not be whole, or numbers at all.
	StatFractions [protocol.MaxStats]float32
	StatTexts     map[int]string
	Flags         Flags

	Items     uint32
	ItemTimes [32]float64 // when each was picked up
	Speed     float32     // over the ground
	PainUntil float64     // the face shows pain until then

	Intermission  Intermission
	CompletedTime float64 // when the intermission began

	Net NetHistory

	CenterText  string
	CenterTime  float64 // when it came
	CenterCount int     // goes up with each message, even one that repeats the last
}
