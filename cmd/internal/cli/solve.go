package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/teaser/teaser/cmd/internal/report"
	"github.com/teaser/teaser/internal/puzzle"
	"github.com/teaser/teaser/internal/solve"
)

// runFlags is the flags that solve, count and check share.
type runFlags struct {
	*input
	*limits
	engine             *solve.Engine
	limit              *int64
	all, verify, stats bool
}

func (s *session) runFlags() *runFlags {
	f := &runFlags{input: s.inputFlags(), engine: engineFlag(s.flags)}
	s.flags.BoolVar(&f.all, "all", false, "every solution, not one of each class")
	f.limit = positive(s.flags, "limit", "stop after this many classes, or with --all solutions", math.MaxInt64)
	f.limits = limitFlags(s.flags)
	s.flags.BoolVar(&f.verify, "verify", false, "check every solution with the plain evaluator, not a sample")
	s.flags.BoolVar(&f.stats, "stats", false, "show the engine, the plan and the work done, on standard error")
	return f
}

func (f *runFlags) solveOptions() solve.Options {
	return solve.Options{Engine: *f.engine, Jobs: int(*f.jobs), Limit: *f.limit, Verify: f.verify}
}

func (f *runFlags) showStats(r *solve.Result) {
	if f.stats && r != nil {
		fmt.Fprintln(f.stderr, strings.Join(report.Stats(r), "\n"))
	}
}

// solveCommand is solve or count.
type solveCommand struct {
	*runFlags
	listing            solve.Listing
	format             *format
	shard              *solve.Shard
	every              *time.Duration
	checkpoint, path   string
	progress, estimate bool
}

func defineSolve(listing solve.Listing) func(*session) func(context.Context, []string) error {
	return func(s *session) func(context.Context, []string) error {
		c := &solveCommand{runFlags: s.runFlags(), listing: listing, format: formatFlag(s.flags, asJSON, asJSONL, asCSV, asSVG)}
		s.flags.StringVarP(&c.path, "output", "o", "", "write the result to `FILE`, by default in the format that its name ends in")
		s.flags.BoolVar(&c.progress, "progress", false, "write plain lines of progress to standard error")
		s.flags.StringVar(&c.checkpoint, "checkpoint", "", "save progress in `FILE`, and go on from it if it exists")
		c.every, c.shard = duration(s.flags, "checkpoint-every", "time between saves", 5*time.Second), shardFlag(s.flags)
		if listing == solve.CountOnly {
			s.flags.BoolVar(&c.estimate, "estimate", false, "guess the count and its time from samples, within seconds")
		}
		return c.run
	}
}

func (c *solveCommand) settle(args []string) error {
	if ending := format(strings.TrimPrefix(filepath.Ext(c.path), ".")); !c.flags.Changed("format") && !c.flags.Changed("json") &&
		slices.Contains([]format{asJSON, asJSONL, asCSV, asSVG}, ending) {
		*c.format = ending
	}
	if c.all && c.listing != solve.CountOnly {
		c.listing = solve.All
	}
	durable := c.checkpoint != "" || c.shard.Of > 0
	switch {
	case durable && (c.ranged || *c.limit > 0 || c.estimate):
		return errors.New("--checkpoint and --shard are for one whole run, so they do not go with a range of values, --limit or --estimate")
	case c.ranged && (*c.format == asSVG || c.estimate):
		return errors.New("a range of values does not go with --format svg or --estimate")
	case c.estimate && *c.format != asText && *c.format != asJSON:
		return errors.New("an estimate is written as text or json")
	case c.path != "" && slices.ContainsFunc(append([]string{c.checkpoint}, args...), func(other string) bool { return samePath(c.path, other) }):
		return fmt.Errorf("--output would overwrite %s, which this run reads", c.path)
	}
	return nil
}

