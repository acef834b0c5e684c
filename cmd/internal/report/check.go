package report

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/teaser/teaser/cmd/internal/picture"
	"github.com/teaser/teaser/internal/proof"
	"github.com/teaser/teaser/internal/puzzle"
	"github.com/teaser/teaser/internal/syntax"
)

// Checked is the JSON of a checked puzzle.
type Checked struct {
	Puzzle  string                 `json:"puzzle"`
	Params  map[string]json.Number `json:"params,omitempty"`
	OK      bool                   `json:"ok"`
	Error   string                 `json:"error,omitempty"`
	Expects []checkedExpect        `json:"expects"`
	Steps   []checkedStep          `json:"steps"`
}

type checkedExpect struct {
	Line int     `json:"line"`
	OK   bool    `json:"ok"`
	Want string  `json:"want"`
	Got  *string `json:"got"`
}

type checkedStep struct {
	Line     int             `json:"line"`
	Verdict  proof.Verdict   `json:"verdict"`
	Expected string          `json:"expected,omitempty"`
	Witness  json.RawMessage `json:"witness,omitempty"`
	Workings string          `json:"workings,omitempty"`
	Missing  []string        `json:"missing,omitempty"`
	Unneeded []string        `json:"unneeded,omitempty"`
	Vacuous  bool            `json:"vacuous,omitempty"`
}

// Unchecked returns the JSON of a puzzle that could not be checked.
func Unchecked(name string, err error) Checked {
	return Checked{Puzzle: name, Error: err.Error(), Expects: []checkedExpect{}, Steps: []checkedStep{}}
}

// CheckJSON returns the JSON of a report.
func CheckJSON(r *proof.Report) Checked {
	p := r.Puzzle
	out := Checked{Puzzle: p.Source.Name(), Params: params(p), OK: r.OK(), Expects: []checkedExpect{}, Steps: []checkedStep{}}
	for _, e := range r.Expects {
		expect := checkedExpect{Line: p.Source.Line(e.Stmt.Pos), OK: e.OK, Want: e.Want}
		if e.Got != "" {
			expect.Got = &e.Got
		}
		out.Expects = append(out.Expects, expect)
	}
	for _, s := range r.Steps {
		out.Steps = append(out.Steps, checkedStep{p.Source.Line(s.Stmt.Pos), s.Verdict, s.Stmt.Expected, Values(p, s.Witness, s.Verdict == proof.Gap),
			s.Workings, Citations(p, s.Closers), Citations(p, s.Unneeded), s.NoModel || s.NoSolution})
	}
	return out
}

// Citations names statements by their labels, or else their lines.
func Citations(p *puzzle.Puzzle, stmts []*syntax.Stmt) (names []string) {
	for _, s := range stmts {
		if s.Label.Text != "" {
			names = append(names, s.Label.Text)
		} else {
			names = append(names, fmt.Sprint("line ", p.Source.Line(s.Pos)))
		}
	}
	return names
}

// Remarks returns what to say before a step's witness, and after it.
func Remarks(p *puzzle.Puzzle, s *proof.Step) (before, after []string) {
	before = []string{lead(p, s)}
	if before[0] == "" {
		before = nil
	}
	if s.Workings != "" {
		after = append(after, "Here "+s.Workings+".")
	}
	if s.Closers != nil {
		after = append(after, "It would follow if it also cited: "+strings.Join(Citations(p, s.Closers), ", ")+".")
	}
	if s.NoModel {
		after = append(after, "Nothing meets what it cites, so anything would follow.")
	} else if s.NoSolution {
		after = append(after, "No solution meets the conditions in force here.")
	}
	if s.Unneeded != nil {
		after = append(after, "It does not need: "+strings.Join(Citations(p, s.Unneeded), ", ")+".")
	}
	return before, after
}

