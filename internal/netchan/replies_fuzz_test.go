package netchan

import (
	"bytes"
	"testing"

	"github.com/temblor-engine/temblor/internal/protocol"
)

// Each input is a control packet less its header. The server sends the first and the last, and a stranger the other.
// There is no socket: what is sent to them goes into a list.
func FuzzRepliesToASearchOrToRcon(f *testing.F) {
	const info, password = "\x83127.0.0.1:26000\x00UNNAMED\x00e1m1\x00\x01\x04\x03", "a secret that is too long to hit upon"
	f.Add([]byte(info), []byte(info), []byte(info))
	f.Add([]byte("\xf0challenge\x00"), []byte("\xf1forged\x00"), []byte("\xf1output\x00"))
	f.Add([]byte("\xf0challenge\x00"), []byte("\xf0another\x00"), []byte("\xf1a piece\x00\x01"))
	f.Fuzz(func(t *testing.T, first, second, third []byte) {
		sent := new(inbox)
		server, stranger := sent.at("127.0.0.1:1"), sent.at("127.0.0.1:2")
		s, call := search{}, remoteCall{password: password, command: "status"}
		said := map[endpoint][]byte{}
		for i, body := range [][]byte{first, second, third} {
			from := []endpoint{server, stranger}[i%2]
			said[from] = append(said[from], body...)
			if len(body) == 0 {
				continue
			}
			packet := controlPacket(int(body[0]), func(w *protocol.Writer) { w.Bytes(body[1:]) })
			for _, hear := range []func(endpoint, int, *protocol.Reader) bool{s.hear, call.hear} {
				kind, r := parseControl(packet)
				hear(from, kind, &r)
			}
		}
		for i, found := range s.found {
			told := append([]byte(found.Name+"\x00"+found.Map+"\x00"), byte(found.Players), byte(found.MaxPlayers))
			if !bytes.Contains(said[endpoint{found.Address, sent}], told) || i > 0 && found.Address == s.found[0].Address {
				t.Errorf("found %+v", s.found)
			}
		}
		// Only the first challenge is answered, and only its sender is believed.
		if len(sent.packets) > 1 || bytes.Contains(bytes.Join(sent.packets, nil), []byte(password)) || !bytes.Contains(said[call.server], []byte(call.output)) {
			t.Errorf("sent %q, and heard %q", sent.packets, call.output)
		}
	})
}
