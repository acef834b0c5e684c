package cli

import (
	"context"
	"time"
)

// untilDone runs what may block on a pipe, and stops waiting for it when ctx ends.
func untilDone(ctx context.Context, work func() error) error {
	done := make(chan error, 1)
	go func() { done <- work() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// promptly runs work that should end soon after ctx does. If it has not, it is left behind, with no result.
func promptly[T any](ctx context.Context, work func() (*T, error)) (*T, error) {
	const grace = 350 * time.Millisecond
	var result *T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = work()
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
	}
	select {
	case err := <-done:
		return result, err
	case <-time.After(grace):
		return nil, context.Cause(ctx)
	}
}
