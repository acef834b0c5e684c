package proof_test

import (
	"strings"
	"testing"

	"github.com/teaser/teaser/model"
	"github.com/teaser/teaser/model/lang"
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
		"an endless helper has no range": {
			text:  "find x in 1..infinity\nhelper h in 1..infinity\nx <= 20\nh <= 9\nx = h * h\nodd(x) and x > 1\nanswer x",
			has:   "claim x",
			lacks: "h in 1..9",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			parse := func(text string) *model.Puzzle {
				p, err := lang.Parse(t.Context(), name, text, lang.Options{})
				if err != nil {
					t.Fatalf("%v\n%s", err, text)
				}
				return p
			}
			e, err := proof.ExplainWith(t.Context(), parse(c.text), proof.ExplainOptions{Tidy: true, WithoutForced: true})
			if err != nil || !strings.Contains(e.Argued, c.has) || strings.Contains(e.Argued, c.lacks) {
				t.Fatalf("%v; want %q and not %q in\n%+v", err, c.has, c.lacks, e)
			}
			report, err := proof.CheckWith(t.Context(), parse(e.Argued), proof.Options{Strict: true})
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
