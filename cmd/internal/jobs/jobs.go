// Package jobs does what the playground's page asks for, whether that comes over HTTP or from a worker.
package jobs

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/teaser/teaser/cmd/internal/budget"
	"github.com/teaser/teaser/cmd/internal/report"
	"github.com/teaser/teaser/model"
	"github.com/teaser/teaser/model/lang"
	"github.com/teaser/teaser/solvers"
)

// MaxRequestBytes bounds a request, and TooLarge says so.
const (
	MaxRequestBytes = 256 << 10
	TooLarge        = "The playground takes a text of up to 256 KB. Use the command line for a larger one."
)

// Lint is the job that only reads a text.
const Lint = "lint"

// Limits bounds each run.
type Limits struct {
	Time   time.Duration
	Memory int64 // of the whole program, in bytes
	Jobs   int
}

// Request is a text, with whatever else its job takes.
type Request struct {
	Text string           `json:"text"`
	Set  map[string]int64 `json:"set"`

	From   int    `json:"from"`   // for solve and class: how many to pass over
	Member string `json:"member"` // for class: as a card gave it
	Format string `json:"format"` // for download

	Hints    int    `json:"hints"` // for explain: how many steps, or 0 for all
	Goal     string `json:"goal"`
	Strict   bool   `json:"strict"`
	Pupil    bool   `json:"pupil"`
	Argument bool   `json:"argument"` // for sheet

	Reveal     string `json:"reveal"` // for compose, as are the rest
	Seed       uint64 `json:"seed"`
	Fewest     bool   `json:"fewest"`
	Difficulty string `json:"difficulty"`
}

// Read returns a request, and whether it is well formed.
func Read(data []byte) (asked Request, ok bool) {
	err := json.Unmarshal(data, &asked)
	return asked, err == nil && asked.Hints >= 0 && asked.From >= 0
}

// Message is one line of a reply: progress, until the view comes.
type Message struct {
	Progress *progress `json:"progress,omitempty"`
	View     *view     `json:"view,omitempty"`
}

// job is one request being answered.
type job struct {
	Request
	view
	puzzle *model.Puzzle
	cores  int
	send   func(Message)
}

var jobs = map[string]func(*job, context.Context) error{
	Lint: (*job).lint, "solve": (*job).solve, "class": (*job).class, "download": (*job).download, "check": (*job).check,
	"explain": (*job).explain, "audit": (*job).audit, "compose": (*job).compose, "sheet": (*job).sheet,
}

// Exists reports whether there is a job of some name.
func Exists(name string) bool { return jobs[name] != nil }

// Run does a job that exists, and sends its reply.
func Run(ctx context.Context, name string, asked Request, limits Limits, send func(Message)) {
	const lintTime = 2 * time.Second
	if name == Lint {
		limits.Time = lintTime
	}
	ctx, stopClock := budget.Time(ctx, limits.Time)
	defer stopClock()
	ctx, stopWatch := budget.Memory(ctx, limits.Memory, "use the command line for this one")
	defer stopWatch()
	j := &job{Request: asked, cores: limits.Jobs, send: send}
	var err error
	if j.puzzle, err = lang.Parse(ctx, puzzleName, j.Text, lang.Options{Set: j.Set}); err == nil {
		j.Title, j.Source = report.Title(j.puzzle), j.puzzle.Source()
		for _, w := range j.puzzle.Warnings() {
			j.note(&w, "warning")
		}
		err = jobs[name](j, ctx)
	}
	if err != nil {
		j.fail(cmp.Or(context.Cause(ctx), err))
	}
	send(Message{View: &j.view})
}

const puzzleName = "puzzle"

// lint adds to what loading has said.
func (j *job) lint(context.Context) error {
	for _, param := range j.puzzle.Params() {
		j.Params = append(j.Params, [2]string{param.Name, param.Value.String()})
	}
	return nil
}

func (j *job) progress(p solvers.Progress) {
	words := report.Counted(p.Solutions, "solution") + " so far"
	if p.Best != nil {
		words = "the best value so far is " + report.Standing(p.Best)
	}
	j.send(Message{Progress: &progress{p.Done, p.Units, words}})
}

// failed reports whether an error leaves nothing to show.
func failed(err error) bool { return err != nil && !errors.Is(err, budget.ErrSpent) }
