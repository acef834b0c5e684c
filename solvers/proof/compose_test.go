package proof_test

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/teaser/teaser/puzzles"
	"github.com/teaser/teaser/solvers/proof"
)

const (
	emptySudoku = "find g[9, 9] in 1..9\ndistinct(unit) for unit in rows(g) + cols(g) + blocks(g, 3, 3)\n"
	nineInABox  = "find g[3, 3] in 1..9\ndistinct(g)\n"
)

// without returns a puzzle of the library, less the lines that have some text.
func without(name, text string) string {
	entry, _ := puzzles.Find(name)
	return regexp.MustCompile(`(?m)^.*`+regexp.QuoteMeta(text)+`.*\n`).ReplaceAllString(entry.Text, "")
}

// composed returns a puzzle that passes its own `expect` line, and in which an audit finds nothing spare that was told.
func composed(t *testing.T, text string, options proof.ComposeOptions) (proof.Composition, *proof.Findings) {
	t.Helper()
	made, err := proof.Compose(t.Context(), parse(t, text), options)
	if err != nil {
		t.Fatal(err)
	}
	p := parse(t, made[0].Text)
	if report, err := proof.Check(t.Context(), p); err != nil || !report.OK || len(report.Expects) != 1 {
		t.Fatalf("it does not pass: %v\n%s", err, made[0].Text)
	}
	a, err := proof.Audit(t.Context(), p)
	if err != nil || !a.Unique || a.Undecided != nil ||
		slices.ContainsFunc(slices.Concat(a.Redundant, a.RedundantStages),
			func(r proof.Rule) bool { return slices.Contains(made[0].Clues, strings.TrimPrefix(r.Text, "keep ")) }) {
		t.Fatalf("%v: %+v\n%s", err, a, made[0].Text)
	}
	return made[0], a
}

func TestComposedPuzzlesAreUniqueWithNothingSpare(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ text, reveal, has string }{
		{emptySudoku, "g", "find g[9, 9] in 1..9 {\n"},
		{nineInABox, "[sum(line) for line in lines(g)]", "of g adds up to"},
		{
			without("square-dance", "sq[p] = 8 for"),
			"[any(dress[p] = blue and sq[p] = n for p in places(sq)) for n in 1..9]", "You are told: ",
		},
		{"find t in 1..6 {\n  A\n . .\n. . .\n}\ndistinct(t); symmetry rotations(t); claim possible A = 1",
			"t", "\n  A\n"},
		{"enum pet = cat, dog; find has[pet] in bool; find k in {1/2, 3}", "has, k", "has[cat]"},
		{"find x, y in 1..9; x < y; keep not x * y determines x; answer y", "x + y, x", "\nkeep "},
		{"find x, y in 1..9; x < y", "if even(x) then x + y else x * y, x", "else x * y) = "},
		{"find r[4] in 1..4; distinct(r); symmetry ring(r)", "r", "draw ring(r)"},
		{"find b[2, 3] in bool", "[runs(line) for line in rows(b) + cols(b)]", " runs(column 1 of b) = "},
		{"find a in 1..3", "a < 3", "You are told: a ≥ 3."},
		{"find a, b in 1..infinity; a * b = 36; minimize abs(a - 2b) div 6", "a / b, {a, b}", "expect solutions 1"},
	} {
		if made, _ := composed(t, c.text, proof.ComposeOptions{Reveal: c.reveal, Seed: 2}); !strings.Contains(made.Text,
			c.has) {
			t.Errorf("%q is not in\n%s", c.has, made.Text)
		}
	}
}

func TestComposingByDifficulty(t *testing.T) {
	if testing.Short() {
		t.Skip("it rates many puzzles")
	}
	t.Parallel()
	for _, level := range []proof.Difficulty{proof.Easy, proof.Medium, proof.Hard} {
		options := proof.ComposeOptions{Reveal: "sq", Seed: 1, Difficulty: level}
		if made, a := composed(t, without("magic", "expect"), options); a.Difficulty != level {
			t.Errorf("it is %s, not %s:\n%s", a.Difficulty, level, made.Text)
		}
	}
}

