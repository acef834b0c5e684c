package explain

import (
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/group"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/internal/maths/linear"
	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/internal/model/lower"
	"github.com/teaser/teaser/solvers/proof/internal/table"
)

// What a person can check by eye.
const (
	maxEquations = 8  // in one combination
	maxCases     = 4  // in one split
	maxPartners  = 20 // values of the other unknown in an equation of two
)

// shape is the kind of thing that a fact says.
type shape uint8

const (
	values   shape = iota // x is in set; an empty set is a contradiction
	relation              // row is in set
	apart                 // members all differ
	rule                  // node is true
	listing               // the variables of table are one of its rows; no row is a contradiction
)

// reason is why a fact is so. Its premise is the first fact that it uses.
type reason uint8

const (
	given        reason = iota // clues say so
	assumed                    // it is the condition of a case
	total                      // the premise's members use up their values
	combination                // of equations, with weights
	bounds                     // the premise's other terms can only reach so far
	divisibility               // the premise's other terms share a divisor
	partner                    // the premise has at most one other open unknown, and none of its values fits
	taken                      // members, who differ from x, use the values up
	onlyPlace                  // no other member of the premise can take the value
	trial                      // the premise is false whatever the other unknowns are within their bounds
	alone                      // the premise is rules on x alone, which leave it one value
	factor                     // the premise gives the product of x and other numbers
	split                      // each of branches leads to it
	restatement                // the facts that it uses say it in other words
	sifted                     // moves make its table, from the one that it cites if it does
	part                       // it is one column, or one conjunct, of the premise
	staged                     // a keep or an optimum leaves these of the solutions so far
	symmetric                  // pins show that every class has such a solution
	attained                   // witness is a solution, so the best is as good
	exhaustive                 // the table that it cites has solutions alone, and all of them
	parity                     // the premise has sides that never leave the same remainder
	lowestTerms                // a fraction in lowest terms equals one whose denominator is known
	familySum                  // a combination of a whole family of equations, however many
	search                     // no short argument was found
)

// fact is a statement with its reason. Columns of rows are variables.
type fact struct {
	shape   shape
	x       int
	set     intset.Set
	row     linear.Row
	members []int
	node    *core.Node
	table   *table.Table

	// text is how a rule or a relation was written, and sides are those of an equation, if they are known.
	text   string
	sides  *[2]linear.Row
	phrase *lower.Phrase
	column int         // of a sum of numerals, from 1
	clue   *table.Clue // made when first needed

	reason   reason
	clues    []load.Clue
	uses     []*fact
	weights  []exact.Int // of the first uses
	branches []*branch
	within   *branch // nil outside all cases
	serial   int
	trimmed  bool
	settled  bool // its citations are all that it will have

	moves    []table.Move
	stage    *stage
	pins     []group.Pin
	likeness *likeness
	witness  []int64
	trials   int64 // of a table
	effort   int64 // likewise
	flow     int64 // the rows that all its moves make
	isSmall  bool  // it is a table of what one or two clues leave

	before *fact // the last word on x until this
	// silent says that it is no step of its own. A person would not stop to say that a value is taken.
	silent bool
	// tacit says that the values which its citations fix are taken from whatever they make differ from those.
	tacit bool
}

// branch is one case of a split, with the fact that it leads to.
type branch struct{ condition, outcome *fact }

var zero = intset.Of(0)

func (f *fact) isEquation() bool { return f.shape == relation && slices.Equal(f.set, zero) }

func (f *fact) isAbsurd() bool {
	return f.shape == values && len(f.set) == 0 || f.shape == listing && f.table.Len() == 0 ||
		f.shape == relation && len(f.row.Terms) == 0 && !f.set.Has(f.row.Const.Int64())
}

// vars returns the variables that a premise speaks of.
func (f *fact) vars() []int {
	if f.shape == relation {
		return columnsOf(f.row)
	}
	return f.members
}

// source returns the table that a step goes on from, or nil.
func (f *fact) source() *fact {
	if i := slices.IndexFunc(f.uses, func(u *fact) bool { return u.shape == listing }); i >= 0 {
		return f.uses[i]
	}
	return nil
}

func (f *fact) isStep() bool { return !f.silent && f.reason != given && f.reason != assumed }

func bySerial(a, b *fact) int { return a.serial - b.serial }
