package run_test

import (
	"context"
	"testing"

	"pgregory.net/rapid"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/puzzletest"
	"github.com/teaser/teaser/solvers/internal/engine"
	"github.com/teaser/teaser/solvers/internal/run"
	"github.com/teaser/teaser/solvers/internal/store"
)

// These puzzles are past brute force, and large enough for the techniques to come into play unforced.

// arrangements is for batches, memory and masks.
var arrangements = puzzletest.Grammar{
	"cell": {"v[1]", "v[2]", "v[3]", "v[4]", "v[5]", "v[6]", "v[7]", "v[8]", "v[9]"},
	"k":    {"1", "3", "9", "12", "15", "20", "45", "70"},
	"sum": {
		"<cell> + <cell> + <cell>", "<cell> + <cell>", "<cell> - <cell>", "<cell> + <cell> - <cell>", "sum(v[1..4])",
		"sum(v[5..9])", "2 * <cell> + <cell>",
	},
	"rule": {"<sum> = <sum>", "same(<sum>, <sum>, <sum>)", "<sum> <= <sum>", "<cell> < <cell>",
		"distinct(v[i] + i for i in 1..9)", "distinct(v[i + 2] - v[i] for i in 1..7)",
		"distinct(abs(a - b) for a, b in adjacent(v))", "<sum> != <k>", "any(a + 1 = b for a, b in around(v, 2))",
		"same(v[i] + v[i + 1] + v[i + 2] for i in [1, 4, 7])"},
	"values": {"1..9", "1..10", "-4..4", "28..37", "{1, 2, 3, 5, 8, 13, 21, 34, 55}"},
	"puzzle": {"find v[9] in <values>\ndistinct(v)\n<sum> = <sum>\n<rule>\n<rule>\n<rule>"},
}

// numerals is for digits, lengths and last digits.
var numerals = puzzletest.Grammar{
	"k": {"1", "3", "9", "12", "15", "20", "45", "70"},
	"rule": {
		"palindrome(n)", "digitsum(n) = <k>", "square(n)", "cube(n + <k>)", "triangular(n)", "square(3n - <k>)",
		"distinct(digits(n))", "n mod <k> = digit(n, 2)", "reverse(n) > 2n", "prime(n)",
		"n^2 mod 10^ndigits(n) = n", "n^3 mod 10^ndigits(n) = n", "n^2 mod 10000 = (n + m * <k>) mod 10000",
		"n * (n + m) mod 1000 = <k>", "(n^3 - <k> * n) mod 256 = 0", "n = sum(d^ndigits(n) for d in digits(n))",
		"n = m * reverse(n) + <k>", "n = (m + <k>) * digitsum(n)^2", "10^ndigits(n) divides n^2 - m * n",
	},
	"values": {"-50..30000", "1..20000", "9000..12000", "99000..110000"},
	"puzzle": {"find n in <values>\nfind m in 1..3\n<rule>\n<more>"},
	"more":   {"", "<rule> or m = 2", "n mod m = 0", "<rule> or m = 2\nn mod m = 0"},
}

// equations is for solving a level, order, indexes and roots.
var equations = puzzletest.Grammar{
	"x": {"a", "b", "c"},
	"k": {"1", "2", "3", "5", "6", "12", "60", "100"},
	"equation": {
		"a^2 + b^2 = c^2", "a^2 - <k> * b^2 = c", "a * b = <k> * c", "a^3 + b^3 = c^3 + <k>", "1/a + 1/b = <k>/c",
		"1/a + 1/b + 1/c = 1/<k>", "a/b + b/c = <k>", "a * b + b * c + c * a = 10 * <k>^2", "a^2 + a * b = c^2 - <x>",
		"square(a + b) and square(b + c)", "square(a + b) and square(a - b) and square(<k> * c + <x>)",
		"a * b * c = 12 * <k> * (a + b + c)", "(a - b) * (a + <x>) = <k> * c", "<x> * <x> - <x> * <x> = <k>",
		"a + b + c = 100 and a^2 + b^2 <= c^2", "a^2 + b^2 + c^2 = 50 * <k> + 1", "a * (a + 1) + b * (b + 1) = 2c^2",
		"a^4 - b^3 = <k> * c^3 + <x>", "(90 - a)^3 + (b + <k>)^2 * b = c^3",
		"a * isqrt(a) * (a div 3) >= b^3 - c > 9000",
		"(a * b + <k>) div c = a + b", "abs(a^2 - b * c) = <k>", "isqrt(abs(a * b)) + <k> = 2c and a = 3b",
	},
	"order":  {"", "a <= b <= c", "a < b < c", "a > b > c", "a + <k> <= b", "<x> != <x>", "gcd(a, b) = 1"},
	"values": {"1..70", "0..66", "-35..35", "3..80", "10^9..10^9 + 66", "[3i for i in 1..30]"},
	"puzzle": {
		"find a, b, c in <values>\n<equation>\n<order>",
		"find a, b in 1..25; find c in -700..1500\n<equation>\n<order>",
		"find a, b, c, d in 1..30\n<side> = <other>\n<order>",
	},
	"side":  {"a^3 + b^3", "a^2 + <k> * b^2", "a * b", "a^2 - b^3"},
	"other": {"c^3 + d^3", "c^2 + d^2 + <k>", "c * d + c", "c^2 * d"},
}

