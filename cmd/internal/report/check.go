package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/teaser/teaser/cmd/internal/picture"
	"github.com/teaser/teaser/solvers/proof"
)

func (s Style) verdict(word string, passes bool) string {
	code := "32"
	if !passes {
		code = "1;31"
	} else if word != string(proof.Holds) && word != "ok" {
		code = "33"
	}
	return s.paint(code, fmt.Sprintf("%-11s", word))
}

// Check writes a report like a marked script. With brief, steps that simply hold are left out.
func Check(out io.Writer, r *proof.Report, style Style, brief bool) error {
	w := bufio.NewWriter(out)
	if !brief {
		style.heading(w, r.Puzzle)
	}
	fmt.Fprintln(w, r.Puzzle.Name()+": "+Outcome(r))
	for _, entry := range r.Entries {
		indent := strings.Repeat("  ", entry.Depth)
		switch step := entry.Step; {
		case step == nil && !brief:
			fmt.Fprintf(w, "%5d  %11s  %s%s\n", entry.Line, "", indent, entry.Text)
		case step != nil && (!brief || step.Verdict != proof.Holds || !step.Passes):
			style.judged(w, r, step, indent)
		}
	}
	for _, e := range r.Expects {
		verdict, text := ExpectText(e)
		if !brief || !e.OK {
			fmt.Fprintf(w, "%5d  %s  %s\n", e.Line, style.verdict(verdict, e.OK), text)
		}
	}
	if ending := Ending(r); ending != "" && (!brief || r.Conclusion == proof.StopsShort) {
		fmt.Fprintln(w, ending)
	}
	return w.Flush()
}

func (s Style) judged(w io.Writer, r *proof.Report, step *proof.Step, indent string) {
	fmt.Fprintf(w, "%5d  %s  %s%s\n", step.Line, s.verdict(string(step.Verdict), step.Passes), indent, StepText(step))
	margin := strings.Repeat(" ", 22) + indent
	before, after := Remarks(r, step)
	for _, remark := range before {
		fmt.Fprintln(w, margin+remark)
	}
	if step.Witness != nil {
		s.draw(w, margin+"  ", picture.Named(step.Witness, step.Verdict == proof.Gap))
	}
	for _, remark := range after {
		fmt.Fprintln(w, margin+remark)
	}
}

// Outcome sums a report up.
func Outcome(r *proof.Report) string {
	slips := 0
	for _, s := range r.Steps {
		if s.Passes && s.Verdict != proof.Holds {
			slips++
		}
	}
	checked := counted(len(r.Steps), "step") + ", " + counted(len(r.Expects), "expected result")
	if r.Result != nil && r.Result.Searched != nil {
		checked += ", " + Searched(r.Result.Searched)
	}
	outcome := "ok"
	switch {
	case r.Wrong > 0 && r.Undecided > 0:
		outcome = fmt.Sprintf("FAILED: %d wrong and %d undecided", r.Wrong, r.Undecided)
	case r.Wrong > 0:
		outcome = fmt.Sprintf("FAILED: %d wrong", r.Wrong)
	case r.Undecided > 0:
		outcome = fmt.Sprintf("INCOMPLETE: %d undecided", r.Undecided)
	case slips == 1:
		outcome = "1 slip, as expected"
	case slips > 1:
		outcome = counted(slips, "slip") + ", each as expected"
	}
	if r.NoSolution {
		outcome += "; the puzzle has no solution"
	}
	return outcome + " (" + checked + ")"
}

// ExpectText returns the word for how an `expect` line fared, and the line.
func ExpectText(e proof.Expectation) (verdict, text string) {
	text = "expect " + e.About
	if e.About != "solvable" {
		text += " " + e.Want
	}
	switch {
	case e.Got == "":
		return string(proof.Undecided), text
	case !e.OK:
		return "wrong", text + ", but found " + e.Got
	}
	return "ok", text
}

// StepText returns a step on one line, with how it fared against any verdict that it expects.
func StepText(step *proof.Step) string {
	switch {
	case step.Expected == "":
		return step.Text
	case step.Passes:
		return step.Text + "   (as expected)"
	}
	return step.Text + "   (expected: " + string(step.Expected) + ")"
}
