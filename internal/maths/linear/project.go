package linear

import (
	"maps"
	"slices"

	"github.com/teaser/teaser/internal/maths/exact"
)

// Project takes rows that are each at most 0 over whole numbers, and returns rows that follow from
// them, with no column but one (Fourier, 1827; Motzkin, 1936). Once work runs out it returns none.
func Project(rows []Row, column int, work *int) []Row {
	for *work > 0 {
		rows = tightest(rows)
		next, found := cheapestColumn(rows, column)
		if !found {
			return rows
		}
		var rest, above, below []Row
		for _, row := range rows {
			switch row.Coef(next).Sign() {
			case 0:
				rest = append(rest, row)
			case 1:
				above = append(above, row)
			default:
				below = append(below, row)
			}
		}
		*work -= len(rows)
		rows = append(rest, cancelled(above, below, next, work)...)
	}
	return nil
}

// cancelled adds rows in pairs so that a column drops out. If one pair is an equation, the rows that it gives
// imply all the others. Leaving rows out only weakens the result, so they are kept to a bounded number.
func cancelled(above, below []Row, column int, work *int) (rows []Row) {
	const maxRows = 2000
	sum := func(a, b Row) Row {
		*work -= len(a.Terms) + len(b.Terms)
		return Combine(b.Coef(column).Neg(), a, a.Coef(column), b)
	}
	for _, a := range above {
		for i := 0; i < len(below) && *work > 0; i++ {
			row := sum(a, below[i])
			if len(row.Terms) == 0 && row.Const.Is(0) {
				rows = nil
				for _, other := range above {
					rows = append(rows, sum(other, below[i]))
				}
				for _, other := range below {
					rows = append(rows, sum(a, other))
				}
				return rows
			} else if len(rows) < maxRows {
				rows = append(rows, row)
			}
		}
	}
	return rows
}

// tightest puts each row in lowest terms, and keeps the strongest of those that differ only in their constants.
func tightest(rows []Row) (kept []Row) {
	place := map[string]int{}
	for _, row := range rows {
		if d := row.Divisor(); d.Sign() > 0 {
			row.Const = row.Const.CeilDiv(d).Mul(d)
			row = row.Over(d)
		}
		key := Row{Terms: row.Terms}.Key()
		if i, seen := place[key]; seen {
			kept[i].Const = kept[i].Const.Max(row.Const)
		} else {
			place[key], kept = len(kept), append(kept, row)
		}
	}
	return kept
}

// cheapestColumn returns the column, other than one, whose elimination makes the fewest rows.
func cheapestColumn(rows []Row, except int) (column int, found bool) {
	signs := map[int][2]int{}
	for _, row := range rows {
		for _, t := range row.Terms {
			counts := signs[t.Column]
			counts[exact.Bit(t.Coef.Sign() > 0)]++
			signs[t.Column] = counts
		}
	}
	delete(signs, except)
	if len(signs) == 0 {
		return 0, false
	}
	return slices.MinFunc(slices.Sorted(maps.Keys(signs)), func(a, b int) int {
		return signs[a][0]*signs[a][1] - signs[b][0]*signs[b][1]
	}), true
}
