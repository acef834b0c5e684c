package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/teaser/teaser/cmd/internal/report"
	"github.com/teaser/teaser/internal/solve"
	"github.com/teaser/teaser/internal/text"
)

func defineMerge(s *session) func(context.Context, []string) error {
	limits, form := limitFlags(s.flags), formatFlag(s.flags, asJSON, asJSONL, asCSV, asSVG)
	return func(ctx context.Context, args []string) error {
		if len(args) == 0 {
			return errors.New("`merge` takes the files that each shard's --json output was saved in")
		}
		ctx, stop := limits.apply(ctx)
		defer stop()
		var files []solve.ShardFile
		for _, name := range args {
			var found []solve.ShardFile
			if err := untilDone(ctx, func() (err error) { found, err = s.readShards(name); return err }); err != nil {
				return err
			}
			files = append(files, found...)
		}
		merged, err := solve.Merge(ctx, files)
		if err != nil {
			return err
		}
		result, err := merged.Result(ctx)
		if err != nil {
			return err
		}
		return s.writeMerged(report.Run{Puzzle: merged.Puzzle, Listing: merged.Listing, Result: result}, *form)
	}
}

// readShards returns the shards in a file, which may hold several, and lines of members too.
func (s *session) readShards(name string) (shards []solve.ShardFile, err error) {
	file, err := s.open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	for decoder := json.NewDecoder(text.NewReader(file)); ; {
		var counts struct {
			Complete *bool           `json:"complete"`
			Shard    *solve.Envelope `json:"shard"`
		}
		switch err := decoder.Decode(&counts); {
		case errors.Is(err, io.EOF) && shards != nil:
			return shards, nil
		case errors.Is(err, io.EOF):
			return nil, fmt.Errorf("%s holds no shard: it is empty, or was not written by --shard i/n --json", name)
		case err != nil:
			return nil, fmt.Errorf("%s is damaged, cut short, or not the --json output of a shard: %w", name, err)
		case counts.Complete != nil && !*counts.Complete:
			return nil, fmt.Errorf("%s is incomplete: its run stopped early; run it again", name)
		case counts.Shard != nil:
			shards = append(shards, solve.ShardFile{Name: name, Envelope: counts.Shard})
		}
	}
}

func (s *session) writeMerged(run report.Run, f format) error {
	out, err := newOutput("", s.stdout)
	if lines := linesOf(run.Puzzle, f, run.Listing); lines != nil {
		out.header = lines.Header
		for i := 0; i < len(run.Members) && err == nil; i++ {
			err = out.stream(lines.Line(run.Members[i]))
		}
	} else if f == asCSV {
		err = report.NewTable(out, true).Add(run)
	}
	return cmp.Or(err, writeRun(run, f, out, s.style()), out.Close())
}
