package jobs

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/teaser/teaser/cmd/internal/picture"
	"github.com/teaser/teaser/cmd/internal/report"
	"github.com/teaser/teaser/solvers"
)

// Bounds on the cells of one page of cards, and of a list that is put in order.
const (
	maxCards       = 100
	maxCells       = 20_000
	maxListedCells = 4_000_000
)

// room returns how many solutions a page has.
func (j *job) room() int { return max(1, min(maxCards, maxCells/max(1, len(j.puzzle.Cells())))) }

func (j *job) mostListed() int64 {
	return int64(min(solvers.MaxMembers/4, maxListedCells/max(1, len(j.puzzle.Cells()))))
}

func (j *job) run(ctx context.Context, listing solvers.Listing, limit int64) (*solvers.Result, error) {
	config := solvers.Config{Jobs: j.cores, Listing: listing, Limit: limit, Progress: j.progress}
	return solvers.Run(ctx, j.puzzle, config)
}

func isWhole(r *solvers.Result) bool { return r.Complete || r.Searched != nil }

// solve draws a page of the classes, in order. If they are too many for that it draws some, and only counts the rest.
func (j *job) solve(ctx context.Context) error {
	room := j.room()
	listed, err := j.run(ctx, solvers.Classes, int64(room)+1)
	counted := listed
	if !isWhole(listed) && err == nil {
		counted, err = j.run(ctx, solvers.CountOnly, 0)
		if err == nil && counted.Classes.Cmp(big.NewInt(j.mostListed())) <= 0 {
			listed, err = j.run(ctx, solvers.Classes, 0)
		}
	}
	if failed(err) {
		return err
	}
	run, members := report.Run{Result: counted}, listed.Members
	j.Lines, j.AnswerLabel, j.Answers = run.Summary(), run.AnswerLabel(), run.AnswerTexts()
	from := 0
	if isWhole(listed) && len(members) > room {
		from = min(j.From, len(members)-1)
		j.Paging = &paging{From: from, Size: room, Total: len(members), More: from+room < len(members)}
	} else if len(members) > room {
		j.Lines = append(j.Lines,
			fmt.Sprintf("Only %d are drawn, and not the first, as they could not all be listed.", room))
	}
	layout := picture.NewLayout(listed.Puzzle, false)
	for i := from; i < min(len(members), from+room); i++ {
		c := card{Caption: report.Run{Result: listed}.Caption(i, members[i]), SVG: layout.Of(members[i].Solution).SVG()}
		if members[i].Size.BitLen() > 1 {
			member, _ := json.Marshal(members[i].Solution.AppendNumbers(nil)) // numbers always marshal
			c.Member = string(member)
		}
		if c.SVG != "" {
			j.Cards = append(j.Cards, c)
		}
	}
	if best := counted.Best; best != nil {
		j.Cards = []card{{Caption: "The best so far", SVG: picture.Of(best.Solution, false).SVG()}}
	}
	return err
}

// class draws a page of the other members of a class.
func (j *job) class(ctx context.Context) error {
	var numbers []int64
	malformed := json.Unmarshal([]byte(j.Member), &numbers)
	member, err := j.puzzle.Assign(numbers)
	if malformed != nil || err != nil {
		return errors.New("that is no solution of this puzzle")
	}
	page, seen, layout := &paging{From: j.From, Size: j.room()}, 0, picture.NewLayout(j.puzzle, false)
	for image, err := range solvers.Class(ctx, member, solvers.Options{Jobs: j.cores}) {
		if err != nil {
			return err
		} else if page.More = len(j.Cards) == page.Size; page.More {
			break
		}
		if seen++; seen > j.From+1 {
			j.Cards = append(j.Cards, card{Caption: fmt.Sprint("Member ", seen), SVG: layout.Of(image).SVG()})
		}
	}
	if j.Lines = []string{"The rest of this class:"}; page.More || page.From > 0 {
		j.Paging = page
	}
	return nil
}

// download writes every class as the command line would.
func (j *job) download(ctx context.Context) error {
	result, err := j.run(ctx, solvers.Classes, j.mostListed()+1)
	if err != nil {
		return err
	} else if !isWhole(result) {
		return fmt.Errorf("there are more than %d to hold here; the command line can stream them", j.mostListed())
	}
	var text strings.Builder
	switch run := (report.Run{Result: result}); j.Format {
	case "svg":
		j.File, err = &file{Type: "image/svg+xml"}, run.SVG(&text)
	case "json":
		j.File, err = &file{Type: "application/json"}, run.JSON(&text, true)
	case "csv":
		lines := report.CSVLines(result.Puzzle)
		j.File = &file{Type: "text/csv"}
		text.WriteString(lines.Header)
		for _, m := range result.Members {
			text.Write(lines.Line(m))
		}
	default:
		return fmt.Errorf("there is no format %q", j.Format)
	}
	j.File.Text = text.String()
	return err
}
