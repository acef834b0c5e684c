package jobs

import (
	"errors"
	"strings"

	"github.com/teaser/teaser/cmd/internal/budget"
	"github.com/teaser/teaser/cmd/internal/report"
	"github.com/teaser/teaser/model"
	"github.com/teaser/teaser/solvers/proof"
)

// view is what the page shows, in the order that it shows it.
type view struct {
	Title    string    `json:"title,omitempty"`
	Source   string    `json:"source,omitempty"`
	Mistakes []mistake `json:"mistakes,omitempty"`
	// Trouble says why the job did not finish, unless that is a mistake in the text. Lines has it too.
	Trouble string `json:"trouble,omitempty"`

	AnswerLabel string   `json:"answerLabel,omitempty"`
	Answers     []string `json:"answers,omitempty"`
	Lines       []string `json:"lines,omitempty"`
	Paging      *paging  `json:"paging,omitempty"`
	Cards       []card   `json:"cards,omitempty"`

	Lists  []report.Note `json:"lists,omitempty"`
	Judged []judged      `json:"judged,omitempty"`

	Figure     string            `json:"figure,omitempty"` // with the givens alone, for the steps to fill in
	Derived    []proof.Deduction `json:"derived,omitempty"`
	Conclusion string            `json:"conclusion,omitempty"`
	Concluded  []card            `json:"concluded,omitempty"` // the solutions that it ends with

	File   *file       `json:"file,omitempty"`
	Params [][2]string `json:"params,omitempty"` // each a name and a value
}

type mistake struct {
	Line     int    `json:"line"`
	Column   int    `json:"column"`
	Message  string `json:"message"`
	Severity string `json:"severity"`
	Field    string `json:"field,omitempty"` // that it is in, if that is not the text
}

// paging says which of a longer list the cards are.
type paging struct {
	From  int  `json:"from"`
	Size  int  `json:"size"`
	Total int  `json:"total,omitempty"` // if it is known
	More  bool `json:"more"`
}

type card struct {
	Caption string `json:"caption"`
	SVG     string `json:"svg"`
	Member  string `json:"member,omitempty"` // what to send back for the rest of its class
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

// file is something to keep.
type file struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

type progress struct {
	Done  int    `json:"done"`
	Units int    `json:"units"`
	Words string `json:"words"`
}

func (v *view) note(e *model.Error, severity string) {
	m := mistake{Line: e.Line, Column: e.Column, Message: e.Message, Severity: severity}
	if e.File != puzzleName {
		m.Field = strings.TrimPrefix(e.File, "--")
	}
	v.Mistakes = append(v.Mistakes, m)
}

func (v *view) fail(err error) {
	var several model.Errors
	var one *model.Error
	switch {
	case errors.As(err, &several):
		for _, e := range several {
			v.note(e, "error")
		}
	case errors.As(err, &one):
		v.note(one, "error")
	case errors.Is(err, budget.ErrSpent):
		v.Trouble = "INCOMPLETE: " + err.Error() + "."
	default:
		v.Trouble = "FAILED: " + err.Error() + "."
	}
	if v.Trouble != "" {
		v.Lines = append(v.Lines, v.Trouble)
	}
}
