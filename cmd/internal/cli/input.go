package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"strconv"
	"strings"

	"github.com/teaser/teaser/model"
	"github.com/teaser/teaser/model/lang"
	"github.com/teaser/teaser/puzzles"
)

// maxRuns bounds the combinations of values that --set asks for.
const maxRuns = 10_000

// input is the flags that say which puzzle is meant.
type input struct {
	*session
	texts    []string
	settings []map[string]int64 // one for each run of a grid
	grids    []*gridFile
	ranged   bool
	options  lang.Options
	warned   map[string]bool
	last     *model.Puzzle // that was loaded
	from     []place       // that puzzles were read from
}

// source is a puzzle's text with the name that messages use.
type source struct {
	name string
	data []byte
	file place // that it came from, if any
}

func (s *session) inputFlags() *input {
	in := &input{session: s, settings: []map[string]int64{nil}, warned: map[string]bool{}}
	s.flags.StringArrayVarP(&in.texts, "expr", "e", nil, "the puzzle's `TEXT` itself, with ; between statements")
	s.flags.Var(&parsed{kind: "NAME=N", parse: in.set}, "set", "replace a param; n=3..6 runs each value")
	s.flags.Var(&parsed{kind: "NAME=FILE", parse: in.grid}, "grid",
		"read the givens of an array; a whole grid on each line runs each")
	s.flags.StringVar(&in.options.Symmetry, "symmetry", "", "`TEXT` that replaces the puzzle's symmetry statements")
	return in
}

func (in *input) set(list string) error {
	for setting := range strings.SplitSeq(list, ",") {
		name, values, _ := strings.Cut(strings.ReplaceAll(setting, " ", ""), "=")
		from, to, ranged := strings.Cut(values, "..")
		if !ranged {
			to = from
		}
		lo, errLo := strconv.ParseInt(from, 10, 64)
		hi, errHi := strconv.ParseInt(to, 10, 64)
		switch _, again := in.settings[0][name]; {
		case name == "" || errLo != nil || errHi != nil || lo > hi:
			return errors.New("it is a name with a whole number or a rising range, such as n=4 or n=3..6")
		case again:
			return fmt.Errorf("`%s` is set twice", name)
		case uint64(hi-lo) >= uint64(maxRuns/len(in.settings)):
			return fmt.Errorf("that is more than %d runs, which is the limit", maxRuns)
		}
		var all []map[string]int64
		for _, old := range in.settings {
			for step := range hi - lo + 1 {
				set := map[string]int64{name: lo + step}
				maps.Copy(set, old)
				all = append(all, set)
			}
		}
		in.settings, in.ranged = all, in.ranged || ranged
	}
	return nil
}

// one reads the only puzzle of a command.
func (in *input) one(ctx context.Context, args []string) (source, error) {
	switch {
	case in.texts != nil && len(args) == 0:
		return source{name: "-e", data: []byte(strings.Join(in.texts, "\n"))}, nil
	case in.texts == nil && len(args) == 1:
		return in.read(ctx, args[0])
	}
	return source{}, fmt.Errorf(
		"`%s` takes one puzzle: a path, - for standard input, a name from `teaser list`, or -e 'TEXT'", in.flags.Name())
}

// withPuzzle is withEach for a command that takes no ranges.
func (in *input) withPuzzle(
	l *limits, work func(context.Context, *model.Puzzle) error,
) func(context.Context, []string) error {
	return in.withEach(l, func(ctx context.Context, p *model.Puzzle) error {
		if in.ranged {
			return fmt.Errorf("`%s` takes one value for each param, not a range, and one grid", in.flags.Name())
		}
		return work(ctx, p)
	})
}

// withEach makes a command that loads its only puzzle with each of the settings and runs work on that, all within
// the limits.
func (in *input) withEach(
	l *limits, work func(context.Context, *model.Puzzle) error,
) func(context.Context, []string) error {
	return func(ctx context.Context, args []string) error {
		ctx, stop := l.apply(ctx)
		defer stop()
		src, err := in.one(ctx, args)
		if err != nil {
			return err
		}
		return in.each(ctx, src, work)
	}
}

func (in *input) each(ctx context.Context, src source, work func(context.Context, *model.Puzzle) error) error {
	runs, err := in.variants(ctx, src)
	in.from = append(in.from, src.file)
	for i := 0; i < len(runs) && err == nil; i++ {
		var p *model.Puzzle
		if p, err = in.load(ctx, src, runs[i]); err == nil {
			err = work(ctx, p)
		}
	}
	return err
}

func (in *input) read(ctx context.Context, name string) (source, error) {
	info, err := os.Stat(name)
	if err != nil || info.IsDir() {
		if entry, inLibrary := puzzles.Find(name); inLibrary {
			return source{name: name, data: []byte(entry.Text)}, nil
		}
	}
	if _, other := os.Stat(name + ".teaser"); err != nil && other == nil && name != "-" {
		name += ".teaser"
	} else if errors.Is(err, fs.ErrNotExist) && name != "-" {
		return source{}, unknownPuzzle("no file and no puzzle in the library is called", name)
	}
	var data []byte
	err = untilDone(ctx, func() error {
		file, err := in.open(name)
		if err == nil {
			defer file.Close()
			data, err = io.ReadAll(io.LimitReader(file, lang.MaxBytes+1))
		}
		return err
	})
	if err != nil {
		return source{}, err
	}
	if name == "-" {
		return source{name, data, placeOfOpen("the puzzle on standard input", in.stdin)}, nil
	}
	return source{name, data, placeOf("the puzzle "+name, name)}, nil
}

// open opens a file, or standard input for "-".
func (s *session) open(name string) (io.ReadCloser, error) {
	if name == "-" {
		return io.NopCloser(s.stdin), nil
	}
	return os.Open(name)
}

func unknownPuzzle(complaint, name string) error {
	var names []string
	for _, e := range puzzles.All() {
		names = append(names, e.Name)
	}
	return fmt.Errorf("%s `%s`%s", complaint, name,
		cmp.Or(lang.Suggest(name, names), "; `teaser list` shows the library"))
}

func (in *input) load(ctx context.Context, src source, v variant) (*model.Puzzle, error) {
	options := in.options
	options.Set, options.Grids = v.set, v.grids
	last := in.last
	p, err := promptly(ctx, func() (*model.Puzzle, error) {
		if last != nil && v.line > 0 && len(in.settings) == 1 {
			return lang.WithGrid(ctx, last, v.array, v.grids[v.array])
		}
		return lang.Parse(ctx, src.name, string(src.data), options)
	})
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	} else if err != nil {
		return nil, err
	}
	in.warn(p.Warnings())
	in.last = p
	return p, nil
}

// warn shows each warning once, however many runs have it.
func (in *input) warn(warnings []model.Error) {
	for _, w := range warnings {
		if line := fmt.Sprintf("%s:%d:%d: warning: %s", w.File, w.Line, w.Column, w.Message); !in.warned[line] {
			in.warned[line] = true
			fmt.Fprintln(in.stderr, line)
		}
	}
}
