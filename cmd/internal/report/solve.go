package report

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"math/big"
	"slices"
	"strings"

	"github.com/teaser/teaser/cmd/internal/picture"
	"github.com/teaser/teaser/model"
	"github.com/teaser/teaser/solvers"
)

// Run is the result of solving. Its puzzle is nil if the run was stopped while that was being read.
type Run struct {
	*solvers.Result
	GridLine int     // where its grid stands, in a file that has one on each line
	Sample   *Sample // nil unless its members were drawn at random
}

// Sample says how the members of a run were drawn.
type Sample struct {
	Uniform bool   `json:"uniform"`
	Seed    uint64 `json:"seed"`
}

// Sampled returns a sample as a run.
func Sampled(p *model.Puzzle, samples *solvers.Samples, seed uint64, complete bool) Run {
	result := &solvers.Result{Puzzle: p, Listing: solvers.All, Complete: complete, Solutions: samples.Total}
	for _, solution := range samples.Solutions {
		result.Members = append(result.Members, solvers.Member{Solution: solution})
	}
	return Run{Result: result, Sample: &Sample{samples.Uniform, seed}}
}

// Unread returns the run of a puzzle that there was no time to read.
func Unread(engine solvers.Engine) Run {
	zero := new(big.Int)
	stats := solvers.Stats{Engine: engine}
	return Run{Result: &solvers.Result{Solutions: zero, Classes: zero, Group: zero, Stats: stats}}
}

// Trimmed returns as much of a run as can be written in a moment, and whether that is less
// than all. The part is marked incomplete, and its counts are still lower bounds.
func (r Run) Trimmed() (part Run, cut bool) {
	const mostShown, mostCells, mostBits = 1000, 30_000, 1 << 17
	if r.Puzzle == nil {
		return r, false
	}
	result := *r.Result
	members := min(mostShown, mostCells/max(len(r.Puzzle.Cells()), 1))
	if len(result.Members) > members {
		result.Members, cut = result.Members[:members], true
	}
	if result.Shard != nil && result.Shard.Held() > members {
		result.Shard, cut = nil, true
	}
	for i, cells := 0, int64(0); i < len(result.Answers); i++ {
		cells += result.Answers[i].Value.Size()
		if i == mostShown || cells > mostCells {
			result.Answers, cut = result.Answers[:i], true
		}
	}
	if r.Sample == nil && result.Solutions != nil && result.Solutions.BitLen() > mostBits {
		result.Solutions, result.Classes, cut = new(big.Int).Lsh(big.NewInt(1), mostBits-1), big.NewInt(1), true
		if result.Group.Sign() > 0 && result.Group.Cmp(result.Solutions) < 0 {
			result.Classes.Quo(result.Solutions, result.Group)
		}
	}
	if cut {
		result.Complete, result.Sizes, result.Searched = false, nil, nil
	}
	return Run{&result, r.GridLine, r.Sample}, cut
}

// pictures goes through some members, each with its caption.
func (r Run) pictures(members []solvers.Member) iter.Seq2[string, picture.Picture] {
	return func(yield func(string, picture.Picture) bool) {
		if len(members) == 0 && r.Best == nil {
			return
		}
		layout := picture.NewLayout(r.Puzzle, false)
		if r.Best != nil {
			caption := "The best so far (not proved)"
			if r.Best.Proved {
				caption = "One of the best"
			}
			yield(caption, layout.Of(r.Best.Solution))
			return
		}
		for i, m := range members {
			if !yield(r.Caption(i, m), layout.Of(m.Solution)) {
				return
			}
		}
	}
}

// Text writes a run for a person.
func (r Run) Text(out io.Writer, style Style) error {
	w := bufio.NewWriter(out)
	style.heading(w, r.Puzzle)
	for caption, drawn := range r.pictures(r.Members) {
		fmt.Fprintln(w, caption)
		style.draw(w, "  ", drawn)
		if _, err := fmt.Fprintln(w); err != nil {
			return err
		}
	}
	fmt.Fprintln(w, strings.Join(r.Summary(), "\n"))
	return w.Flush()
}

