package crc

import "testing"

// The check value that the CRC catalogue gives for CRC-16/CCITT-FALSE.
func TestCheckValue(t *testing.T) {
	if got := Sum([]byte("123456789")); got != 0x29b1 {
		t.Errorf("got %#x", got)
	}
}
