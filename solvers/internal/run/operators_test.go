package run_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/teaser/teaser/internal/puzzletest"
	"github.com/teaser/teaser/solvers/internal/engine"
	"github.com/teaser/teaser/solvers/internal/run"
	"github.com/teaser/teaser/solvers/internal/store"
)

// operations has a truth for each operator and function, over x, y and z. g is a grid made of them.
var operations = strings.Split(strings.TrimSpace(`
x + y = z
sorted(digits(x, 2) + digits(y)) = [0, z, z]
reverse(digits(5x, y mod 3)) != digits(z) + [1]
distinct(digits(7x) + [y, z])
len(digits(x, y mod 3) + digits(z)) = 3
x - y < z
-x >= y
x * y = z
x * x > y
x / y = z
x / y <= 1 / z
x div y = z
x mod y = z
x mod x = z
x mod 3 = y div -2
x ^ min(max(y, -2), 3) = z
2 ^ (x mod 5) > y
x != y
x < y <= z
x in [y, z]
x not in {y, 3}
x in y..z
x divides y
x = y and y < z
x = y or y < z
x = y xor y < z
x = y implies y < z
(if x < y then x else 1 / z) = y
(x < y) + (y < z) = 1
[x, y, z][y] = z
[x, y] < [y, z]
[x] + [y] = [y, z]
{x, y} = {y, z}
[x, y, z][2..3] = [z, x]
g[x, y] = z
sum(x, y, z) = 3
sum(e for e in [x, y] if e > z) = y
product(x, y, 2) = z
min(x, y) = z
max(e for e in [x, y] if e != z) = y
all(e > z for e in [x, y])
any(e = z for e in [x, y])
distinct(x, y, z)
distinct(x, x)
distinct(x / y, z, 1)
same(x, y + 1, z)
count(e < z for e in [x, y]) = 1
len({x, y, z}) = 2
abs(x - y) = z
numerator(x / y) = z
denominator(x / y) = z
gcd(x, y) = z
lcm(x, y) >= z
isqrt(x) = y
sum(divisors(x mod 40 - 2)) > y + z
count(d > y for d in divisors(x mod 13 * (z mod 5))) = 2
factorial(x mod 7 - 1) = y
choose(x mod 9 - 1, y) = z
whole(x / y)
even(x / y)
odd(x + y)
prime(x + y)
square(x * y)
cube(x - y)
triangular(x + y)
number([x, y]) > z
digit(x, y) = z
digitsum(x) = y
y in digits(x)
digits(x, 2) = [y, z]
ndigits(x) = y
reverse(x) >= y
reverse([x, y]) = [z, x]
palindrome(x + y)
palindrome([x, y, z])
join(x, y) > z
same(sum(r) for r in rows(g))
increasing(cols(g)[1])
distinct(sum(d) for d in diagonals(g))
count(sum(l) > z for l in lines(g)) = 2
across(g)[1] < down(g)[1]
any(same(d) for d in pandiagonals(g))
sum(blocks(g, 1, 2)[2]) = y
max(windows(g, 2, 1)[2]) = z
cells(g)[3] = y
any(g[p] = 3 for p in places(g))
sum(g[q] for q in neighbours(g, [1, 1])) = x
all(a != b for a, b in pairs([x, y, z]))
all(a <= b for a, b in adjacent([x, y, z]))
any(a + b = 3 for a, b in around([x, y, z], 2))
any(a = b for a, b in zip([x, y], [y, z]))
sorted([x, y, z]) = [y, z, x]
set([x, y]) != {z}
position([x, y], z) = 2
argmin([x, y, z]) = 2
argmax([x, y, 1 / z]) = x
first([x, y]) < last([x, z])
floor(x / y) = z
ceil(x / y) = z
frac(x / y) = 1 / z
round(x / y) = z
round(x / y, z mod 3 - 1) > z
sqrt(x / y) <= z
z in factors(x mod 50 + y mod 3 - 1)
congruent(x, y, z)
x / 2 ≡ y (mod z)
carry([x, y, 9], z mod 3) = 1
date(x, y, z) mod 2 = 0
year(x + 364) + month(y + 58) + day(z) = 5
weekday(x) = y
days_in_month(x + 1897, y) = 28 + z mod 2
age(x + 1153, y + 1518) = z mod 2
sum(g[q] for q in touching(g, [x mod 3, 1])) > y
sum(g[q] for q in neighbours(g, [1, y mod 4])) > x
connected(p for p in places(g) if g[p] > 0)
connected([[x, 1], [y, z], [1, 1]])
connected({x, y, z}, [[0, 1], [x, 3], [2, 1]])
circuit([x, y, z])
runs([x, y, z, x]) = [1, 2]
union([x], {y, 1}) = {z, 1}
len(union({e, 0} for e in [x, y] if e > z)) = 2
intersection([x, y], {y, z}, [z, x, 0]) = {z}
len(intersection([e, 1] for e in [x, y] if e > z)) = 1
disjoint([x, x], [y], {z, 3})
difference([x, y, 1], [z]) = {1, x}
subset([x, 1 / y], [z, 1])
digits(x, base: 3)[2] = y
digits(x, 2, base: 2) = [y, z]
ndigits(x, base: 10^18) = y
digit(x, y, base: 2 + z mod 3) = 1
digitsum(x, base: z mod 4) = y
number([x, y], base: 4) > z
reverse(x, base: 2) >= y
palindrome(x + y, base: z mod 4)
len(spelt(x mod 30 - 1)) = y + 3
spelt(x mod 9) < ordinal(y mod 5)
roman(x mod 7)[y] = "I"
roman(x mod 9)[y..z] + "V" in "IIV"
alphabet(first(upper(spelt(x mod 5)))) > alphabet(last(lower(roman(y mod 6))))
word(["a", "b", ""][e] for e in [x, y]) = "ab"[1..z mod 3]
min(spelt(x mod 4), roman(y mod 3), "three") >= max(spelt(z mod 3))
distinct(spelt(x mod 3), spelt(y mod 4), ["one", "ten"][z])
sorted([spelt(x mod 4), spelt(y mod 4), roman(z mod 3)])[2] = "one"
[c for c in spelt(x mod 8) if c != "e"][y] = "n"
position("abca", ["a", "c", "ab"][x]) = y
len(intersection(spelt(x mod 6), "net")) = y
{1, 2} in subsets([x mod 3, y mod 3], z mod 3)
len(permutations([x mod 2, y mod 2, 1])) = len(multisets({x mod 2, 1}, 2))
digits(x)[y] = z
digits(x, y mod 4) = [0, z]
digits(x) + [z] = reverse(digits(y) + digits(z))
digits(x) < digits(y)
[e for e in [x, y, z] if e > 0][2] = z
[e for e in {x, y, z}][2] = y
[[a, b] for a in {y, x} for b in {z, 1}][2] = [x, z]
[e > 1 for e in [x, y] if e != z][2] + 1 = 1
sorted({x, y, z}) = [y, x]
first({x, y}) + last(digits(z)) = 1
[x, y, z][x..y] = [y, z]
len(digits(x)[y..z]) = 0
number([digits(x), digits(y)]) mod 3 = z
any(a > b for a, b in zip(digits(x), y mod 4..2))
sum(a * b for a, b in adjacent(e for e in [x, y, z] if e mod 2 = 1)) mod 3 = 0
position([e for e in [x, y, z] if e != 0], z) = 2
argmin(e for e in [x, y, z] if e < 3) = 2
palindrome(e for e in [x, y, z] if e >= 0)
len(around([x, y], z mod 2 + 1)[1]) = y
{0: 3, 2: x, 3: 1}[y] = z
{-1: 5, 0: 2, 1: z}[x] > y
{[0, 1]: 1, [3, 0]: 2, [2, 1]: z}[[x, y]] = z
{[0, 1]: [1, x], [3, 0]: [2]}[x, y][2] = z
{"zero": 1, "two": y}[spelt(x mod 3)] = z
{{0, 1}: 1, {2}: 3}[{x, y}] = z
{0: true, 3: y > 0}[x] + 1 = z
{0: 1, 1: y, 2: z}[0..x mod 3] = [1, z]
keys({x mod 2: y, 2: z})[1] = z
position({0: x, 3: y}, z) = 3
argmax({"a": x, "b": y}) = "b"
circuit({0: x, 1: y, 3: z})
[[e > 0 for e in [x, y] if e != z], [true]][1, 2] + 1 = 1
sorted(digits(x) + digits(y)) = [0, 3]
sorted([x, y, z]) = [1, 1, 3]
distinct(digits(x) + [y] + digits(z))
ways { find a, b in 0..x mod 4; a + b = y } > z
ways { find a[y mod 3] in 1..x mod 4; symmetry reorder(a) } = z
answers { find a in 1..6 / (y mod 3); x mod a = 0; answer a } = {1, z}
all(ways { find a in 0..2; a < e and g[1, 1] != a } = 1 for e in [y, z])
sum(k * x mod (y + k) for k in 1..20) > z
count(k * k <= x + y * k for k in -30..30 if k mod 3 != z) mod 2 = 0
any(k divides x and k > y + 9 for k in -3..40)
all(if k > y then k != x else gcd(k, z) < 4 for k in 0..50)
len([k for k in 1..30 if k ^ 2 div 7 = x or abs(k - y) = z]) = 2
min(max(k, x) * y for k in 1..12 if prime(k + z)) > 2
any(a = b for a in 1..x mod 4 for b in 1..6 / y)
sum(a * b for a, b in zip([x, y], [z, 1 / x])) > 0`), "\n")

