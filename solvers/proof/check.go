package proof

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"time"

	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/internal/model/value"
	"github.com/teaser/teaser/model"
	"github.com/teaser/teaser/solvers"
	"github.com/teaser/teaser/solvers/internal/run"
	"github.com/teaser/teaser/solvers/proof/internal/judge"
)

// Verdict is what a step is judged to be.
type Verdict string

// The verdicts.
const (
	Holds       Verdict = "holds"
	False       Verdict = "false"       // it is not so
	Gap         Verdict = "gap"         // it is so, but does not follow from what it cites
	Unsupported Verdict = "unsupported" // it follows, but cites a false step
	Leap        Verdict = "leap"        // it follows, but leaves too much out; only with [Options.Strict]
	Undecided   Verdict = "undecided"   // there was not enough time, or no way, to judge it
)

// Conclusion says whether an argument gets to the answer.
type Conclusion string

// The conclusions.
const (
	Concludes           = Conclusion(judge.Concludes)
	StopsShort          = Conclusion(judge.Stops)
	NothingToConclude   = Conclusion(judge.Unasked) // there are solutions, and no answer is asked for
	ConclusionUndecided = Conclusion(judge.Unsettled)
)

// StepKind is what a step does.
type StepKind string

// The kinds of step.
const (
	Claim    StepKind = "claim"
	Possible StepKind = "claim possible"
	Cases    StepKind = "cases"
	Wlog     StepKind = "wlog"
)

// Step is a claim, cases or wlog, judged.
type Step struct {
	Line    int
	Label   string
	Verdict Verdict
	// Witness breaks a false step or one with a gap, or meets a `claim possible`. It may be nil.
	Witness *model.Assignment

	Kind     StepKind
	Text     string  // on one line, without its `expect` or its block
	Expected Verdict // what the step says that it will get, or ""
	Passes   bool    // it has that verdict, or holds if it expects none
	Advice   *Advice // never nil
}

// Advice is what may help the writer of a step. It changes no verdict, and is left out where it would take long.
type Advice struct {
	Workings string // why the witness breaks the step
	// Missing is a smallest set of further citations that would close a gap, and Unneeded
	// citations that can all be dropped. Each is a label, "above", or "line 3" for what has yet to be given a label.
	Missing, Unneeded []string
	RestsOn           int // the line of the false step that an unsupported one cites
	// NoSolution says that no solution meets the conditions in force, and NoModel that nothing meets what
	// the step cites.
	NoSolution, NoModel bool
	FollowsFrom         int      // the line of the false step from which a false one follows
	FirstStep           string   // the first that a leap leaves out, in the language
	Gives               []string // what the citations of a gap do say of its sides, where no solution is left
	Endless             bool     // it is undecided as it is about numbers of any size
	// Counterexample stands in for the witness with [Options.Pupil]. It meets the citations and breaks the step.
	// It has only the unknowns that they name, and no solution has those values.
	Counterexample []Given
}

// Expectation is an `expect` line, compared with the result. Got is empty if the count did not finish.
type Expectation struct {
	Line      int
	Want, Got string
	OK        bool
	About     string // "solutions", "classes", "group", "answer", "answers" or "solvable"
}

// Entry is one line of a derivation as it is set out: a step, or the heading of a case.
type Entry struct {
	Line  int
	Depth int // the number of blocks round it
	Text  string
	Step  *Step // within the report's; nil for a heading
}

// Report is the result of Check.
type Report struct {
	// OK says that every expectation is met, and that every step holds or has the verdict that it expects.
	OK      bool
	Steps   []Step
	Expects []Expectation

	Puzzle           *model.Puzzle
	Wrong, Undecided int // steps and expectations together
	Entries          []Entry
	Result           *solvers.Result // of the count behind Expects, or nil

	Conclusion Conclusion
	NoSolution bool // the puzzle is known to have none
	// Strict and Pupil are as in the options. For a pupil, Result is nil and a wrong expectation does not say what was
	// got.
	Strict, Pupil bool
}

// Check judges every step and verifies every `expect` line. It returns no report with an error.
func Check(ctx context.Context, p *model.Puzzle) (*Report, error) {
	report, err := CheckWith(ctx, p, Options{})
	if err != nil {
		return nil, err
	}
	return report, nil
}

// CheckWith is [Check] with options. If it is stopped, it returns what it has along with the error.
func CheckWith(ctx context.Context, p *model.Puzzle, options Options) (*Report, error) {
	judging, err := options.judging()
	if err != nil {
		return nil, err
	}
	report := &Report{Puzzle: p, Conclusion: ConclusionUndecided, Strict: options.Strict, Pupil: options.Pupil}
	count := func(ctx context.Context, isProved bool) (_ *judge.Outcome, err error) {
		if report.Result == nil {
			report.Result, err = solvers.Run(ctx, p, options.counting(loaded(p), isProved))
		}
		return outcomeOf(report.Result), err
	}
	if loaded(p).Unbounded() != nil && len(loaded(p).Narrowings) > 0 { // an optimum may bound what the rules do not
		if _, err := count(ctx, false); err != nil && ctx.Err() == nil {
			return report, err
		}
		p = report.Result.Puzzle
	}
	err = run.Supervise(ctx, loaded(p), judging.Settings, func(ctx context.Context) error {
		judged, err := judge.Check(ctx, loaded(p), judging, count)
		report.fill(loaded(p), judged)
		return err
	})
	if options.Pupil {
		report.Result = nil
	}
	return report, err
}

