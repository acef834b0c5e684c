package cli

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/teaser/teaser/cmd/internal/budget"
	"github.com/teaser/teaser/internal/solve"
	"github.com/teaser/teaser/internal/text"
	"github.com/spf13/pflag"
)

// parsed is a flag whose value a function reads.
type parsed struct {
	shown, kind string
	parse       func(string) error
	choices     []string // for completion
}

func (p *parsed) String() string     { return p.shown }
func (p *parsed) Type() string       { return p.kind }
func (p *parsed) Set(s string) error { return p.parse(s) }

// choice defines a flag that takes one of some words, the first by default.
func choice[T ~string](flags *pflag.FlagSet, name, usage string, words ...T) *T {
	chosen, choices := words[0], make([]string, len(words))
	for i, word := range words {
		choices[i] = string(word)
	}
	flags.Var(&parsed{string(chosen), strings.Join(choices, "|"), func(s string) error {
		if chosen = T(s); !slices.Contains(words, chosen) {
			return fmt.Errorf("it is one of %s%s", strings.Join(choices, ", "), text.Suggest(s, choices))
		}
		return nil
	}, choices}, name, usage)
	return &chosen
}

// positive defines a flag that takes a whole number from 1, and is 0 if it is not given.
func positive(flags *pflag.FlagSet, name, usage string, most int64) *int64 {
	n := new(int64)
	flags.Var(&parsed{kind: "N", parse: func(s string) (err error) {
		if *n, err = strconv.ParseInt(s, 10, 64); err != nil || *n < 1 || *n > most {
			return fmt.Errorf("it is a whole number from 1 to %d", most)
		}
		return nil
	}}, name, usage)
	return n
}

// duration defines a flag that takes a time such as 30s, or a plain number of seconds.
func duration(flags *pflag.FlagSet, name, usage string, initial time.Duration) *time.Duration {
	d, shown := initial, ""
	if initial > 0 {
		shown = initial.String()
	}
	flags.Var(&parsed{shown: shown, kind: "TIME", parse: func(s string) (err error) {
		if strings.Trim(s, "0123456789.") == "" {
			s += "s"
		}
		if d, err = time.ParseDuration(s); err != nil || d <= 0 {
			return errors.New("it is a time above 0, such as 500ms, 30s or 2h")
		}
		return nil
	}}, name, usage)
	return &d
}

// format is a way of writing results.
type format string

const (
	asText   format = "text"
	asJSON   format = "json"
	asJSONL  format = "jsonl"
	asCSV    format = "csv"
	asSVG    format = "svg"
	asTeaser format = "teaser"
)

// formatFlag defines --format and --json. Text is the default.
func formatFlag(flags *pflag.FlagSet, others ...format) *format {
	f := choice(flags, "format", "how to write the result", append([]format{asText}, others...)...)
	flags.BoolFunc("json", "the same as --format json", func(s string) error {
		on, err := strconv.ParseBool(s)
		if on {
			*f = asJSON
		}
		return err
	})
	return f
}

// limits is the flags that bound a run.
type limits struct {
	jobs    *int64
	timeout *time.Duration
	memory  int64
}

func limitFlags(flags *pflag.FlagSet) *limits {
	const maxJobs = 1024
	l := &limits{memory: budget.DefaultMemory}
	l.jobs = positive(flags, "jobs", "cores to use (default all)", maxJobs)
	l.timeout = duration(flags, "timeout", "stop after this long, such as 30s", 0)
	flags.Var(&parsed{shown: "2GB", kind: "SIZE", parse: l.setMemory}, "memory", "stop on reaching this much memory")
	return l
}

func (l *limits) setMemory(s string) error {
	const least = 16e6
	parts := regexp.MustCompile(`^([0-9.]+) ?([KMGT]?)(I?)B?$`).FindStringSubmatch(strings.ToUpper(s))
	if parts == nil {
		return errors.New("it is a size such as 500MB or 4GB")
	}
	size, err := strconv.ParseFloat(parts[1], 64)
	for range strings.Index("KMGT", parts[2]) + len(parts[2]) {
		size *= 1000 + 24*float64(len(parts[3]))
	}
	if err != nil || size < least || size > 1e18 {
		return errors.New("it is a size of at least 16MB, such as 500MB or 4GB")
	}
	l.memory = int64(size)
	return nil
}

// apply returns a context that ends at the limits.
func (l *limits) apply(ctx context.Context) (context.Context, func()) {
	ctx, stopClock := budget.Time(ctx, *l.timeout)
	ctx, stopWatch := budget.Memory(ctx, l.memory, "raise --memory, lower --jobs, try the other --engine, or stream members with --format jsonl")
	return ctx, func() { stopWatch(); stopClock() }
}

func engineFlag(flags *pflag.FlagSet) *solve.Engine {
	return choice(flags, "engine", "sat is gini alone, search the planned search alone", solve.Auto, solve.SAT, solve.Search)
}

func shardFlag(flags *pflag.FlagSet) *solve.Shard {
	const maxShards = 10_000
	shard := &solve.Shard{}
	flags.Var(&parsed{kind: "i/n", parse: func(s string) error {
		i, n, _ := strings.Cut(s, "/")
		index, errIndex := strconv.Atoi(i)
		of, errOf := strconv.Atoi(n)
		if *shard = (solve.Shard{Index: index, Of: of}); errIndex != nil || errOf != nil || index < 1 || index > of || of > maxShards {
			return fmt.Errorf("it is i/n, such as 3/8, with i from 1 to n and n at most %d", maxShards)
		}
		return nil
	}}, "shard", "do part i of n; merge reads its --json output")
	return shard
}
