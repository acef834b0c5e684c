package explain

import (
	"fmt"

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
	var top, bottom *core.Node
	var text string
	switch {
	case p.Is(1, "whole") && p.Args[0].Num != nil && p.Args[0].Defined.Is(1):
		top, bottom, text = p.Args[0].Num, p.Args[0].Den, p.Args[0].Text
	case p.Is(2, "divides"):
		top, bottom, text = p.Args[1].Whole(), p.Args[0].Whole(), ratioText(p.Args[1], p.Args[0])
	case p.Is(2, "=") && p.Args[0].Is(2, "mod") && isConstant(p.Args[1]) && p.Args[1].Num.Is(0):
		args := p.Args[0].Args
		top, bottom, text = args[0].Whole(), args[1].Whole(), ratioText(args[0], args[1])
	}
	if top == nil || bottom == nil || text == "" || top.Large || bottom.Large || bottom.Lo.Sign() <= 0 || top.Lo.Sign() < 0 ||
		len(core.Support(bottom)) < 2 || r.hasHelper(top, bottom) || !top.Hi.Div(bottom.Lo).Within(maxQuotients) {
		return false
	}
	values := intset.Between(top.Lo.CeilDiv(bottom.Hi).Int64(), top.Hi.Div(bottom.Lo).Int64())
	if len(values) == 0 {
		return false
	}
	x := r.name(common{
		name: r.freshName("q", 0), divisor: exact.Of(1), of: c, node: r.b.Div(top, bottom), text: "floor(" + text + ")", ratio: text,
	}, values)
	f := r.record(&fact{
		shape: rule, node: r.b.Eq(top, r.b.Mul(r.b.Vars[x].Node, bottom)), reason: given, clues: []load.Clue{c},
		text: fmt.Sprint(text, " = ", r.commons[len(r.commons)-1].name),
	})
	f.members, r.rules = core.Support(f.node), append(r.rules, f)
	return true
}

func ratioText(top, bottom *lower.Phrase) string {
	var sides [2]string
	for i, p := range []*lower.Phrase{top, bottom} {
		if sides[i] = p.Text; p.Text == "" {
			return ""
		} else if len(p.Args) > 1 {
			sides[i] = "(" + p.Text + ")"
		}
	}
	return sides[0] + " / " + sides[1]
}
