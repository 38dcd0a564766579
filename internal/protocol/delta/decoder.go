package delta

import (
	"errors"
	"fmt"
	"slices"

	"github.com/temblor-engine/temblor/internal/protocol"
)

// Decoder is a client's copy of the records of one level.
type Decoder struct {
	// As of the last frame.
	Frame    uint16
	Body     Body
	Entities []Entity

	precision
	data    [dataFields]int32
	body    [bodyFields]int32
	records []entityRecord // by number
	shown   []uint16       // in order
	message protocol.Writer
}

// NewDecoder returns a decoder that knows nothing yet.
func NewDecoder(dialect protocol.Dialect) *Decoder {
	return &Decoder{precision: precisionOf(dialect), message: protocol.Writer{Dialect: dialect}}
}

// Expand takes in a packet that starts with SvcFrame, and returns the ordinary
// message that it stands for, which is valid until the next call.
func (d *Decoder) Expand(packet []byte, baseline func(entity int) *protocol.EntityState) ([]byte, error) {
	r := protocol.Reader{Data: packet[1:]}
	d.Frame = uint16(r.UShort())
	time := r.Float()
	dataLayout.read(&r, d.data[:])
	bodyLayout.read(&r, d.body[:])
	for head := r.Varint(); head != 0; head = r.Varint() {
		if head>>opBits >= protocol.MaxEntities {
			return nil, fmt.Errorf("a frame has entity %d, past the limit of %d", head>>opBits, protocol.MaxEntities)
		}
		d.readEntity(&r, uint16(head>>opBits), head&(1<<opBits-1))
	}
	if r.Overrun {
		return nil, errors.New("a frame is damaged")
	}
	d.Body.unpack(&d.body)

	out, data := &d.message, unpackData(&d.data)
	out.Reset()
	out.Svc(protocol.SvcTime)
	out.Float(time)
	out.ClientData(&data)
	d.Entities = d.Entities[:0]
	for _, number := range d.shown {
		d.Entities = append(d.Entities, d.unpack(int(number), &d.records[number], time))
		if out.Len()+len(packet) < protocol.MaxMessage { // all that a demo can hold
			out.Update(&d.Entities[len(d.Entities)-1].Update, baseline(int(number)))
		}
	}
	out.Bytes(r.Data) // sounds and the like, which come as they always do
	return out.Data, nil
}

func (d *Decoder) readEntity(r *protocol.Reader, number uint16, op uint64) {
	if missing := int(number) + 1 - len(d.records); missing > 0 {
		d.records = append(d.records, make([]entityRecord, missing)...)
	}
	switch at, shown := slices.BinarySearch(d.shown, number); {
	case op == opLeave && shown:
		d.shown = slices.Delete(d.shown, at, at+1)
	case op == opEnter && !shown:
		d.shown = slices.Insert(d.shown, at, number)
	}
	if op == opEnter {
		d.records[number] = entityRecord{}
	}
	if op != opLeave {
		d.layout.read(r, d.records[number][:])
	}
}
