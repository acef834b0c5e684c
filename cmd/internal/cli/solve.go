package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/teaser/teaser/cmd/internal/report"
	"github.com/teaser/teaser/model"
	"github.com/teaser/teaser/solvers"
)

// solveCommand is solve or count.
type solveCommand struct {
	*runFlags
	listing            solvers.Listing
	format             *format
	shard              *solvers.Shard
	every              *time.Duration
	checkpoint, path   string
	progress, estimate bool
	answers, sizes     bool
	sample             *int64
	seed               *uint64
	line               int // of the grid in hand
	series             solvers.Series
	printing           context.Context // ends when a result that is not yet written must be cut short
}

func defineSolve(listing solvers.Listing) func(*session) func(context.Context, []string) error {
	return func(s *session) func(context.Context, []string) error {
		c := &solveCommand{
			runFlags: s.runFlags(),
			listing:  listing,
			sample:   new(int64),
			format:   formatFlag(s.flags, asJSON, asJSONL, asCSV, asSVG),
		}
		s.flags.StringVarP(&c.path, "output", "o", "",
			"write the result to `FILE`, by default in the format that its name ends in")
		s.flags.BoolVar(&c.answers, "answers", false,
			"only the distinct answers, with a solution for each, and no counts")
		s.flags.BoolVar(&c.progress, "progress", false, "write plain lines of progress to standard error")
		s.flags.StringVar(&c.checkpoint, "checkpoint", "", "save progress in `FILE`, and go on from it if it exists")
		c.every = duration(s.flags, "checkpoint-every", "time between saves", solvers.DefaultSaveEvery)
		c.shard = shardFlag(s.flags)
		if listing == solvers.CountOnly {
			s.flags.BoolVar(&c.estimate, "estimate", false, "guess the count and its time from samples, within seconds")
			s.flags.BoolVar(&c.sizes, "sizes", false, "give the sizes of the classes, even where they are a great many")
		} else {
			c.sample = positive(s.flags, "sample", "this many different solutions, at random", solvers.MaxSample)
			c.seed = seedFlag(s.flags)
		}
		return c.run
	}
}

func (c *solveCommand) checkFlags() error {
	ending := format(strings.TrimPrefix(filepath.Ext(c.path), "."))
	if !c.flags.Changed("format") && !c.flags.Changed("json") &&
		slices.Contains([]format{asJSON, asJSONL, asCSV, asSVG}, ending) {
		*c.format = ending
	}
	if c.all && c.listing != solvers.CountOnly {
		c.listing = solvers.All
	}
	durable := c.checkpoint != "" || c.shard.Of > 0
	switch {
	case durable && (c.ranged || *c.limit > 0 || c.estimate):
		return errors.New("--checkpoint and --shard are for one whole run, " +
			"so they do not go with a range of values or of grids, --limit or --estimate")
	case c.answers && (c.all || c.estimate || c.shard.Of > 0 || c.filesMembers()):
		return errors.New("--answers makes no count, " +
			"so it does not go with --all, --estimate, --shard or an output that a checkpoint keeps")
	case *c.sample > 0 && (durable || c.ranged || c.answers || *c.limit > 0):
		return errors.New("--sample does not go with --checkpoint, --shard, --answers, --limit or a range")
	case *c.sample == 0 && c.flags.Changed("seed"):
		return errors.New("--seed goes with --sample")
	case c.ranged && (*c.format == asSVG || c.estimate):
		return errors.New("a range of values or of grids does not go with --format svg or --estimate")
	case c.estimate && *c.format != asText && *c.format != asJSON:
		return errors.New("an estimate is written as text or json")
	}
	return nil
}