// The domains of x, y and z: with holes, across zero, of one value, and at the limits.
var operandDomains = [][3]string{
	{"-2..3", "-2..3", "-1..3"},
	{"{-4, 0, 3, 12, 121}", "{-4, 0, 1, 3}", "{-4, 0, 3, 4}"},
	{"{2}", "0..3", "{1}"},
	{"{-10^18, -1, 10^18 - 1, 10^18}", "{-10^18, 0, 2, 10^18}", "{-10^18, 0, 1, 10^18}"},
}

func TestEveryFunctionHasARow(t *testing.T) {
	all := strings.Join(operations, "\n")
	for _, name := range puzzletest.Uncalled(all) {
		t.Errorf("no operation calls %s", name)
	}
}

// Each operation is written out, split into cases where it needs that, and also computed.
func TestOperations(t *testing.T) {
	t.Parallel()
	for _, operation := range operations {
		t.Run(operation, func(t *testing.T) {
			for i, d := range operandDomains {
				if testing.Short() && i > 0 {
					break
				}
				for _, context := range []string{"%s", "not (%s)", "find b in bool; b iff (%s)"} {
					text := fmt.Sprintf("find x in %s; find y in %s; find z in %s; let g = [[x, y], [z, x]]\n"+context,
						d[0], d[1], d[2], operation)
					checkEachWay(t, text)
				}
			}
		})
	}
}

func checkEachWay(t *testing.T, text string) {
	t.Helper()
	want, all := bruteForce(t, puzzletest.Load(t, text)), run.Demand{Listing: store.All}
	for _, kind := range engines {
		want.check(t, run.Options{Settings: engine.Settings{Engine: kind, Jobs: 1}, Demand: all})
	}
	want.computed(t).check(t, run.Options{Settings: engine.Settings{Engine: engine.Search, Jobs: 1}, Demand: all})
}
