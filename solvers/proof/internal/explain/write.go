package explain

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/internal/model/value"
	"github.com/teaser/teaser/solvers/internal/run"
)

// Difficulty is how hard an argument is to find and to follow.
type Difficulty string

// The difficulties.
const (
	Easy     Difficulty = "easy"
	Medium   Difficulty = "medium"
	Hard     Difficulty = "hard"
	Computer Difficulty = "computer"
)

// writer turns facts into steps for reading.
type writer struct {
	*reasoner
	naming
	result *run.Result // what the argument is for; nil for a goal, a clash, or all that is forced
	// sources has how to cite each step so far.
	sources map[*fact]citation
	// parts has the columns of a table that are cited alone, and heirs the step that goes on from all its rows.
	parts map[*fact][]*fact
	heirs map[*fact]*fact
	fixed map[int]int64 // by the givens, and by the steps so far
	last  *fact         // the step before

	// byLabel cites a rule by its label, where it has one.
	byLabel  bool
	searched bool
}

func newWriter(r *reasoner) *writer {
	w := &writer{
		reasoner: r, naming: newNaming(r.puzzle), sources: map[*fact]citation{}, parts: map[*fact][]*fact{},
		heirs: map[*fact]*fact{}, fixed: map[int]int64{},
	}
	for x, f := range r.known {
		for f != nil && f.reason != given {
			f = f.before
		}
		if v, single := r.declared[x].Single(); single {
			w.fixed[x] = v
		} else if f != nil && f.set.Size() == 1 {
			w.fixed[x] = f.set.Min()
		}
	}
	return w
}

// write verifies the steps that some facts rest on, and writes them.
func (e *explainer) write(w *writer, ends ...*fact) (*Explanation, error) {
	facts := w.lineage(nil, ends...)
	if err := w.survey(facts); err != nil {
		return nil, err
	}
	out, batches := &Explanation{Difficulty: w.difficulty(w.measure(nil, ends...))}, batchesIn(facts)
	if e.Hints > 0 {
		unmade, err := e.unmade(w, facts, ends)
		if err != nil {
			return nil, err
		}
		batches = batchesIn(unmade)
		batches = batches[:min(len(batches), e.Hints)]
	}
	out.Steps = w.steps(facts, slices.DeleteFunc(slices.Clone(batches), batch.isEnd), "")
	if n := len(batches); len(ends) == 1 && n > 0 && batches[n-1].last() == ends[0] {
		if err := w.conclude(out, ends[0]); err != nil {
			return nil, err
		}
	}
	for i := 0; e.Hints > 0 && i < len(batches); i++ {
		if text := w.claimOfAll(batches[i], w.expanded); text != "" {
			out.Forced = append(out.Forced, text)
		}
	}
	out.Names = w.preamble()
	out.Draft = w.draftOf(batches, out.Conclusion != "" && e.Hints == 0, out.Difficulty != Computer)
	out.Script, _ = w.script(batches, false, nil)
	out.Argued, _ = w.script(batches, true, nil)
	return out, e.ctx.Err()
}

