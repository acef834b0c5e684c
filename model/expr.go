package model

import (
	"fmt"
	"strings"
	"sync/atomic"
)

// Expr is an expression of the language. Mistakes in one are reported by [Builder.Build].
type Expr struct {
	text     string
	compound bool // it needs brackets to be an operand
}

// String returns the expression as text.
func (e Expr) String() string { return e.text }

func (e Expr) operand() string {
	if e.compound {
		return "(" + e.text + ")"
	}
	return e.text
}

func joined(items []Expr) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = item.text
	}
	return strings.Join(texts, ", ")
}

// Int returns a whole number.
func Int(n int64) Expr { return Expr{fmt.Sprint(n), n < 0} }

// Range returns the whole numbers from lo to hi, both included.
func Range(lo, hi int64) Expr { return Expr{Int(lo).operand() + ".." + Int(hi).operand(), true} }

// List returns a list.
func List(items ...Expr) Expr { return Expr{text: "[" + joined(items) + "]"} }

// Call applies a function of the language, such as "sum", "distinct" or "lines".
func Call(function string, args ...Expr) Expr {
	return Expr{text: function + "(" + joined(args) + ")"}
}

// Text returns an expression written in the language, for what the other functions do not cover.
func Text(expression string) Expr { return Expr{text: "(" + expression + ")"} }

// Op returns e combined with another expression by an operator of the language, such as "mod", "in" or "implies".
func (e Expr) Op(operator string, other Expr) Expr {
	return Expr{e.operand() + " " + operator + " " + other.operand(), true}
}

// Plus returns e + other.
func (e Expr) Plus(other Expr) Expr { return e.Op("+", other) }

// Minus returns e - other.
func (e Expr) Minus(other Expr) Expr { return e.Op("-", other) }

// Times returns e * other.
func (e Expr) Times(other Expr) Expr { return e.Op("*", other) }

// Eq returns whether e = other.
func (e Expr) Eq(other Expr) Expr { return e.Op("=", other) }

// Less returns whether e < other.
func (e Expr) Less(other Expr) Expr { return e.Op("<", other) }

// And returns whether both truths hold.
func (e Expr) And(other Expr) Expr { return e.Op("and", other) }

// Or returns whether either truth holds.
func (e Expr) Or(other Expr) Expr { return e.Op("or", other) }

// Not returns whether a truth is false.
func (e Expr) Not() Expr { return Expr{"not " + e.operand(), true} }

// At returns an element or a row, counting from 1.
func (e Expr) At(indexes ...int) Expr {
	items := make([]Expr, len(indexes))
	for i, index := range indexes {
		items[i] = Int(int64(index))
	}
	return e.Index(items...)
}

// Index is [Expr.At] for indexes that are expressions: unknowns, symbols or places.
func (e Expr) Index(indexes ...Expr) Expr {
	return Expr{text: e.operand() + "[" + joined(indexes) + "]"}
}

// loops numbers loop names, so that nested ones differ. Build numbers them afresh.
var loops atomic.Int64

const loopPrefix = "_each"

func loopName() Expr { return Expr{text: fmt.Sprint(loopPrefix, loops.Add(1))} }

// Map returns the list of f of each element of a collection, or of each cell of an array.
func (e Expr) Map(f func(Expr) Expr) Expr {
	x := loopName()
	return Expr{text: fmt.Sprintf("[%s for %s in %s]", f(x), x, e.operand())}
}

// Where returns the list of the elements of which f is true.
func (e Expr) Where(f func(Expr) Expr) Expr {
	x := loopName()
	return Expr{text: fmt.Sprintf("[%s for %s in %s if %s]", x, x, e.operand(), f(x))}
}
