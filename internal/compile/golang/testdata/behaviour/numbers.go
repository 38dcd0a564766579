package main

import "github.com/temblor-engine/temblor/sdk/quake"

func init() { quake.Export("numbers", numbers) }

func numbers() {
	out := quake.ToAll
	big, seven, zero := 1<<24, -7, 0
	out.Long(seven / 2)                 // want -3
	out.Long(seven % 2)                 // want -1
	out.Long(seven >> 1)                // want -4
	out.Long((big - 1) / (big / 2))     // want 1
	out.Long((big - 2) / (big - 1))     // want 0
	out.Long((big - 1) ^ 0x555555)      // want 11184810
	out.Long(-big &^ 1)                 // want -16777216
	out.Long(big >> (seven + 100))      // want 0
	out.Coord(1 / float32(zero*seven))  // want +Inf
	out.Coord(1 / -float32(zero))       // want -Inf
	out.Long(int(float32(seven) * 0.5)) // want -3
	small := int8(127)
	small++
	out.Long(int(small))             // want -128
	out.Long(int(uint8(small) << 1)) // want 0
	signed, unsigned := int16(-30001), uint16(65535)
	out.Long(int(signed * signed))             // want -11423
	out.Long(int(unsigned * unsigned))         // want 1
	out.Long(int(unsigned*25173 + 13849))      // want 54212
	out.Long(int(unsigned << (seven + 22)))    // want 32768
	out.Long(int(unsigned << (seven + 23)))    // want 0
	out.Coord(1 / float32(signed*int16(zero))) // want +Inf
	out.Long(big / zero)                       // want panic
}
