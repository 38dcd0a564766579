package vm

import "strings"

const (
	// NumTemps is the number of temporary strings. Ironwail's counter is a byte.
	NumTemps = 256
	// MaxTemp is the length at which a temporary string is cut.
	MaxTemp = 1023
	// MaxZoneBytes limits the strings that a program has allocated and not freed.
	MaxZoneBytes = 64 << 20

	zoneOverhead = 32 // what a slot is charged, so that empty strings count too
)

// stringTable holds the text behind handles. One that is not negative is an
// offset into the program's constants; the complement of any other is a
// temporary's number or, past those, a slot's.
type stringTable struct {
	constants string
	temps     [NumTemps][]byte
	lastTemp  uint8
	slots     []stringSlot
	free      []String
	interned  map[string]String
	zoneBytes int
}

type stringSlot struct {
	text  string
	zoned bool
}

func (t *stringTable) init(constants []byte) {
	t.constants = string(constants) + "\x00"
	t.interned = map[string]String{}
	const usual = 32 // room for any number or vector, so that play allocates nothing
	block := make([]byte, NumTemps*usual)
	for i := range t.temps {
		t.temps[i] = block[i*usual : i*usual : (i+1)*usual]
	}
}

func (t *stringTable) lookup(s String) (text string, ok bool) {
	switch slot := int(^s) - NumTemps; {
	case s >= 0 && int(s) < len(t.constants):
		text = t.constants[s:]
		return text[:strings.IndexByte(text, 0)], true
	case s >= 0 || slot >= len(t.slots):
		return "", false
	case slot < 0:
		return borrow(t.temps[^s]), true
	default:
		return t.slots[slot].text, true
	}
}

func (t *stringTable) add(slot stringSlot) String {
	if last := len(t.free) - 1; last >= 0 {
		s := t.free[last]
		t.free, t.slots[^s-NumTemps] = t.free[:last], slot
		return s
	}
	t.slots = append(t.slots, slot)
	return ^String(NumTemps + len(t.slots) - 1)
}

// Lookup returns a string's text, and fails for a handle that has none. A
// temporary string's text is only lent, and will be overwritten: use Keep for
// text that must outlive the call in progress.
func (m *Machine) Lookup(s String) string {
	text, ok := m.strings.lookup(s)
	if !ok {
		m.Failf("%d is not a string", s)
	}
	return text
}

// Keep returns a string's text for good, or "" for a handle that has none.
func (m *Machine) Keep(s String) string {
	text, _ := m.strings.lookup(s)
	if s < 0 && ^s < NumTemps {
		return strings.Clone(text)
	}
	return text
}

// Intern returns a handle to text that lasts as long as the machine.
func (m *Machine) Intern(text string) String {
	s, ok := m.strings.interned[text]
	if !ok {
		text = strings.Clone(text)
		s = m.strings.add(stringSlot{text: beforeNUL(text)})
		m.strings.interned[text] = s
	}
	return s
}

// Temp copies text into the oldest temporary string.
func (m *Machine) Temp(text []byte) String {
	t := &m.strings
	t.lastTemp++
	t.temps[t.lastTemp] = append(t.temps[t.lastTemp][:0], beforeNUL(borrow(text[:min(len(text), MaxTemp)]))...)
	return ^String(t.lastTemp)
}

// Zone returns a handle to text that lasts until Unzone.
func (m *Machine) Zone(text string) String {
	text = beforeNUL(text)
	if m.strings.zoneBytes+len(text)+zoneOverhead > MaxZoneBytes {
		m.Failf("more than %d MB of strings are allocated", MaxZoneBytes>>20)
	}
	m.strings.zoneBytes += len(text) + zoneOverhead
	return m.strings.add(stringSlot{text: text, zoned: true})
}

// Unzone frees a string, and reports whether it came from Zone.
func (m *Machine) Unzone(s String) bool {
	t := &m.strings
	slot := int(^s) - NumTemps
	if s >= 0 || slot < 0 || slot >= len(t.slots) || !t.slots[slot].zoned {
		return false
	}
	t.zoneBytes -= len(t.slots[slot].text) + zoneOverhead
	t.slots[slot], t.free = stringSlot{}, append(t.free, s)
	return true
}

// Rewrite changes the text of a string from Zone, wherever its handle is held.
func (m *Machine) Rewrite(s String, text string) {
	if m.Unzone(s) {
		m.Zone(text) // takes the slot that was freed last
	}
}

func beforeNUL(text string) string {
	text, _, _ = strings.Cut(text, "\x00")
	return text
}
