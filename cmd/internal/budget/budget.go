// Package budget ends a context when its time or the program's memory runs out.
package budget

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// ErrSpent is behind the cause of every context that this package ends.
var ErrSpent = errors.New("stopped early")

// DefaultMemory is the ceiling, in bytes, unless the user sets one.
const DefaultMemory = 2_000_000_000

// Time returns a context that ends after limit, unless that is 0.
func Time(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	if limit <= 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeoutCause(ctx, limit, fmt.Errorf("%w: the time limit of %v was reached", ErrSpent, limit))
}

// Memory returns a context that ends when the program nears a ceiling in bytes. advice says what to do then.
func Memory(ctx context.Context, ceiling int64, advice string) (context.Context, context.CancelFunc) {
	// The collector works hard from the first figure. The room above the second is for winding down.
	debug.SetMemoryLimit(ceiling / 10 * 7)
	alarm := uint64(ceiling / 100 * 85)
	ctx, stop := context.WithCancelCause(ctx)
	go func() {
		samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}, {Name: "/memory/classes/heap/free:bytes"}}
		for ticks := time.Tick(25 * time.Millisecond); ctx.Err() == nil; <-ticks {
			metrics.Read(samples)
			if samples[0].Value.Uint64()-samples[1].Value.Uint64()-samples[2].Value.Uint64() > alarm {
				stop(fmt.Errorf("%w: the memory limit of %d MB was reached; %s", ErrSpent, ceiling/1e6, advice))
			}
		}
	}()
	return ctx, func() { stop(nil) }
}
