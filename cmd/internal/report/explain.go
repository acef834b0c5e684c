package report

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"github.com/teaser/teaser/cmd/internal/picture"
	"github.com/teaser/teaser/internal/explain"
)

// Explained is the JSON of an explanation.
type Explained struct {
	Forced         []string        `json:"forced"`
	Clash          []explain.Rule  `json:"clash"`
	Steps          []explain.Step  `json:"steps"`
	Counterexample json.RawMessage `json:"counterexample,omitempty"`
}

// ExplainJSON returns the JSON of an explanation.
func ExplainJSON(e *explain.Explanation) Explained {
	return Explained{append([]string{}, e.Forced...), append([]explain.Rule{}, e.Clash...), append([]explain.Step{}, e.Steps...), Values(e.Puzzle, e.Counterexample, false)}
}

// ExplainLead returns the sentence that comes before an explanation's steps, if it needs one.
func ExplainLead(e *explain.Explanation) string {
	switch {
	case e.Counterexample != nil:
		return "The goal is not so. This solution breaks it:"
	case e.Clash != nil:
		return "There is no solution. These cannot hold together, though any fewer can:"
	case len(e.Steps) == 0 && e.Hinted:
		return "There is no further step to give."
	case len(e.Steps) == 0 && e.Forced != nil:
		return "Nothing follows beyond what the rules state outright."
	case len(e.Steps) == 0:
		return "The rules fix no unknown, and no short argument narrows one."
	}
	return ""
}

// Explain writes an explanation for a person.
func Explain(out io.Writer, e *explain.Explanation, style Style) error {
	w := bufio.NewWriter(out)
	style.heading(w, e.Puzzle)
	if lead := ExplainLead(e); lead != "" {
		fmt.Fprintln(w, lead)
	}
	if e.Counterexample != nil {
		style.draw(w, "  ", picture.Of(e.Puzzle, e.Counterexample, false))
	}
	writeRules(w, e.Clash)
	for _, sentence := range e.Names {
		fmt.Fprintln(w, sentence)
	}
	for i, step := range e.Steps {
		if i > 0 || e.Names != nil || e.Clash != nil {
			fmt.Fprintln(w)
		}
		style.step(w, step, "")
	}
	return w.Flush()
}

func writeRules(w io.Writer, rules []explain.Rule) {
	for _, r := range rules {
		fmt.Fprintf(w, "  line %d: %s\n", r.Line, r.Text)
	}
}

func (s Style) step(w io.Writer, step explain.Step, indent string) {
	fact := step.Fact
	if fact == "false" {
		fact = "This is impossible."
	} else if step.BySearch {
		fact += "   (by search)"
	}
	fmt.Fprintf(w, "%s%s. %s\n", indent, step.Number, s.paint("1", fact))
	indent += "   "
	for i, line := range slices.Concat([]string{step.Why}, step.Working) {
		fmt.Fprintln(w, indent+"  "[:2*min(i, 1)]+line)
	}
	for _, c := range step.Cases {
		if len(c.Steps) == 0 {
			fmt.Fprintf(w, "%sOtherwise %s.\n", indent, c.Condition)
			continue
		}
		fmt.Fprintf(w, "%sIf %s:\n", indent, c.Condition)
		for _, inner := range c.Steps {
			s.step(w, inner, indent+"  ")
		}
	}
}
