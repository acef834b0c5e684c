//go:build js && wasm

// Worker is the engine as WebAssembly, for the static playground. It defines runJob(name, request, onMessage).
package main

import (
	"context"
	"encoding/json"
	"syscall/js"
	"time"

	"github.com/teaser/teaser/cmd/internal/budget"
	"github.com/teaser/teaser/cmd/internal/jobs"
)

func main() {
	budget.CollectSeldom()
	js.Global().Set("runJob", js.FuncOf(func(_ js.Value, args []js.Value) any {
		go run(args[0].String(), []byte(args[1].String()), args[2])
		return nil
	}))
	select {}
}

func run(name string, request []byte, onMessage js.Value) {
	send := func(line []byte, _ error) { onMessage.Invoke(string(line)) } // a message always marshals
	switch asked, ok := jobs.Read(request); {
	case len(request) > jobs.MaxRequestBytes:
		send(json.Marshal(map[string]string{"refusal": jobs.TooLarge}))
	case !ok || !jobs.Exists(name):
		send(json.Marshal(map[string]string{"refusal": "The request is not well formed."}))
	default:
		limits := jobs.Limits{Time: time.Minute, Memory: 1e9, Jobs: 1}
		jobs.Run(context.Background(), name, asked, limits, func(m jobs.Message) { send(json.Marshal(m)) })
	}
}