// MaxDrawn bounds the pictures on a sheet.
const MaxDrawn = 1000

// SVG writes a run as a printable sheet.
func (r Run) SVG(w io.Writer) error {
	sheet := picture.Sheet{Notes: r.Summary(), Captions: []string{}}
	if r.Puzzle != nil {
		sheet.Title = Title(r.Puzzle)
		if source := r.Puzzle.Source(); source != "" {
			sheet.Notes = slices.Insert(sheet.Notes, 0, source)
		}
	}
	if len(r.Members) > MaxDrawn {
		sheet.Notes = append(sheet.Notes, fmt.Sprintf("The first %d are drawn.", MaxDrawn))
	}
	for caption, drawn := range r.pictures(r.Members[:min(len(r.Members), MaxDrawn)]) {
		sheet.Captions = append(sheet.Captions, caption)
		sheet.Pictures = append(sheet.Pictures, drawn)
	}
	return sheet.WriteSVG(w)
}

// Counts is the JSON of a run, less its members.
type Counts struct {
	Title     string               `json:"title"`
	Params    map[string]*big.Int  `json:"params,omitempty"`
	Grid      int                  `json:"grid,omitempty"`
	Engine    solvers.Engine       `json:"engine"`
	Complete  bool                 `json:"complete"`
	Searched  map[string][2]int64  `json:"searched,omitempty"`
	Solutions *big.Int             `json:"solutions"`
	Classes   *big.Int             `json:"classes"`
	Group     *big.Int             `json:"group"`
	Symmetry  string               `json:"symmetry,omitempty"`
	Sizes     []classSize          `json:"sizes,omitempty"`
	Unsized   bool                 `json:"unsized,omitempty"`
	Answers   []string             `json:"answers"`
	Best      *best                `json:"best,omitempty"`
	Shard     *solvers.ShardResult `json:"shard,omitempty"`
	*Sample
}

type best struct {
	Value  string          `json:"value"`
	Bound  *big.Rat        `json:"bound,omitempty"`
	Proved bool            `json:"proved"`
	Values json.RawMessage `json:"values"`
}

type classSize struct {
	Size    *big.Int `json:"size"`
	Classes *big.Int `json:"classes"`
}

func (r Run) counts() Counts {
	counts := Counts{
		Engine: cmp.Or(r.Stats.Engine, "auto"), Complete: r.Complete, Solutions: r.Solutions, Classes: r.Classes,
		Symmetry: r.Symmetry, Answers: r.AnswerTexts(), Shard: r.Shard, Grid: r.GridLine,
		Searched: searchedJSON(r.Searched), Unsized: r.Unsized, Sample: r.Sample,
	}
	if r.Puzzle != nil {
		counts.Title, counts.Params = r.Puzzle.Title(), params(r.Puzzle)
	}
	if r.Group != nil && r.Group.Sign() > 0 {
		counts.Group = r.Group
	}
	if b := r.Best; b != nil {
		counts.Best = &best{b.Value.String(), b.Bound, b.Proved, jsonValues(r.Puzzle, false).append(nil, b.Solution)}
	}
	for _, s := range r.Sizes {
		counts.Sizes = append(counts.Sizes, classSize(s))
	}
	return counts
}

// JSON writes a run as one object on one line, with or without its members.
func (r Run) JSON(out io.Writer, members bool) error {
	if !members || r.Listing == solvers.CountOnly {
		return JSON(out, r.counts())
	}
	head, err := json.Marshal(r.counts())
	if err != nil {
		return err
	}
	w, lines := bufio.NewWriter(out), JSONLines(r.Puzzle)
	fmt.Fprintf(w, `%s,"members":[`, head[:len(head)-1])
	for i, m := range r.Members {
		line := lines.Line(m)
		if _, err := fmt.Fprintf(w, "%s%s", ","[:min(i, 1)], line[:len(line)-1]); err != nil {
			return err
		}
	}
	fmt.Fprintln(w, "]}")
	return w.Flush()
}
