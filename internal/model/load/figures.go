package load

import (
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/teaser/teaser/internal/core"
	"github.com/teaser/teaser/internal/model/eval"
	"github.com/teaser/teaser/internal/model/syntax"
)

// This file finds how to draw what no `draw` statement speaks of.

// Figures returns those that are drawn, the rings, and the written sums.
func (p *Puzzle) Figures() []Figure {
	figures := slices.Clone(p.Drawn)
	for _, ring := range p.Rings() {
		var f Figure
		f.polygon(ring, len(ring))
		f.spread()
		figures = append(figures, f)
	}
	for _, s := range p.File.Stmts {
		if f, isSum := p.writtenSum(s); isSum {
			figures = append(figures, f)
		}
	}
	return figures
}

// Rings returns the variables of each list that is drawn as a ring because a symmetry turns it round.
func (p *Puzzle) Rings() (rings [][]int) {
	const least, most = 3, 40
	drawn := map[int]bool{}
	for _, f := range p.Drawn {
		for _, s := range f.Spots {
			drawn[s.Variable] = true
		}
	}
	for _, ring := range p.rings {
		if len(ring) < least || len(ring) > most || slices.ContainsFunc(ring, func(x int) bool { return drawn[x] }) {
			continue
		}
		rings = append(rings, ring)
		for _, x := range ring {
			drawn[x] = true
		}
	}
	return rings
}

// writtenSum sets out a rule that adds, subtracts or multiplies numerals.
func (p *Puzzle) writtenSum(s *syntax.Stmt) (_ Figure, isSum bool) {
	const mostRows, mostDigits = 12, 16
	e := s.Expr
	if s.Verb != syntax.Rule || e.Form != syntax.Chain || !slices.Equal(e.Ops, []string{"="}) {
		return Figure{}, false
	}
	worked, result := e.Args[0], e.Args[1]
	if len(worked.Args) == 0 || p.digitsOf(worked) != nil {
		worked, result = result, worked
	}
	signs := append([]string{""}, worked.Ops...)
	if worked.Form == syntax.Binary && (worked.Text == "*" || worked.Text == "/") {
		signs = []string{"", worked.Text}
	} else if worked.Form != syntax.Terms || len(worked.Args) > mostRows {
		return Figure{}, false
	}
	f, widest, hasNumeral := Figure{IsSum: true}, 0, false
	for row, numeral := range append(slices.Clip(worked.Args), result) {
		digits := p.digitsOf(numeral)
		if digits == nil || len(digits) > mostDigits {
			return Figure{}, false
		}
		for i, d := range digits {
			d.Point = Point{float64(i - len(digits)), float64(row) + 0.25*float64(row/len(worked.Args))}
			f.Spots, hasNumeral = append(f.Spots, d), hasNumeral || len(digits) > 1 && d.Variable >= 0
		}
		widest = max(widest, len(digits))
	}
	left, under := -float64(widest)-1, float64(len(signs))-0.375
	for row, sign := range signs {
		sign = strings.NewReplacer("*", "×", "/", "÷", "-", "−").Replace(sign)
		f.Spots = append(f.Spots, Spot{Point{left, float64(row)}, -1, sign})
	}
	f.Lines = [][2]Point{{{left - 0.4, under}, {-0.5, under}}}
	return f, hasNumeral
}

// digitsOf returns the letters and digits of a numeral, or nil if an expression is none.
func (p *Puzzle) digitsOf(e *syntax.Expr) (digits []Spot) {
	for _, c := range p.Source.Slice(e.Pos, e.End) {
		x := slices.IndexFunc(p.Arrays, func(a *Array) bool { return a.Decl.Text == string(c) && len(a.Vars) == 1 })
		switch {
		case '0' <= c && c <= '9':
			digits = append(digits, Spot{Variable: -1, Text: string(c)})
		case x < 0 || e.Form == syntax.Name && e.Decl != nil && e.Decl != p.Arrays[x].Decl:
			return nil
		default:
			digits = append(digits, Spot{Variable: p.Arrays[x].Vars[0]})
		}
	}
	return digits
}

// Offsets returns how far along its row each variable of a ragged picture was typed, in cell widths. It leaves out a
// picture whose rows all start in one column.
func (p *Puzzle) Offsets() map[int]float64 {
	offsets := map[int]float64{}
	for _, a := range p.Arrays {
		cells := p.CellsOf(a)
		if a.Decl.Dims != nil || a.Shape.Depth() != 2 || len(cells) == 0 ||
			eval.AsGrid(a.Shape).Outline() != eval.Ragged {
			continue
		}
		middles, pitch, starts, lastLine := make([]float64, len(cells)), math.Inf(1), map[int]bool{}, 0
		for i, cell := range cells {
			line, column := p.Source.Place(cell.Pos)
			word := strings.Fields(strings.NewReplacer(";", " ", "}", " ").Replace(
				p.Source.Text[cell.Pos:min(int(cell.Pos)+40, len(p.Source.Text))]))[0]
			if middles[i] = float64(column) + float64(utf8.RuneCountInString(word))/2; line == lastLine {
				pitch = min(pitch, middles[i]-middles[i-1])
			} else {
				starts[column], lastLine = true, line
			}
		}
		firstLine, _ := p.Source.Place(cells[0].Pos)
		for i := 0; len(starts) > 1 && lastLine-firstLine+1 >= int(a.Shape.Width()) && i < len(cells); i++ {
			offsets[a.Vars[i]] = math.Round(2*(middles[i]-slices.Min(middles))/min(pitch, 100)) / 2
		}
	}
	return offsets
}

// Boxes numbers, from 1, the parts of a grid that each hold different values: its variables that all differ and are
// in no one row or column, if such parts just cover it.
func (p *Puzzle) Boxes() map[int]int {
	boxes, count, rules := map[int]int{}, 0, p.Problem(p.Clues).Roots()
	for _, a := range p.Arrays {
		if a.Shape.Depth() != 2 || len(a.Vars) == 0 || len(a.Vars)%int(a.Shape.Width()) != 0 {
			continue
		}
		own, width := map[int]int{}, len(a.Vars)/int(a.Shape.Width())
		for _, rule := range rules {
			if rule.Op != core.Distinct {
				continue
			}
			if vars := core.Support(rule); isBox(vars, a.Vars[0], width, len(a.Vars)) &&
				!slices.ContainsFunc(vars, func(x int) bool { return own[x] > 0 }) {
				count++
				for _, x := range vars {
					own[x] = count
				}
			}
		}
		if len(own) == len(a.Vars) {
			maps.Copy(boxes, own)
		}
	}
	return boxes
}

// isBox reports whether some variables are a part of a grid that hangs together, and is no mere row or column.
func isBox(vars []int, first, width, size int) bool {
	if len(vars) == size || len(vars) == 0 || vars[0] < first || vars[len(vars)-1] >= first+size {
		return false
	}
	rows, columns, reached := map[int]bool{}, map[int]bool{}, vars[:1:1]
	for i := 0; i < len(reached); i++ {
		x := reached[i]
		rows[(x-first)/width], columns[(x-first)%width] = true, true
		for _, y := range vars {
			touches := x-y == width || y-x == width || (x-y == 1 || y-x == 1) && (x-first)/width == (y-first)/width
			if touches && !slices.Contains(reached, y) {
				reached = append(reached, y)
			}
		}
	}
	return len(reached) == len(vars) && len(rows) > 1 && len(columns) > 1
}
