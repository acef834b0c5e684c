package jobs

import (
	"context"
	"math/big"
	"strings"

	"github.com/teaser/teaser/cmd/internal/picture"
	"github.com/teaser/teaser/cmd/internal/report"
	"github.com/teaser/teaser/cmd/internal/sheet"
	"github.com/teaser/teaser/model"
	"github.com/teaser/teaser/model/lang"
	"github.com/teaser/teaser/puzzles"
	"github.com/teaser/teaser/solvers/proof"
)

func draw(a *model.Assignment, helpers bool) string {
	if a == nil {
		return ""
	}
	return picture.Of(a, helpers).SVG()
}

func (j *job) check(ctx context.Context) error {
	r, err := proof.CheckWith(ctx, j.puzzle, proof.Options{
		Jobs: j.cores, Progress: j.progress, Strict: j.Strict, Pupil: j.Pupil,
	})
	if failed(err) {
		return err
	}
	j.Lines, j.Conclusion = []string{report.Outcome(r)}, report.Ending(r)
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
	const mostDrawn = 400
	options := proof.ExplainOptions{
		Jobs: j.cores, Hints: j.Hints, Goal: strings.TrimSpace(j.Goal), Afresh: puzzles.HasText(j.Text),
		WithoutForced: true,
	}
	if j.Pupil && j.Hints > 0 {
		options.Pupil, options.Goal = true, ""
	}
	e, err := proof.ExplainWith(ctx, j.puzzle, options)
	if err != nil {
		return err
	}
	j.Lines, j.Derived, j.Conclusion = e.Preamble, e.Deductions, e.Conclusion
	if len(j.puzzle.Cells()) <= mostDrawn && e.Deductions != nil {
		j.Figure = picture.NewLayout(j.puzzle, false).Blank().SVG()
	}
	for _, solution := range append(e.Solutions, e.Counterexample) {
		if svg := draw(solution, false); svg != "" {
			j.Concluded = append(j.Concluded, card{SVG: svg})
		}
	}
	if lead := report.ExplainLead(e, j.Hints > 0); lead != "" {
		j.Lists = []report.Note{{Lead: lead, Rules: report.Rules(e.Clash)}}
	}
	return nil
}

func (j *job) audit(ctx context.Context) error {
	a, err := proof.AuditWith(ctx, j.puzzle, proof.Options{Jobs: j.cores})
	if a == nil || failed(err) {
		return err
	}
	verdict, captions, notes := report.AuditWords(a)
	for i, solution := range a.Examples {
		j.Cards = append(j.Cards, card{Caption: captions[i], SVG: draw(solution, false)})
	}
	j.Lines, j.Lists = []string{verdict}, notes
	return err
}

func (j *job) compose(ctx context.Context) error {
	if j.Reveal = strings.TrimSpace(j.Reveal); j.Reveal == "" {
		var names []string
		for _, u := range j.puzzle.Unknowns() {
			if !u.Helper {
				names = append(names, u.Name)
			}
		}
		j.Reveal = strings.Join(names, ", ")
	}
	made, err := proof.Compose(ctx, j.puzzle, proof.ComposeOptions{
		Reveal: j.Reveal, Seed: j.Seed, Fewest: j.Fewest, Difficulty: proof.Difficulty(j.Difficulty), Jobs: j.cores,
	})
	if err != nil {
		return err
	}
	p, err := lang.Parse(ctx, puzzleName, made[0].Text, lang.Options{})
	if err != nil {
		return err
	}
	j.File = &file{"text/plain", made[0].Text}
	j.Lines = []string{"The puzzle is unique as it stands, so nothing is told."}
	if n := int64(len(made[0].Clues)); n > 0 {
		j.Lines = []string{"This has one answer, from " + report.Counted(big.NewInt(n), "clue") + ". None is spare."}
	}
	if svg := picture.NewLayout(p, false).Blank().WithoutSingles().SVG(); svg != "" && len(p.Cells()) <= maxCells {
		j.Cards = []card{{SVG: svg}}
	}
	return nil
}

func (j *job) sheet(ctx context.Context) error {
	pages := &sheet.Sheet{Argued: j.Argument, Jobs: j.cores}
	if err := pages.Add(ctx, j.puzzle); err != nil {
		return err
	}
	var text strings.Builder
	err := pages.Write(&text)
	j.File = &file{"text/html", text.String()}
	return err
}