// counting returns how to count a puzzle for its `expect` lines.
func (o Options) counting(p *load.Puzzle, isProved bool) solvers.Config {
	config := solvers.Config{
		Engine: o.Engine, Jobs: o.Jobs, Limit: o.Limit, Verify: o.Verify, Progress: o.Progress, Widening: o.Widening,
	}
	counts := func(e load.Expect) bool {
		return !strings.HasPrefix(e.Stmt.Text, "answer") && e.Stmt.Text != syntax.Solvable
	}
	if isProved && !slices.ContainsFunc(p.Expects, counts) {
		config.Widening = 200 * time.Millisecond
	}
	needsWhole := slices.ContainsFunc(p.Expects, func(e load.Expect) bool { return e.Stmt.Text != syntax.Solvable })
	if !needsWhole && (p.Unbounded() == nil || len(p.Conditions) == 0 || len(p.Narrowings) == 0) {
		config.Listing, config.Limit = solvers.All, 1
	}
	return config
}

func outcomeOf(r *solvers.Result) *judge.Outcome {
	outcome := &judge.Outcome{Complete: r.Complete || r.Searched != nil, Counts: map[string]*big.Int{
		"solutions": r.Solutions, "classes": r.Classes, "group": r.Group,
	}}
	for _, answer := range r.Answers {
		outcome.Answers = append(outcome.Answers, value.Value(answer.Value))
	}
	return outcome
}

func (r *Report) fill(p *load.Puzzle, judged *judge.Report) {
	r.OK, r.Conclusion, r.NoSolution = judged.OK(), Conclusion(judged.Conclusion), judged.NoSolution
	r.Wrong, r.Undecided = judged.Tally()
	places := map[*syntax.Stmt]int{}
	for i, s := range judged.Steps {
		r.Steps = append(r.Steps, stepOf(p, s))
		places[s.Stmt] = i
	}
	for _, e := range judged.Expects {
		if r.Pupil && e.Got != "" && !e.OK {
			e.Got = "something else"
		}
		r.Expects = append(r.Expects, Expectation{p.Source.Line(e.Stmt.Pos), e.Want, e.Got, e.OK, e.Stmt.Text})
	}
	r.setOut(p.Source, p.File.Stmts, places, 0)
}

func (r *Report) setOut(source *syntax.Source, block []*syntax.Stmt, places map[*syntax.Stmt]int, depth int) {
	for _, s := range block {
		if i, isStep := places[s]; isStep {
			r.Entries = append(r.Entries, Entry{r.Steps[i].Line, depth, r.Steps[i].Text, &r.Steps[i]})
		} else if s.Verb == syntax.Case || s.Supposes {
			r.Entries = append(r.Entries,
				Entry{Line: source.Line(s.Pos), Depth: depth, Text: source.Slice(s.Pos, s.End)})
		}
		if s.Supposes {
			s = s.Body[0]
		}
		r.setOut(source, s.Body, places, depth+1)
	}
}

func stepOf(p *load.Puzzle, s *judge.Step) Step {
	step := Step{
		Line: p.Source.Line(s.Stmt.Pos), Label: s.Stmt.Label.Text, Verdict: Verdict(s.Verdict),
		Witness: assignment(p, s.Witness),
		Kind:    StepKind(s.Stmt.Verb), Text: p.Source.Slice(s.Stmt.Pos, s.Stmt.End),
		Expected: Verdict(s.Stmt.Expected), Passes: s.Passes(),
		Advice: &Advice{
			Workings: s.Workings, Missing: citations(p, s, s.Closers), Unneeded: citations(p, s, s.Unneeded),
			NoSolution: s.NoSolution, NoModel: s.NoModel, FirstStep: s.FirstStep, Gives: s.Gives,
			Endless: s.Endless && s.Verdict == judge.Undecided,
		},
	}
	if s.Stmt.Possible {
		step.Kind = Possible
	}
	if s.Blamed != nil {
		step.Advice.RestsOn = p.Source.Line(s.Blamed.Pos)
	}
	if s.FollowsFrom != nil {
		step.Advice.FollowsFrom = p.Source.Line(s.FollowsFrom.Pos)
	}
	for _, x := range s.Shown {
		step.Witness, step.Advice.Counterexample = nil, append(step.Advice.Counterexample, givenOf(p, x, s.Witness))
	}
	return step
}

// citations names some statements as a step could, or has, cited them.
func citations(p *load.Puzzle, step *judge.Step, stmts []*syntax.Stmt) (names []string) {
	for _, s := range stmts {
		name := s.Label.Text
		written := slices.ContainsFunc(step.Stmt.By, func(w syntax.Word) bool { return w.Text == name })
		if s == step.Above && !written && (name == "" || slices.Contains(step.Stmt.Cites, s)) {
			name = "above"
		}
		names = append(names, cmp.Or(name, fmt.Sprint("line ", p.Source.Line(s.Pos))))
	}
	return names
}
