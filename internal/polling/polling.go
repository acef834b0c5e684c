// Package polling is how long loops ask whether to stop.
package polling

import (
	"context"
	"runtime"
)

// Err is ctx.Err. WebAssembly never interrupts a goroutine, so there it first gives way to the timers that end
// contexts.
func Err(ctx context.Context) error {
	if runtime.GOARCH == "wasm" {
		runtime.Gosched()
	}
	return ctx.Err()
}
