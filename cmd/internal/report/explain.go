package report

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/teaser/teaser/cmd/internal/picture"
	"github.com/teaser/teaser/model"
	"github.com/teaser/teaser/solvers/proof"
)

// Explained is the JSON of an explanation.
type Explained struct {
	Forced         []string          `json:"forced"`
	Clash          []Rule            `json:"clash"`
	Steps          []proof.Deduction `json:"steps"`
	Counterexample json.RawMessage   `json:"counterexample,omitempty"`
	Preamble       []string          `json:"preamble,omitempty"`
	Conclusion     string            `json:"conclusion,omitempty"`
	Answers        []string          `json:"answers"`
	Difficulty     proof.Difficulty  `json:"difficulty,omitempty"`
}

// ExplainJSON returns the JSON of an explanation.
func ExplainJSON(e *proof.Explanation) Explained {
	answers := []string{}
	for _, a := range e.Answers {
		answers = append(answers, a.String())
	}
	return Explained{
		Preamble: e.Preamble, Conclusion: e.Conclusion, Answers: answers, Difficulty: e.Difficulty,
		Forced: append([]string{}, e.Forced...), Clash: Rules(e.Clash),
		Steps: append([]proof.Deduction{}, e.Deductions...), Counterexample: Values(e.Counterexample, false),
	}
}

// ExplainLead returns the sentence that comes before an explanation's steps, if it needs one.
func ExplainLead(e *proof.Explanation, hinted bool) string {
	switch {
	case e.Counterexample != nil:
		return "The goal is not so. This solution breaks it:"
	case e.Clash != nil:
		return "There is no solution. " + clashLead(e.Clash)
	case e.Conclusion != "":
	case len(e.Deductions) == 0 && hinted:
		return "There is no further step to give."
	case len(e.Deductions) == 0 && e.Forced != nil:
		return "Nothing follows beyond what the rules state outright."
	case len(e.Deductions) == 0:
		return "The rules fix no unknown, and no short argument narrows one."
	}
	return ""
}

func clashLead(clash []proof.Rule) string {
	if len(clash) == 1 {
		return "This rule cannot hold:"
	}
	return "These cannot hold together, though any fewer can:"
}

// Explain writes an explanation for a person.
func Explain(out io.Writer, p *model.Puzzle, e *proof.Explanation, hinted bool, style Style) error {
	w := bufio.NewWriter(out)
	style.heading(w, p)
	if lead := ExplainLead(e, hinted); lead != "" {
		fmt.Fprintln(w, lead)
	}
	if e.Counterexample != nil {
		style.draw(w, "  ", picture.Of(e.Counterexample, false))
	}
	writeRules(w, abridged(Rules(e.Clash)))
	for _, sentence := range e.Preamble {
		wrap(w, "", "", sentence)
	}
	if (e.Preamble != nil || e.Clash != nil) && e.Deductions != nil {
		fmt.Fprintln(w)
	}
	for _, step := range e.Deductions {
		style.step(w, step, "")
	}
	if e.Conclusion != "" {
		var lines strings.Builder
		wrap(&lines, "", "", e.Conclusion)
		fmt.Fprintln(w, style.paint("1", strings.TrimSpace(lines.String())))
	}
	for i, solution := range e.Solutions {
		if i > 0 {
			fmt.Fprintln(w)
		}
		style.draw(w, "  ", picture.Of(solution, false))
	}
	return w.Flush()
}

// abridged leaves out all but the first few of many rules from one line.
func abridged(rules []Rule) (few []Rule) {
	const most, shown = 12, 3
	for len(rules) > 0 {
		n := 1
		for n < len(rules) && rules[n].Line == rules[0].Line {
			n++
		}
		if n > most {
			few = append(append(few, rules[:shown]...),
				Rule{Line: rules[0].Line, Text: fmt.Sprintf("and %d more", n-shown)})
		} else {
			few = append(few, rules[:n]...)
		}
		rules = rules[n:]
	}
	return few
}

func writeRules(w io.Writer, rules []Rule) {
	for _, r := range rules {
		fmt.Fprintf(w, "  line %d: %s\n", r.Line, r.Text)
	}
}

func (s Style) step(w io.Writer, step proof.Deduction, indent string) {
	number := indent + step.Number + ". "
	indent = strings.Repeat(" ", len(number))
	wrap(w, s.paint("1", number), indent, step.Why)
	for _, line := range step.Working {
		fmt.Fprintln(w, indent+"    "+line)
	}
	if step.Table != nil {
		for _, line := range tableLines(step.Table, *step.Rows) {
			fmt.Fprintln(w, strings.TrimRight(indent+"    "+line, " "))
		}
	}
	for _, c := range step.Cases {
		if len(c.Deductions) > 0 {
			fmt.Fprintf(w, "%sIf %s:\n", indent, c.Condition)
		}
		for _, inner := range c.Deductions {
			s.step(w, inner, indent+"  ")
		}
	}
	if step.Then != "" {
		wrap(w, indent, indent, step.Then)
	}
}

const pageWidth = 100

// wrap writes words after a head, in lines that fit the page. Those after a line break of its own stay as they are.
func wrap(w io.Writer, head, indent, text string) {
	text, figure, hasFigure := strings.Cut(text, "\n")
	line, width := head, len(indent)
	for i, word := range unbroken(text) {
		if n := utf8.RuneCountInString(word); i > 0 && width+1+n > pageWidth {
			fmt.Fprintln(w, line)
			line, width = indent+word, len(indent)+n
		} else {
			line, width = line+" "[:min(i, 1)]+word, width+min(i, 1)+n
		}
	}
	if fmt.Fprintln(w, line); hasFigure {
		fmt.Fprintln(w, figure)
	}
}

// unbroken splits text where a line may end: at a space, but not within a short quotation or beside an operator.
func unbroken(text string) (words []string) {
	const longest = 50
	isOperator := func(word string) bool { return strings.Trim(word, "=<>!+-*/") == "" }
	last, quoting := "", false
	for _, word := range strings.Fields(text) {
		n := len(words) - 1
		if n >= 0 && len(words[n])+len(word) < longest && (isOperator(word) || isOperator(last) || quoting) {
			words[n] += " " + word
		} else {
			words = append(words, word)
		}
		last, quoting = word, quoting != (strings.Count(word, "`")%2 == 1)
	}
	return words
}