func lead(p *puzzle.Puzzle, s *proof.Step) string {
	switch verb := s.Stmt.Verb; {
	case s.Verdict == proof.Undecided:
		return "There was not enough time to judge it."
	case s.Verdict == proof.Unsupported:
		return fmt.Sprintf("It follows, but rests on line %d, which is false.", p.Source.Line(s.Blamed.Pos))
	case s.Verdict == proof.Gap:
		return "It is so, but does not follow. This meets what it cites, and breaks it:"
	case s.Stmt.Possible && s.Verdict == proof.False:
		return "No solution meets it."
	case s.Stmt.Possible:
		return "For example:"
	case s.Verdict != proof.False:
		return ""
	case verb == syntax.Cases:
		return "This solution is in none of the cases:"
	case verb == syntax.Wlog:
		return "This solution is lost, as nothing in its class meets the condition:"
	}
	return "This solution breaks it:"
}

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
	w, p := bufio.NewWriter(out), r.Puzzle
	if !brief {
		style.heading(w, p)
	}
	fmt.Fprintln(w, p.Source.Name()+": "+Outcome(r))
	script := &script{w, style, p, map[*syntax.Stmt]*proof.Step{}, brief}
	for _, s := range r.Steps {
		script.steps[s.Stmt] = s
	}
	script.block(p.File.Stmts, "")
	for _, e := range r.Expects {
		if verdict, text := ExpectText(e); !brief || !e.OK {
			fmt.Fprintf(w, "%5d  %s  %s\n", p.Source.Line(e.Stmt.Pos), style.verdict(verdict, e.OK), text)
		}
	}
	return w.Flush()
}

// Outcome sums a report up.
func Outcome(r *proof.Report) string {
	wrong, undecided := r.Tally()
	marked := 0
	for _, s := range r.Steps {
		if s.Passes() && s.Verdict != proof.Holds {
			marked++
		}
	}
	checked := counted(len(r.Steps), "step") + ", " + counted(len(r.Expects), "expected result")
	switch {
	case wrong > 0 && undecided > 0:
		return fmt.Sprintf("FAILED: %d wrong and %d undecided (%s)", wrong, undecided, checked)
	case wrong > 0:
		return fmt.Sprintf("FAILED: %d wrong (%s)", wrong, checked)
	case undecided > 0:
		return fmt.Sprintf("INCOMPLETE: %d undecided (%s)", undecided, checked)
	case marked > 0:
		return fmt.Sprintf("ok, with %s marked as expected (%s)", counted(marked, "slip"), checked)
	}
	return "ok (" + checked + ")"
}

type script struct {
	w io.Writer
	Style
	puzzle *puzzle.Puzzle
	steps  map[*syntax.Stmt]*proof.Step
	brief  bool
}

func (s *script) block(stmts []*syntax.Stmt, indent string) {
	source := s.puzzle.Source
	for _, stmt := range stmts {
		if step := s.steps[stmt]; step != nil && (!s.brief || step.Verdict != proof.Holds || !step.Passes()) {
			s.step(step, indent)
		} else if stmt.Verb == syntax.Case && !s.brief {
			fmt.Fprintf(s.w, "%5d  %11s  %s%s\n", source.Line(stmt.Pos), "", indent, source.Slice(stmt.Pos, stmt.Expr.End))
		}
		s.block(stmt.Body, indent+"  ")
	}
}

// ExpectText returns the word for how an `expect` line fared, and the line.
func ExpectText(e proof.Expectation) (verdict, text string) {
	switch text = "expect " + e.Stmt.Text + " " + e.Want; {
	case e.Got == "":
		return string(proof.Undecided), text
	case !e.OK:
		return "wrong", text + ", but found " + e.Got
	}
	return "ok", text
}

// StepText returns a step on one line, without the block of a `cases`.
func StepText(p *puzzle.Puzzle, step *proof.Step) string {
	switch text := p.Source.Slice(step.Stmt.Pos, step.Stmt.End); {
	case step.Stmt.Expected == "":
		return text
	case step.Passes():
		return text + "   (as expected)"
	default:
		return text + "   (expected: " + step.Stmt.Expected + ")"
	}
}

func (s *script) step(step *proof.Step, indent string) {
	fmt.Fprintf(s.w, "%5d  %s  %s%s\n", s.puzzle.Source.Line(step.Stmt.Pos), s.verdict(string(step.Verdict), step.Passes()), indent, StepText(s.puzzle, step))
	margin := strings.Repeat(" ", 22) + indent
	before, after := Remarks(s.puzzle, step)
	for _, remark := range before {
		fmt.Fprintln(s.w, margin+remark)
	}
	if step.Witness != nil {
		s.draw(s.w, margin+"  ", picture.Of(s.puzzle, step.Witness, step.Verdict == proof.Gap))
	}
	for _, remark := range after {
		fmt.Fprintln(s.w, margin+remark)
	}
}
