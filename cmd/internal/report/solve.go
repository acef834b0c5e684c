package report

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/teaser/teaser/cmd/internal/picture"
	"github.com/teaser/teaser/internal/exact"
	"github.com/teaser/teaser/internal/puzzle"
	"github.com/teaser/teaser/internal/solve"
)

// Run is a result with what it is about.
type Run struct {
	Puzzle  *puzzle.Puzzle
	Listing solve.Listing
	*solve.Result
}

// Style is how text is written.
type Style struct{ Colour bool }

func (s Style) paint(code, text string) string {
	if !s.Colour {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}

func (s Style) heading(w io.Writer, p *puzzle.Puzzle) {
	if title := Title(p); title != "" {
		fmt.Fprintln(w, s.paint("1", title))
	}
	if p.Credit != "" {
		fmt.Fprintln(w, p.Credit)
	}
	if Title(p)+p.Credit != "" {
		fmt.Fprintln(w)
	}
}

func (s Style) draw(w io.Writer, indent string, p picture.Picture) {
	for _, line := range p.Lines(s.Colour) {
		fmt.Fprintln(w, indent+line)
	}
}

// Text writes a run for a person.
func (r Run) Text(out io.Writer, style Style) error {
	w := bufio.NewWriter(out)
	style.heading(w, r.Puzzle)
	for i, m := range r.Members {
		fmt.Fprintln(w, Caption(i, m, r.Listing, r.Result))
		style.draw(w, "  ", picture.Of(r.Puzzle, m.Values, false))
		fmt.Fprintln(w)
	}
	fmt.Fprintln(w, strings.Join(Summary(r.Puzzle, r.Result), "\n"))
	return w.Flush()
}

// MaxDrawn bounds the pictures on a sheet.
const MaxDrawn = 1000

// SVG writes a run as a printable sheet.
func (r Run) SVG(w io.Writer) error {
	sheet := picture.Sheet{Title: Title(r.Puzzle), Notes: Summary(r.Puzzle, r.Result), Captions: []string{}}
	if r.Puzzle.Credit != "" {
		sheet.Notes = slices.Insert(sheet.Notes, 0, r.Puzzle.Credit)
	}
	if len(r.Members) > MaxDrawn {
		sheet.Notes = append(sheet.Notes, fmt.Sprintf("The first %d are drawn.", MaxDrawn))
	}
	for i, m := range r.Members[:min(len(r.Members), MaxDrawn)] {
		sheet.Captions, sheet.Pictures = append(sheet.Captions, Caption(i, m, r.Listing, r.Result)), append(sheet.Pictures, picture.Of(r.Puzzle, m.Values, false))
	}
	return sheet.WriteSVG(w)
}

// Counts is the JSON of a run, less its members.
type Counts struct {
	Title     string                 `json:"title"`
	Params    map[string]json.Number `json:"params,omitempty"`
	Engine    solve.Engine           `json:"engine"`
	Complete  bool                   `json:"complete"`
	Solutions exact.Int              `json:"solutions"`
	Classes   exact.Int              `json:"classes"`
	Group     *exact.Int             `json:"group"`
	Symmetry  string                 `json:"symmetry,omitempty"`
	Sizes     []classSize            `json:"sizes,omitempty"`
	Answers   []string               `json:"answers"`
	Shard     *solve.Envelope        `json:"shard,omitempty"`
}

type classSize struct {
	Size    exact.Int `json:"size"`
	Classes exact.Int `json:"classes"`
}

func params(p *puzzle.Puzzle) map[string]json.Number {
	values := map[string]json.Number{}
	for _, param := range p.Params {
		values[param.Name] = json.Number(param.Value.String())
	}
	return values
}

// JSON writes a run as one object on one line, with or without its members.
func (r Run) JSON(out io.Writer, members bool) (err error) {
	counts := Counts{Title: r.Puzzle.Title, Params: params(r.Puzzle), Engine: r.Engine, Complete: r.Complete,
		Solutions: r.Solutions, Classes: r.Classes, Symmetry: r.Symmetry, Answers: Answers(r.Result)}
	if r.Group.Sign() > 0 {
		counts.Group = &r.Group
	}
	for _, s := range r.Sizes {
		counts.Sizes = append(counts.Sizes, classSize(s))
	}
	if r.Stored != nil {
		if counts.Shard, err = r.Stored.SealShard(); err != nil {
			return err
		}
	}
	if !members || r.Listing == solve.CountOnly {
		return JSON(out, counts)
	}
	head, err := json.Marshal(counts)
	if err != nil {
		return err
	}
	w, lines := bufio.NewWriter(out), JSONLines(r.Puzzle)
	fmt.Fprintf(w, `%s,"members":[`, head[:len(head)-1])
	for i, m := range r.Members {
		line := lines.Line(m)
		fmt.Fprintf(w, "%s%s", ","[:min(i, 1)], line[:len(line)-1])
	}
	fmt.Fprintln(w, "]}")
	return w.Flush()
}

// JSON writes a value on one line.
func JSON[T any](w io.Writer, v T) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(v)
}

// Table is the counts of runs of one puzzle, a row for each.
type Table struct {
	w      io.Writer
	csv    bool
	widths []int
}

// NewTable returns a table that is written as its rows come, as CSV or aligned.
func NewTable(w io.Writer, asCSV bool) *Table { return &Table{w: w, csv: asCSV} }

// Add writes a row, and before the first the headings.
func (t *Table) Add(r Run) error {
	var headings, cells []string
	for _, param := range r.Puzzle.Params {
		headings, cells = append(headings, param.Name), append(cells, param.Value.String())
	}
	number, params := Number, len(cells)
	if t.csv {
		number = exact.Int.String
	}
	headings = append(headings, "solutions", "classes", "group", "complete")
	cells = append(cells, number(r.Solutions), number(r.Classes), number(r.Group), strconv.FormatBool(r.Complete))
	if r.Puzzle.Answer != nil {
		headings, cells = append(headings, "answers"), append(cells, strings.Join(Answers(r.Result), "; "))
	}
	if t.widths == nil {
		for i, heading := range headings {
			if t.widths = append(t.widths, max(picture.Width(heading), 4)); i == params || i == params+1 {
				t.widths[i] = 15
			}
		}
		if err := t.row(headings); err != nil {
			return err
		}
	}
	return t.row(cells)
}

func (t *Table) row(cells []string) error {
	if t.csv {
		return csv.NewWriter(t.w).WriteAll([][]string{cells})
	}
	for i, cell := range cells {
		cells[i] = fmt.Sprintf("%*s", t.widths[i], cell)
	}
	_, err := fmt.Fprintln(t.w, strings.Join(cells, "  "))
	return err
}
