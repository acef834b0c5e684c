package proof

import (
	"context"
	"errors"
	"slices"

	"github.com/teaser/teaser/internal/model/load"
	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/model"
	"github.com/teaser/teaser/solvers/internal/engine"
	"github.com/teaser/teaser/solvers/internal/run"
	"github.com/teaser/teaser/solvers/proof/internal/explain"
	"github.com/teaser/teaser/solvers/proof/internal/judge"
)

// ExplainOptions says what to explain. The zero value is the argument for the answer, on all cores.
type ExplainOptions struct {
	// Goal, if not empty, is the one fact to derive, in the language. [model.Expr.String] gives one.
	Goal string
	// Hints, if not 0, keeps only so many steps, from the first that the puzzle's own sound steps have not made.
	Hints int
	Jobs  int
	// All derives all that the rules force, in place of the answer.
	All bool
	// Afresh starts the hints from the beginning, whatever steps the puzzle has.
	Afresh bool
	// Pupil keeps out of hints the answer, any solution, and any step that is by search. It takes no Goal.
	Pupil bool
	// WithoutForced spares the work of filling in [Explanation.Forced], which can be more than that of the argument.
	WithoutForced bool
	// Tidy marks [Explanation.Argued] as a strict check would, and mends it: a step is cut into parts only where it
	// would be a leap, and cites only what it needs. That can take several times as long as the rest.
	Tidy bool
}

// Difficulty is how hard a puzzle's argument is. docs/derivations.md says how it is measured.
type Difficulty string

// The difficulties.
const (
	Easy     = Difficulty(explain.Easy)
	Medium   = Difficulty(explain.Medium)
	Hard     = Difficulty(explain.Hard)
	Computer = Difficulty(explain.Computer) // the argument is not by hand
)

// Explanation is the result of Explain.
type Explanation struct {
	Forced []string // facts that hold in every solution, in the language
	// Clash, if there is no solution, is rules that cannot hold together, though any fewer can.
	Clash []Rule
	// Derivation is claims that derive the facts, or the contradiction. It can follow the puzzle's text.
	Derivation string
	// Argued is the whole puzzle, with a label on each rule that is cited, and then those claims.
	Argued string
	// Preamble is sentences that introduce the names which the deductions use.
	Preamble   []string
	Deductions []Deduction // the derivation, for reading
	// Conclusion is the sentence that ends it, if it has one, and Solutions are any to be shown after that.
	Conclusion string
	Solutions  []*model.Assignment
	Answers    []model.Value // ascending
	Difficulty Difficulty
	// Counterexample is a solution that breaks the goal, which then has no derivation.
	Counterexample *model.Assignment
	Warnings       []model.Error // about the goal
}

// Deduction is one step of an explanation. Its words may change from release to release.
type Deduction struct {
	Number string `json:"number"`
	Fact   string `json:"fact"` // in the language
	// Why, Working, Table, Cases and Then are the step for reading, in that order.
	Why      string   `json:"why"`
	Working  []string `json:"working,omitempty"`
	Cases    []Case   `json:"cases,omitempty"`
	BySearch bool     `json:"bySearch,omitempty"` // no short argument was found
	Table    *Table   `json:"table,omitempty"`
	Then     string   `json:"then,omitempty"`
	// Trials is the number of candidates that a person must test.
	Trials int64 `json:"trials"`
	// Rows, for a step that keeps a table, is the number of candidates that it leaves.
	Rows *int `json:"rows,omitempty"`
	// Uses has the cells that it looks at, by [model.Cell.Index], and Decides those that it narrows.
	Uses    []int      `json:"uses,omitempty"`
	Decides []Decision `json:"decides,omitempty"`
}

// Decision is a cell that has been narrowed, with its value in the language if it now has just one.
type Decision struct {
	Cell  int    `json:"cell"`
	Value string `json:"value,omitempty"`
}

// Table is the candidates that a step leaves, or the first few of many. A cell that is a grid has several lines.
type Table struct {
	Columns []string   `json:"columns"`
	Cells   [][]string `json:"cells"` // by row
}

// Case is one case of a deduction that splits.
type Case struct {
	Condition  string      `json:"condition"`
	Deductions []Deduction `json:"steps"`
	Decides    []Decision  `json:"decides,omitempty"` // by its condition
}

// Explain argues from a puzzle's rules to its answer, or to its solutions if it asks for none and they are few.
func Explain(ctx context.Context, p *model.Puzzle) (*Explanation, error) {
	return ExplainWith(ctx, p, ExplainOptions{})
}

