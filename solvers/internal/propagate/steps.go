package propagate

import "github.com/teaser/teaser/internal/core"

// A puzzle that tells a story has several arrays of one length, with an entry for each ball, move or day.
// Taken in that order, each choice is checked against all that went before it, and little is left to guess.

// noteSteps groups by their step the variables of the arrays that have about the commonest length.
func (n *Network) noteSteps(vars []core.Variable) {
	fewestSteps := int32(8)
	if n.techniques.Eager {
		fewestSteps = 2
	}
	cells := map[int32]int32{}
	for _, v := range vars {
		if v.Steps >= fewestSteps {
			cells[v.Steps]++
		}
	}
	// The states of a story are one more than its moves.
	var length, most int32
	for _, v := range vars {
		if all := cells[v.Steps] + cells[v.Steps+1]; v.Steps >= fewestSteps && all > most {
			length, most = v.Steps, all
		}
	}
	if 2*most <= 3*length || n.techniques.NoSteps {
		return
	}
	n.steps = make([][]int32, length+1)
	for i, v := range vars {
		if v.Steps == length || v.Steps == length+1 {
			n.steps[v.Step-1] = append(n.steps[v.Step-1], n.vars[i])
		}
	}
}

// firstOpenStep returns the variables of the first step that has one open, or else all the variables.
func (b *Brancher) firstOpenStep() []int32 {
	for _, step := range b.steps {
		for _, x := range step {
			if !b.fixed(x) {
				return step
			}
		}
	}
	return b.vars
}
