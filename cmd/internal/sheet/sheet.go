// Package sheet sets puzzles out for printing, as one HTML file: first the puzzles, and then their answers.
package sheet

import (
	"cmp"
	"context"
	_ "embed"
	"html/template"
	"io"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/teaser/teaser/cmd/internal/picture"
	"github.com/teaser/teaser/cmd/internal/report"
	"github.com/teaser/teaser/model"
	"github.com/teaser/teaser/model/lang"
	"github.com/teaser/teaser/solvers"
	"github.com/teaser/teaser/solvers/proof"
)

// Sheet is the puzzles so far.
type Sheet struct {
	Argued bool // with the explanations
	Jobs   int
	items  []item
}

type item struct {
	Number        int
	Title, Source string
	Statement     []string
	Figure        template.HTML
	Answer        string
	Solutions     []template.HTML
	Argument      *proof.Explanation
	Cited         []string // the lines that the argument cites, with their numbers
}

// maxCells bounds those of a puzzle that is drawn.
const maxCells = 2500

// Add solves a puzzle, and puts it on the sheet.
func (s *Sheet) Add(ctx context.Context, p *model.Puzzle) error {
	const mostShown, mostAnswers = 4, 20
	it := item{
		Number: len(s.items) + 1, Title: cmp.Or(report.Title(p), "Puzzle"), Source: p.Source(),
		Statement: paragraphs(lang.Statement(p.Text())),
	}
	config := solvers.Config{Jobs: s.Jobs, Listing: solvers.Classes, Limit: mostShown + 1}
	if p.HasAnswer() {
		config.AnswersOnly, config.Limit = true, mostAnswers+1
	}
	result, err := solvers.Run(ctx, p, config)
	if err != nil {
		return err
	}
	if it.Answer = answerOf(result, int(config.Limit)-1); len(p.Cells()) <= maxCells {
		it.Figure = drawn(picture.NewLayout(p, false).Blank().WithoutSingles())
		for _, m := range result.Members[:min(len(result.Members), mostShown)] {
			it.Solutions = append(it.Solutions, drawn(picture.Of(m.Solution, false)))
		}
	}
	if s.Argued {
		options := proof.ExplainOptions{Jobs: s.Jobs, WithoutForced: true}
		if it.Argument, err = proof.ExplainWith(ctx, p, options); err != nil {
			return err
		}
		if words, leadsOn := strings.CutSuffix(it.Argument.Conclusion, ":"); leadsOn {
			it.Argument.Conclusion = words + ", as drawn above."
		}
		it.Cited = cited(it.Argument, strings.Split(p.Text(), "\n"))
	}
	s.items = append(s.items, it)
	return nil
}

var (
	indexes  = regexp.MustCompile(`\w\[[^\]]{1,20}\]`)
	citation = regexp.MustCompile(`\blines? (\d+(?:(?:, | and )\d+)*)`)
	number   = regexp.MustCompile(`\d+`)
)

// paragraphs also keeps a name such as g[3, 1] on one line.
func paragraphs(statement string) []string {
	statement = indexes.ReplaceAllStringFunc(statement, strings.NewReplacer(" ", "\u00a0").Replace)
	return strings.FieldsFunc(statement, func(r rune) bool { return r == '\n' })
}

// cited returns the lines of a puzzle that its explanation names, as a reader of the sheet does not have the file.
func cited(e *proof.Explanation, lines []string) (shown []string) {
	named := map[string]bool{}
	var visit func([]proof.Deduction)
	visit = func(steps []proof.Deduction) {
		for _, d := range steps {
			for _, list := range citation.FindAllString(d.Why+" "+d.Then, -1) {
				for _, n := range number.FindAllString(list, -1) {
					named[n] = true
				}
			}
			for _, c := range d.Cases {
				visit(c.Deductions)
			}
		}
	}
	visit(e.Deductions)
	for i, line := range lines {
		if n := strconv.Itoa(i + 1); named[n] {
			shown = append(shown, "line "+n+": "+strings.TrimSpace(line))
		}
	}
	return shown
}

// drawn trusts a picture's SVG, in which all text is escaped.
func drawn(p picture.Picture) template.HTML { return template.HTML(p.SVG()) }

func answerOf(r *solvers.Result, most int) string {
	var answers []string
	for _, a := range r.Answers[:min(len(r.Answers), most)] {
		answers = append(answers, a.Value.String())
	}
	var words string
	switch {
	case len(r.Members) == 0:
		words = "There is no solution"
	case len(r.Answers) > most:
		words = "There are many answers, among them " + strings.Join(answers, "; ")
	case len(answers) > 1:
		words = "The answers are " + strings.Join(answers, "; ")
	case len(answers) == 1:
		words = "The answer is " + answers[0]
	case len(r.Members) > most:
		words = "There are many solutions, among them these"
	case r.Solutions.Cmp(r.Classes) != 0:
		words = "There are " + report.Counted(r.Solutions, "solution") + ". The others are images of what is shown"
	default:
		return ""
	}
	if r.Searched != nil {
		words += ", " + report.Searched(r.Searched)
	}
	return words + "."
}

//go:embed sheet.html
var layout string

var page = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("sheet").Funcs(template.FuncMap{
		"spans": spans, "isKey": func(text string) bool { return strings.Contains(text, "\n") },
	}).Parse(layout))
})

// span is some words, or what stood between backticks.
type span struct {
	Text   string
	IsCode bool
}

func spans(text string) (list []span) {
	for i, part := range strings.Split(text, "`") {
		list = append(list, span{part, i%2 == 1})
	}
	return list
}

// Write writes the sheet.
func (s *Sheet) Write(w io.Writer) error { return page().Execute(w, s.items) }