func samePath(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return filepath.Clean(a) == filepath.Clean(b) || errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

func (c *solveCommand) run(ctx context.Context, args []string) (err error) {
	if err := c.settle(args); err != nil {
		return err
	}
	ctx, stop := c.apply(ctx)
	defer stop()
	src, err := c.one(ctx, args)
	if err != nil {
		return err
	}
	out, err := newOutput(c.path, c.stdout)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(out.Close(), err) }()
	table := report.NewTable(out, *c.format == asCSV)
	for _, set := range c.settings {
		p, err := c.load(ctx, src, set)
		if err == nil && c.estimate {
			err = c.guess(ctx, p, out)
		} else if err == nil {
			err = c.solve(ctx, p, out, table)
		} else if stoppedEarly(err) {
			empty := report.Run{Puzzle: &puzzle.Puzzle{}, Listing: solve.CountOnly, Result: &solve.Result{Engine: *c.engine}}
			err = cmp.Or(c.write(empty, out, table), err)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// tabular reports whether a run is written as one row of counts.
func (c *solveCommand) tabular() bool {
	return c.ranged && *c.format == asText || *c.format == asCSV && (c.ranged || c.listing == solve.CountOnly)
}

func (c *solveCommand) solve(ctx context.Context, p *puzzle.Puzzle, out *output, table *report.Table) error {
	options := c.solveOptions()
	if options.Listing, options.Shard = c.listing, *c.shard; c.tabular() {
		options.Listing = solve.CountOnly
	}
	if c.checkpoint != "" {
		options.Checkpoint = &solve.Checkpoint{Path: c.checkpoint, Every: *c.every}
	}
	if lines := linesOf(p, *c.format, options.Listing); lines != nil {
		out.header, options.Stream = lines.Header, func(m solve.Member) error { return out.stream(lines.Line(m)) }
		if c.checkpoint != "" && c.path != "" && c.shard.Of == 0 {
			options.Checkpoint.Output, options.Checkpoint.Format = out, string(*c.format)
		}
	}
	meter := c.newMeter(c.progress, options.Stream != nil && c.path == "")
	if meter != nil {
		options.Progress = meter.show
	}
	listing := options.Listing
	if c.all && listing == solve.CountOnly && options.Limit > 0 {
		options.Listing, options.Stream = solve.All, func(solve.Member) error { return nil } // so that the limit is on solutions
	}
	result, err := runPromptly(ctx, p, options)
	meter.finish(result)
	if err != nil && !stoppedEarly(err) {
		return err
	}
	c.showStats(result)
	if !result.Complete && err == nil && *c.format == asCSV {
		fmt.Fprintln(c.stderr, "teaser: stopped at --limit, so there may be more")
	} else if err != nil && c.checkpoint != "" && result.Stats.Units > 0 {
		err = fmt.Errorf("%w; the same command goes on from %s", err, c.checkpoint)
	}
	return cmp.Or(c.write(report.Run{Puzzle: p, Listing: listing, Result: result}, out, table), err)
}

// runPromptly does not wait long for a stopped run, unless that may have a checkpoint to save or lines to finish writing.
func runPromptly(ctx context.Context, p *puzzle.Puzzle, options solve.Options) (*solve.Result, error) {
	if options.Checkpoint != nil || options.Stream != nil {
		return solve.Run(ctx, p, options)
	}
	result, err := promptly(ctx, func() (*solve.Result, error) { return solve.Run(ctx, p, options) })
	return cmp.Or(result, &solve.Result{Engine: options.Engine}), err
}

// linesOf returns the writer of members for a format that streams them, or nil.
func linesOf(p *puzzle.Puzzle, f format, listing solve.Listing) *report.Lines {
	switch {
	case listing != solve.CountOnly && f == asJSONL:
		return report.JSONLines(p)
	case listing != solve.CountOnly && f == asCSV:
		return report.CSVLines(p)
	}
	return nil
}

func (c *solveCommand) write(run report.Run, out *output, table *report.Table) error {
	var err error
	if c.tabular() {
		err = table.Add(run)
	} else {
		err = writeRun(run, *c.format, out, c.style())
	}
	if err = cmp.Or(err, out.flush()); err != nil || c.path == "" {
		return err
	}
	// The members have gone to the file, and the counts are still worth seeing.
	if *c.format == asJSONL || *c.format == asJSON && run.Stored == nil {
		return run.JSON(c.stdout, false)
	}
	_, err = fmt.Fprintln(c.stdout, strings.Join(report.Summary(run.Puzzle, run.Result), "\n"))
	return err
}

// writeRun writes what is left to say of a run. The formats that stream have written its members already.
func writeRun(run report.Run, f format, out *output, style report.Style) error {
	switch f {
	case asJSON, asJSONL:
		return run.JSON(out, f == asJSON)
	case asSVG:
		return run.SVG(out)
	case asCSV:
		return out.stream(nil)
	}
	style.Colour = style.Colour && out.path == ""
	return run.Text(out, style)
}

func (c *solveCommand) guess(ctx context.Context, p *puzzle.Puzzle, out *output) error {
	const sampling = 3 * time.Second
	estimate, err := solve.EstimateCount(ctx, p, c.solveOptions(), sampling)
	if err != nil {
		return err
	}
	return report.Estimate(out, p, estimate, *c.format == asJSON)
}