// ExplainWith is [Explain] with a goal or as hints. A mistake in the goal comes back as a [model.Error].
func ExplainWith(ctx context.Context, p *model.Puzzle, options ExplainOptions) (_ *Explanation, err error) {
	puzzle := loaded(p)
	if options.Pupil && (options.Hints <= 0 || options.Goal != "") {
		return nil, errors.New("a pupil gets hints, and those towards the answer alone")
	} else if options.Goal != "" {
		if puzzle, err = puzzle.WithGoal(ctx, options.Goal); err != nil {
			return nil, err
		}
	}
	settings := engine.Settings{Jobs: options.Jobs}
	if puzzle, err = run.Bounded(ctx, puzzle, settings, "an explanation"); err != nil {
		return nil, err
	}

	inner := explain.Options{
		Jobs: options.Jobs, All: options.All, Forced: !options.WithoutForced, Hints: max(options.Hints, 0),
		Pupil: options.Pupil,
	}
	var e *explain.Explanation
	err = run.Supervise(ctx, puzzle, settings, func(ctx context.Context) (err error) {
		if inner.Hints > 0 && !options.Afresh {
			if inner.Made, err = judge.Sound(ctx, puzzle, judge.Options{Settings: settings}); err != nil {
				return err
			}
		}
		if e, err = explain.Explain(ctx, puzzle, inner); err == nil && options.Tidy {
			err = tidy(ctx, e, settings)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if inner.Pupil {
		conceal(e)
	}
	return explanation(puzzle, e), nil
}

// tidy leaves an argument as it is if that is too slow or too large to mark.
func tidy(ctx context.Context, e *explain.Explanation, settings engine.Settings) error {
	if e.Draft == nil || e.Draft.IsSlowToMark() {
		return nil
	}
	text, err := judge.Tidy(ctx, e.Draft, judge.Options{Settings: settings})
	if err == nil {
		e.Argued = text
	} else if syntax.IsLimit(err) {
		return nil
	}
	return err
}

// conceal takes out of some hints all that would give the answer away.
func conceal(e *explain.Explanation) {
	const stuck = "There is no short next step to suggest. Try splitting into cases."
	e.Answers, e.Solutions = nil, nil
	if slices.ContainsFunc(e.Steps, func(s explain.Step) bool { return s.BySearch }) {
		*e = explain.Explanation{Conclusion: stuck, Difficulty: e.Difficulty}
	} else if e.Conclusion != "" {
		e.Conclusion = "That is enough to read the result off."
		if e.Steps == nil {
			*e = explain.Explanation{
				Conclusion: "Your steps are enough to read the result off.", Difficulty: e.Difficulty,
			}
		}
	}
}

func explanation(puzzle *load.Puzzle, e *explain.Explanation) *Explanation {
	out := &Explanation{
		Forced: e.Forced, Derivation: e.Script, Argued: e.Argued, Preamble: e.Names, Deductions: deductions(e.Steps),
		Conclusion: e.Conclusion, Difficulty: Difficulty(e.Difficulty),
		Counterexample: assignment(puzzle, e.Counterexample),
	}
	for _, solution := range e.Solutions {
		out.Solutions = append(out.Solutions, assignment(puzzle, solution))
	}
	for _, answer := range e.Answers {
		out.Answers = append(out.Answers, model.Value(answer))
	}
	for _, rule := range e.Clash {
		out.Clash = append(out.Clash, Rule(rule))
	}
	for _, w := range puzzle.Warnings {
		if w.File == syntax.GoalFile {
			out.Warnings = append(out.Warnings, *w)
		}
	}
	return out
}

func deductions(steps []explain.Step) (list []Deduction) {
	for _, s := range steps {
		d := Deduction{
			Number: s.Number, Fact: s.Fact, Why: s.Why, Working: s.Working, BySearch: s.BySearch, Then: s.Then,
			Trials: s.Trials, Uses: s.Uses, Decides: decisions(s.Decides),
		}
		if t := s.Table; t != nil {
			if d.Rows = &t.Count; t.Rows != nil {
				d.Table = &Table{t.Columns, t.Rows}
			}
		}
		for _, c := range s.Cases {
			d.Cases = append(d.Cases, Case{c.Condition, deductions(c.Steps), decisions(c.Decides)})
		}
		list = append(list, d)
	}
	return list
}

func decisions(inner []explain.Decision) (list []Decision) {
	for _, d := range inner {
		list = append(list, Decision{d.Variable, d.Value})
	}
	return list
}