// survey has the checker verify some facts and count their trials, and notes what each table is needed for.
func (w *writer) survey(facts []*fact) error {
	for _, f := range facts {
		trials, follows := w.check(f)
		if err := w.ctx.Err(); err != nil {
			return err
		} else if !follows && !f.isStrike() {
			return doesNotFollow(w.say(f, w.plain))
		}
		f.trials, w.searched = trials, w.searched || f.reason == search
		if source := f.source(); source != nil && f.silent {
			w.parts[source] = append(w.parts[source], f)
		} else if source != nil {
			w.heirs[source] = f
		}
		for _, b := range f.branches {
			if err := w.survey(w.lineage(b, b.outcome)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *writer) difficulty(size tally) Difficulty {
	const easyTrials, mediumTrials = 10, 100
	switch {
	case w.searched || !size.byHand(w.puzzle):
		return Computer
	case size.depth == 0 && size.mostTrials <= easyTrials:
		return Easy
	case size.depth <= 1 && size.mostTrials <= mediumTrials:
		return Medium
	}
	return Hard
}

// steps writes those of some facts that are to be shown.
func (w *writer) steps(facts []*fact, shown []batch, stem string) (steps []Step) {
	for _, f := range facts {
		if i := slices.IndexFunc(shown, func(b batch) bool { return b[0] == f }); i >= 0 {
			number := fmt.Sprint(stem, len(steps)+1)
			steps = append(steps, w.step(shown[i], number))
			for _, own := range shown[i] {
				w.sources[own], w.last = citation{step: number}, own
			}
		}
		if v, single := f.set.Single(); single && f.shape == values && !f.isStrike() {
			w.fixed[f.x] = v
		}
	}
	return steps
}

func (w *writer) step(b batch, number string) Step {
	f := b.last()
	step := Step{Number: number, Fact: w.claimOfAll(b, w.plain), Trials: b.trials(), BySearch: f.reason == search}
	if step.Uses, step.Decides = w.cellsOf(b); step.Fact == "" {
		step.Fact = "true"
	}
	if len(b) == 1 {
		w.explain(f, &step)
	} else {
		w.explainBatch(b, &step)
	}
	if step.Table != nil && step.Table.constants != nil {
		step.Then = "In every row, " + listed(step.Table.constants, "and") + "."
	}
	if f.shape == listing && f.table.Len() == 1 && w.heirs[f] != nil {
		for column, x := range f.table.Columns {
			w.fixed[x] = f.table.Row(0)[column]
		}
	}
	for i, b := range f.branches {
		outer := maps.Clone(w.fixed)
		if v, single := b.condition.set.Single(); single {
			w.fixed[b.condition.x] = v
		}
		facts := w.lineage(b, b.outcome)
		step.Cases = append(step.Cases, Case{
			w.say(b.condition, w.spoken), w.steps(facts, batchesIn(facts), number+string(rune('a'+i))),
			w.decision(b.condition.x, b.condition.set),
		})
		w.fixed = outer
	}
	step.Why, step.Then = w.shorten(step.Why), w.shorten(step.Then)
	for i, line := range step.Working {
		step.Working[i] = w.shorten(line)
	}
	return step
}

// conclude says what the argument has shown.
func (w *writer) conclude(out *Explanation, end *fact) error {
	switch {
	case end.isAbsurd() && end.reason != search:
		out.Conclusion = "So there is no solution."
	case w.result == nil && end.reason == restatement:
		if w.last == nil || squeezed(w.claimOf(w.last, w.expanded)) != squeezed(w.goalText()) {
			out.Conclusion = "So " + w.shorten(w.goalText()) + "."
		}
	case w.result == nil:
	case w.puzzle.Answer == nil:
		out.Conclusion, out.Solutions = w.solutionWords(end, out.Steps)
	default:
		out.Conclusion = answerWords(w.result.Answers)
		if end.reason == search {
			out.Solutions = w.result.Witnesses[:1]
		} else if end.reason == exhaustive {
			return w.confirmAnswers(end)
		}
	}
	return nil
}

// confirmAnswers has the last table give just the answers that the solver found.
func (w *writer) confirmAnswers(end *fact) error {
	answers, err := w.valuesOf(w.puzzle.Answer, w.assignments(startOf(end), end))
	if err == nil && value.NewSet(answers).String() != value.NewSet(w.result.Answers).String() {
		err = doesNotFollow(w.conclusionText(end))
	}
	return err
}

const maxAnswersSaid = 20

func answerWords(answers []value.Value) string {
	var texts []string
	for _, a := range answers[:min(len(answers), maxAnswersSaid)] {
		texts = append(texts, a.String())
	}
	switch {
	case len(answers) == 1:
		return "So the answer is " + texts[0] + "."
	case len(answers) > maxAnswersSaid:
		return fmt.Sprintf("So the answer is one of %s, from %v to %v.", counted(int64(len(answers)), "value"),
			answers[0], answers[len(answers)-1])
	}
	return "So the answer is " + listed(texts, "or") + ": the puzzle does not say which."
}

// solutionWords ends an argument for the solutions. They are drawn unless the last table has just shown them.
func (w *writer) solutionWords(end *fact, steps []Step) (sentence string, drawn [][]int64) {
	all, classes := w.result.Solutions.Int64(), w.result.Classes.Int64()
	if last := end.source(); last == nil || last != w.last ||
		last.table.Len() == 1 && !showsAll(steps[len(steps)-1].Table) {
		for _, m := range w.result.Members {
			drawn = append(drawn, m.Values)
		}
		if last != nil && end.reason == exhaustive && last.table.Len() == 1 {
			drawn = [][]int64{w.assignments(last.table, end)[0][:len(w.puzzle.Unknowns)]}
		}
	}
	stop := either(drawn == nil, ".", ":")
	switch {
	case all == 1:
		return "So there is one solution" + stop, drawn
	case all == classes:
		return "So there are " + counted(all, "solution") + stop, drawn
	case classes == 1:
		return fmt.Sprintf("So there is one solution up to symmetry, and %s in all%s", grouped(all), stop), drawn
	}
	return fmt.Sprintf("So there are %s up to symmetry, and %s in all%s", counted(classes, "solution"), grouped(all),
		stop), drawn
}

// conclusionText states the end of an argument in the language, or is empty if that is too long to be worth a claim.
func (w *writer) conclusionText(end *fact) string {
	switch p := w.puzzle; {
	case w.result == nil:
		return w.goalText()
	case len(w.result.Answers) == 1 && !p.Answer.Surveys:
		return compared(p.Answer.Expr, "=", w.result.Answers[0])
	case p.Answer != nil && len(w.result.Answers) <= maxAnswersSaid && !p.Answer.Surveys:
		return syntax.Printer{}.Print(&syntax.Expr{
			Form: syntax.Binary, Text: "in",
			Args: []*syntax.Expr{p.Answer.Expr, {Value: value.NewSet(w.result.Answers)}},
		})
	case p.Answer == nil && w.result.Solutions.Is(1) && end.reason == search:
		return w.solutionText(w.result.Members[0].Values)
	}
	return ""
}

// showsAll reports whether the one row of a table is drawn, with no gap in it.
func showsAll(t *Table) bool {
	return len(t.Rows) == 1 && len(t.Rows[0]) == 1 && !strings.Contains(t.Rows[0][0], ".")
}
