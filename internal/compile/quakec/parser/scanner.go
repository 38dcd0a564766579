package parser

import (
	"strings"
	"unicode/utf8"

	"github.com/temblor-engine/temblor/internal/compile/diag"
	"github.com/temblor-engine/temblor/internal/compile/quakec/ast"
)

// scanner cuts one file into tokens. Source is bytes, in no particular encoding.
type scanner struct {
	file      *ast.File
	text      string
	offset    int
	line      int32
	lineStart int
	isNewLine bool // no token has yet come from this line
	isRepeat  bool // the file was read before, so its comments are known
	messages  *diag.List
}

func newScanner(file *ast.File, messages *diag.List) scanner {
	return scanner{file: file, text: file.Text, line: 1, isNewLine: true, messages: messages}
}

func (s *scanner) pos() diag.Pos {
	return diag.Pos{File: s.file.File, Line: s.line, Col: int32(s.offset-s.lineStart) + 1}
}

// at returns the byte n ahead, or 0 past the end.
func (s *scanner) at(n int) byte {
	if s.offset+n < len(s.text) {
		return s.text[s.offset+n]
	}
	return 0
}

func (s *scanner) atEnd() bool { return s.offset >= len(s.text) }

// advance moves on by n bytes that may hold line ends.
func (s *scanner) advance(n int) {
	passed := s.text[s.offset : s.offset+n]
	if last := strings.LastIndexByte(passed, '\n'); last >= 0 {
		s.line += int32(strings.Count(passed, "\n"))
		s.lineStart = s.offset + last + 1
	}
	s.offset += n
}

// restOfLine returns the text up to the line's end, without moving.
func (s *scanner) restOfLine() string {
	line, _, _ := strings.Cut(s.text[s.offset:], "\n")
	return line
}

