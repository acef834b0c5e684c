package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/teaser/teaser/cmd/internal/report"
	"github.com/teaser/teaser/internal/gridfile"
	"github.com/teaser/teaser/solvers/magic"
)

func defineScan(s *session) func(context.Context, []string) error {
	var options magic.ScanOptions
	s.flags.Var(&parsed{shown: "3", kind: "K|all", choices: []string{"all"}, parse: func(text string) (err error) {
		if options.Size, err = strconv.Atoi(text); text == "all" {
			options.Size = magic.AllSizes
		} else if err != nil || options.Size < 1 || options.Size > magic.MaxSide {
			return fmt.Errorf("it is `all`, or a whole number from 1 to %d", magic.MaxSide)
		}
		return nil
	}}, "size", "the order to look for; all is every order from 3")
	s.flags.BoolVar(&options.AnyValues, "any-values", false, "accept any distinct integers, not only 1 to K²")
	draw, form := s.flags.Bool("draw", false, "draw each match"), formatFlag(s.flags, asJSON, asCSV, asSVG)
	return func(ctx context.Context, args []string) error {
		if len(args) != 1 {
			return errors.New("`scan` takes one file with a grid of numbers, or - for standard input")
		}
		// A fault late in an ordinary file comes before any of its matches has been shown.
		const held = 1 << 20
		w := bufio.NewWriterSize(s.stdout, held)
		writer := &report.Scan{Out: w, Format: string(*form), Draw: *draw, Sized: s.flags.Changed("size")}
		if err := untilDone(ctx, func() error { return s.scan(ctx, args[0], options, writer) }); err != nil {
			return cmp.Or(context.Cause(ctx), err)
		}
		return w.Flush()
	}
}

func (s *session) scan(ctx context.Context, name string, options magic.ScanOptions, writer *report.Scan) error {
	file, err := s.open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	const maxNotes = 10
	var whole magic.Inspector
	notes := 0
	note := func(text string) {
		if notes++; notes <= maxNotes {
			fmt.Fprintln(s.stderr, text)
		}
	}
	rows := func(yield func([]int64, error) bool) {
		for row, err := range gridfile.Rows(file, name, note) {
			if whole.Add(row); !yield(row, err) {
				return
			}
		}
	}
	for match, err := range magic.Scan(ctx, rows, options) {
		if err != nil {
			return err
		}
		writer.Match(match)
	}
	if notes > maxNotes {
		fmt.Fprintf(s.stderr, "%s: %d more lines were passed over\n", name, notes-maxNotes)
	}
	return writer.Finish(whole.Description())
}
