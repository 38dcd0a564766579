package platform

import "golang.org/x/sys/windows"

// usKeys is the key of a US keyboard at each scan code, or a space.
const usKeys = "  1234567890-=  qwertyuiop[]  asdfghjkl;'` \\zxcvbnm,./"

// place returns the key that a US keyboard has where the player's has this one. On Windows
// gogpu names keys by their virtual codes, which follow the layout: WASD would scatter on a French one.
func (d *windowsDesktop) place(key Key) Key {
	const virtualToScan = 0 // MAPVK_VK_TO_VSC
	virtual := map[Key]uintptr{';': 0xba, '=': 0xbb, ',': 0xbc, '-': 0xbd, '.': 0xbe, '/': 0xbf, '`': 0xc0, '[': 0xdb, '\\': 0xdc, ']': 0xdd, '\'': 0xde}[key]
	if key >= 'a' && key <= 'z' {
		virtual = uintptr(key - 'a' + 'A')
	} else if virtual == 0 {
		return key
	}
	scan, _, _ := d.user32.NewProc("MapVirtualKeyExW").Call(virtual, virtualToScan, uintptr(windows.GetKeyboardLayout(0)))
	if at := int(uint32(scan)); at < len(usKeys) && usKeys[at] != ' ' {
		return Key(usKeys[at])
	}
	return key
}
