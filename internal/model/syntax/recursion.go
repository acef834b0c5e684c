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
	// Steers says of each argument whether it reaches a condition, or what a loop goes through.
	Steers []bool
	// Ends is Steers for only those conditions and loops that have a call beneath them.
	Ends []bool
}

// recursionOf returns nil unless d is a function that calls itself.
func recursionOf(d *Decl) *Recursion {
	all := findRecursion(d, true)
	if all.nesting == 0 {
		return nil
	}
	deepest := min(MaxRecursion, maxStack/all.nesting)
	return &Recursion{deepest, 1 / float64(deepest+1), all.steers, findRecursion(d, false).steers}
}

func findRecursion(d *Decl, anywhere bool) *recursionFinder {
	a := &recursionFinder{function: d, anywhere: anywhere, steers: make([]bool, len(d.Params))}
	for a.changed = d.Role == Function; a.changed; {
		a.changed = false
		a.walk(d.Body, 1, false)
	}
	return a
}

type recursionFinder struct {
	function *Decl
	anywhere bool // a condition or a loop counts even with no call beneath it
	steers   []bool
	changed  bool
	nesting  int // of the deepest call
}

// walk marks the arguments in a condition or in what a loop goes through, and those that are passed on to such.
// It reports whether e has a call.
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
		isCondition := decides && i == 0 && (calls || a.anywhere)
		calls = a.walk(arg, depth+1+len(e.Clauses), steering || passed || isCondition) || calls
	}
	for i, c := range slices.Backward(e.Clauses) {
		calls = a.walk(c.Expr, depth+1+i, steering || calls || a.anywhere) || calls
	}
	return calls || recurs
}
