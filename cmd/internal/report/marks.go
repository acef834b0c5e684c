package report

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/teaser/teaser/solvers/proof"
)

// Marks writes the marks of a class as CSV, with a row for each file.
type Marks struct {
	out    *csv.Writer
	headed bool
}

// NewMarks returns a writer of marks.
func NewMarks(out io.Writer) *Marks { return &Marks{out: csv.NewWriter(out)} }

var markColumns = []string{
	"file", "ok", "steps", "holds", "false", "gap", "unsupported", "leap", "undecided",
	"first_slip_line", "first_slip_verdict", "first_slip", "concludes", "error",
}

// Add writes the row of a report.
func (m *Marks) Add(r *proof.Report) error {
	counts := map[proof.Verdict]int{}
	for _, s := range r.Steps {
		counts[s.Verdict]++
	}
	row := map[string]string{
		"file": r.Puzzle.Name(), "ok": strconv.FormatBool(r.OK), "steps": strconv.Itoa(len(r.Steps)),
	}
	for _, v := range []proof.Verdict{proof.Holds, proof.False, proof.Gap, proof.Unsupported, proof.Leap,
		proof.Undecided} {
		row[string(v)] = strconv.Itoa(counts[v])
	}
	if i := slices.IndexFunc(r.Steps, func(s proof.Step) bool {
		return s.Verdict != proof.Holds && s.Verdict != proof.Undecided
	}); i >= 0 {
		s := r.Steps[i]
		row["first_slip_line"], row["first_slip_verdict"] = strconv.Itoa(s.Line), string(s.Verdict)
		row["first_slip"] = s.Text
	}
	if concludes := r.Conclusion == proof.Concludes; concludes || r.Conclusion == proof.StopsShort {
		row["concludes"] = strconv.FormatBool(concludes)
	}
	return m.write(row)
}

// Fail writes the row of a file that could not be checked.
func (m *Marks) Fail(name string, err error) error {
	message, _, _ := strings.Cut(err.Error(), "\n")
	return m.write(map[string]string{"file": name, "ok": "false", "error": message})
}

func (m *Marks) write(row map[string]string) error {
	var rows [][]string
	if !m.headed {
		rows, m.headed = append(rows, markColumns), true
	}
	var fields []string
	for _, column := range markColumns {
		fields = append(fields, asText(row[column]))
	}
	return m.out.WriteAll(append(rows, fields))
}

// asText keeps a spreadsheet from taking a field for a formula.
func asText(field string) string {
	if start := strings.TrimLeft(field, " "); start != "" && strings.ContainsRune("=+-@\t\r\n", rune(start[0])) {
		return "'" + field
	}
	return field
}
