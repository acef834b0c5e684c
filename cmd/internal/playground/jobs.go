package playground

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/teaser/teaser/cmd/internal/budget"
	"github.com/teaser/teaser/cmd/internal/picture"
	"github.com/teaser/teaser/cmd/internal/report"
	"github.com/teaser/teaser/model"
	"github.com/teaser/teaser/model/lang"
	"github.com/teaser/teaser/puzzles"
	"github.com/teaser/teaser/solvers"
	"github.com/teaser/teaser/solvers/proof"
)

// Bounds on what one view draws.
const (
	maxCards = 100
	maxCells = 20_000
)

// job is one request being answered.
type job struct {
	request
	view
	puzzle *model.Puzzle
	cores  int
	tell   func(progress)
}

var jobs = map[string]func(*job, context.Context) error{
	"lint":  func(*job, context.Context) error { return nil }, // loading has said all there is
	"solve": (*job).solve, "class": (*job).class, "check": (*job).check, "explain": (*job).explain,
	"audit": (*job).audit,
}

func (j *job) run(ctx context.Context, do func(*job, context.Context) error) *view {
	var err error
	if j.puzzle, err = lang.Parse(ctx, "puzzle", j.Text, lang.Options{}); err == nil {
		j.Title = report.Title(j.puzzle)
		for _, w := range j.puzzle.Warnings() {
			j.note(&w, "warning")
		}
		err = do(j, ctx)
	}
	if err != nil {
		j.fail(cmp.Or(context.Cause(ctx), err))
	}
	return &j.view
}

func (j *job) progress(p solvers.Progress) {
	j.tell(progress{p.Done, p.Units, report.Counted(p.Solutions, "solution") + " so far"})
}

// room returns how many solutions can be drawn.
func (j *job) room() int { return max(1, min(maxCards, maxCells/max(1, len(j.puzzle.Cells())))) }

func draw(a *model.Assignment, helpers bool) string {
	if a == nil {
		return ""
	}
	return picture.Of(a, helpers).SVG()
}

// failed reports whether an error leaves nothing to show.
func failed(err error) bool { return err != nil && !errors.Is(err, budget.ErrSpent) }

// solve lists as many classes as can be drawn, and if there are more, counts them.
func (j *job) solve(ctx context.Context) error {
	room := j.room()
	config := solvers.Config{Jobs: j.cores, Listing: solvers.Classes, Limit: int64(room) + 1, Progress: j.progress}
	result, err := solvers.Run(ctx, j.puzzle, config)
	if failed(err) {
		return err
	}
	for i, m := range result.Members[:min(len(result.Members), room)] {
		c := card{Caption: report.Run{Result: result}.Caption(i, m), SVG: draw(m.Solution, false)}
		if m.Size.BitLen() > 1 {
			member, _ := json.Marshal(m.Solution.AppendNumbers(nil)) // numbers always marshal
			c.Member = string(member)
		}
		j.Cards = append(j.Cards, c)
	}
	var more []string
	if !result.Complete && result.Searched == nil && err == nil {
		more = []string{fmt.Sprintf("Only %d are drawn.", len(j.Cards))}
		if result, err = solvers.Run(ctx, j.puzzle, solvers.Config{Jobs: j.cores, Progress: j.progress}); failed(err) {
			return err
		}
	}
	j.Lines = append(report.Run{Result: result}.Summary(), more...)
	return err
}

// class draws the other members of a class.
func (j *job) class(ctx context.Context) error {
	var numbers []int64
	malformed := json.Unmarshal([]byte(j.Member), &numbers)
	member, err := j.puzzle.Assign(numbers)
	if malformed != nil || err != nil {
		return errors.New("that is no solution of this puzzle")
	}
	room, seen := j.room(), 0
	for image, err := range solvers.Class(ctx, member, solvers.Options{Jobs: j.cores}) {
		seen++
		switch {
		case err != nil:
			return err
		case len(j.Cards) == room:
			j.Lines = []string{fmt.Sprintf("%d more of this class:", room)}
			return nil
		case seen > 1:
			j.Cards = append(j.Cards, card{Caption: fmt.Sprint("Member ", seen), SVG: draw(image, false)})
		}
	}
	j.Lines = []string{"The rest of this class:"}
	return nil
}

func (j *job) check(ctx context.Context) error {
	r, err := proof.CheckWith(ctx, j.puzzle, proof.Options{Jobs: j.cores, Progress: j.progress})
	if failed(err) {
		return err
	}
	j.Lines = []string{report.Outcome(r)}
	if len(r.Steps)+len(r.Expects) == 0 {
		j.Lines = []string{"There is nothing to check. Add a line such as `claim x = 5` or `expect solutions 1`."}
	}
	cells := len(j.puzzle.Cells())
	for i, s := range r.Steps {
		step := judged{Line: s.Line, Verdict: string(s.Verdict), Text: report.StepText(&s)}
		step.Before, step.After = report.Remarks(r, &s)
		if i*cells < 10*maxCells {
			step.SVG = draw(s.Witness, s.Verdict == proof.Gap)
		}
		j.Judged = append(j.Judged, step)
	}
	for _, e := range r.Expects {
		verdict, text := report.ExpectText(e)
		j.Judged = append(j.Judged, judged{Line: e.Line, Verdict: verdict, Text: text})
	}
	return err
}

func (j *job) explain(ctx context.Context) error {
	e, err := proof.ExplainWith(ctx, j.puzzle, proof.ExplainOptions{
		Jobs: j.cores, Hints: j.Hints, Afresh: puzzles.Has(j.Text), WithoutForced: true,
	})
	if err != nil {
		return err
	}
	j.Lines, j.Derived, j.Conclusion = e.Preamble, e.Deductions, e.Conclusion
	for _, solution := range e.Solutions {
		j.Concluded = append(j.Concluded, card{SVG: draw(solution, false)})
	}
	if lead := report.ExplainLead(e, j.Hints > 0); lead != "" {
		j.Lists = []ruleList{{lead, report.Rules(e.Clash)}}
	}
	return nil
}

func (j *job) audit(ctx context.Context) error {
	_, err := proof.AuditWith(ctx, j.puzzle, proof.Options{Jobs: j.cores})
	if failed(err) {
		return err
	}
	return err
}
