package cli

import (
	"fmt"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/teaser/teaser/cmd/internal/report"
	"github.com/teaser/teaser/solvers"
)

const barSteps = 1000

var phaseWords = map[solvers.Phase]string{
	solvers.FindingGroup: "finding the symmetries", solvers.Keeping: "applying a `keep`",
}

// meter shows how far a run has got: as a bar on a terminal, or as plain lines.
type meter struct {
	stderr               *os.File
	plain                bool
	start, planned, last time.Time
	phase                solvers.Phase
	bar                  *progressbar.ProgressBar
}

// newMeter returns nil where progress is not to be shown. A bar would garble members that stream to the same terminal.
func (s *session) newMeter(plain, streaming bool) *meter {
	if !plain && (!isTerminal(s.stderr) || streaming && isTerminal(s.stdout)) {
		return nil
	}
	return &meter{stderr: s.stderr, plain: plain, start: time.Now(), planned: time.Now(), last: time.Now()}
}

func (m *meter) show(p solvers.Progress) {
	elapsed := time.Since(m.start)
	words := report.Counted(p.Solutions, "solution") + " so far"
	if p.Phase != m.phase {
		m.phase, m.planned = p.Phase, time.Now()
	}
	if p.Phase != solvers.Searching {
		words = phaseWords[p.Phase]
	}
	fresh := p.Done - p.Resumed
	if p.Units == 0 {
		words, m.planned = "planning the search", time.Now()
		if p.Best != nil && !p.Best.Proved {
			words = "best so far " + report.Standing(p.Best)
		}
	} else if fresh > 0 {
		words += ", time left " +
			report.Duration(time.Since(m.planned).Seconds()*float64(p.Units-p.Done)/float64(fresh))
	}
	switch {
	case m.plain && time.Since(m.last) >= min(time.Minute, max(time.Second, elapsed/20)):
		m.last = time.Now()
		fmt.Fprintf(m.stderr, "progress: %.1f%% (%d of %d units), %s\n", 100*float64(p.Done)/float64(max(p.Units, 1)),
			p.Done, p.Units, words)
	case !m.plain && elapsed >= time.Second:
		if m.bar == nil {
			m.bar = progressbar.NewOptions(barSteps+1, progressbar.OptionSetWriter(m.stderr),
				progressbar.OptionSetWidth(20), progressbar.OptionSetPredictTime(false),
				progressbar.OptionSetElapsedTime(false), progressbar.OptionShowDescriptionAtLineEnd(),
				progressbar.OptionSetRenderBlankState(true))
		}
		m.bar.Describe(words)
		_ = m.bar.Set(barSteps * p.Done / max(p.Units, 1)) // a bar that cannot be drawn is no reason to stop
	}
}

func (m *meter) finish(r *solvers.Result) {
	switch {
	case m == nil:
	case m.bar != nil:
		_ = m.bar.Clear()
	case m.plain && r.Complete && r.Solutions != nil:
		fmt.Fprintf(m.stderr, "progress: 100%% (%d units, %d from the checkpoint), %s\n", r.Stats.Units,
			r.Stats.Resumed, report.Counted(r.Solutions, "solution"))
	}
}
