package protocol

// What follows passes between a mod's logic on the server and its logic on the
// client (CSQC). Only the two halves know what the bytes mean, so each piece
// carries its size, and a client whose half is missing or broken can skip it.

// The commands. Those below 100 have FTEQW's numbers.
const (
	SvcEvent         Svc = 83 // as a mod writes it, with no size
	SvcSizedEvent    Svc = 90
	SvcLogicEntities Svc = 101

	ClcRequest  Clc = 81
	ClcLogicAck Clc = 101
)

// The console commands by which a client says that its logic has started or stopped.
// The first has the argument 1 if that logic takes entities as well as events.
const (
	EnableLogic  = "enablecsqc"
	DisableLogic = "disablecsqc"
)

// MaxLogicEntity is the most bytes that describe an entity, so that one always fits in a packet.
const MaxLogicEntity = 512

// Sized writes data after its length.
func (w *Writer) Sized(data []byte) {
	w.Short(len(data))
	w.Bytes(data)
}

// Sized reads what Writer.Sized wrote. The result is part of the message.
func (r *Reader) Sized() (data []byte) {
	size := r.UShort()
	if size > len(r.Data) {
		r.Data, r.Overrun = nil, true
		return nil
	}
	data, r.Data = r.Data[:size], r.Data[size:]
	return data
}

// LogicFrame opens SvcLogicEntities. A list of LogicEntity follows, which ends with number 0.
type LogicFrame struct {
	Serial uint16
	Move   uint16 // the last of the client's that the server has run
}

// LogicFrame writes the start of the command.
func (w *Writer) LogicFrame(f LogicFrame) {
	w.Svc(SvcLogicEntities)
	w.Short(int(f.Serial))
	w.Short(int(f.Move))
}

// LogicFrame reads the first operands of SvcLogicEntities.
func (r *Reader) LogicFrame() LogicFrame { return LogicFrame{uint16(r.UShort()), uint16(r.UShort())} }

// LogicEntity is news of one entity.
type LogicEntity struct {
	Number  int
	Removed bool
	// Life changes whenever the number comes back into use, so a lost removal does no harm. Seven bits are sent.
	Life uint8
	// Whole says that Data needs nothing that came before. A client that has jumped in a demo waits for that.
	Whole bool
	Data  []byte
}

const logicRemoved, logicWhole = 1 << 15, 1 << 7

// LogicEntity writes one of the list.
func (w *Writer) LogicEntity(e LogicEntity) {
	if w.Short(e.Number | int(flag(e.Removed, logicRemoved))); e.Number != 0 && !e.Removed {
		w.Byte(int(e.Life&^logicWhole) | int(flag(e.Whole, logicWhole)))
		w.Sized(e.Data)
	}
}

// LogicEntity reads one of the list.
func (r *Reader) LogicEntity() LogicEntity {
	head := r.UShort()
	e := LogicEntity{Number: head &^ logicRemoved, Removed: head&logicRemoved != 0}
	if e.Number != 0 && !e.Removed {
		life := uint8(r.Byte())
		e.Life, e.Whole, e.Data = life&^logicWhole, life&logicWhole != 0, r.Sized()
	}
	return e
}

// LogicAck goes before each move, and says which frames have arrived.
type LogicAck struct {
	Move     uint16 // the number of the move that follows
	Newest   uint16
	Received uint32 // bit n stands for frame Newest-n
}

// Note records that a frame has arrived. Frames come in order.
func (a *LogicAck) Note(serial uint16) {
	a.Received, a.Newest = a.Received<<(serial-a.Newest)|1, serial
}

// Has reports whether a frame is known to have arrived.
func (a *LogicAck) Has(serial uint16) bool { return a.Received>>(a.Newest-serial)&1 != 0 }

// LogicAck writes the command that carries a.
func (w *Writer) LogicAck(a LogicAck) {
	w.Clc(ClcLogicAck)
	w.Short(int(a.Move))
	w.Short(int(a.Newest))
	w.Long(int(a.Received))
}

// LogicAck reads the operands of ClcLogicAck.
func (r *Reader) LogicAck() LogicAck {
	return LogicAck{uint16(r.UShort()), uint16(r.UShort()), uint32(r.Long())}
}
