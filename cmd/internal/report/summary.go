package report

import (
	"fmt"
	"strings"

	"github.com/teaser/teaser/solvers"
)

// Summary says what a run found, a sentence a line.
func (r Run) Summary() []string {
	switch {
	case r.Sample != nil:
		return []string{r.sampleInWords()}
	case r.Shard != nil && r.Complete:
		part := r.Shard.Shard()
		return []string{fmt.Sprintf("Shard %d/%d is done: it accounts for %s. "+
			"Only `teaser merge` of every shard's --json output gives the result.", part.Index, part.Of,
			Counted(r.Solutions, "solution"))}
	case r.isExact() && len(r.Answers) == 0 && (r.Solutions == nil || r.Solutions.Sign() == 0):
		return []string{"No solution" + r.scope()}
	}
	lines := []string{r.countsInWords() + r.scope()}
	if r.Best != nil && r.Best.Proved {
		lines = append(lines, fmt.Sprint("Best value, proved: ", r.Best.Value))
	} else if r.Best != nil {
		lines = []string{"INCOMPLETE: the best value so far, not proved, is " + Standing(r.Best)}
	}
	if len(r.Sizes) > 1 {
		var sizes []string
		for _, s := range r.Sizes {
			sizes = append(sizes, Number(s.Classes)+" of size "+Number(s.Size))
		}
		lines = append(lines, "Classes: "+strings.Join(sizes, ", "))
	} else if r.Unsized {
		lines = append(lines, "Classes: too many to sort by size quickly; --sizes does so")
	}
	if r.Symmetry != "" && r.Symmetry != "none" {
		lines = append(lines, "Symmetry: "+r.Symmetry)
	}
	if len(r.Answers) > 0 {
		lines = append(lines, r.AnswerLabel()+": "+strings.Join(r.AnswerTexts(), ", "))
	}
	return lines
}

func (r Run) sampleInWords() string {
	drawn := counted(len(r.Members), "solution") + " at random"
	switch {
	case !r.Complete:
		drawn = "INCOMPLETE: " + drawn
	case len(r.Members) == 0:
		return "No solution"
	}
	if r.Sample.Uniform {
		return fmt.Sprintf("%s, uniformly from all %s (seed %d)", drawn, Number(r.Solutions), r.Sample.Seed)
	}
	return fmt.Sprintf("%s, not uniformly, as they could not be counted in the time (seed %d)", drawn, r.Sample.Seed)
}

// Standing gives the best value so far, and its bound.
func Standing(best *solvers.Best) string {
	if best.Bound == nil {
		return best.Value.String()
	}
	return fmt.Sprintf("%v, and none can be better than %s", best.Value, best.Bound.RatString())
}

// isExact reports whether a run has finished, if only for some values of an endless unknown.
func (r Run) isExact() bool { return r.Complete || r.Searched != nil }

func (r Run) scope() string {
	if r.Searched == nil {
		return ""
	}
	return " " + Searched(r.Searched)
}

func (r Run) countsInWords() string {
	if r.Solutions == nil && r.isExact() {
		return "Every answer was found, and the solutions were not counted"
	} else if r.Solutions == nil {
		return "INCOMPLETE: there may be other answers"
	}
	solutions, classed := Counted(r.Solutions, "solution"), r.Classes.Sign() > 0 && !isOne(r.Group)
	switch {
	case r.isExact() && classed:
		return solutions + " in " + Counted(r.Classes, "class")
	case r.isExact():
		return solutions
	case classed:
		return "INCOMPLETE: at least " + solutions + " in at least " + Counted(r.Classes, "class")
	case r.Solutions.Sign() > 0:
		return "INCOMPLETE: at least " + solutions
	}
	return "INCOMPLETE: no solution counted so far"
}

// AnswerLabel introduces the answers.
func (r Run) AnswerLabel() string {
	switch {
	case !r.isExact():
		return "Answers so far"
	case len(r.Answers) > 1:
		return counted(len(r.Answers), "answer")
	}
	return "Answer"
}

// AnswerTexts writes each answer as the language would.
func (r Run) AnswerTexts() []string {
	answers := make([]string, len(r.Answers))
	for i, answer := range r.Answers {
		answers[i] = answer.Value.String()
	}
	return answers
}

// Caption says which member is shown, counting from 0.
func (r Run) Caption(i int, m solvers.Member) string {
	if m.Size == nil && i < len(r.Answers) {
		return fmt.Sprint("A solution with the answer ", r.Answers[i].Value)
	} else if r.Listing == solvers.All || m.Size == nil || isOne(r.Group) {
		return fmt.Sprint("Solution ", i+1)
	}
	return fmt.Sprintf("Class %d (%s)", i+1, Counted(m.Size, "solution"))
}

// Stats says how a run went about its work.
func Stats(s solvers.Stats) []string {
	if s.Why == "" {
		return []string{"the run ended before any count began", fmt.Sprintf("time: %.3f s", s.Elapsed.Seconds())}
	}
	lines := []string{fmt.Sprintf("engine: %s, because %s", s.Engine, s.Why)}
	for _, step := range s.Plan {
		lines = append(lines, "plan: "+step)
	}
	if s.Clauses > 0 {
		lines = append(lines, fmt.Sprintf("clauses: %d, on %d variables; calls to gini: %d", s.Clauses, s.Variables,
			s.Nodes))
	} else {
		lines = append(lines, fmt.Sprint("nodes: ", s.Nodes))
	}
	return append(lines,
		fmt.Sprintf("units of work: %d, of which %d came from the checkpoint", s.Units, s.Resumed),
		fmt.Sprintf("time: %.3f s", s.Elapsed.Seconds()))
}
