package stream

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// A plain slice is the model. One consumer follows the changes, and frames are held as long as a ring would hold them.
func TestFramesKeepWhatAStoreHadAndItsChangesBringAConsumerUpToDate(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	var (
		store           Store[uint32]
		model, consumer []uint32
		frames          [Slots]Frame
		held            [Slots][]uint32
	)
	for n := range 3000 {
		for range random.IntN(4) {
			first := random.IntN(len(model) + 1)
			count := random.IntN(min(len(model)-first, 80) + 1)
			switch random.IntN(12) {
			case 0:
				size := random.IntN(9000)
				model = append(model[:min(size, len(model))], make([]uint32, max(size-len(model), 0))...)
				store.Resize(size)
			case 1:
				model = slices.Repeat([]uint32{random.Uint32()}, random.IntN(9000))
				copy(store.Rewrite(len(model)), model)
			case 2:
				model = append(model, uint32(n))
				store.Append([]uint32{uint32(n)})
			case 3, 4:
				var spans []Span
				store.Edit(0, 0)
				for i := first % 7; i < len(model); i += 2 + count%5 {
					model[i] = random.Uint32()
					store.Items()[i], spans = model[i], append(spans, Span{uint32(i), 1})
				}
				store.Note(spans)
			default:
				for i := range count {
					model[first+i] = random.Uint32()
				}
				copy(store.Edit(first, count), model[first:])
			}
		}
		for i := range frames {
			if b := frames[i].Overlay.Buffers(); len(b) > 0 && !slices.Equal(b[0].Words, held[i]) {
				t.Fatalf("frame %d: one in flight has changed", n)
			}
		}
		f := &frames[n%Slots]
		if f.Reset(); n/20%4 == 3 && random.IntN(5) > 0 {
			continue // a spell in which it is seldom drawn
		}
		b, fresh := store.Show(&f.Overlay)
		held[n%Slots], consumer = slices.Clone(model), slices.Grow(consumer, b.Len())[:b.Len()]
		for i := 0; fresh && i < len(b.Changed); i++ {
			copy(consumer[b.Changed[i].First:], b.Words[b.Changed[i].First:][:b.Changed[i].Count])
		}
		if !slices.Equal(b.Words, model) || !slices.Equal(consumer, model) || len(store.copies) > Slots+1 {
			t.Fatalf("frame %d: the buffer is right: %v; the consumer: %v; there are %d copies", n, slices.Equal(b.Words, model), slices.Equal(consumer, model), len(store.copies))
		}
	}
}

func TestMergedBoxesAreFewAndCoverAllThatTheyDid(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for range 200 {
		boxes, most := make([]Box, random.IntN(600)), 1+random.IntN(40)
		for i := range boxes {
			x, y := float32(random.NormFloat64()*100), float32(random.IntN(3))
			boxes[i] = Box{x, y, x + 9*random.Float32(), y + float32(random.IntN(2))}
		}
		merged := Merge(slices.Clone(boxes), most)
		for _, b := range boxes {
			if len(merged) > most || !slices.ContainsFunc(merged, func(m Box) bool { return m.Union(b) == m }) {
				t.Fatalf("%v is in none of %d boxes, of at most %d", b, len(merged), most)
			}
		}
	}
	corners := []Box{{0, 0, 1, 1}, {99, 99, 100, 100}, {8, 8, 9, 9}, {90, 90, 91, 91}, {0, 99, 1, 100}}
	if got, want := Merge(corners, 3), []Box{{0, 0, 9, 9}, {0, 99, 1, 100}, {90, 90, 100, 100}}; !slices.Equal(got, want) {
		t.Errorf("three clusters became %v", got)
	}
}
