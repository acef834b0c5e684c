package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/teaser/teaser/cmd/internal/sheet"
	"github.com/teaser/teaser/model"
	"github.com/teaser/teaser/model/lang"
)

func defineSheet(s *session) func(context.Context, []string) error {
	in := s.inputFlags()
	argued := s.flags.Bool("argument", false, "add the explanations to the answers")
	path := s.flags.StringP("output", "o", "", "write the sheet to `FILE`")
	limits := limitFlags(s.flags)
	return func(ctx context.Context, args []string) (err error) {
		ctx, stop := limits.apply(ctx)
		defer stop()
		out, err := newOutput(*path, s.stdout)
		if err != nil {
			return err
		}
		defer func() { err = out.close(err) }()
		pages := &sheet.Sheet{Argued: *argued, Jobs: int(*limits.jobs)}
		err = in.eachOfAll(ctx, args, func(ctx context.Context, p *model.Puzzle) error {
			if lang.Statement(p.Text()) == "" {
				fmt.Fprintf(s.stderr, "%s: warning: with no opening comment, the sheet does not state the puzzle\n",
					p.Name())
			}
			return untilDone(ctx, func() error { return pages.Add(ctx, p) })
		})
		if err == nil && *path != "" {
			err = refuseOverlap([]place{placeOf("--output "+*path, *path)}, in.from)
		}
		if err != nil {
			return cmp.Or(context.Cause(ctx), err)
		}
		return pages.Write(out)
	}
}

// eachOfAll is each for any number of puzzles and folders.
func (in *input) eachOfAll(ctx context.Context, args []string, work func(context.Context, *model.Puzzle) error) error {
	names, err := expand(args)
	if err != nil {
		return err
	}
	for i := 0; err == nil && i < max(len(names), 1); i++ {
		var src source
		if src, err = in.one(ctx, names[i:min(i+1, len(names))]); err == nil {
			err = in.each(ctx, src, work)
		}
	}
	return err
}
