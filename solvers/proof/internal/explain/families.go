package explain

import (
	"fmt"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/internal/model/lower"
)

// family is numbers that a person can list without testing each: squares, primes, multiples.
type family struct {
	kind    string // the built-in function that tests for it, or "multiple", "divisor" or "in"
	subject *lower.Phrase
	// A multiple leaves this remainder by this divisor. A divisor divides it.
	divisor, remainder int64
}

// maxFamily bounds the members that are listed.
const maxFamily = 200_000

// familyOf reads a condition as saying that something is in a family.
func familyOf(p *lower.Phrase) (f family, listed bool) {
	switch {
	case p == nil:
	case p.Is(1, "square", "cube", "triangular", "prime", "even", "odd"):
		if isPlace(p.Args[0]) {
			return family{kind: p.Ops[0], subject: p.Args[0]}, true
		}
	case p.Is(2, "divides") && isConstant(p.Args[0]) && isPlace(p.Args[1]):
		return multiples(p.Args[1], p.Args[0], 0)
	case p.Is(2, "divides") && isVariable(p.Args[0]) && isConstant(p.Args[1]):
		return family{kind: "in", subject: p.Args[0]}, true
	case p.Is(2, "divides") && p.Args[0].Digits != nil && isConstant(p.Args[1]) && p.Args[1].Whole() != nil:
		f = family{kind: "divisor", subject: p.Args[0], divisor: p.Args[1].Num.K.Int64()}
		return f, !p.Args[1].Num.Large && f.members() != nil
	case p.Is(2, "=") && p.Args[0].Is(2, "mod") && isConstant(p.Args[1]) && p.Args[1].Whole() != nil:
		if mod := p.Args[0]; isConstant(mod.Args[1]) && isPlace(mod.Args[0]) {
			return multiples(mod.Args[0], mod.Args[1], p.Args[1].Num.K.Int64())
		}
	case p.Is(2, "in") && p.Args[0].Ops == nil && (p.Args[1].Fixed || p.Args[0].Digits != nil):
		return family{kind: "in", subject: p.Args[0]}, true
	}
	return family{}, false
}

// isPlace reports whether a member of a family gives the unknowns of a phrase with no more than arithmetic.
func isPlace(p *lower.Phrase) bool {
	if p.Whole() == nil {
		return false
	}
	_, plain := rowOf(p.Num)
	return plain
}

func multiples(subject, divisor *lower.Phrase, remainder int64) (family, bool) {
	k := divisor.Num.K.Int64()
	if divisor.Whole() == nil || remainder < 0 || remainder >= k {
		return family{}, false
	}
	return family{"multiple", subject, k, remainder}, true
}

// members returns those within the subject's bounds, or nil if they are too many or a list would not help.
func (f family) members() (set intset.Set) {
	const leastDivisor = 11 // the multiples of less are as quickly had from the last digit
	if f.subject == nil || !isPlace(f.subject) || f.subject.Num.Op == core.Var || f.subject.Num.Lo.Sign() < 0 {
		return nil
	}
	lo, hi := f.subject.Num.Lo.Int64(), f.subject.Num.Hi.Int64()
	var nth func(n int64) int64
	switch {
	case f.kind == "square":
		nth = func(n int64) int64 { return n * n }
	case f.kind == "cube":
		nth = func(n int64) int64 { return n * n * n }
	case f.kind == "triangular":
		nth = func(n int64) int64 { return n * (n + 1) / 2 }
	case f.kind == "multiple" && f.divisor >= leastDivisor && f.divisor < exact.Small/maxFamily:
		nth = func(n int64) int64 { return n*f.divisor + f.remainder }
	case f.kind == "prime" && hi <= maxFamily:
		return those(lo, hi, func(v int64) bool { return exact.Of(v).IsPrime() })
	case f.kind == "divisor" && hi <= maxFamily && f.divisor != 0:
		return those(max(lo, 1), hi, func(v int64) bool { return f.divisor%v == 0 })
	}
	if nth == nil || nth(maxFamily) < hi {
		return nil
	}
	for n := int64(0); nth(n) <= hi; n++ {
		if v := nth(n); v >= lo {
			set = set.Extend(v, v)
		}
	}
	return set
}

func those(lo, hi int64, test func(v int64) bool) (set intset.Set) {
	for v := lo; v <= hi; v++ {
		if test(v) {
			set = set.Extend(v, v)
		}
	}
	return set
}

// noun says what the members are, if they have a name.
func (f family) noun() string {
	switch f.kind {
	case "square", "cube", "prime":
		return f.kind
	case "triangular":
		return "triangular number"
	case "multiple":
		if f.remainder == 0 {
			return fmt.Sprint("multiple of ", f.divisor)
		}
	}
	return ""
}
