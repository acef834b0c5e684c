package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/teaser/teaser/solvers/proof"
)

// Remarks returns what to say before a step's witness, and after it.
func Remarks(r *proof.Report, s *proof.Step) (before, after []string) {
	if sentence := lead(r, s); sentence != "" {
		before = []string{sentence}
	}
	advice := s.Advice
	var values []string
	for _, g := range advice.Counterexample {
		values = append(values, g.String())
	}
	if values != nil {
		before = append(before, "This meets what it cites, and breaks it: "+strings.Join(values, ", ")+".")
	}
	if advice.Workings != "" && advice.Gives == nil {
		after = append(after, "Here "+advice.Workings+".")
	}
	if advice.Gives != nil {
		after = append(after, "What it cites gives "+strings.Join(advice.Gives, ", and ")+".")
	}
	if advice.FirstStep != "" {
		after = append(after, "The first missing step is: "+advice.FirstStep+".")
	}
	if advice.Missing != nil && advice.Gives == nil { // else only a contradiction would close it
		after = append(after, missing(advice.Missing))
	}
	switch {
	case s.Verdict == proof.Gap || s.Verdict == proof.Leap:
	case advice.NoModel:
		after = append(after, "Nothing meets what it cites, so anything would follow.")
	case advice.NoSolution && !r.NoSolution && !isRepeated(r, s):
		after = append(after, "No solution meets the conditions in force here.")
	}
	if advice.Unneeded != nil {
		after = append(after, "It does not need: "+strings.Join(advice.Unneeded, ", ")+".")
	}
	return before, after
}

// isRepeated reports whether the line before is on the same impossible ground.
func isRepeated(r *proof.Report, s *proof.Step) bool {
	i := slices.IndexFunc(r.Entries, func(e proof.Entry) bool { return e.Step != nil && e.Step.Advice == s.Advice })
	return i > 0 && r.Entries[i-1].Step != nil && r.Entries[i-1].Step.Advice.NoSolution &&
		r.Entries[i-1].Depth == r.Entries[i].Depth
}

// missing names only what can be typed after `by`.
func missing(citations []string) string {
	var labels, lines []string
	for _, c := range citations {
		if line, unlabelled := strings.CutPrefix(c, "line "); unlabelled {
			lines = append(lines, line)
		} else {
			labels = append(labels, c)
		}
	}
	unlabelled := "what is on line " + strings.Join(lines, ", ") + ". Label that, and cite the label."
	if len(lines) > 1 {
		unlabelled = "what is on lines " + strings.Join(lines, ", ") + ". Label those, and cite the labels."
	}
	switch {
	case lines == nil:
		return "It would follow if it also cited: " + strings.Join(labels, ", ") + "."
	case labels == nil:
		return "It would follow from " + unlabelled
	}
	return "It would follow if it also cited " + strings.Join(labels, ", ") + " and " + unlabelled
}

func lead(r *proof.Report, s *proof.Step) string {
	switch advice := s.Advice; {
	case advice.Endless:
		return "It is about numbers of any size, and neither a proof nor a counterexample was found."
	case s.Verdict == proof.Undecided:
		return "There was not enough time to judge it."
	case s.Verdict == proof.Unsupported:
		return fmt.Sprintf("It follows, but rests on line %d, which is false.", advice.RestsOn)
	case s.Verdict == proof.Leap && advice.NoModel:
		return "What it cites cannot all hold, and it is no short step from any part that can."
	case s.Verdict == proof.Leap:
		return "It follows, but too much is left out."
	case s.Verdict == proof.Gap && r.Pupil:
		return "It does not follow from what it cites."
	case s.Verdict == proof.Gap && (advice.NoSolution || r.NoSolution):
		return "It does not follow. This meets what it cites, and breaks it:"
	case s.Verdict == proof.Gap:
		return "It is so, but does not follow. This meets what it cites, and breaks it:"
	case s.Verdict == proof.False:
		return whyFalse(s)
	case s.Witness != nil:
		return "For example:"
	}
	return ""
}

func whyFalse(s *proof.Step) (sentence string) {
	switch {
	case s.Kind == proof.Possible:
		return "No solution meets it."
	case s.Advice.FollowsFrom > 0:
		sentence = fmt.Sprintf("It is wrong, but it follows from line %d. ", s.Advice.FollowsFrom)
	case s.Witness == nil:
		sentence = "It is not so."
	}
	switch {
	case s.Witness == nil:
		return strings.TrimSpace(sentence)
	case s.Kind == proof.Cases:
		return sentence + "This solution is in none of the cases:"
	case s.Kind == proof.Wlog:
		return sentence + "This solution is lost, as nothing in its class meets the condition:"
	}
	return sentence + "This solution breaks it:"
}

// Ending says whether an argument concludes. It is empty if there is nothing to say.
func Ending(r *proof.Report) string {
	switch {
	case len(r.Steps) == 0 && !r.Strict:
		return ""
	case r.Conclusion == proof.Concludes && r.NoSolution:
		return "The argument concludes, in a puzzle that has no solution."
	case r.Conclusion == proof.Concludes:
		return "The argument concludes: its sound claims fix the answer."
	case r.Conclusion == proof.StopsShort && r.NoSolution:
		return "The argument does not conclude: no sound claim says `false`."
	case r.Conclusion == proof.StopsShort:
		return "The argument does not conclude: its sound claims do not fix the answer."
	case r.Conclusion == proof.NothingToConclude:
		return "The puzzle asks for no answer that a claim could fix, so there is nothing to conclude."
	}
	return "It is not known whether the argument concludes."
}