// chains is for the sweep, the census and running totals.
var chains = puzzletest.Grammar{
	"k": {"1", "2", "3", "4", "6", "9"},
	"rule": {
		"a != b for a, b in adjacent(v)", "a + b <= <k> for a, b in around(v, 2)", "sum(v) = <k>", "sum(v) mod 3 = 1",
		"sum(v[1..i]) <= i for i in 1..10", "sum(v[1..i]) >= i div 2 for i in 1..10", "a <= b for a, b in adjacent(v)",
		"v[i] + v[i + 1] != v[i + 2] for i in 1..8", "count(e = 1 for e in v) <= <k>", "v[1] * v[10] != 2",
		"sum(i * v[i] for i in 1..10) = 5 * <k>", "count(a < b for a, b in adjacent(v)) = <k>",
		"v[i] = count(e = i - 1 for e in v) for i in 1..3", "count(e = j for e in v) >= v[j + 1] + 1 for j in 0..2",
		"v[i] = count(e = i - 1 for e in v[4..10]) - 1 for i in 1..3", "helper h in 0..2\nv[h + 1] = v[10]",
	},
	"puzzle": {"find v[10] in <values>\n<rule>\n<rule>\n<rule>\n<symmetry>"},
	"values": {"0..2", "0..1", "{0, 1, 3}"},
	// No rule speaks of w, so these always hold.
	"symmetry": {"", "", "", "find w[5] in 0..1\nsymmetry reorder(w)"},
}

// selections is for quotas.
var selections = puzzletest.Grammar{
	"k":      {"1", "2", "3", "5", "7", "11"},
	"weight": {"i", "i * i", "(i * <k>) mod 13 - 4", "(<k> - i)", "i mod 3", "i * 10^15"},
	"total":  {"sum(<weight> for i in 1..12 if use[i])", "sum(<weight> for i in 3..11 if use[i]) + extra"},
	"rule": {
		"<total> <= 6 * <k>", "<total> >= 9 * <k>", "<total> = 20 + <k>", "<total> in {10, 25, 26, 40}",
		"<total> != 30", "minimize <total>", "maximize <total>",
	},
	"puzzle": {"find use[12] in bool\nfind extra in 0..2\ncount(use) = <k>\n<rule>\n<rule>"},
}

// covers is for exact covers, whose items may be optional, and whose options may be repeated or empty.
var covers = puzzletest.Grammar{
	"k":      {"1", "2", "3", "5", "7"},
	"once":   {"= 1", "= 1", "<= 1"},
	"covers": {"(i * <k>) mod 7", "(i div 2) mod 7", "(i * i + <k>) mod 9"},
	"puzzle": {`find use[16] in bool
		let items(i) = {<covers>, <covers>}
		count(use[i] for i in 1..16 if item in items(i)) = 1 for item in 1..3
		count(use[i] for i in 1..16 if item in items(i)) <once> for item in 4..5
		count(use[i] for i in 1..16 if item in items(i)) <= 1 for item in {0, 6, 7, 8}
		<more>`},
	"more": {"", "", "not use[<k>]", "use[<k>] or use[16]"},
}

