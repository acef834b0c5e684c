// Teaser solves number puzzles, counts their solutions up to symmetry, and checks
// derivations step by step. Run "teaser --help" for its commands.
package main

import (
	"os"

	"github.com/teaser/teaser/cmd/internal/cli"
)

func main() { os.Exit(cli.Main()) }
