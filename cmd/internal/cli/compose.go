package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/teaser/teaser/model"
	"github.com/teaser/teaser/solvers/proof"
)

// seedFlag defines --seed. Without it, the seed is a random one that is short enough to type.
func seedFlag(flags *pflag.FlagSet) *uint64 {
	seed := rand.Uint64N(1_000_000)
	flags.Var(&parsed{kind: "N", parse: func(s string) (err error) {
		if seed, err = strconv.ParseUint(s, 10, 64); err != nil {
			return errors.New("it is a whole number from 0")
		}
		return nil
	}}, "seed", "make the same random choices as another run (default at random)")
	return &seed
}

func defineCompose(s *session) func(context.Context, []string) error {
	const maxCount, anyLevel = 10_000, proof.Difficulty("any")
	in := s.inputFlags()
	reveal := s.flags.StringArray("reveal", nil,
		"the `LIST` of what may be told, such as g or '[sum(r) for r in rows(g)]'")
	seed := seedFlag(s.flags)
	count := positive(s.flags, "count", "make this many different puzzles, in --output", maxCount)
	folder := s.flags.StringP("output", "o", "", "write the puzzles into this `FOLDER`")
	fewest := s.flags.Bool("fewest", false, "tell as few as any solution allows")
	level := choice(s.flags, "difficulty", "as explain rates it", anyLevel, proof.Easy, proof.Medium, proof.Hard,
		proof.Computer)
	limits := limitFlags(s.flags)
	return in.withPuzzle(limits, func(ctx context.Context, p *model.Puzzle) error {
		options := proof.ComposeOptions{
			Reveal: strings.Join(*reveal, ", "), Seed: *seed, Count: int(*count), Fewest: *fewest,
			Jobs: int(*limits.jobs),
		}
		if *level != anyLevel {
			options.Difficulty = *level
		}
		if *reveal == nil {
			return errors.New("say what may be told, as in --reveal g for the cells of g")
		} else if *count > 1 && *folder == "" {
			return errors.New("--count needs a folder for the puzzles, as --output")
		} else if err := isFree(*folder); err != nil {
			return err
		}
		made, err := proof.Compose(ctx, p, options)
		if err != nil {
			err = cmp.Or(context.Cause(ctx), err)
		}
		if *fewest && stoppedEarly(err) {
			fmt.Fprintln(s.stderr, "teaser: --fewest tries every smaller set of clues; without it, none is spare")
		}
		if len(made) > 0 && made[0].Clues == nil {
			fmt.Fprintln(s.stderr, "teaser: the puzzle is unique as it stands, so nothing is told")
		}
		return cmp.Or(s.writeCompositions(p, made, *folder, options.Count), err)
	})
}

// isFree makes sure, before any work, that a folder can be had.
func isFree(folder string) error {
	if info, err := os.Stat(folder); err == nil && !info.IsDir() {
		return fmt.Errorf("--output is a folder, and %s is a file", folder)
	}
	return nil
}

// writeCompositions numbers the files on from any that the folder has, and so writes over none.
func (s *session) writeCompositions(p *model.Puzzle, made []proof.Composition, folder string, count int) error {
	if len(made) == 0 {
		return nil
	} else if folder == "" {
		_, err := fmt.Fprint(s.stdout, made[0].Text)
		return err
	} else if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	stem := strings.TrimSuffix(filepath.Base(p.Name()), ".teaser")
	if strings.HasPrefix(stem, "-") {
		stem = "puzzle"
	}
	for n := 1; len(made) > 0; n++ {
		path := filepath.Join(folder, fmt.Sprintf("%s-%0*d.teaser", stem, len(strconv.Itoa(count)), n))
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if errors.Is(err, os.ErrExist) {
			continue
		} else if err != nil {
			return err
		}
		_, err = file.WriteString(made[0].Text)
		if err = cmp.Or(err, file.Close()); err != nil {
			return errors.Join(err, os.Remove(path))
		}
		made = made[1:]
		fmt.Fprintln(s.stdout, path)
	}
	return nil
}
