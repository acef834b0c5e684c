package explain

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/maths/exact"
	"github.com/teaser/teaser/internal/maths/intset"
	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/internal/model/lower"
)

// takeQuotient names the quotient where one unknown number must divide another, and files that they make a
// product. Its last digits and its bounds then have something to work on. It reports whether the phrase is such.
func (r *reasoner) takeQuotient(c load.Clue, p *lower.Phrase) bool {
	const maxQuotients = 100
	a, b := divisionOf(p)
	if a == nil || a.Text == "" || b.Text == "" {
		return false
	}
	top, bottom, text := a.Whole(), b.Whole(), bracketed(a)+" / "+bracketed(b)
	if top == nil || bottom == nil || top.Large || bottom.Large || bottom.Lo.Sign() <= 0 || top.Lo.Sign() < 0 ||
		len(core.Support(bottom)) < 2 || r.hasHelper(top, bottom) || !top.Hi.Div(bottom.Lo).Within(maxQuotients) {
		return false
	}
	values := intset.Between(top.Lo.CeilDiv(bottom.Hi).Int64(), top.Hi.Div(bottom.Lo).Int64())
	if len(values) == 0 {
		return false
	}
	node := r.b.Div(top, bottom)
	x, named := r.namedAlready(node)
	if !named {
		x = r.name(common{
			name: r.freshName("q", 0), divisor: exact.Of(1), of: c, node: node, text: "floor(" + text + ")",
			ratio: text,
		}, values)
	}
	f := r.record(&fact{
		shape: rule, node: r.b.Eq(top, r.b.Mul(r.b.Vars[x].Node, bottom)), reason: given, clues: []load.Clue{c},
		text: fmt.Sprint(a.Text, " = ", r.digitText(r.b.Vars[x].Node), " * ", bracketed(b)),
	})
	f.members, r.rules = core.Support(f.node), append(r.rules, f)
	return true
}

// divisionOf returns two numbers of which a condition says that the second divides the first.
func divisionOf(p *lower.Phrase) (top, bottom *lower.Phrase) {
	switch {
	case p.Is(1, "whole"):
		if ratio := cmp.Or(p.Args[0].Body, p.Args[0]); ratio.Is(2, "/") {
			return ratio.Args[0], ratio.Args[1]
		}
	case p.Is(2, "divides"):
		return p.Args[1], p.Args[0]
	case p.Is(2, "=") && p.Args[0].Is(2, "mod") && isConstant(p.Args[1]) && p.Args[1].Num.Is(0):
		return p.Args[0].Args[0], p.Args[0].Args[1]
	}
	return nil, nil
}

func bracketed(p *lower.Phrase) string {
	if len(p.Args) > 1 && !strings.HasPrefix(p.Text, p.Ops[0]+"(") || p.Is(1, "-") {
		return "(" + p.Text + ")"
	}
	return p.Text
}
