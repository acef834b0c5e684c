// Package cli is the command line: flags, files, signals and exit statuses.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/pflag"
	"golang.org/x/term"

	"github.com/teaser/teaser/cmd/internal/budget"
	"github.com/teaser/teaser/cmd/internal/report"
	"github.com/teaser/teaser/model/lang"
	"github.com/teaser/teaser/solvers"
)

// command is one job. define declares its flags, and returns what runs it on the other arguments.
type command struct {
	name, arguments, summary string
	define                   func(s *session) func(ctx context.Context, args []string) error
}

func commands() []command {
	return []command{
		{"solve", "PUZZLE", "one member of each class, the counts and the answer", defineSolve(solvers.Classes)},
		{"count", "PUZZLE", "the counts and the answer alone", defineSolve(solvers.CountOnly)},
		{"check", "PUZZLE...", "verify every expect line and judge every step of the derivation", defineCheck},
		{"explain", "PUZZLE", "argue from the rules to the answer, or show which rules clash", defineExplain},
		{"audit", "PUZZLE", "for a setter: is the answer unique, and which clues are needed", defineAudit},
		{"compose", "PUZZLE", "for a setter: tell just enough of a solution to make it unique", defineCompose},
		{"sheet", "PUZZLE...", "puzzles and their answers, as one HTML file to print", defineSheet},
		{"generate", "N", "a magic square of order N, by construction", defineGenerate},
		{"scan", "FILE", "the magic squares inside a grid of numbers", defineScan},
		{"export", "PUZZLE", "the clauses as DIMACS", defineExport},
		{"list", "[WORD...]", "the built-in library, or those of it that mention the words", defineList},
		{"show", "NAME", "the text of a puzzle in the library", defineShow},
		{"merge", "FILE...", "join the results of the shards of one run", defineMerge},
		{"serve", "", "the playground, on this machine alone", defineServe},
		{"completion", "bash|zsh|fish", "a script that completes commands, flags and names", defineCompletion},
	}
}

// session is one run of the program.
type session struct {
	stdin, stdout, stderr *os.File
	flags                 *pflag.FlagSet
}

// Main runs the program, and returns its exit status.
func Main() int {
	budget.CollectSeldom()
	ctx, stop := context.WithCancelCause(context.Background())
	defer stop(nil)
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-signals
		signal.Stop(signals) // a second one ends the program at once
		stop(errInterrupted)
	}()
	s := &session{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}
	return int(s.complain(s.run(ctx, os.Args[1:])))
}

func (s *session) run(ctx context.Context, args []string) error {
	switch {
	case len(args) == 0:
		usage(s.stderr)
		return statusBadInput
	case args[0] == "help" && len(args) > 1:
		args = []string{args[1], "--help"}
	case slices.Contains([]string{"help", "--help", "-h"}, args[0]):
		usage(s.stdout)
		return nil
	case args[0] == "--version" || args[0] == "version":
		_, err := fmt.Fprintln(s.stdout, "teaser", version())
		return err
	}
	var names []string
	for _, c := range commands() {
		names = append(names, c.name)
		if c.name == args[0] {
			return s.runCommand(ctx, c, args[1:])
		}
	}
	return fmt.Errorf("there is no command `%s`%s\n`teaser --help` lists them", args[0], lang.Suggest(args[0], names))
}

func (s *session) newFlags(c command) func(context.Context, []string) error {
	s.flags = pflag.NewFlagSet(c.name, pflag.ContinueOnError)
	s.flags.SortFlags, s.flags.Usage = false, func() {}
	s.flags.SetOutput(io.Discard)
	return c.define(s)
}

func (s *session) runCommand(ctx context.Context, c command, args []string) error {
	run := s.newFlags(c)
	err := s.flags.Parse(args)
	if errors.Is(err, pflag.ErrHelp) {
		s.help(c)
		return nil
	}
	if unknown := (*pflag.NotExistError)(nil); errors.As(err, &unknown) {
		var names []string
		s.flags.VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
		if name := unknown.GetSpecifiedName(); c.name == "generate" && strings.Trim(name, "0123456789") == "" {
			return badOrder("-" + unknown.GetSpecifiedShortnames())
		}
		err = fmt.Errorf("%w%s", err, lang.Suggest("--"+unknown.GetSpecifiedName(), names))
	}
	if err != nil {
		return fmt.Errorf("%w\n`teaser %s --help` lists the flags", err, c.name)
	}
	return run(ctx, s.flags.Args())
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb" }

func (s *session) style() report.Style {
	return report.Style{Colour: isTerminal(s.stdout) && os.Getenv("NO_COLOR") == "" && enableEscapes(s.stdout)}
}
