package explain

import (
	"fmt"

	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/internal/maths/linear"
)

// An unknown that is 1 or -1, or that is known to be odd, only ever changes a sum by an even number.

// residueOf returns one value of a sum, and what divides every change to it.
func (d domains) residueOf(row linear.Row) (some, modulus exact.Int) {
	some = row.Const
	for _, t := range row.Terms {
		some = some.Add(t.Coef.Mul(exact.Of(d(t.Column).Min())))
		modulus = modulus.GCD(t.Coef.Mul(exact.Of(d(t.Column).Stride())))
	}
	return some, modulus
}

// byParity finds an equation whose two sides can never leave the same remainder.
func (r *reasoner) byParity(premise *fact) *fact {
	if !premise.isEquation() || len(premise.row.Terms) == 0 {
		return nil
	}
	f := &fact{shape: values, x: premise.row.Terms[0].Column, reason: parity}
	f.uses = append([]*fact{premise}, r.about(premise.vars()...)...)
	if r.work += len(f.uses); !checkParity(r.current(), f) {
		return nil
	}
	return f
}

func checkParity(d domains, f *fact) bool {
	some, modulus := d.residueOf(f.uses[0].row)
	return f.uses[0].isEquation() && f.isAbsurd() && !modulus.Within(1) && !some.Mod(modulus).Is(0)
}

func (w *writer) whyParity(d domains, f *fact) string {
	premise := f.uses[0]
	row := d.substitute(facingForward(premise.row))
	sum := linear.Row{Terms: row.Terms}
	some, modulus := d.residueOf(sum)
	words, wanted := "In "+w.premiseName(premise)+", ", row.Const.Neg()
	if some.Mod(modulus).Is(0) && sum.Divisor().Mod(modulus).Is(0) {
		return fmt.Sprintf("%s%s is %s, and %v is not", words, w.spokenSum(sum), multipleWords(modulus), wanted)
	}
	name := w.spokenSum(sum)
	if len(sum.Terms) > maxEquations {
		name = "the sum"
	}
	change := "a multiple of " + modulus.String()
	if modulus.Is(2) {
		change = "an even number"
	}
	return fmt.Sprintf("%sthe least value of each unknown makes %s come to %v. ", words, name, some) +
		fmt.Sprintf("Any other changes that by %s, so it is never %v", change, wanted)
}

func isProgression(set intset.Set) bool {
	stride := set.Stride()
	return stride > 1 && set.Max()-set.Min() == stride*(set.Size()-1)
}
