package core

import (
	"cmp"
	"context"
	"errors"

	"github.com/teaser/teaser/internal/polling"
)

// ErrOverflow says that a node's bounds have grown past all use.
var ErrOverflow = errors.New("a value on the way could have too many digits")

// abort is the only panic that this package raises. Constructors nest too
// deeply, and are called too often, for each to return an error.
type abort struct{ err error }

// Guard runs work that makes nodes on b, and is the one place where a builder's panic becomes an
// error: ErrOverflow, or that of ctx once it has ended. Whatever rewrites nodes must run under it.
func (b *Builder) Guard(ctx context.Context, work func() error) (err error) {
	outer, guarded := b.Watch, b.guarded
	b.guarded = ctx
	b.Watch = func() {
		if err := polling.Err(ctx); err != nil {
			panic(abort{err})
		}
		if outer != nil {
			outer()
		}
	}
	defer func() {
		b.Watch, b.guarded = outer, guarded
		switch r := recover().(type) {
		case nil:
		case abort:
			err = r.err
		default:
			panic(r)
		}
	}()
	return work()
}

// Follow puts a builder that takes over from another under the same Guard.
func (b *Builder) Follow(old *Builder) { b.Watch, b.guarded = old.Watch, old.guarded }

// Release takes a builder that Follow has guarded out of that Guard.
func (b *Builder) Release() { b.Watch, b.guarded = nil, nil }

func (b *Builder) context() context.Context { return cmp.Or(b.guarded, context.Background()) }
