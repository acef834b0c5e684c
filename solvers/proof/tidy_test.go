package proof_test

import (
	"strings"
	"testing"

	"github.com/teaser/teaser/solvers/proof"
)

func TestATidyArgumentHasNoLeapAndNothingSpare(t *testing.T) {
	for name, c := range map[string]struct{ text, has, lacks string }{
		"a step that need not be cut": {
			text:  "letters\nDONALD + GERALD = ROBERT\nD = 5\nanswer ROBERT",
			has:   "claim ROBERT = 723970 by step4\n",
			lacks: "step4_",
		},
		"a table that must be": {
			text: "find a, b, c, d, e, f in 1..6\ndistinct(a, b, c, d, e, f)\nsame(a + b + c, c + d + e, e + f + a)\n" +
				"maximize a + b + c\nanswer a + b + c",
			has:   "cases",
			lacks: "claim [a, b, c, S] in",
		},
		"stages keep the lists that they are applied to": {
			text: "find a, b, c in 1..72\na <= b <= c\na * b * c = 72\nkeep not (a + b + c determines [a, b, c])\n" +
				"keep b < c\nanswer [a, b, c]",
			has:   "by line4, step2\n",
			lacks: "by search",
		},
		"a case that is plainly impossible ends at once": {
			text: "letters base 16\nAB - CD = EF\nEF + GH = PPP",
			has:  "case E = 8 {\n    claim false by", lacks: "G = 8",
		},
		"an endless helper has no range": {
			text: "find x in 1..infinity\nhelper h in 1..infinity\nx <= 20\nh <= 9\n" +
				"x = h * h\nodd(x) and x > 1\nanswer x",
			has:   "claim x",
			lacks: "h in 1..9",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			options := proof.ExplainOptions{Tidy: true, WithoutForced: true}
			e, err := proof.ExplainWith(t.Context(), parse(t, c.text), options)
			if err != nil || !strings.Contains(e.Argued, c.has) || strings.Contains(e.Argued, c.lacks) {
				t.Fatalf("%v; want %q and not %q in\n%+v", err, c.has, c.lacks, e)
			}
			report, err := proof.CheckWith(t.Context(), parse(t, e.Argued), proof.Options{Strict: true})
			if err != nil || !report.OK {
				t.Fatalf("%v: %+v\n%s", err, report, e.Argued)
			}
			for _, step := range report.Steps {
				if len(step.Advice.Unneeded) > 0 {
					t.Errorf("line %d does not need %v\n%s", step.Line, step.Advice.Unneeded, e.Argued)
				}
			}
		})
	}
}
