package syntax

import "slices"

// MaxRecursion bounds how deep a function calls itself.
const MaxRecursion = 10_000

// maxStack bounds the expressions that are open at once within a recursion, which is what fills the stack.
const maxStack = 300_000

// Recursion is how a function calls itself.
type Recursion struct {
	// Deepest is MaxRecursion, or less if the calls stand deep within the body.
	Deepest int
	Share   float64 // of that, for one call
	// Steers says of each argument whether it can decide if there is another call.
	Steers []bool
}

// recursionOf returns nil unless d is a function that calls itself.
func recursionOf(d *Decl) *Recursion {
	if d.Role != Function {
		return nil
	}
	a := &recursionFinder{function: d, steers: make([]bool, len(d.Params)), changed: true}
	for a.changed {
		a.changed = false
		a.walk(d.Body, 1, false)
	}
	if a.nesting == 0 {
		return nil
	}
	deepest := min(MaxRecursion, maxStack/a.nesting)
	return &Recursion{deepest, 1 / float64(deepest+1), a.steers}
}

type recursionFinder struct {
	function *Decl
	steers   []bool
	changed  bool
	nesting  int // of the deepest call
}

// walk marks the arguments in a condition, or in what a loop goes through, that has a call beneath it,
// and those that are passed on to such. It reports whether e has a call.
func (a *recursionFinder) walk(e *Expr, depth int, steering bool) (calls bool) {
	if e.Form == Name && e.Decl == nil && e.Slot < len(a.steers) && steering && !a.steers[e.Slot] {
		a.steers[e.Slot], a.changed = true, true
	}
	recurs := e.Form == Call && e.Decl == a.function
	if recurs {
		a.nesting = max(a.nesting, depth)
	}
	decides := e.Form == If || e.Form == Binary && slices.Contains([]string{"and", "or", "implies"}, e.Text)
	for i, arg := range slices.Backward(e.Args) {
		passed := recurs && i < len(a.steers) && a.steers[i]
		calls = a.walk(arg, depth+1+len(e.Clauses), steering || passed || decides && i == 0 && calls) || calls
	}
	for i, c := range slices.Backward(e.Clauses) {
		calls = a.walk(c.Expr, depth+1+i, steering || calls) || calls
	}
	return calls || recurs
}
