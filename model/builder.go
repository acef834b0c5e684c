package model

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/teaser/teaser/internal/puzzle"
	"github.com/teaser/teaser/internal/syntax"
)

// Builder gathers the statements of a puzzle, one to a line. The zero value has none.
type Builder struct {
	lines []string
	err   error
}

// Statement adds any statement, or several, written in the language.
func (b *Builder) Statement(text string) { b.lines = append(b.lines, text) }

func (b *Builder) checked(names ...string) string {
	for _, name := range names {
		if !syntax.IsName(name) || strings.HasPrefix(name, loopPrefix) {
			b.err = errors.Join(b.err, fmt.Errorf("%q cannot be a name", name))
		}
	}
	return strings.Join(names, ", ")
}

func (b *Builder) labelled(label string, e Expr) string {
	if label == "" {
		return e.text
	}
	return b.checked(label) + ": " + e.text
}

// Enum declares symbols, and returns the list of them.
func (b *Builder) Enum(name string, symbols ...string) Expr {
	b.Statement("enum " + b.checked(name) + " = " + b.checked(symbols...))
	return Expr{text: name}
}

// Find declares an unknown, or with sizes an array of them, and returns it.
func (b *Builder) Find(name string, domain Expr, sizes ...int) Expr {
	declared := Expr{text: b.checked(name)}
	if len(sizes) > 0 {
		declared = declared.At(sizes...)
	}
	b.Statement("find " + declared.text + " in " + domain.text)
	return Expr{text: name}
}

// Rule adds a truth that must hold. A claim can cite it by its label, which may be empty.
func (b *Builder) Rule(label string, truth Expr) { b.Statement(b.labelled(label, truth)) }

// Answer says what the puzzle asks for.
func (b *Builder) Answer(e Expr) { b.Statement("answer " + e.text) }

// Claim adds a step of a derivation: that a truth holds in every solution, and, if any
// labels are cited, that it follows from those rules and claims.
func (b *Builder) Claim(label string, truth Expr, cited ...string) {
	text := "claim " + b.labelled(label, truth)
	if len(cited) > 0 {
		text += " by " + b.checked(cited...)
	}
	b.Statement(text)
}

// Build returns the puzzle, or its mistakes.
func (b *Builder) Build(ctx context.Context) (*Puzzle, error) {
	if b.err != nil {
		return nil, b.err
	}
	names := map[string]string{}
	text := regexp.MustCompile(`\b`+loopPrefix+`\d+`).ReplaceAllStringFunc(strings.Join(b.lines, "\n")+"\n", func(name string) string {
		if names[name] == "" {
			names[name] = fmt.Sprint(loopPrefix, len(names)+1)
		}
		return names[name]
	})
	p, err := puzzle.Load(ctx, "puzzle", []byte(text), puzzle.Options{})
	if err != nil {
		return nil, err
	}
	return (*Puzzle)(puzzle.Wrap(p)), nil
}
