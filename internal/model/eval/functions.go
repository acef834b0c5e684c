package eval

import (
	"slices"
	"strings"

	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/internal/model/value"
)

// Function is a built-in function.
type Function struct {
	Least, Most int // arguments; Most is -1 for any number
	Result      Result
	// Apply takes defined arguments. Unless Result is Arranged, they are constant and unspoilt too.
	Apply func(args []value.Value) value.Value
}

// Result says how a function treats undefined values.
type Result uint8

const (
	// Computed functions are undefined if anything in their arguments is.
	Computed Result = iota
	// Judged functions are truth-valued: false if anything in their arguments is undefined.
	Judged
	// Arranged functions move elements about without reading them.
	Arranged
)

// Functions is every built-in function, by name.
var Functions = map[string]Function{
	syntax.ForAll: {1, 1, Judged, all},
	syntax.Keyed:  {2, 2, Arranged, keyed},

	"sum":      {1, -1, Computed, fold("+", zero)},
	"product":  {1, -1, Computed, fold("*", one)},
	"min":      {1, -1, Computed, extreme(-1)},
	"max":      {1, -1, Computed, extreme(1)},
	"all":      {1, -1, Judged, all},
	"any":      {1, -1, Judged, func(args []value.Value) value.Value { return value.Bool(count(args).Sign() > 0) }},
	"distinct": {1, -1, Judged, distinct},
	"same":     {1, -1, Judged, same},
	"count":    {1, -1, Computed, count},
	"len":      {1, 1, Arranged, length},

	"abs":       {1, 1, Computed, func(args []value.Value) value.Value { return abs(Numeric(args[0])) }},
	"numerator": {1, 1, Computed, func(args []value.Value) value.Value { return value.Big(Numeric(args[0]).Big()) }},
	"denominator": {
		1, 1, Computed, func(args []value.Value) value.Value { return value.Big(Numeric(args[0]).Rat().Denom()) },
	},
	"gcd":       {1, -1, Computed, ofWholes(true, gcd)},
	"lcm":       {1, -1, Computed, ofWholes(true, lcm)},
	"divisors":  {1, 1, Computed, ofNaturals(divisors)},
	"isqrt":     {1, 1, Computed, ofNaturals(isqrt)},
	"factorial": {1, 1, Computed, ofNaturals(factorial)},
	"choose":    {2, 2, Computed, ofWholes(false, choose)},

	"floor":     {1, 1, Computed, ofNumber(floor)},
	"ceil":      {1, 1, Computed, ofNumber(ceil)},
	"frac":      {1, 1, Computed, ofNumber(func(x value.Value) value.Value { return value.Sub(x, floor(x)) })},
	"round":     {1, 2, Computed, round},
	"sqrt":      {1, 1, Computed, ofNumber(sqrt)},
	"factors":   {1, 1, Computed, ofNaturals(factors)},
	"congruent": {3, 3, Judged, congruent},
	"carry":     {2, 2, Computed, carry},

	"date":          {3, 3, Computed, ofWholes(false, date)},
	"year":          {1, 1, Computed, ofDay(func(d civil) value.Value { return d.year })},
	"month":         {1, 1, Computed, ofDay(func(d civil) value.Value { return value.Int(int64(d.Month())) })},
	"day":           {1, 1, Computed, ofDay(func(d civil) value.Value { return value.Int(int64(d.Day())) })},
	"weekday":       {1, 1, Computed, ofDay(weekday)},
	"days_in_month": {2, 2, Computed, ofWholes(false, daysInMonth)},
	"age":           {2, 2, Computed, ofWholes(false, age)},

	"whole":      {1, 1, Judged, property(func(value.Value) bool { return true })},
	"even":       {1, 1, Judged, property(func(n value.Value) bool { return n.Big().Bit(0) == 0 })},
	"odd":        {1, 1, Judged, property(func(n value.Value) bool { return n.Big().Bit(0) == 1 })},
	"prime":      {1, 1, Judged, property(isPrime)},
	"square":     {1, 1, Judged, property(isSquare)},
	"cube":       {1, 1, Judged, property(isCube)},
	"triangular": {1, 1, Judged, property(isTriangular)},

	"number":     {1, -1, Computed, ofWholes(true, decimal.number)},
	"digit":      {2, 2, Computed, ofNaturals(decimal.digit)},
	"digitsum":   {1, 1, Computed, ofNaturals(decimal.digitSum)},
	"digits":     {1, 2, Computed, ofNaturals(decimal.digits)},
	"ndigits":    {1, 1, Computed, ofNaturals(decimal.digitCount)},
	"reverse":    {1, 1, Arranged, reverse},
	"palindrome": {1, 1, Judged, palindrome},
	"join":       {1, -1, Computed, func(args []value.Value) value.Value { return ofNaturals(join)(flat(args)) }},

	"rows":         {1, 1, Arranged, ofGrid(Grid.rows)},
	"cols":         {1, 1, Arranged, ofGrid(Grid.cols)},
	"diagonals":    {1, 1, Arranged, ofGrid(Grid.diagonals)},
	"lines":        {1, 1, Arranged, ofGrid(Grid.lines)},
	"across":       {1, 1, Arranged, ofGrid(func(g Grid) [][]value.Value { return g.entries(0, 1) })},
	"down":         {1, 1, Arranged, ofGrid(func(g Grid) [][]value.Value { return g.entries(1, 0) })},
	"pandiagonals": {1, 1, Arranged, ofGrid(Grid.pandiagonals)},
	"blocks":       {3, 3, Arranged, parts(true)},
	"windows":      {3, 3, Arranged, parts(false)},
	"cells": {
		1, 1, Arranged, func(args []value.Value) value.Value {
			return value.NewList(value.Flatten(nil, Collection(args[0])))
		},
	},
	"places":     {1, 1, Arranged, places},
	"keys":       {1, 1, Arranged, keysOf},
	"neighbours": {2, 2, Arranged, near(false)},
	"touching":   {2, 2, Arranged, near(true)},
	"connected":  {1, 2, Judged, connected},
	"circuit":    {1, 1, Judged, circuit},
	"runs":       {1, 1, Computed, runs},

	"union":        {1, -1, Computed, union},
	"intersection": {1, -1, Computed, intersection},
	"disjoint":     {1, -1, Judged, disjoint},
	"difference":   {2, 2, Computed, difference},
	"subset": {
		2, 2, Judged, func(args []value.Value) value.Value { return value.Bool(difference(args).Width() == 0) },
	},

	"spelt":    {1, 1, Computed, ofNaturals(spelt)},
	"ordinal":  {1, 1, Computed, ofNaturals(ordinal)},
	"roman":    {1, 1, Computed, ofNaturals(roman)},
	"alphabet": {1, 1, Computed, alphabet},
	"upper":    {1, 1, Computed, ofText(strings.ToUpper)},
	"lower":    {1, 1, Computed, ofText(strings.ToLower)},
	"word":     {1, -1, Computed, word},

	"subsets":      {1, 2, Computed, subsets},
	"multisets":    {2, 2, Computed, multisets},
	"permutations": {1, 2, Computed, permutations},

	"first":    {1, 1, Arranged, end(func(int) int { return 0 })},
	"last":     {1, 1, Arranged, end(func(length int) int { return length - 1 })},
	"pairs":    {1, 1, Arranged, pairs},
	"adjacent": {1, 1, Arranged, adjacent},
	"around":   {2, 2, Arranged, around},
	"zip":      {2, -1, Arranged, zip},
	"sorted":   {1, 1, Computed, sorted},
	"set": {
		1, 1, Computed, func(args []value.Value) value.Value { return value.NewSet(Collection(args[0]).Items()) },
	},
	"increasing": {1, -1, Judged, increasing},
	"position":   {2, 2, Computed, position},
	"argmin":     {1, 1, Computed, argExtreme(-1)},
	"argmax":     {1, 1, Computed, argExtreme(1)},
}

