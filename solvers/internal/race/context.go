package race

import (
	"context"
	"errors"
	"fmt"
	"time"
)

type laneKey struct{}

type pausing struct {
	context.Context
	lane *lane
}

func (p pausing) Err() error {
	p.lane.await(p.Context)
	return p.Context.Err()
}

// Keep makes a context that was derived from a runner's pause as that does. Any other it returns as it is.
func Keep(ctx context.Context) context.Context {
	if l, is := ctx.Value(laneKey{}).(*lane); is {
		return pausing{ctx, l}
	}
	return ctx
}

var epoch = time.Now()

// Clock returns a time that stands still while the runner that has ctx is paused.
func Clock(ctx context.Context) time.Duration {
	l, is := ctx.Value(laneKey{}).(*lane)
	if !is {
		return time.Since(epoch)
	}
	now := Clock(l.outer)
	l.Lock()
	defer l.Unlock()
	if l.Beside {
		return now - l.began
	} else if l.current == l {
		return l.had + now - l.since
	}
	return l.had
}

// Yield ends a runner's turn now, for when what it needs has changed.
func Yield(ctx context.Context) {
	l := ctx.Value(laneKey{}).(*lane)
	now := Clock(l.outer)
	l.Lock()
	if l.current == l {
		l.pass(now)
	}
	l.Unlock()
	l.await(ctx)
}

// Lost reports whether a runner's context has ended because another has won, or it was put out.
func Lost(ctx context.Context) bool { return errors.Is(context.Cause(ctx), errLost) }

var errLost = fmt.Errorf("another method was quicker: %w", context.Canceled)

// Shared does work that every runner would have to do, and that is done once. It is on no runner's clock.
func Shared(ctx context.Context, work func(ctx context.Context) error) error {
	l, is := ctx.Value(laneKey{}).(*lane)
	if !is {
		return work(ctx)
	} else if _, nested := l.outer.Value(laneKey{}).(*lane); nested {
		return Shared(l.outer, func(context.Context) error { return unpaused(ctx, work) })
	}
	start := Clock(l.outer)
	defer func() {
		l.Lock()
		defer l.Unlock()
		if l.current == l {
			l.since += Clock(l.outer) - max(start, l.since)
		}
	}()
	return unpaused(ctx, work)
}

func unpaused(ctx context.Context, work func(ctx context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	return work(ctx)
}
