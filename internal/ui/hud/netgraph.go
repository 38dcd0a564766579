package hud

import (
	"github.com/temblor-engine/temblor/internal/client"
	"github.com/temblor-engine/temblor/internal/render/stream"
	"github.com/temblor-engine/temblor/internal/ui/canvas"
)

// DrawNetGraph shows the latest packets from a remote server, newest on the right: green
// for each one's size, red where some were lost, yellow where the prediction was out.
func (h *HUD) DrawNetGraph() {
	const width, height, bytesPerPixel, ticksPerSecond = 144, 32, 1400.0 / 32, 72
	net := &h.status.Net
	count := min(net.Count, width)
	if !h.netGraph.Bool() || count == 0 || h.status.Phase != client.Playing {
		return
	}
	h.Use(h.Corner(canvas.End, canvas.Middle))
	left, bottom := h.Right-width-8, (h.Top+h.Bottom)/2
	h.Fill(canvas.Rect{X: left, Y: bottom - height, W: width, H: height + 10}, stream.Color{0, 0, 0, 160})
	var bytes, lost, waiting int
	for i := range count {
		s := &net.Samples[(net.Count-1-i)%len(net.Samples)]
		bytes, lost, waiting = bytes+s.Bytes, lost+s.Lost, waiting+s.Waiting
		tall, color := min(float32(s.Bytes)/bytesPerPixel+1, height), stream.Color{80, 220, 80, 255}
		if s.Lost > 0 {
			tall, color = height, stream.Color{230, 50, 40, 255}
		} else if s.Miss > 0.125 {
			tall, color = height/2, stream.Color{240, 210, 60, 255}
		}
		h.Fill(canvas.Rect{X: left + float32(width-1-i), Y: bottom - tall, W: 1, H: tall}, color)
	}
	line := h.Line().Int(waiting*1000/count/ticksPerSecond, 3, ' ').Add("ms ").Int(100*lost/(count+lost), 2, ' ').Add("% ").Int(bytes/count, 4, ' ').Add("B")
	h.Bytes(int(left)+4, int(bottom)+1, line, canvas.White)
}
