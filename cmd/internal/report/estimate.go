package report

import (
	"fmt"
	"io"
	"time"

	"github.com/teaser/teaser/internal/puzzle"
	"github.com/teaser/teaser/internal/solve"
)

type estimated struct {
	Title    string          `json:"title"`
	Complete bool            `json:"complete"`
	Estimate *solve.Estimate `json:"estimate"`
}

// Estimate writes a guess at a count.
func Estimate(w io.Writer, p *puzzle.Puzzle, e *solve.Estimate, asJSON bool) error {
	if asJSON {
		return JSON(w, estimated{Title: p.Title, Estimate: e})
	}
	Style{}.heading(w, p)
	if e.Solutions == 0 && e.Samples > 0 {
		fmt.Fprintf(w, "ESTIMATE, not a count: none of %s met a solution, so there are few or none\n", counted(e.Samples, "sample"))
	} else {
		fmt.Fprintf(w, "ESTIMATE, not a count: about %.3g solutions, probably between %.3g and %.3g\n", e.Solutions, e.Low, e.High)
		fmt.Fprintf(w, "About %.3g classes, if nearly all are full size\n", e.Classes)
	}
	_, err := fmt.Fprintln(w, "The count would take roughly", Duration(e.Seconds))
	return err
}

// Duration writes a rough time.
func Duration(seconds float64) string {
	const day, year = 86400, 365.25 * 86400
	switch {
	case seconds > 2*year:
		return fmt.Sprintf("%.2g years", seconds/year)
	case seconds > 2*day:
		return fmt.Sprintf("%.0f days", seconds/day)
	case seconds < 1:
		return "a second or less"
	}
	return (time.Duration(seconds) * time.Second).String()
}
