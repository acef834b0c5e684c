package explain

import (
	"fmt"
	"slices"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/internal/model/lower"
)

// A fraction in lowest terms that equals one over a known number has a denominator that divides that number.

// addDenominators files what that says of each such fraction.
func (r *reasoner) addDenominators() {
	premises := slices.Concat(r.relations, r.rules)
	for _, coprime := range premises {
		if p := coprime.phrase; p == nil || !p.Is(2, "=") || !p.Args[0].Is(2, "gcd") {
			continue
		}
		for _, equation := range premises {
			bottom, over := denominatorOf(coprime.phrase, equation.phrase)
			if bottom == nil || equation.text == "" {
				continue
			}
			text := fmt.Sprint(bottom.Text, " divides ", over)
			f := r.record(&fact{
				shape: rule, node: r.b.In(bottom.Num, divisorsOf(over)), members: core.Support(bottom.Num), text: text,
				reason: lowestTerms, uses: []*fact{coprime, equation},
			})
			clue := r.clueOf(f)
			clue.Listed, clue.Derived, clue.Price, clue.Numeral = true, true, effortOf(f), digitsOf(bottom, clue)
			r.rules = append(r.rules, f)
		}
	}
}

// denominatorOf returns the b of `gcd(a, b) = 1` and the k of `a / b = n / k`, if the two are such.
func denominatorOf(coprime, equation *lower.Phrase) (bottom *lower.Phrase, over int64) {
	const largest = 1e12
	if equation == nil || !equation.Is(2, "=") || !isConstant(coprime.Args[1]) || !coprime.Args[1].Num.Is(1) ||
		coprime.Args[1].Whole() == nil {
		return nil, 0
	}
	pair := []*core.Node{coprime.Args[0].Args[0].Whole(), coprime.Args[0].Args[1].Whole()}
	for i, side := range equation.Args {
		other := equation.Args[1-i]
		if !side.Is(2, "/") || other.Num == nil || other.Den.Op != core.Const || !other.Den.K.Within(largest) {
			continue
		}
		a, b := side.Args[0].Whole(), side.Args[1].Whole()
		if a != nil && b != nil && a != b && slices.Contains(pair, a) && slices.Contains(pair, b) && b.Lo.Sign() >= 0 &&
			!b.Large {
			return side.Args[1], other.Den.K.Int64()
		}
	}
	return nil, 0
}

func divisorsOf(n int64) intset.Set {
	var list []int64
	for d := int64(1); d*d <= n; d++ {
		if n%d == 0 {
			list = append(list, d, n/d)
		}
	}
	return intset.Of(list...)
}

func (r *reasoner) checkDenominator(f *fact) bool {
	bottom, over := denominatorOf(f.uses[0].phrase, f.uses[1].phrase)
	return bottom != nil && f.node == r.b.In(bottom.Num, divisorsOf(over))
}
