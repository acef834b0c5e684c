package proof_test

import (
	"context"
	"fmt"
	"log"

	"github.com/teaser/teaser/model"
	"github.com/teaser/teaser/model/lang"
	"github.com/teaser/teaser/solvers/proof"
)

func coins(more string) *model.Puzzle {
	p, err := lang.Parse(context.Background(), "coins", "find a, b in 1..9\ntotal: a + b = 10\ngap: a - b = 4\n"+more,
		lang.Options{})
	if err != nil {
		log.Fatal(err)
	}
	return p
}

func ExampleCheck() {
	report, err := proof.Check(context.Background(),
		coins("claim a = 7 by total, gap\nclaim b = 3 by total\nclaim b = 4"))
	if err != nil {
		log.Fatal(err)
	}
	for _, step := range report.Steps {
		fmt.Println(step.Line, step.Verdict)
	}
	fmt.Println(report.OK, report.Steps[2].Witness)
	// Output:
	// 4 holds
	// 5 gap
	// 6 false
	// false a = 7, b = 3
}

func ExampleExplain() {
	e, err := proof.Explain(context.Background(), coins(""))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(e.Derivation)
	// Output:
	// claim step1: a = 7 by total, gap
	// claim b = 3 by total, step1
}

func ExampleAudit() {
	findings, err := proof.Audit(context.Background(), coins("a > b"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(findings.Unique, findings.Redundant)
	// Output: true [{4 1 a > b}]
}
