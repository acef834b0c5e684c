package report

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/teaser/teaser/cmd/internal/picture"
	"github.com/teaser/teaser/model"
)

// Table is the counts of runs of one puzzle, a row for each, as CSV or aligned.
type Table struct {
	CSV    bool
	Headed bool // its headings have been written
}

// Row returns the row of a run, after the headings if those are still to come.
func (t Table) Row(r Run) ([]byte, error) {
	var headings, cells []string
	var params []model.Param
	if r.Puzzle != nil {
		params = r.Puzzle.Params()
	}
	for _, param := range params {
		headings, cells = append(headings, param.Name), append(cells, param.Value.String())
	}
	if r.GridLine > 0 {
		headings, cells = append(headings, "grid"), append(cells, strconv.Itoa(r.GridLine))
	}
	first := len(cells)
	number := func(n *big.Int) string {
		if n == nil {
			return ""
		} else if t.CSV {
			return n.String()
		}
		return Number(n)
	}
	headings = append(headings, "solutions", "classes", "group", "complete")
	cells = append(cells, number(r.Solutions), number(r.Classes), number(r.Group), strconv.FormatBool(r.Complete))
	if r.Puzzle != nil && r.Puzzle.HasAnswer() {
		headings, cells = append(headings, "answers"), append(cells, strings.Join(r.AnswerTexts(), "; "))
	}
	rows := [][]string{headings, cells}
	if t.Headed {
		rows = rows[1:]
	}
	var text bytes.Buffer
	if t.CSV {
		err := csv.NewWriter(&text).WriteAll(rows)
		return text.Bytes(), err
	}
	for _, row := range rows {
		fmt.Fprintln(&text, aligned(row, headings, first))
	}
	return text.Bytes(), nil
}

// aligned sets cells under their headings. The two counts, from the first on, get room to grow.
func aligned(cells, headings []string, first int) string {
	const leastWidth, countWidth = 4, 15
	padded := make([]string, len(cells))
	for i, cell := range cells {
		width := max(picture.Width(headings[i]), leastWidth)
		if i == first || i == first+1 {
			width = countWidth
		}
		padded[i] = fmt.Sprintf("%*s", width, cell)
	}
	return strings.Join(padded, "  ")
}
