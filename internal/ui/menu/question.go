package menu

import (
	"unicode"

	"github.com/temblor-engine/temblor/internal/platform"
	"github.com/temblor-engine/temblor/internal/ui/canvas"
	"github.com/temblor-engine/temblor/internal/ui/keys"
)

// question is a box over another page that asks for yes or no.
type question struct {
	menu   *Menu
	text   string
	yes    func()
	refuse bool // the cursor is on No
}

const questionTop, answerY = 76, questionTop + 4*cell

// Ask puts a question, in place of any other, and calls yes if that is the answer.
func (m *Menu) Ask(text string, yes func()) {
	m.Withdraw()
	m.push(&question{menu: m, text: text, yes: yes})
}

// Asking reports whether a question is waiting for its answer.
func (m *Menu) Asking() bool {
	if !m.IsOpen() {
		return false
	}
	_, asking := m.top().(*question)
	return asking
}

// Withdraw takes back any question.
func (m *Menu) Withdraw() {
	if m.Asking() {
		m.pop()
	}
}

func (q *question) draw() {
	m := q.menu
	columns := (len(q.text) + 3) &^ 1
	m.TextBox(middle-(columns+2)*cell/2, questionTop, columns, 5)
	m.drawCentered(questionTop+2*cell, q.text, canvas.Bronze)
	for i, answer := range [2]string{"Yes", "No"} {
		x := middle + (8*i-5)*cell
		m.Text(x, answerY, answer, canvas.Bronze)
		m.Char(x, answerY, answer[0]) // the key that gives it
		if q.refuse == (i == 1) {
			m.drawArrow(x-cell-cell/2, answerY)
		}
	}
}

func (q *question) answer(yes bool) {
	if q.menu.pop(); yes {
		q.yes()
	}
}

func (q *question) key(s keys.Stroke) bool {
	switch {
	case isAccept(s.Key):
		q.answer(!q.refuse)
	case s.Key == platform.KeyLeft, s.Key == platform.KeyRight, s.Key == platform.KeyTab:
		q.refuse = !q.refuse
		q.menu.play(soundMove)
	default:
		return false
	}
	return true
}

func (q *question) char(char rune) {
	if char = unicode.ToLower(char); char == 'y' || char == 'n' {
		q.answer(char == 'y')
	}
}

func (q *question) point(x, y int) bool {
	over := y >= answerY-cell && y < answerY+2*cell && x >= middle-8*cell && x < middle+8*cell
	if over {
		q.refuse = x >= middle
	}
	return over
}
