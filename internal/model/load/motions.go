package load

import (
	"slices"

	"github.com/teaser/teaser/internal/model/eval"
	"github.com/teaser/teaser/internal/model/value"
)

// motion is a rotation or reflection of a grid.
type motion struct {
	name       string
	reflection bool
	to         func(r, c int) (int, int)
}

type squareMotion struct {
	name                   string
	transpose, down, right bool // then flip top to bottom, and left to right
}

func (m squareMotion) on(g eval.Grid) motion {
	return motion{m.name, m.transpose != (m.down != m.right), func(r, c int) (int, int) {
		if m.transpose {
			r, c = c, r
		}
		if m.down {
			r = len(g) - 1 - r
		}
		if m.right {
			c = len(g[0]) - 1 - c
		}
		return r, c
	}}
}

var squareMotions = []squareMotion{
	{"the left-right mirror", false, false, true},
	{"the top-bottom mirror", false, true, false},
	{"the half turn", false, true, true},
	{"the quarter turn clockwise", true, false, true},
	{"the quarter turn anticlockwise", true, true, false},
	{"the mirror in the falling diagonal", true, false, false},
	{"the mirror in the rising diagonal", true, true, true},
}

// Motions of the triangular lattice, by sixths of a turn, then the same after the left-right mirror.
var (
	turnNames = [6]string{"", "the 60° turn clockwise", "the 120° turn clockwise", "the half turn",
		"the 120° turn anticlockwise", "the 60° turn anticlockwise"}
	mirrorNames = [6]string{"the left-right mirror", "the mirror in the line rising at 60°",
		"the mirror in the line rising at 30°",
		"the top-bottom mirror", "the mirror in the line falling at 30°", "the mirror in the line falling at 60°"}
)

// motions returns the rotations and reflections, but for the identity, that map a
// grid onto itself with holes going to holes.
func motions(g eval.Grid) []motion {
	var all []motion
	switch outline := g.Outline(); outline {
	case eval.Square, eval.Rectangle:
		for _, m := range squareMotions {
			if !m.transpose || outline == eval.Square {
				all = append(all, m.on(g))
			}
		}
	case eval.Triangle, eval.Hexagon:
		for sixths := range 6 {
			all = append(all, motion{mirrorNames[sixths], true, latticeMotion(g, true, sixths)})
			if sixths > 0 {
				all = append(all, motion{turnNames[sixths], false, latticeMotion(g, false, sixths)})
			}
		}
	}
	return slices.DeleteFunc(all, func(m motion) bool { return !m.fits(g) })
}

// latticeMotion works in coordinates scaled so that the centre and every turn of a cell are whole.
func latticeMotion(g eval.Grid, mirrored bool, sixths int) func(r, c int) (int, int) {
	cells, moment := 0, 0
	for r, row := range g {
		cells, moment = cells+len(row), moment+r*len(row)
	}
	centre := 6 * moment / cells
	return func(r, c int) (int, int) {
		x, y := 6*g.Across(r, c), 6*r-centre
		if mirrored {
			x = -x
		}
		for range sixths {
			x, y = (x-3*y)/2, (x+y)/2
		}
		r = (y + centre) / 6
		if (y+centre)%6 != 0 || r < 0 || r >= len(g) || (x+6*(len(g[r])-1))%12 != 0 {
			return -1, -1
		}
		return r, (x + 6*(len(g[r])-1)) / 12
	}
}

func (m motion) fits(g eval.Grid) bool {
	for r, row := range g {
		for c, cell := range row {
			r2, c2 := m.to(r, c)
			if r2 < 0 || c2 < 0 || c2 >= len(g[r2]) || (cell.Kind() == value.Hole) != (g[r2][c2].Kind() == value.Hole) {
				return false
			}
		}
	}
	return true
}

// pairs returns the cells of g, and the cell that each moves to.
func (m motion) pairs(g eval.Grid) (from, to []value.Value) {
	for r, row := range g {
		from, to = slices.Grow(from, (len(g)-r)*len(row)), slices.Grow(to, (len(g)-r)*len(row))
		for c, cell := range row {
			r2, c2 := m.to(r, c)
			if cell.Kind() != value.Hole {
				from, to = append(from, cell), append(to, g[r2][c2])
			}
		}
	}
	return from, to
}

func sameShape(a, b eval.Grid) bool {
	return slices.EqualFunc(a, b, func(x, y []value.Value) bool {
		return slices.EqualFunc(x, y, func(p, q value.Value) bool {
			return (p.Kind() == value.Hole) == (q.Kind() == value.Hole)
		})
	})
}
