package solve

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/exact"
	"github.com/teaser/teaser/internal/puzzle"
)

// ShardFile is the result of one shard, with the name to blame.
type ShardFile struct {
	Name     string
	Envelope *Envelope
}

// Merged is the shards of one run, checked and ready to be reported.
type Merged struct {
	Puzzle  *puzzle.Puzzle
	Listing Listing
	first   *Stored
	work    Work
}

// Merge joins the shards of one run. It refuses a missing, repeated, incomplete or foreign one.
func Merge(ctx context.Context, files []ShardFile) (*Merged, error) {
	m, seen := &Merged{}, map[int]string{}
	for _, f := range files {
		s, err := f.Envelope.open(shardFormat)
		if err == nil && m.first == nil {
			m.first, m.Listing = s, s.Listing
			m.Puzzle, err = puzzle.Load(ctx, s.Name, []byte(s.Text), s.Options)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", f.Name, err)
		}
		own := 0
		for i := range s.Split.Units {
			if s.Shard.owns(i) {
				own++
			}
		}
		switch {
		case s.Fingerprint != m.first.Fingerprint || s.Shard.Of != m.first.Shard.Of:
			return nil, fmt.Errorf("%s is from another run than %s: the puzzle, its settings, the command, the number of shards or the release differs", f.Name, files[0].Name)
		case !s.fits(m.Puzzle) || s.Shard.Index < 1 || s.Shard.Index > s.Shard.Of:
			return nil, fmt.Errorf("%s: %w", f.Name, errDamaged)
		case seen[s.Shard.Index] != "":
			return nil, fmt.Errorf("%s repeats shard %d/%d, which %s has", f.Name, s.Shard.Index, s.Shard.Of, seen[s.Shard.Index])
		case len(s.Work.Done) != own:
			return nil, fmt.Errorf("%s is incomplete: shard %d/%d stopped after %d of its %d units; run it again", f.Name, s.Shard.Index, s.Shard.Of, len(s.Work.Done), own)
		}
		seen[s.Shard.Index] = f.Name
		m.work.Tally.addAll(s.Work.Tally, exact.Of(1))
		m.work.Answers, m.work.Members = append(m.work.Answers, s.Work.Answers...), append(m.work.Members, s.Work.Members...)
	}
	var missing []string
	for i := 1; i <= m.first.Shard.Of && len(missing) < 20; i++ {
		if seen[i] == "" {
			missing = append(missing, fmt.Sprintf("%d/%d", i, m.first.Shard.Of))
		}
	}
	if missing != nil {
		return nil, fmt.Errorf("%d of the %d shards are missing: %s", m.first.Shard.Of-len(seen), m.first.Shard.Of, strings.Join(missing, ", "))
	}
	return m, nil
}

// Result returns what the unsplit run would have.
func (m *Merged) Result(ctx context.Context) (*Result, error) {
	r := newRun(ctx, m.Puzzle, Options{Listing: m.Listing})
	r.result.Engine = m.first.Engine
	err := r.explain(m.finish(r))
	r.result.Complete = err == nil
	return &r.result, err
}

func (m *Merged) finish(r *run) (err error) {
	defer core.Recover(&err)
	if err := r.restore(&m.first.Split); err != nil {
		return err
	}
	if m.first.Split.Mode == Gather {
		return r.finishGathered(slices.Clone(m.work.Members))
	}
	return r.report(&m.work, true)
}
