package cli

import (
	"context"
)

func defineServe(s *session) func(context.Context, []string) error {
	return nil
}
