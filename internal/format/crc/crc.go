// Package crc is the 16-bit checksum (CCITT-FALSE) by which Quake recognises
// a progs.dat or a map's entities. Its counterpart in the C engine is crc.c.
package crc

// Sum returns the checksum of data.
func Sum(data []byte) uint16 {
	sum := uint16(0xffff)
	for _, b := range data {
		// One byte's worth of division by x^16 + x^12 + x^5 + 1.
		x := sum>>8 ^ uint16(b)
		x ^= x >> 4
		sum = sum<<8 ^ x<<12 ^ x<<5 ^ x
	}
	return sum
}
