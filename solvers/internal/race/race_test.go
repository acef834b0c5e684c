package race_test

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"github.com/teaser/teaser/solvers/internal/race"
)

// endless polls until it is stopped, and notes whether that was by losing.
func endless(lost *atomic.Bool) race.Runner {
	return race.Runner{Share: 1, Run: func(ctx context.Context) bool {
		for ctx.Err() == nil {
			time.Sleep(time.Microsecond)
		}
		lost.Store(race.Lost(ctx))
		return true
	}}
}

func ending(done bool) race.Runner {
	return race.Runner{Share: 1, Run: func(context.Context) bool { return done }}
}

func TestARunnerThatNeverEndsCannotHoldUpAnother(t *testing.T) {
	var lost atomic.Bool
	if winner := race.Run(t.Context(), endless(&lost), ending(false), ending(true)); winner != 2 || !lost.Load() {
		t.Errorf("runner %d won; the first knew that it lost: %v", winner, lost.Load())
	}
}

func TestNoneWinsIfAllGiveUp(t *testing.T) {
	if winner := race.Run(t.Context(), ending(false), ending(false)); winner != -1 {
		t.Errorf("runner %d won", winner)
	}
}

func TestARunnerThatIsLastWaitsForTheOthersToGiveUp(t *testing.T) {
	var gaveUp atomic.Bool
	slow := race.Runner{Share: 1, Run: func(ctx context.Context) bool {
		for ctx.Err() == nil && race.Clock(ctx) < 30*time.Millisecond {
			time.Sleep(time.Microsecond)
		}
		gaveUp.Store(true)
		return false
	}}
	last := race.Runner{
		Share: 1, Needs: func(time.Duration) time.Duration { return race.Last },
		Run: func(context.Context) bool { return gaveUp.Load() },
	}
	if winner := race.Run(t.Context(), slow, last); winner != 1 {
		t.Errorf("runner %d won", winner)
	}
}

func TestAStoppedRaceHasNoWinnerAndNoLoser(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	var lost atomic.Bool
	if winner := race.Run(ctx, endless(&lost), endless(&lost)); winner != -1 || lost.Load() {
		t.Errorf("runner %d won; one lost: %v", winner, lost.Load())
	}
}

func TestARaceInsideALoserEnds(t *testing.T) {
	var lost atomic.Bool
	outer := race.Runner{Share: 1, Run: func(ctx context.Context) bool {
		return race.Run(ctx, endless(&lost), endless(&lost)) >= 0
	}}
	if winner := race.Run(t.Context(), outer, ending(true)); winner != 1 {
		t.Errorf("runner %d won", winner)
	}
}

// The second runner soon needs to wait for the first, which never ends. So it can finish only out of its turn.
func TestARunnerBesideTheOthersIsNotPaused(t *testing.T) {
	var lost, began atomic.Bool
	beside := race.Runner{
		Share: 1, Beside: true,
		Needs: func(had time.Duration) time.Duration {
			if began.Load() {
				return race.Last
			}
			return had
		},
		Run: func(ctx context.Context) bool {
			for began.Store(true); ctx.Err() == nil && race.Clock(ctx) < 100*time.Millisecond; {
				time.Sleep(time.Microsecond)
			}
			return true
		},
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	if winner := race.Run(ctx, endless(&lost), beside); winner != 1 {
		t.Errorf("runner %d won", winner)
	}
}