// skipSpace passes white space and comments. Within a line it stops at the line's end.
func (s *scanner) skipSpace(withinLine bool) {
	for s.offset < len(s.text) {
		switch c := s.text[s.offset]; {
		case c == '\n':
			if withinLine {
				return
			}
			s.offset++
			s.line, s.lineStart, s.isNewLine = s.line+1, s.offset, true
		case c <= ' ':
			s.offset++
		case c == 0xc2 && s.at(1) == 0xa0: // a no-break space, in code pasted from a web page
			s.offset += 2
		case c == '/' && s.at(1) == '/':
			line := strings.TrimRight(s.restOfLine(), "\r")
			if withinLine {
				line = strings.TrimSuffix(line, `\`) // a macro goes on past a comment
			}
			s.comment(len(line))
		case c == '/' && s.at(1) == '*':
			length := strings.Index(s.text[s.offset+2:], "*/") + len("/**/")
			if length < len("/**/") {
				s.messages.Errorf(s.pos(), "this comment has no closing */")
				length = len(s.text) - s.offset
			}
			s.comment(length)
		case c == '\\' && (s.at(1) == '\n' || s.at(1) == '\r' && s.at(2) == '\n'):
			s.advance(len(s.restOfLine()) + 1)
		default:
			return
		}
	}
}

func (s *scanner) comment(length int) {
	pos, text := s.pos(), s.text[s.offset:s.offset+length]
	s.advance(length)
	if !s.isRepeat {
		s.file.Comments = append(s.file.Comments, ast.Comment{Pos: pos, EndLine: s.line, Text: text})
	}
}

func isDigit(c byte) bool    { return c >= '0' && c <= '9' }
func isNameByte(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' || c == '_' || isDigit(c) }

// scan reads the next token into t.
func (s *scanner) scan(t *token, withinLine bool) {
	for {
		before := s.offset
		s.skipSpace(withinLine)
		*t = token{pos: s.pos(), startsLine: s.isNewLine, followSpace: s.offset > before}
		if withinLine && (s.atEnd() || s.at(0) == '\n') {
			t.kind = tLineEnd
			return
		}
		if s.atEnd() {
			return
		}
		s.isNewLine = false
		start := s.offset
		if s.classify(t) {
			t.text = s.text[start:s.offset]
			return
		}
	}
}

// classify passes one token, or reports a stray character and returns false.
func (s *scanner) classify(t *token) bool {
	switch c := s.text[s.offset]; {
	case isDigit(c) || c == '.' && isDigit(s.at(1)):
		t.kind = tNumber
		for isNameByte(s.at(0)) || s.at(0) == '.' && s.at(1) != '.' || s.isExponentSign() {
			s.offset++
		}
	case c == '$':
		t.kind = tFrame
		s.offset++
		s.frameName()
	case isNameByte(c):
		t.kind = tName
		for s.offset++; s.offset < len(s.text) && isNameByte(s.text[s.offset]); s.offset++ {
		}
	case c == '"':
		t.kind = tString
		s.quoted(t)
	case c == '\'':
		t.kind = tQuoted
		s.quoted(t)
	default:
		length := s.punctuation(t)
		if length == 0 {
			r, size := utf8.DecodeRuneInString(s.text[s.offset:])
			if size == 1 && c >= utf8.RuneSelf {
				s.messages.Errorf(t.pos, "the byte 0x%X has no meaning outside a string or a comment", c)
			} else {
				s.messages.Errorf(t.pos, "the character %#U has no meaning outside a string or a comment", r)
			}
			s.offset += size
			return false
		}
		s.offset += length
	}
	return true
}

// frameName reads one, which may be a file's, such as jump1.asc.
func (s *scanner) frameName() string {
	start := s.offset
	for isNameByte(s.at(0)) || s.at(0) == '.' && isNameByte(s.at(1)) {
		s.offset++
	}
	return s.text[start:s.offset]
}

// isExponentSign reports whether the scanner is at the sign in a number such as 1e-5.
func (s *scanner) isExponentSign() bool {
	if c := s.at(0); c != '-' && c != '+' || s.at(-1)|0x20 != 'e' || !isDigit(s.at(1)) {
		return false
	}
	n := -2
	for s.offset+n >= 0 && (isDigit(s.at(n)) || s.at(n) == '.') {
		n--
	}
	return s.offset+n < 0 || !isNameByte(s.at(n)) // 0x1e-5 is a subtraction
}

func (s *scanner) quoted(t *token) {
	quote, n := s.at(0), 1
	for ; s.at(n) != quote; n++ {
		if s.at(n) == '\\' && s.offset+n+1 < len(s.text) {
			if n++; s.at(n) == '\r' && s.at(n+1) == '\n' {
				n++
			}
		} else if s.at(n) == '\n' || s.offset+n >= len(s.text) {
			s.messages.Errorf(t.pos, "this has no closing %c on its line", quote)
			s.advance(n)
			t.kind = tString
			return
		}
	}
	s.advance(n + 1)
}

// punctuation classifies the longest mark here and returns its length, or 0.
func (s *scanner) punctuation(t *token) int {
	c, next := s.at(0), s.at(1)
	mark := func(k kind, op ast.Op, length int) int {
		t.kind, t.op = k, op
		return length
	}
	operator := func(op ast.Op, length int) int {
		if s.at(length) == '=' && op <= ast.Sub {
			return mark(tAssign, op, length+1)
		}
		return mark(tOperator, op, length)
	}
	switch c {
	case '(':
		switch {
		case next == '+' && s.at(2) == ')':
			return mark(tAssign, ast.BitOr, 3)
		case next == '-' && s.at(2) == ')':
			return mark(tAssign, ast.BitClear, 3)
		}
		return mark('(', 0, 1)
	case ')', '{', '}', '[', ']', ';', ',', '?':
		return mark(kind(c), 0, 1)
	}
	switch string([]byte{c, next}) {
	case "==":
		return operator(ast.Eq, 2)
	case "!=":
		return operator(ast.Ne, 2)
	case "<=":
		return operator(ast.Le, 2)
	case ">=":
		return operator(ast.Ge, 2)
	case "&&":
		return operator(ast.And, 2)
	case "||":
		return operator(ast.Or, 2)
	case "<<":
		return operator(ast.ShiftLeft, 2)
	case ">>":
		return operator(ast.ShiftRight, 2)
	case "++":
		return mark(tStep, ast.Add, 2)
	case "--":
		return mark(tStep, ast.Sub, 2)
	case "->":
		return mark('.', 0, 2)
	case "::":
		return mark(tScope, 0, 2)
	case "##":
		return mark(tPaste, 0, 2)
	case "&~":
		if s.at(2) == '=' {
			return operator(ast.BitClear, 2)
		}
	case "..":
		if s.at(2) == '.' {
			return mark(tEllipsis, 0, 3)
		}
		return mark(tRange, 0, 2)
	}
	if i := strings.IndexByte("*/%&|^+-<>!~", c); i >= 0 {
		return operator([...]ast.Op{ast.Mul, ast.Div, ast.Mod, ast.BitAnd, ast.BitOr, ast.BitXor,
			ast.Add, ast.Sub, ast.Lt, ast.Gt, ast.Not, ast.BitNot}[i], 1)
	}
	switch c {
	case '=':
		return mark(tAssign, ast.NoOp, 1)
	case '.', ':', '#':
		return mark(kind(c), 0, 1)
	}
	return 0
}

// word reads text up to white space, or in quotes or angle brackets, such as a file's name.
func (s *scanner) word(withinLine bool) (string, diag.Pos) {
	s.skipSpace(withinLine)
	pos, start := s.pos(), s.offset
	if open := strings.IndexByte(`"<`, s.at(0)); open >= 0 {
		const longest = 1024
		rest := s.text[s.offset+1 : min(s.offset+longest, len(s.text))]
		if name, _, ok := strings.Cut(rest, `">`[open:open+1]); ok && !strings.Contains(name, "\n") {
			s.offset, s.isNewLine = s.offset+len(name)+2, false
			return name, pos
		}
	}
	for s.at(0) > ' ' && (s.at(0) != '/' || s.at(1) != '/' && s.at(1) != '*') {
		s.offset, s.isNewLine = s.offset+1, false
	}
	return s.text[start:s.offset], pos
}

// skipLine passes the rest of a line that may not be made of tokens, and returns it without its comments.
func (s *scanner) skipLine() string {
	var words []string
	for s.skipSpace(true); !s.atEnd() && s.at(0) != '\n'; s.skipSpace(true) {
		start := s.offset
		s.word(true)
		words = append(words, s.text[start:s.offset])
	}
	return strings.Join(words, " ")
}