// A mirror keeps each cell of a 3 by 3 square, so one given cannot fix it. A 4 by 4 sudoku is known to need four.
func TestTheFewestGivens(t *testing.T) {
	for text, want := range map[string]int{
		strings.ReplaceAll(without("difference-square", "answer"), "sq", "g"):                    2,
		"find g[4, 4] in 1..4\ndistinct(unit) for unit in rows(g) + cols(g) + blocks(g, 2, 2)\n": 4,
	} {
		if made, _ := composed(t, text, proof.ComposeOptions{Reveal: "g", Fewest: true}); len(made.Clues) != want {
			t.Errorf("want %d givens:\n%s", want, made.Text)
		}
	}
}

func TestASeedSettlesThePuzzles(t *testing.T) {
	t.Parallel()
	var runs [][]string
	for _, jobs := range []int{1, 3} {
		made, err := proof.Compose(t.Context(), parse(t, emptySudoku),
			proof.ComposeOptions{Reveal: "g", Seed: 1, Count: 100, Jobs: jobs})
		if err != nil {
			t.Fatal(err)
		}
		runs = append(runs, nil)
		for _, c := range made {
			runs[len(runs)-1] = append(runs[len(runs)-1], c.Text)
		}
	}
	// As recorded, so that another machine is held to it too.
	const firstRows = "  . . . . . . 9 . .\n  . 2 . . 3 5 . 7 .\n"
	if different := slices.Compact(slices.Sorted(slices.Values(runs[0]))); !slices.Equal(runs[0], runs[1]) ||
		len(different) != 100 || !strings.Contains(runs[0][0], firstRows) {
		t.Errorf("%d differ, and the first of each run is\n%s%s", len(different), runs[0][0], runs[1][0])
	}
}

func TestWhatCannotBeComposed(t *testing.T) {
	for _, c := range []struct {
		text    string
		options proof.ComposeOptions
		says    string
	}{
		{"find x in 1..3; x > 5", proof.ComposeOptions{Reveal: "x"}, "no solution"},
		{"find x in 1..3; x > 5", proof.ComposeOptions{Reveal: "x", Fewest: true}, "no solution"},
		{"find x, y in 1..3", proof.ComposeOptions{Reveal: "x"}, "whatever the solution"},
		{"find x in 1..3", proof.ComposeOptions{Reveal: "x", Count: 4}, "3 of the 4"},
		{"find x in 1..3", proof.ComposeOptions{Reveal: "x", Difficulty: proof.Hard}, "no hard puzzle"},
	} {
		_, err := proof.Compose(t.Context(), parse(t, c.text), c.options)
		if !errors.Is(err, proof.ErrCannotCompose) || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s: %v", c.text, err)
		}
	}
}

// Only the least and the greatest totals fix a solution, and chance will not find them.
func TestARareSolutionIsFound(t *testing.T) {
	made, _ := composed(t, "find v[4] in 1..12; v[1] != 0 and sum(v) > 0", proof.ComposeOptions{Reveal: "sum(v)"})
	if !strings.HasSuffix(made.Clues[0], "= 4") && !strings.HasSuffix(made.Clues[0], "= 48") {
		t.Error(made.Clues)
	}
}

func TestGivensGoIntoAPictureThatHasHoles(t *testing.T) {
	const text = "find g in 1..4 {\n  _ . .\n  . . _\n}\ndistinct(g)\n"
	made, _ := composed(t, text, proof.ComposeOptions{Reveal: "g", Seed: 1})
	picture := regexp.MustCompile(`_ [1-4.] [1-4.]\n  [1-4.] [1-4.] _`).FindString(made.Text)
	if strings.Count(picture, ".") != 1 {
		t.Errorf("three of the four cells should be given in\n%s", made.Text)
	}
}
