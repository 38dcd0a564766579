package ast

import "github.com/temblor-engine/temblor/internal/compile/diag"

// Stmt is a statement: a declaration, or one of the types that follow.
type Stmt interface {
	Node
	stmt()
}

type (
	// Block is { List }. It is no scope: a local lasts to the end of its function.
	Block struct {
		At
		List []Stmt
		End  diag.Pos
	}
	// ExprStmt is X; with a nil X, a lone semicolon.
	ExprStmt struct {
		At
		X Expr
	}
	// If is if (Cond) Then else Else, or with IsNot, if not (Cond).
	If struct {
		At
		IsNot      bool
		Cond       Expr
		Then, Else Stmt
	}
	// Loop is for (Init; Cond; Post) Body, any of the three being nil; while (Cond)
	// Body; or with TestsLast, do Body while (Cond).
	Loop struct {
		At
		Init      Stmt
		Cond      Expr
		Post      Expr
		Body      Stmt
		TestsLast bool
	}
	// Switch jumps to one of Cases, which the checker finds in Body.
	Switch struct {
		At
		Tag   Expr
		Body  *Block
		Cases []*Case
	}
	// Case is the label case Value:, case Value..Last: or, with no Value, default:.
	Case struct {
		At
		Value, Last Expr
	}
	// Break leaves a loop or a switch.
	Break struct{ At }
	// Continue goes on to a loop's next round.
	Continue struct{ At }
	// Label is Name:.
	Label struct {
		At
		Name string
	}
	// Goto jumps to a Label.
	Goto struct {
		At
		Name string
	}
	// Return leaves the function with X, or nil.
	Return struct {
		At
		X Expr
	}
)

func (*VarDecl) stmt()  {}
func (*EnumDecl) stmt() {}
func (*Block) stmt()    {}
func (*ExprStmt) stmt() {}
func (*If) stmt()       {}
func (*Loop) stmt()     {}
func (*Switch) stmt()   {}
func (*Case) stmt()     {}
func (*Break) stmt()    {}
func (*Continue) stmt() {}
func (*Label) stmt()    {}
func (*Goto) stmt()     {}
func (*Return) stmt()   {}

// FallsThrough reports whether control may reach the end of s.
func FallsThrough(s Stmt) bool {
	switch s := s.(type) {
	case *Return, *Goto, *Break, *Continue:
		return false
	case *Block:
		reached := true
		for _, inner := range s.List {
			switch inner.(type) {
			case *Label, *Case:
				reached = true
			default:
				reached = reached && FallsThrough(inner)
			}
		}
		return reached
	case *If:
		return s.Else == nil || FallsThrough(s.Then) || FallsThrough(s.Else)
	case *Loop:
		always, _ := Unparen(s.Cond).(*Number)
		return s.Cond != nil && (always == nil || always.Value == 0) || breaks(s.Body)
	case *Switch:
		for _, c := range s.Cases {
			if c.Value == nil {
				return FallsThrough(s.Body) || breaks(s.Body)
			}
		}
	}
	return true
}

// breaks reports whether s holds a break that leaves it.
func breaks(s Stmt) (found bool) {
	Walk(s, func(n Node) bool {
		switch n.(type) {
		case *Break:
			found = true
		case *Block, *If:
			return true
		}
		return false
	})
	return found
}
