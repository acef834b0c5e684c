package playground

import (
	"errors"

	"github.com/teaser/teaser/cmd/internal/report"
	"github.com/teaser/teaser/model"
	"github.com/teaser/teaser/solvers/proof"
)

// view is what the page shows, in the order that it shows it.
type view struct {
	Title      string            `json:"title,omitempty"`
	Mistakes   []mistake         `json:"mistakes,omitempty"`
	Lines      []string          `json:"lines,omitempty"`
	Cards      []card            `json:"cards,omitempty"`
	Lists      []ruleList        `json:"lists,omitempty"`
	Judged     []judged          `json:"judged,omitempty"`
	Derived    []proof.Deduction `json:"derived,omitempty"`
	Conclusion string            `json:"conclusion,omitempty"`
	Concluded  []card            `json:"concluded,omitempty"` // the solutions that it ends with
}

type mistake struct {
	Line     int    `json:"line"`
	Column   int    `json:"column"`
	Message  string `json:"message"`
	Severity string `json:"severity"`
}

type card struct {
	Caption string `json:"caption"`
	SVG     string `json:"svg"`
	Member  string `json:"member,omitempty"` // what to send back for the rest of its class
}

type ruleList struct {
	Lead  string        `json:"lead"`
	Rules []report.Rule `json:"rules"`
}

// judged is a step or an `expect` line, with its verdict.
type judged struct {
	Line    int      `json:"line"`
	Verdict string   `json:"verdict"`
	Text    string   `json:"text"`
	Before  []string `json:"before,omitempty"`
	SVG     string   `json:"svg,omitempty"`
	After   []string `json:"after,omitempty"`
}

type progress struct {
	Done  int    `json:"done"`
	Units int    `json:"units"`
	Words string `json:"words"`
}

func (v *view) note(e *model.Error, severity string) {
	v.Mistakes = append(v.Mistakes, mistake{e.Line, e.Column, e.Message, severity})
}

func (v *view) fail(err error) {
	var several model.Errors
	var one *model.Error
	switch {
	case err == nil:
	case errors.As(err, &several):
		for _, e := range several {
			v.note(e, "error")
		}
	case errors.As(err, &one):
		v.note(one, "error")
	default:
		v.Lines = append(v.Lines, "INCOMPLETE: "+err.Error()+".")
	}
}