// stories is for branching by steps, the branches of an `if`, and `iff`.
var stories = puzzletest.Grammar{
	"k":    {"1", "2", "3"},
	"move": {"at[i] + 1", "at[i] - 1", "at[i]", "<k>", "4 - at[i]", "(at[i] + <k>) mod 5"},
	"rule": {
		"count(go) = <k> + 2", "at[9] = <k>", "count(a = <k> for a in at) = 2",
		"not (a and b) for a, b in adjacent(go)",
		"go[i] iff (at[i] < <k> or at[i + 1] = <k>) for i in 2..4", "at[i + 1] != count(go[1..i]) for i in 5..8",
		"helper slack[8] in 0..1\nat[i] + slack[i] != <k> + 1 for i in 1..8",
	},
	"kind": {"find", "helper"},
	"puzzle": {`find go[8] in bool
		<kind> at[9] in 0..4
		at[1] <= <k>
		at[i + 1] = if go[i] then <move> else <move> for i in 1..8
		<rule>`},
}

// tours is for the graded sweep. A sum is also held at totals that are not its best.
var tours = puzzletest.Grammar{
	"k":    {"1", "2", "3", "5"},
	"leg":  {"abs(a - b)", "(a * b + <k>) mod 7", "(a - <k>) * b", "(a > b)", "max(a, b, <k>)"},
	"cost": {"sum(<leg> for a, b in adjacent(v))", "sum(<leg> for a, b in around(v, 2))", "v[<k>] - 2 * v[6] + w"},
	"aim": {
		"minimize <cost>", "maximize <cost>", "minimize <cost>\nmaximize <cost>", "<cost> = <k> + 4", "<cost> = 0",
	},
	"rule":     {"distinct(v)", "distinct(v)\nv[<k>] < v[6]", "a != b for a, b in adjacent(v)\nsum(v) = 6 + <k>"},
	"symmetry": {"", "find u[3] in 0..1\nsymmetry reorder(u)"},
	"puzzle":   {"find v[6] in 1..6\nfind w in 0..1\n<rule>\n<aim>\n<symmetry>"},
}

func TestOptimisationsChangeNoResult(t *testing.T) {
	for name, grammar := range map[string]puzzletest.Grammar{
		"arrangements": arrangements, "numerals": numerals, "equations": equations, "chains": chains, "covers": covers,
		"selections": selections, "stories": stories, "tours": tours,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			rapid.Check(t, agreesWithPlainLoops(grammar, name == "chains" || name == "covers" || name == "stories"))
		})
	}
}

func agreesWithPlainLoops(g puzzletest.Grammar, onGiniToo bool) func(*rapid.T) {
	return func(t *rapid.T) {
		p := drawPuzzle(t, g)
		solve := func(listing store.Listing, on engine.Kind, techniques core.Techniques) *run.Result {
			r, err := run.Run(context.Background(), p, run.Options{
				Settings: engine.Settings{Engine: on, Jobs: 2, Techniques: techniques},
				Demand:   run.Demand{Listing: listing, Sizes: true},
			})
			if err != nil {
				t.Fatalf("%v\n%+v\n%s", err, techniques, p.Source.File())
			}
			return r
		}
		for _, listing := range []store.Listing{store.CountOnly, store.All} {
			plain := solve(listing, engine.Search, puzzletest.Plain("Plan", "BitTricks"))
			agrees := func(on engine.Kind, techniques core.Techniques) {
				if got, want := summary(p, solve(listing, on, techniques)), summary(p, plain); got != want {
					t.Fatalf("got %.300s\nwant %.300s\n%s %+v\n%s", got, want, on, techniques, p.Source.File())
				}
			}
			agrees(engine.Search, core.Techniques{})
			agrees(engine.Search, puzzletest.Techniques(t))
			if !plain.Solutions.Within(1000) {
				break
			} else if onGiniToo && listing == store.All && plain.Solutions.Within(300) {
				agrees(engine.SAT, puzzletest.Techniques(t))
				agrees(engine.Auto, puzzletest.Techniques(t))
				agrees(engine.Search, core.Techniques{NoPlan: true, NoSweep: true, Eager: true})
			}
		}
	}
}
