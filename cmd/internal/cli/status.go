package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/teaser/teaser/cmd/internal/budget"
	"github.com/teaser/teaser/cmd/internal/gridfile"
	"github.com/teaser/teaser/model"
	"github.com/teaser/teaser/solvers"
	"github.com/teaser/teaser/solvers/proof"
)

// status is an exit status. As an error, it says that all has been reported already.
type status int

const (
	statusDone        status = 0
	statusWrong       status = 1
	statusBadInput    status = 2
	statusLimit       status = 3
	statusInternal    status = 70
	statusInterrupted status = 130
)

func (s status) Error() string { return fmt.Sprint("exit status ", int(s)) }

var errInterrupted = errors.New("interrupted")

// complain reports an error, and returns the status that it calls for.
func (s *session) complain(err error) status {
	var reported status
	var inPuzzle *model.Error
	var inGrid *gridfile.Error
	switch {
	case err == nil || isAny(err, closedPipeErrors):
		return statusDone
	case errors.As(err, &reported):
		return reported
	case errors.As(err, &inPuzzle) || errors.As(err, &inGrid):
		fmt.Fprintln(s.stderr, err)
		return statusBadInput
	case errors.Is(err, solvers.ErrTooMany):
		err = fmt.Errorf("%w; stream them with --format jsonl or csv, and --output if there is a checkpoint, "+
			"or use `count` or --limit", err)
	}
	fmt.Fprintln(s.stderr, "teaser:", err)
	switch {
	case errors.Is(err, errInterrupted):
		return statusInterrupted
	case errors.Is(err, proof.ErrCannotCompose):
		return statusWrong
	case errors.Is(err, solvers.ErrInternal):
		return statusInternal
	case stoppedEarly(err) || isAny(err, fullDiskErrors):
		return statusLimit
	}
	return statusBadInput
}

func isAny(err error, kinds []error) bool {
	return slices.ContainsFunc(kinds, func(kind error) bool { return errors.Is(err, kind) })
}

// stoppedEarly reports whether an error leaves a partial result that is worth printing.
func stoppedEarly(err error) bool {
	return errors.Is(err, errInterrupted) || errors.Is(err, budget.ErrSpent) || errors.Is(err, solvers.ErrTooMany)
}
