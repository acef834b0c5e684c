// Site writes the playground, with the manual, into a folder for any static host. Run it within the module:
//
//	go run ./cmd/site DIR
package main

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/teaser/teaser/cmd/internal/playground"
)

func main() {
	if len(os.Args) != 2 || strings.HasPrefix(os.Args[1], "-") {
		fmt.Fprintln(os.Stderr, "usage: go run ./cmd/site DIR")
		os.Exit(2)
	}
	if err := playground.WriteSite(context.Background(), os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "site:", err)
		os.Exit(1)
	}
}
