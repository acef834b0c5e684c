package load

import (
	"math"
	"slices"

	"github.com/teaser/teaser/internal/model/eval"
	"github.com/teaser/teaser/internal/model/syntax"
	"github.com/teaser/teaser/internal/model/value"
)

// Figure is cells at points of the page, in cell widths across and down.
type Figure struct {
	Spots []Spot
	Lines [][2]Point
	IsSum bool
}

// Point is a place in a figure.
type Point struct{ X, Y float64 }

// Spot is a variable, or for -1 some text, at a point.
type Spot struct {
	Point
	Variable int
	Text     string
}

// maxDrawn bounds the cells of a figure.
const maxDrawn = 400

// onCircle returns the point that is a share of the way clockwise from the top.
func onCircle(share, radius float64) Point {
	sin, cos := math.Sincos(2 * math.Pi * share)
	return Point{radius * sin, -radius * cos}
}

func (f *Figure) put(x int, at Point) { f.Spots = append(f.Spots, Spot{Point: at, Variable: x}) }

func (f *Figure) join(a, b int) {
	f.Lines = append(f.Lines, [2]Point{f.Spots[a].Point, f.Spots[b].Point})
}

// polygon puts cells round so many corners, the first on a corner.
func (f *Figure) polygon(vars []int, corners int) {
	side, tilt := len(vars)/corners, 0.0
	if corners == 4 && side > 1 {
		tilt = -0.5 // a square stands on a side
	}
	for i, x := range vars {
		corner, along := float64(i/side)+tilt, float64(i%side)/float64(side)
		from, to := onCircle(corner/float64(corners), 1), onCircle((corner+1)/float64(corners), 1)
		f.put(x, Point{from.X + along*(to.X-from.X), from.Y + along*(to.Y-from.Y)})
	}
	for i := range vars {
		f.join(i, (i+1)%len(vars))
	}
}

func (f *Figure) star(tips, dips []int) {
	n := float64(len(tips))
	for i, x := range tips {
		f.put(x, onCircle(float64(i)/n, 1))
	}
	for i, x := range dips {
		f.put(x, onCircle((float64(i)+0.5)/n, math.Cos(2*math.Pi/n)/math.Cos(math.Pi/n)))
		f.join(i, (i+2)%len(tips))
	}
}

// spread scales the figure so that its nearest cells have a little room between them.
func (f *Figure) spread() {
	const room = 1.2
	nearest := math.Inf(1)
	for i, a := range f.Spots {
		for _, b := range f.Spots[:i] {
			nearest = min(nearest, math.Hypot(a.X-b.X, a.Y-b.Y))
		}
	}
	scale := func(p *Point) { p.X, p.Y = p.X*room/nearest, p.Y*room/nearest }
	for i := range f.Spots {
		scale(&f.Spots[i].Point)
	}
	for i := range f.Lines {
		scale(&f.Lines[i][0])
		scale(&f.Lines[i][1])
	}
}

func (l *loader) draw(s *syntax.Stmt) {
	f := &Figure{}
	for _, run := range s.Moves {
		var args []value.Value
		for _, e := range run[0].Args {
			args = append(args, l.Value(e, s))
		}
		if l.At(run[0].Pos); run[0].Text == "lines" {
			l.drawLines(f, args[0])
		} else {
			l.drawFigure(f, run[0].Text, args)
		}
	}
	f.spread()
	l.puzzle.Drawn = append(l.puzzle.Drawn, *f)
}

func (l *loader) cells(v value.Value) (vars []int) {
	for _, leaf := range value.Flatten(nil, v) {
		x, isVariable := l.Variable(leaf)
		if !isVariable || l.puzzle.Unknowns[x].Array.Helper {
			eval.Reject("a figure has cells, so it takes only unknowns from `find`, and lists of them")
		}
		vars = append(vars, x)
	}
	if len(vars) == 0 || len(vars) > maxDrawn {
		eval.Reject("a figure has from 1 to %d cells", maxDrawn)
	}
	return vars
}

func (l *loader) drawFigure(f *Figure, kind string, args []value.Value) {
	first := l.cells(args[0])
	switch kind {
	case "ring":
		f.polygon(first, len(first))
	case "wheel":
		if len(first) != 1 {
			eval.Reject("a wheel has one cell for its hub, and then its rim")
		}
		rim := l.cells(args[1])
		f.polygon(rim, len(rim))
		f.put(first[0], Point{})
		for i := range rim {
			f.join(i, len(rim))
		}
	case "star":
		dips := l.cells(args[1])
		if len(first) < 5 || len(dips) != len(first) {
			eval.Reject("a star has at least five tips, and then as many crossings")
		}
		f.star(first, dips)
	case "polygon":
		corners, isWhole := args[1].Int64()
		if !isWhole || corners < 3 || int64(len(first))%corners != 0 {
			eval.Reject("a polygon has at least three corners, whose number divides that of its %d cells", len(first))
		}
		f.polygon(first, int(corners))
	default:
		drawPoints(f, first, args[1])
	}
}

func drawPoints(f *Figure, vars []int, points value.Value) {
	const furthest, finest = 100, 0.1
	numbers := value.Flatten(nil, points)
	if len(numbers) != 2*len(vars) || slices.ContainsFunc(numbers,
		func(v value.Value) bool { return v.Kind() != value.Number }) {
		eval.Reject("this needs a constant [across, down] for each of the %d cells", len(vars))
	}
	for i, x := range vars {
		across, _ := numbers[2*i].Rat().Float64()
		down, _ := numbers[2*i+1].Rat().Float64()
		if max(math.Abs(across), math.Abs(down)) > furthest || slices.ContainsFunc(f.Spots, func(s Spot) bool {
			return math.Hypot(s.X-across, s.Y-down) < finest
		}) {
			eval.Reject("points lie within ±%d, and at least %v apart", furthest, finest)
		}
		f.put(x, Point{across, down})
	}
}

func (l *loader) drawLines(f *Figure, lines value.Value) {
	if lines.Kind() != value.List {
		eval.Reject("this takes a list of lines, each a list of cells")
	}
	for _, line := range lines.Items() {
		last := -1
		for _, x := range l.cells(line) {
			i := slices.IndexFunc(f.Spots, func(s Spot) bool { return s.Variable == x })
			if i < 0 {
				eval.Reject("`%s` is not in this figure", l.puzzle.Name(x))
			} else if last >= 0 {
				f.join(last, i)
			}
			last = i
		}
	}
}