// Arity lists the functions for the resolver.
func Arity() map[string][2]int {
	arity := map[string][2]int{}
	for name, f := range Functions {
		if name != syntax.ForAll && name != syntax.Keyed {
			arity[name] = [2]int{f.Least, f.Most}
		}
	}
	return arity
}

// Spoiler returns an undefined value that keeps f from being applied to args.
func (f Function) Spoiler(args []value.Value) (value.Value, bool) {
	for _, arg := range args {
		if bad, spoilt := arg.Spoilt(); spoilt && (f.Result != Arranged || arg.Kind() == value.Undefined) {
			return bad, true
		}
	}
	return value.Value{}, false
}

// Of is Apply for arguments that may be undefined.
func (f Function) Of(args []value.Value) value.Value {
	bad, spoilt := f.Spoiler(args)
	switch {
	case !spoilt:
		return f.Apply(args)
	case f.Result == Judged:
		return value.Bool(false)
	}
	return bad
}

func flat(args []value.Value) []value.Value {
	if !slices.ContainsFunc(args, func(v value.Value) bool { return !v.IsNumeric() }) {
		return args
	} else if len(args) == 1 && args[0].IsCollection() && args[0].Depth() == 1 {
		return Collection(args[0]).Items()
	}
	var items []value.Value
	for _, arg := range args {
		CheckLength(arg.Size())
		items = value.Flatten(items, arg)
	}
	return items
}

// operands flattens lists, and leaves a set whole unless it is the only argument.
func operands(args []value.Value) []value.Value {
	var items []value.Value
	var walk func(vs []value.Value)
	walk = func(vs []value.Value) {
		for _, v := range vs {
			if v.Kind() == value.List {
				walk(Collection(v).Items())
			} else {
				items = append(items, v)
			}
		}
	}
	walk(Spread(args))
	for _, item := range items {
		checkComparable(items[0], item, false)
	}
	return items
}

// Spread returns the elements of a lone collection, or else the arguments themselves.
func Spread(args []value.Value) []value.Value {
	if len(args) == 1 && (args[0].IsCollection() || args[0].Kind() == value.Word) {
		return Collection(args[0]).Items()
	}
	return args
}

func fold(op string, start value.Value) func([]value.Value) value.Value {
	return func(args []value.Value) value.Value {
		total := start
		for _, v := range flat(args) {
			total = Arithmetic(op, total, v)
		}
		return total
	}
}

func extreme(sign int) func([]value.Value) value.Value {
	return func(args []value.Value) value.Value {
		items := flat(Spread(args))
		if len(items) == 0 {
			return value.Fault("an empty list has no least or greatest element")
		}
		best := slices.MaxFunc(items, func(a, b value.Value) int { return sign * order(a, b) })
		if best.IsNumeric() {
			return Numeric(best)
		}
		return best
	}
}

func count(args []value.Value) value.Value {
	n := int64(0)
	for _, v := range flat(args) {
		if v.Kind() != value.Truth {
			Reject("expected things that are true or false, as in `x > 0 for x in xs`, but here is %s", v.Describe())
		}
		n += v.Ordinal()
	}
	return value.Int(n)
}

func all(args []value.Value) value.Value {
	return value.Bool(value.Equal(count(args), value.Int(int64(len(flat(args))))))
}

func distinct(args []value.Value) value.Value {
	items := operands(args)
	return value.Bool(value.NewSet(items).Width() == int64(len(items)))
}

func same(args []value.Value) value.Value {
	return value.Bool(value.NewSet(operands(args)).Width() <= 1)
}
