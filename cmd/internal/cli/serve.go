package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"time"

	"github.com/teaser/teaser/cmd/internal/jobs"
	"github.com/teaser/teaser/cmd/internal/playground"
)

func defineServe(s *session) func(context.Context, []string) error {
	port, limits := s.flags.Uint16("port", 2758, "the port on 127.0.0.1; 0 picks a free one"), limitFlags(s.flags)
	s.flags.Lookup("timeout").Usage = "stop each run after this long (default 1m)"
	return func(ctx context.Context, args []string) error {
		if len(args) > 0 {
			return errors.New("`serve` takes no arguments; open a puzzle in the page")
		}
		listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", *port))
		if err != nil && !s.flags.Changed("port") {
			listener, err = net.Listen("tcp", "127.0.0.1:0")
		}
		if err != nil {
			return err
		}
		fmt.Fprintf(s.stdout, "The playground is at http://%s/\nCtrl-C stops it.\n", listener.Addr())
		return playground.Serve(ctx, listener, jobs.Limits{
			Time:   cmp.Or(*limits.timeout, time.Minute),
			Memory: limits.memory,
			Jobs:   int(*limits.jobs),
		})
	}
}
