package netchan

import (
	"net"
	"sync"
	"time"
)

// maxStreams is the most TCP connections that a gateway holds, counting those that are not WebSockets yet.
const maxStreams = 4 * MaxSockets

// pacedPort bounds what strangers can cost beneath HTTP and WebSocket, where no
// packet is counted: it holds only so many connections, and reads each only so fast.
type pacedPort struct {
	net.Listener
	room chan struct{}
}

func (p pacedPort) Accept() (net.Conn, error) {
	for {
		conn, err := p.Listener.Accept()
		if err != nil {
			return nil, err
		}
		select {
		case p.room <- struct{}{}:
			return &pacedStream{Conn: conn, began: time.Now(), leave: sync.OnceFunc(func() { <-p.room })}, nil
		default:
			_ = conn.Close() // nothing was said on it
		}
	}
}

type pacedStream struct {
	net.Conn
	began time.Time
	bytes Bucket
	leave func()
}

func (s *pacedStream) Read(data []byte) (int, error) {
	n, err := s.Conn.Read(data[:min(len(data), maxClientPacket)])
	for !s.bytes.takeMany(n, time.Since(s.began).Seconds(), bytesPerSecond, byteBurst) {
		time.Sleep(time.Duration(n) * time.Second / bytesPerSecond)
	}
	return n, err
}

func (s *pacedStream) Close() error {
	s.leave()
	return s.Conn.Close()
}
