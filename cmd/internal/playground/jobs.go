package playground

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/teaser/teaser/cmd/internal/budget"
	"github.com/teaser/teaser/cmd/internal/picture"
	"github.com/teaser/teaser/cmd/internal/report"
	"github.com/teaser/teaser/internal/explain"
	"github.com/teaser/teaser/internal/proof"
	"github.com/teaser/teaser/internal/puzzle"
	"github.com/teaser/teaser/internal/solve"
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
	puzzle *puzzle.Puzzle
	cores  int
	tell   func(progress)
}

var jobs = map[string]func(*job, context.Context) error{
	"lint":  func(*job, context.Context) error { return nil }, // loading has said all there is
	"solve": (*job).solve, "class": (*job).class, "check": (*job).check, "explain": (*job).explain, "audit": (*job).audit,
}

func (j *job) run(ctx context.Context, do func(*job, context.Context) error) *view {
	var err error
	if j.puzzle, err = puzzle.Load(ctx, "puzzle", []byte(j.Text), puzzle.Options{}); err == nil {
		j.Title = report.Title(j.puzzle)
		j.note(j.puzzle.Warnings, "warning")
		err = do(j, ctx)
	}
	if err != nil {
		j.fail(cmp.Or(context.Cause(ctx), err))
	}
	return &j.view
}

func (j *job) options(listing solve.Listing, limit int) solve.Options {
	return solve.Options{Jobs: j.cores, Listing: listing, Limit: int64(limit), Progress: func(p solve.Progress) {
		j.tell(progress{p.Done, p.Units, report.Counted(p.Solutions, "solution") + " so far"})
	}}
}

func (j *job) room() int { return max(1, min(maxCards, maxCells/max(1, len(j.puzzle.Unknowns)))) }

func (j *job) draw(assignment []int64, helpers bool) string {
	if assignment == nil {
		return ""
	}
	return picture.Of(j.puzzle, assignment, helpers).SVG()
}

// solve lists as many classes as can be drawn, and if there are more, counts them.
func (j *job) solve(ctx context.Context) error {
	result, err := solve.Run(ctx, j.puzzle, j.options(solve.Classes, j.room()+1))
	if err != nil && !errors.Is(err, budget.ErrSpent) {
		return err
	}
	for i, m := range result.Members[:min(len(result.Members), j.room())] {
		c := card{Caption: report.Caption(i, m, solve.Classes, result), SVG: j.draw(m.Values, false)}
		if !m.Size.Is(1) {
			member, _ := json.Marshal(m.Values) // numbers always marshal
			c.Member = string(member)
		}
		j.Cards = append(j.Cards, c)
	}
	var more []string
	if !result.Complete && err == nil {
		more = []string{fmt.Sprintf("Only %d are drawn.", len(j.Cards))}
		if result, err = solve.Run(ctx, j.puzzle, j.options(solve.CountOnly, 0)); err != nil && !errors.Is(err, budget.ErrSpent) {
			return err
		}
	}
	j.Lines = append(report.Summary(j.puzzle, result), more...)
	return err
}

// class draws the other members of a class.
func (j *job) class(ctx context.Context) error {
	var member []int64
	if json.Unmarshal([]byte(j.Member), &member) != nil || len(member) != len(j.puzzle.Unknowns) {
		return errors.New("that is no member of this puzzle")
	}
	space, b := solve.NewSpace(j.puzzle, j.cores), j.puzzle.Builder.Fork()
	same := b.Int(1)
	for _, x := range j.puzzle.Reported() {
		same = b.And(same, b.Eq(b.Vars[x].Node, b.Int(member[x])))
	}
	solution, err := space.Find(ctx, b, same)
	if solution == nil {
		return cmp.Or(err, errors.New("that is no member of this puzzle"))
	}
	g, err := space.Group(ctx)
	if err != nil {
		return err
	}
	whole := g.Class(solution, func(image []int64) bool {
		if !slices.Equal(image, solution) {
			j.Cards = append(j.Cards, card{Caption: fmt.Sprint("Member ", len(j.Cards)+2), SVG: j.draw(image, false)})
		}
		return len(j.Cards) < j.room()
	})
	if j.Lines = []string{"The rest of this class:"}; !whole {
		j.Lines = []string{fmt.Sprintf("%d more of this class:", len(j.Cards))}
	}
	return nil
}

func (j *job) check(ctx context.Context) error {
	r, err := proof.Check(ctx, j.puzzle, proof.Options{Solve: j.options(solve.CountOnly, 0)})
	if err != nil && !errors.Is(err, budget.ErrSpent) {
		return err
	}
	source := j.puzzle.Source
	if j.Lines = []string{report.Outcome(r)}; len(r.Steps)+len(r.Expects) == 0 {
		j.Lines = []string{"There is nothing to check. Add a line such as `claim x = 5` or `expect solutions 1`."}
	}
	for i, s := range r.Steps {
		step := judged{Line: source.Line(s.Stmt.Pos), Verdict: string(s.Verdict), Text: report.StepText(j.puzzle, s)}
		if step.Before, step.After = report.Remarks(j.puzzle, s); i*len(j.puzzle.Unknowns) < 10*maxCells {
			step.SVG = j.draw(s.Witness, s.Verdict == proof.Gap)
		}
		j.Judged = append(j.Judged, step)
	}
	for _, e := range r.Expects {
		verdict, text := report.ExpectText(e)
		j.Judged = append(j.Judged, judged{Line: source.Line(e.Stmt.Pos), Verdict: verdict, Text: text})
	}
	return err
}

func (j *job) explain(ctx context.Context) error {
	e, err := explain.Explain(ctx, j.puzzle, explain.Options{Jobs: j.cores, Hints: j.Hints})
	if err != nil {
		return err
	}
	if j.Lines, j.Derived = e.Names, e.Steps; report.ExplainLead(e) != "" {
		j.Lists = []ruleList{{report.ExplainLead(e), e.Clash}}
	}
	return nil
}

func (j *job) audit(ctx context.Context) error {
	a, err := proof.AuditPuzzle(ctx, j.puzzle, proof.Options{Solve: solve.Options{Jobs: j.cores}})
	if err != nil && !errors.Is(err, budget.ErrSpent) {
		return err
	}
	uniqueness, captions, clues := report.AuditWords(a)
	for i, solution := range a.Examples {
		j.Cards = append(j.Cards, card{Caption: captions[i], SVG: j.draw(solution, false)})
	}
	rules := report.AuditJSON(a)
	if j.Lines, j.Lists = []string{uniqueness}, []ruleList{{clues, rules.Redundant}}; a.Undecided != nil {
		j.Lists = append(j.Lists, ruleList{report.UndecidedClues, rules.Undecided})
	}
	return err
}
