package platform

// EventKind says what happened, and so which of an Event's fields count.
type EventKind uint8

// The kinds of event.
const (
	EventKeyDown     EventKind = 1 + iota // Key, and Repeat if the key was down already
	EventKeyUp                            // Key
	EventChar                             // Char was typed, in the player's own layout; it follows its key's press
	EventMouseMotion                      // the captured mouse moved X right and Y down, in its own counts
	EventPointer                          // the free pointer is at X, Y, in pixels of the picture from the top left
	EventResize                           // the picture is now X by Y pixels
	EventFocusGained
	EventFocusLost // every key that was down has had its EventKeyUp
	EventClose     // the player asked to close the window

	EventPadStick   // the stick that presses as Key is at X right and Y down, each from -1 to 1
	EventPadTrigger // the trigger Key is pulled by X, from 0 to 1
	EventPadChanged // X is 1 if a gamepad has come into use, and 0 if none is left
)

// Event is one thing that the player did. It holds no pointers, so queueing
// one allocates nothing, and a list of them can be written out and replayed.
type Event struct {
	Kind   EventKind
	Key    Key
	Repeat bool
	Char   rune
	X, Y   float32
}