func (c *solveCommand) run(ctx context.Context, args []string) (err error) {
	if err := c.checkFlags(); err != nil {
		return err
	}
	ctx, stop := c.apply(ctx)
	defer stop()
	src, err := c.one(ctx, args)
	if err != nil {
		return err
	}
	runs, err := c.variants(ctx, src)
	if err == nil {
		err = cmp.Or(c.checkFlags(), c.checkFiles(src)) // a file of grids has only now shown itself a range
	}
	if err != nil {
		return err
	}
	out, err := newOutput(c.path, c.stdout)
	if err != nil {
		return err
	}
	defer func() { err = out.close(err) }()
	c.printing, stop = afterGrace(ctx, printingGrace)
	defer stop()
	table := &report.Table{CSV: *c.format == asCSV}
	for _, v := range runs {
		c.line = v.line
		p, err := c.load(ctx, src, v)
		switch {
		case stoppedEarly(err):
			err = cmp.Or(c.write(report.Unread(c.engine()), out, table), err)
		case err != nil:
		case c.estimate:
			err = c.guess(ctx, p, out)
		case *c.sample > 0:
			err = c.draw(ctx, p, out, table)
		default:
			err = c.solve(ctx, p, out, table)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// tabular reports whether a run is written as one row of counts.
func (c *solveCommand) tabular() bool {
	return c.ranged && *c.format == asText || *c.format == asCSV && (c.ranged || c.listing == solvers.CountOnly)
}

// filesMembers reports whether the run itself writes the output file, in step with its checkpoint.
func (c *solveCommand) filesMembers() bool {
	return c.checkpoint != "" && c.path != "" && c.shard.Of == 0 && c.listing != solvers.CountOnly &&
		(*c.format == asJSONL || *c.format == asCSV)
}

// config returns how to run a puzzle, with any members that stream bound for out.
func (c *solveCommand) config(ctx context.Context, p *model.Puzzle, out *output) solvers.Config {
	config := solvers.Config{
		Engine: c.engine(), Jobs: int(*c.jobs), Listing: c.listing, Limit: *c.limit, Verify: c.verify, Shard: *c.shard,
		Sizes: c.sizes, AnswersOnly: c.answers, Widening: c.widening(ctx), Series: &c.series,
	}
	if c.tabular() {
		config.Listing = solvers.CountOnly
	}
	if c.checkpoint != "" {
		config.Checkpoint = &solvers.Checkpoint{Path: c.checkpoint, Every: *c.every}
	}
	switch lines := linesOf(p, *c.format, config.Listing); {
	case c.filesMembers():
		config.Checkpoint.Output = &solvers.Output{
			Path: c.path, Format: string(*c.format), Header: lines.Header, Line: lines.Line,
			Trailer: c.trailer, BeforeReplace: out.setAside,
		}
	case lines != nil:
		out.header = lines.Header
		config.Stream = func(m solvers.Member) error { return out.stream(lines.Line(m)) }
	}
	return config
}

// trailer returns the counts that end a file of JSON lines.
func (c *solveCommand) trailer(r *solvers.Result) []byte {
	text, _ := renderInTime(c.printing, report.Run{Result: r},
		func(ctx context.Context, run report.Run) ([]byte, error) {
			return render(ctx, run, *c.format, report.Style{})
		})
	return text // printing the counts meets the same error, and reports it
}

func (c *solveCommand) solve(ctx context.Context, p *model.Puzzle, out *output, table *report.Table) error {
	config := c.config(ctx, p, out)
	meter := c.newMeter(c.progress, config.Stream != nil && c.path == "")
	if meter != nil {
		config.Progress = meter.show
	}
	listing := config.Listing
	if c.all && listing == solvers.CountOnly && config.Limit > 0 {
		// So that the limit is on solutions.
		config.Listing, config.Stream = solvers.All, func(solvers.Member) error { return nil }
	}
	_, noCheckpoint := os.Stat(c.checkpoint)
	result, err := solvers.Run(ctx, p, config)
	result.Listing = listing
	meter.finish(result)
	if inPuzzle := (*model.Error)(nil); errors.As(err, &inPuzzle) && c.checkpoint != "" && noCheckpoint != nil {
		_ = os.Remove(c.checkpoint) // if it was begun, it could only stand in the way of the mended puzzle
	}
	if err != nil && !stoppedEarly(err) {
		return err
	}
	c.showStats(result)
	if result.Searched != nil && *c.format == asCSV {
		fmt.Fprintln(c.stderr, "teaser: this is", report.Searched(result.Searched))
	} else if !result.Complete && err == nil && *c.format == asCSV {
		fmt.Fprintln(c.stderr, "teaser: stopped at --limit, so there may be more")
	}
	err = cmp.Or(c.write(report.Run{Result: result, GridLine: c.line}, out, table), err)
	if _, missing := os.Stat(c.checkpoint); stoppedEarly(err) && missing == nil {
		err = fmt.Errorf("%w; the same command goes on from %s", err, c.checkpoint)
	}
	return err
}

func (c *solveCommand) write(run report.Run, out *output, table *report.Table) error {
	style := c.style()
	style.Colour = style.Colour && c.path == ""
	texts, stopped := renderInTime(c.printing, run,
		func(ctx context.Context, run report.Run) (texts [2][]byte, err error) {
			switch {
			case c.tabular():
				texts[0], err = table.Row(run)
			case !c.filesMembers():
				texts[0], err = render(ctx, run, *c.format, style)
			}
			// The members go to the file, and the counts are still worth seeing.
			if c.path != "" && err == nil {
				texts[1], err = renderCounts(ctx, run, *c.format)
			}
			return texts, err
		})
	if stopped != nil && !stoppedEarly(stopped) {
		return stopped
	}
	if !c.filesMembers() {
		if err := cmp.Or(out.stream(texts[0]), out.flush()); err != nil {
			return err
		}
		table.Headed = true
	}
	if c.path != "" {
		if _, err := c.stdout.Write(texts[1]); err != nil {
			return err
		}
	}
	return stopped
}

func (c *solveCommand) guess(ctx context.Context, p *model.Puzzle, out *output) error {
	const sampling = 3 * time.Second
	options := solvers.Options{Engine: c.engine(), Jobs: int(*c.jobs)}
	estimate, err := promptly(ctx, func() (*solvers.Estimation, error) {
		return solvers.Estimate(ctx, p, options, sampling)
	})
	if err != nil {
		return err
	}
	return report.Estimate(out, p, estimate, *c.format == asJSON)
}
